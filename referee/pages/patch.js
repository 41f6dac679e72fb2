// Makes the page say what a fresh copy of it says. Elements are kept wherever they can be, and with them the
// scroll position, the focus, what was typed and what was unfolded. One with an id is followed wherever it moves.

const foldedByReader = new WeakSet();
document.addEventListener("click", (event) => {
  const summary = event.target.closest("summary");
  if (summary) foldedByReader.add(summary.parentNode);
});

function patchAttributes(old, fresh) {
  if (foldedByReader.has(old)) fresh.toggleAttribute("open", old.open);
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

// The old node that is to stand for a fresh one: that of the same id, or else the next spare one of its kind.
function counterpart(fresh, spare, byId) {
  if (fresh.id) {
    const old = byId.get(fresh.id);
    byId.delete(fresh.id);
    if (old?.nodeName === fresh.nodeName) return old;
  } else {
    const place = spare.findIndex((old) => old.nodeName === fresh.nodeName);
    if (place >= 0) return spare.splice(place, 1)[0];
  }
  return document.importNode(fresh, false);
}

function patchNode(old, fresh, byId) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  patchAttributes(old, fresh);
  const spare = [...old.childNodes].filter((child) => !child.id);
  const children = [...fresh.childNodes].map((child) => counterpart(child, spare, byId));
  const kept = new Set(children);
  for (const child of [...old.childNodes]) {
    if (!kept.has(child)) child.remove();
  }
  let next = old.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else old.insertBefore(child, next);
  }
  children.forEach((child, place) => patchNode(child, fresh.childNodes[place], byId));
}

// The part of the page that the reader has scrolled into, and how far down the screen it starts.
function readersPlace() {
  const place = [...document.querySelectorAll("[data-landmark]")].find((part) => {
    const { top, bottom } = part.getBoundingClientRect();
    return top < innerHeight / 2 && bottom > innerHeight / 2;
  });
  return scrollY && place ? { place, top: place.getBoundingClientRect().top } : null;
}

function patch(fresh) {
  const reading = readersPlace();
  const focused = document.activeElement;
  const byId = new Map([...document.querySelectorAll("[id]")].map((element) => [element.id, element]));
  document.documentElement.lang = fresh.documentElement.lang;
  patchNode(document.head, fresh.head, byId);
  patchNode(document.body, fresh.body, byId);
  document.dispatchEvent(new Event("refreshed"));
  if (reading?.place.isConnected) scrollBy(0, reading.place.getBoundingClientRect().top - reading.top);
  if (focused !== document.activeElement) focused?.focus({ preventScroll: true }); // moving an element blurs it
}
