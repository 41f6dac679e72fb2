// Keeps the page current, and says so when it cannot. Its sentences are in live.html.

const PAUSE = 1000; // milliseconds between two looks
const PATIENCE = 5000; // for an answer
const SILENCE = 7000; // after which a watcher, which writes every two seconds, is taken to be gone

const settings = document.documentElement.dataset;
const isServed = settings.source === "server";
const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const troubleIn = (page) => page.getElementById("trouble")?.textContent.trim();
const sentence = (name) => document.getElementById("stale").dataset[name];

let shown = ""; // the HTML that was last patched in
let trouble = troubleIn(document); // what that says is wrong
let updated = Number(settings.updated); // when it was last known to be current; 0 if never
let tag = null; // the server's name for it
let beat = settings.beat; // when the watcher last wrote, by its own clock
let heard = Number(beat); // and by ours, once we have seen it write
let looking = null; // cancels the look that is under way
let timer = null;

function show(fresh) {
  if (fresh.documentElement.dataset.template !== settings.template) return location.reload(); // for its scripts
  for (const unwanted of fresh.querySelectorAll("script, noscript")) unwanted.remove();
  const html = fresh.head.innerHTML + fresh.body.innerHTML;
  if (html === shown) return;
  shown = html;
  trouble = troubleIn(fresh);
  patch(fresh);
}

// Each of the two ways to look gives the reason why the page is not current, if there is one.
async function askServer(signal) {
  const headers = tag ? { "If-None-Match": tag } : {};
  const response = await fetch(location.href, { signal, headers, cache: "no-store" });
  if (response.status === 404) return sentence("gone");
  if (response.status !== 304) {
    const fresh = parse(await response.text());
    const isOurs = "template" in fresh.documentElement.dataset; // and not, say, a hotspot's sign-in page
    if (!response.ok || !isOurs) return troubleIn(fresh) || sentence("lost");
    show(fresh);
    tag = response.headers.get("ETag");
  }
  if (!trouble) updated = Date.now();
  return trouble;
}

async function askFile(signal) {
  const fresh = parse(await readFile(signal));
  const written = fresh.documentElement.dataset;
  show(fresh);
  if (written.beat !== beat) heard = Date.now();
  beat = written.beat;
  updated = Number(written.updated);
  return fileTrouble();
}

function fileTrouble() {
  return trouble || (Date.now() - heard > SILENCE ? sentence("lost") : "");
}

// A file may not fetch itself, but it may load itself in a frame, where this same script posts it back.
function readFile(signal) {
  const frame = document.createElement("iframe");
  const reading = new Promise((resolve, reject) => {
    window.onmessage = (message) => message.source === frame.contentWindow && resolve(message.data);
    signal.onabort = reject;
  });
  frame.style.display = "none";
  frame.name = "fresh copy";
  frame.src = `?${Date.now()}`;
  document.documentElement.append(frame);
  return reading.finally(() => frame.remove());
}

function tell(reason) {
  const banner = document.getElementById("trouble");
  if (banner.textContent !== reason) banner.textContent = reason; // or a screen reader would say it again
  document.getElementById("stale").hidden = !reason;
  document.getElementById("current").hidden = Boolean(reason);
  for (const time of document.querySelectorAll(".updated time")) {
    time.textContent = new Date(updated).toLocaleTimeString("en-GB");
    time.parentNode.hidden = !updated;
  }
}

async function look() {
  looking?.abort();
  clearTimeout(timer);
  const mine = (looking = new AbortController());
  timer = setTimeout(() => mine.abort(), PATIENCE);
  const ask = isServed ? askServer : askFile;
  const reason = await ask(mine.signal).catch(() => sentence("lost"));
  if (mine !== looking) return;
  tell(reason);
  document.dispatchEvent(new Event("looked"));
  clearTimeout(timer);
  timer = setTimeout(look, PAUSE);
}

if (window.name === "fresh copy") {
  parent.postMessage(document.documentElement.outerHTML, "*");
  window.stop(); // the page's own scripts have nothing to do here
} else {
  if (isServed && !trouble) updated = Date.now();
  tell(isServed ? trouble : fileTrouble());
  timer = setTimeout(look, PAUSE);
  // A phone that wakes, or finds the network again, does not wait for its turn.
  document.addEventListener("visibilitychange", () => document.hidden || look());
  window.addEventListener("online", look);
  document.addEventListener("look", look);
}
