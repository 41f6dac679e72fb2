// On a wide screen, fits each list to its share of the wall, and turns the pages of one that is too long.
//
// The browser flows a list down its columns, and on into more columns beyond its right edge. How far out an item
// lands gives its page; then all but one page's items are hidden.
//
//     | 1  4 | 7  10 | 13
//     | 2  5 | 8  11 |
//     | 3  6 | 9  12 |
//      page 1  page 2  page 3
(() => {
  const SECONDS_A_PAGE = 10;
  const SECONDS_HELD = 20; // after a touch
  const SIZES = [0.9, 1, 1.15, 1.3, 1.5, 1.8]; // of type, in rems, for a list that fits on one page
  const PAGED_SIZES = [1, 0.8, 0.6]; // for one that does not; the smaller only if a table is taller than the wall
  const MOST_ON_A_SCREEN = 200; // more items than this are not worth trying at each size
  const NAME_EMS = 9.5; // the least room for a name with its number
  const LONG_WORD = /^(\P{sc=Han}{10,24}|\p{sc=Han}{5,10})$/u; // worth wider columns; a longer one has to break
  const wide = matchMedia("screen and (min-width: 900px) and (min-height: 500px)");
  const books = new Map(); // by the id of a list: its pages, and which is up. This outlasts updates.
  let secondsLeft = SECONDS_A_PAGE;

  const lists = () => document.querySelectorAll(".list");
  const itemsOf = (list) => Array.from(list.querySelector(".items").children);

  function mostColumns(list) {
    const box = list.querySelector(".items");
    const em = parseFloat(getComputedStyle(box).fontSize);
    let figures = 0;
    for (const cell of list.querySelectorAll(".headings .row:first-child i")) figures += cell.offsetWidth + em / 2;
    const fitting = Math.floor(box.clientWidth / (NAME_EMS * em + figures));
    const headings = list.querySelectorAll(".headings .row").length || Infinity;
    return Math.min(fitting, headings);
  }

  function flow(list, columns) {
    list.style.setProperty("--columns", columns);
    list.querySelectorAll(".headings .row").forEach((row, n) => row.classList.toggle("shown", n < columns));
    const box = list.querySelector(".items");
    const { left, width } = box.getBoundingClientRect();
    const stride = width + parseFloat(getComputedStyle(box).columnGap);
    const pages = [];
    for (const item of itemsOf(list)) {
      const page = Math.floor((item.getBoundingClientRect().left - left + 1) / stride);
      (pages[page] ??= []).push(item);
    }
    return pages.filter(Boolean);
  }

  const isSplit = (part) => part.getClientRects().length > 1; // a word over two lines, or an item over two columns
  const isCramped = (list, longWords) => itemsOf(list).some(isSplit) || longWords.some(isSplit);

  function longWordsOf(list) {
    const words = [];
    for (const name of list.querySelectorAll(".items li > span, .items .row > a")) {
      for (const word of name.firstChild.data.matchAll(/[\p{L}\p{M}]+/gu)) {
        if (!LONG_WORD.test(word[0])) continue;
        const range = new Range();
        range.setStart(name.firstChild, word.index);
        range.setEnd(name.firstChild, word.index + word[0].length);
        words.push(range);
      }
    }
    return words;
  }

  // The pages at one size of type, in as many columns as are not cramped.
  function pagesAt(list, size, words) {
    list.style.setProperty("--type", `${size}rem`);
    let columns = Math.max(1, Math.min(mostColumns(list), itemsOf(list).length));
    let pages = flow(list, columns);
    while (columns > 1 && isCramped(list, words)) {
      columns -= 1;
      pages = flow(list, columns);
    }
    return pages;
  }

  function largestSizeThatFits(list, words) {
    if (itemsOf(list).length > MOST_ON_A_SCREEN) return null;
    let largest = null;
    for (const size of SIZES) {
      const isOnePage = pagesAt(list, size, words).length <= 1;
      if (!isOnePage || !mostColumns(list) || isCramped(list, words)) break;
      largest = size;
    }
    return largest;
  }

  function paginate(list) {
    list.classList.add("measuring");
    const words = longWordsOf(list);
    const fitting = largestSizeThatFits(list, words);
    let pages = [];
    for (const size of fitting ? [fitting] : PAGED_SIZES) {
      pages = pagesAt(list, size, words);
      if (!itemsOf(list).some(isSplit)) break;
    }
    list.classList.remove("measuring");
    return pages;
  }

  function show(list) {
    const { pages, up } = books.get(list.id);
    pages.forEach((items, page) => items.forEach((item) => (item.hidden = page !== up)));
    list.classList.toggle("paged", pages.length > 1);
    const pager = list.querySelector(".pager");
    const words = pager.dataset.words.replace("{page}", up + 1).replace("{pages}", pages.length);
    pager.querySelector("span").textContent = words;
  }

  function layOut() {
    document.body.classList.toggle("wall", wide.matches);
    for (const list of lists()) {
      for (const item of itemsOf(list)) item.hidden = false;
      if (!wide.matches) continue;
      const pages = paginate(list);
      const wasUp = books.get(list.id)?.up ?? 0;
      books.set(list.id, { pages, up: wasUp < pages.length ? wasUp : 0 });
      show(list);
    }
  }

  function turn(list, step) {
    const book = books.get(list.id);
    if (book.pages.length < 2) return;
    book.up = (book.up + step + book.pages.length) % book.pages.length;
    show(list);
  }

  function tick() {
    if (!wide.matches) return;
    secondsLeft -= 1;
    if (secondsLeft > 0) return;
    document.dispatchEvent(new Event("unattended"));
    secondsLeft = SECONDS_A_PAGE;
    for (const list of lists()) turn(list, 1);
  }

  for (const touch of ["pointerdown", "keydown", "wheel", "input", "click"]) {
    document.addEventListener(touch, () => (secondsLeft = SECONDS_HELD), { passive: true });
  }
  document.addEventListener("click", (event) => {
    const button = event.target.closest(".pager button");
    if (button) turn(button.closest(".list"), Number(button.dataset.step));
  });
  document.addEventListener("refreshed", layOut);
  new ResizeObserver(layOut).observe(document.getElementById("lists")); // a banner takes room too
  setInterval(tick, 1000);
  layOut();
})();
