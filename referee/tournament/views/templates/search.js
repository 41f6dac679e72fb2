// Shows the accounts of the players whose names hold what is typed. They are all in the page already.
(() => {
  const MOST_SHOWN = 20;
  // What taking off accents leaves unlike, though people type one for the other.
  const ALIKE = { 臺: "台", ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe", ς: "σ" };
  const byId = (id) => document.getElementById(id);
  const STORED = "referee search";
  let entrant = null; // the one player whom the search has found, by a number that outlasts a rename
  let wanted = ""; // what is typed, but for what an input method has yet to finish

  function fold(text) {
    const bare = text.normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, "");
    const lower = bare.toUpperCase().toLowerCase(); // by way of capitals, so that ß is ss
    return Array.from(lower, (letter) => ALIKE[letter] ?? letter).join("");
  }

  // Punctuation parts words as a space does, unless the text has nothing else.
  function wordsOf(text) {
    const words = fold(text).split(/[\s\p{P}ʼʻ`]+/u).filter(Boolean);
    return words.length ? words : fold(text).split(/\s+/).filter(Boolean);
  }

  const nameOf = (account) => account.querySelector("h2 a").textContent;
  const lettersOf = (text) => wordsOf(text).join("");

  function matches(text) {
    const words = wordsOf(text);
    if (!words.length) return [];
    return Array.from(document.querySelectorAll("#accounts article")).filter((account) => {
      const name = lettersOf(nameOf(account));
      return words.every((word) => name.includes(word));
    });
  }

  // A browser may forbid storage, and the search then lasts as long as the page.
  function remember() {
    try {
      sessionStorage.setItem(STORED, JSON.stringify({ wanted, entrant }));
    } catch {}
  }

  function recall() {
    try {
      ({ wanted, entrant } = JSON.parse(sessionStorage.getItem(STORED)) ?? { wanted, entrant });
    } catch {}
    byId("search").value = wanted;
    followRename();
  }

  function followRename() {
    const account = document.querySelector(`#accounts [data-entrant="${entrant}"]`);
    if (account && !matches(wanted).includes(account)) wanted = byId("search").value = nameOf(account);
    show();
  }

  function clear() {
    if (!wanted && !byId("search").value) return;
    byId("search").value = "";
    read();
  }

  function show() {
    const letters = lettersOf(wanted);
    const found = matches(wanted);
    const exact = found.filter((account) => lettersOf(nameOf(account)) === letters);
    for (const account of document.querySelectorAll("#accounts .found")) account.removeAttribute("class");
    for (const account of found.slice(0, MOST_SHOWN)) account.className = found.length > 1 ? "found brief" : "found";
    for (const account of exact) account.className = "found exact";
    byId("no-match").hidden = !letters || found.length > 0;
    byId("more").hidden = found.length <= MOST_SHOWN;
    document.body.classList.toggle("searching", letters !== "");
    const meant = exact.length ? exact : found;
    entrant = meant.length === 1 ? meant[0].dataset.entrant : null;
    remember();
  }

  function read(event) {
    const typed = byId("search").value;
    if (event?.isComposing && !matches(typed).length) return; // ㄨㄤ is on its way to 王, and is no failure
    wanted = typed;
    show();
  }

  function choose(event) {
    const link = event.target.closest('a[href^="#p"]');
    if (!link) return;
    event.preventDefault();
    byId("search").value = nameOf(byId(link.hash.slice(1)));
    read();
    scrollTo(0, 0);
  }

  document.addEventListener("input", read);
  document.addEventListener("compositionend", read);
  document.addEventListener("click", choose);
  document.addEventListener("refreshed", followRename);
  document.addEventListener("unattended", clear); // on a wall, whoever searched has walked away
  addEventListener("pageshow", recall);
  if (byId("search").value) read(); // typed while the page was still loading
  else recall();
})();
