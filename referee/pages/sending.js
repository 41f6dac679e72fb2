// Sends a page's forms to its own address as command lines, and says what became of each.
//
// A line is the value of the button that was tapped, followed by the form's fields. It waits in the phone's storage
// until it is answered, and is sent again with the same id, so the server stores it once. Sentences are in sending.html.
document.addEventListener("DOMContentLoaded", () => {
  const PATIENCE = 5000; // milliseconds for an answer
  const PAUSE = 1000; // before another try
  const TOURNAMENT = /^(t|tour\w*|比賽)\s/i;

  // A browser may forbid storage. Entries then last only as long as the page.
  const recall = (name) => {
    try {
      return JSON.parse(localStorage.getItem(`${name} ${location.pathname}`));
    } catch {
      return null;
    }
  };
  const remember = (name, value) => {
    try {
      localStorage.setItem(`${name} ${location.pathname}`, JSON.stringify(value));
    } catch {}
  };

  const waiting = recall("waiting") ?? []; // the entries that have no answer yet, oldest first
  const drafts = recall("drafts") ?? {}; // what was typed and not yet stored, by the field's id
  const answers = new Map(); // the last answer to each form, by the form's id
  const outdated = new Set(); // the forms that are about to be replaced by a newer page
  let isSending = false;
  let isUnanswered = waiting.length > 0;

  const sentence = (name) => document.getElementById("outbox").dataset[name];
  const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;
  const fieldsOf = (form) => [...(form?.querySelectorAll("input, select") ?? [])];
  const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-"); // Plain HTTP has no randomUUID.

  function element(tag, text, className = "") {
    return Object.assign(document.createElement(tag), { textContent: text, className });
  }

  function lineOf(button) {
    const filled = fieldsOf(button.form).filter((field) => field.value.trim());
    const words = filled.map(({ dataset, value }) => ("prefix" in dataset ? quote(dataset.prefix + value) : value));
    return [button.value, ...words].join(" ").trim();
  }

  function enter(entry) {
    waiting.push({ ...entry, request: { ...entry.request, id: newId() } });
    remember("waiting", waiting);
    answers.delete(entry.form);
    for (const answer of answers.values()) answer.isAway &&= Boolean(answer.reply.error);
    draw();
    sendAll();
  }

  // Gives the server's last word on a request, or null if it must be sent again.
  async function post(request) {
    const giveUp = new AbortController();
    const timer = setTimeout(() => giveUp.abort(), PATIENCE);
    try {
      const response = await fetch(location.pathname, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(request),
        signal: giveUp.signal,
      });
      const reply = await response.json();
      const isFinal = response.status !== 429 && response.status < 500 && "exit_code" in reply;
      return isFinal ? { reply, status: response.status } : null;
    } catch {
      return null;
    } finally {
      clearTimeout(timer);
    }
  }

  async function sendAll() {
    if (isSending) return;
    isSending = true;
    while (waiting.length) {
      const answer = await post(waiting[0].request);
      if (answer) settle({ ...answer, entry: waiting.shift(), wasUnanswered: isUnanswered });
      isUnanswered = !answer;
      draw();
      if (!answer) await new Promise((resume) => setTimeout(resume, PAUSE));
    }
    isSending = false;
  }

  function settle(answer) {
    const { entry, reply } = answer;
    const form = document.getElementById(entry.form);
    remember("waiting", waiting);
    const isMenu = form && "menu" in form.dataset;
    const isAway = !isInView(form);
    answers.set(entry.form, { ...answer, isAway });
    if (!reply.error) {
      for (const id of entry.fields) delete drafts[id];
      remember("drafts", drafts);
      form?.reset();
      if (isMenu) history.replaceState(null, "", location.pathname);
    }
    lookAgain(entry.form);
    draw();
    if (!isAway && (isMenu || reply.error)) form.querySelector("output").scrollIntoView({ block: "nearest" });
  }

  function isInView(form) {
    if (!form || form.closest("details:not([open])")) return false;
    const { top, bottom } = form.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  }

  function lookAgain(form) {
    outdated.add(form);
    document.dispatchEvent(new Event("look"));
  }

  // A card's blank is asked as a question. Each answer sends the line again with that value.
  function blankQuestion({ entry, reply }) {
    const { question, answers: values, labels } = reply.error;
    const buttons = values.map((value, n) => {
      const button = element("button", labels[n]);
      const line = `${entry.request.line} --with ${quote(value)}`;
      button.type = "button";
      button.onclick = () => enter({ ...entry, request: { ...entry.request, line } });
      return button;
    });
    const back = element("button", sentence("back"), "minor");
    back.type = "button";
    back.onclick = () => dismiss(entry.form);
    return [element("h2", question), ...buttons, back];
  }

  const asksBlank = (answer) => Boolean(answer?.reply.error?.labels?.length);

  function verdict({ entry, reply, status, wasUnanswered }) {
    if (status === 404 && wasUnanswered) return [element("p", sentence("unknown"), "refused")];
    if (reply.error) {
      const cause = reply.error.code === "stale" ? sentence("stale") : reply.text;
      return [element("p", `${sentence("refused")}\n${cause}`, "refused")];
    }
    const remarks = (reply.remarks ?? []).map((remark) => remark.message);
    const lines = entry.isBrief ? [`${sentence("stored")} ${entry.label}`, ...remarks] : [sentence("done"), reply.text];
    return [element("p", lines.join("\n"), "stored")];
  }

  function dismiss(form) {
    answers.delete(form);
    draw();
  }

  // An answer stands beside its form, and also at the foot of the screen if the form was out of view when it came.
  // A fresh page wipes out all that is drawn here, so this is done again after each.
  function draw() {
    const progress = () => element("p", sentence(isUnanswered ? "unanswered" : "sending"), "pending");
    const elsewhere = waiting.length ? [progress(), ...waiting.map((entry) => element("p", entry.label))] : [];
    for (const form of document.querySelectorAll("form.sender")) {
      const isWaiting = waiting.some((entry) => entry.form === form.id);
      const answer = answers.get(form.id);
      const shown = answer ? (asksBlank(answer) ? blankQuestion : verdict)(answer) : [];
      if (isWaiting) shown.push(element("p", sentence("sending"), "pending"));
      form.querySelector("output").replaceChildren(...shown);
      form.classList.toggle("asking", asksBlank(answer));
      for (const button of form.querySelectorAll("button")) button.disabled = isWaiting || outdated.has(form.id);
      for (const field of fieldsOf(form)) {
        field.readOnly = isWaiting;
        if (field.id in drafts && !field.value) field.value = drafts[field.id];
      }
    }
    for (const [id, answer] of answers) {
      if (!answer.isAway && (document.getElementById(id) || !answer.reply.error)) continue;
      const close = element("button", sentence("close"), "minor");
      close.onclick = () => dismiss(id);
      elsewhere.push(...verdict(answer), close);
    }
    const outbox = document.getElementById("outbox");
    outbox.replaceChildren(...elsewhere);
    outbox.hidden = !elsewhere.length;
  }

  document.addEventListener("submit", (event) => event.preventDefault());
  document.addEventListener("input", ({ target }) => {
    if (!target.closest("form.sender")) return;
    drafts[target.id] = target.value;
    remember("drafts", drafts);
    if (!answers.get(target.form.id)?.reply.error) dismiss(target.form.id); // "Stored" was about the entry before.
  });
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("form.sender button[value], form.sender button[data-query]");
    if (!button) return;
    const form = button.form;
    if ("query" in button.dataset) {
      history.replaceState(null, "", location.pathname + button.dataset.query);
      lookAgain(form.id);
      form.querySelector("output").scrollIntoView({ block: "nearest" });
      dismiss(form.id);
    } else if (fieldsOf(form).every((field) => field.checkValidity())) {
      const line = lineOf(button);
      const isOtherRecord = form.dataset.game && TOURNAMENT.test(line); // The game's revision is not the tournament's.
      const { game, revision } = isOtherRecord ? { game: form.dataset.game } : form.dataset;
      enter({
        form: form.id,
        fields: fieldsOf(form).map((field) => field.id),
        label: button.dataset.label ?? line,
        isBrief: "label" in button.dataset,
        request: { line, game, revision: revision && Number(revision) },
      });
    }
  });
  document.addEventListener("refreshed", draw);
  document.addEventListener("looked", () => {
    if (!outdated.size) return;
    outdated.clear();
    draw();
  });
  draw();
  sendAll();
});
