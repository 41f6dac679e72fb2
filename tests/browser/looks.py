"""What a reader would see at a glance."""

PHONE, LAPTOP, PROJECTOR = SIZES = (360, 640), (1280, 720), (1920, 1080)

_CLIPPED = """(mustFit) => {
  const screen = document.documentElement, faults = [];
  if (screen.scrollWidth > screen.clientWidth) faults.push(`the page is ${screen.scrollWidth} wide`);
  if (mustFit && screen.scrollHeight > screen.clientHeight) faults.push(`the page is ${screen.scrollHeight} high`);
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = document.createRange();
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (!text.data.trim() || !text.parentElement.checkVisibility({visibilityProperty: true})) continue;
    range.selectNode(text);
    const ink = range.getBoundingClientRect();
    if (!ink.width) continue;
    let isCut = ink.left + scrollX < -1 || ink.right + scrollX > screen.clientWidth + 1;
    const slack = parseFloat(getComputedStyle(text.parentElement).fontSize) / 4;  // a font's box overhangs its line
    for (let box = text.parentElement; box !== screen; box = box.parentElement) {
      const style = getComputedStyle(box), edge = box.getBoundingClientRect();
      if (style.overflowX !== "visible") isCut ||= ink.left < edge.left - 1 || ink.right > edge.right + 1;
      if (/hidden|clip/.test(style.overflowY)) isCut ||= ink.top < edge.top - slack || ink.bottom > edge.bottom + slack;
    }
    if (isCut) faults.push(text.data.trim());
  }
  return faults;
}"""


def assert_nothing_clipped(page, must_fit=False):
    """No text is cut off by the screen's sides or by a box. With `must_fit`, nothing is below the screen either."""
    clipped = page.evaluate(_CLIPPED, must_fit)
    assert not clipped, f"at {page.viewport_size}: {clipped}"
