"""Reading a long text, and choosing from a numbered list."""

from collections.abc import Sequence

from referee.play.lines import (
    BACKSPACE,
    BLANK,
    DOWN,
    ENTER,
    ESCAPE,
    LEFT,
    PAGE_DOWN,
    PAGE_UP,
    UP,
    Line,
    Quit,
    Screen,
    Span,
    key_line,
    present,
    styled,
    wrapped,
)
from referee.text.language import _
from rulesets.words import fold

BACK = ("b", ESCAPE, BACKSPACE, LEFT)
SPACE = ""  # `fold` turns a space into this.


def next_key(screen: Screen) -> str:
    """Read a key, whatever its case or width. `q` leaves."""
    key = fold(screen.key())
    if key == "q":
        raise Quit
    return key


def read(screen: Screen, title: str, lines: Sequence[Line], *, from_end: bool = False, may_skip: bool = True) -> None:
    """Show a text a page at a time. Lines pass between two lists, so resizing the window keeps the place."""
    above: list[Line] = []
    below = wrapped(lines, screen.columns)
    step = len(below) - _page_rows(screen) if from_end else 0
    while True:
        if step > 0:
            above, below = above + below[:step], below[step:]
        elif step < 0:
            above, below = above[:step], above[step:] + below
        below = wrapped(below, screen.columns)
        room = _page_rows(screen)
        unread = max(len(below) - room, 0)
        keys = {"Enter": _("for {n:more line|more lines}", n=unread) if unread else _("go on"), "↑↓": _("scroll")}
        if may_skip:
            keys["b"] = _("back")
        present(screen, [*styled(title, "title"), BLANK, *below[:room]], key_line(keys | {"q": _("quit")}))
        key = next_key(screen)
        if (key in (ENTER, SPACE) and not unread) or (key in BACK and may_skip):
            return
        page = room if unread else 0
        step = {ENTER: page, SPACE: page, PAGE_DOWN: page, PAGE_UP: -room, DOWN: min(unread, 1), UP: -1}.get(key, 0)


def _page_rows(screen: Screen) -> int:
    return max(screen.rows - 3, 1)  # The title, a gap and the keys take three rows.


class Picker:
    """A digit or an arrow points at one, and Enter takes it. Unless there is a default, a stray Enter takes none."""

    def __init__(self, question: str, labels: Sequence[str], default: int | None = None, first: int = 1) -> None:
        self.question = question
        self.labels = labels
        self.pointer = default
        self._first = first  # Numbering starts here, so that "4 players" can be number 4.
        self._slip = ""

    def press(self, key: str) -> int | None:
        """Return the index of the option that this key takes, if it takes one."""
        count = len(self.labels)
        if key == ENTER:
            self._slip = ""
            return self.pointer
        if key in (UP, DOWN):
            self._slip = ""
            if self.pointer is None:
                self.pointer = 0 if key == DOWN else count - 1
            else:
                self.pointer = (self.pointer + (1 if key == DOWN else -1)) % count
        elif key.isdecimal():
            index = int(key) - self._first
            is_listed = index in range(count)
            self.pointer = index if is_listed else None
            self._slip = "" if is_listed else _("There is no choice {n}.", n=key) + " "
        return None

    def lines(self) -> list[Line]:
        lines = styled(self.question, "title")
        for index, label in enumerate(self.labels):
            is_pointed = index == self.pointer
            mark = ">" if is_pointed else " "
            text = f"{mark} {index + self._first}  " + label.replace("\n", "\n     ")
            lines += styled(text, "chosen" if is_pointed else "")
        return [*lines, self._prompt()]

    def _prompt(self) -> Line:
        if self.pointer is None:
            return [Span(self._slip, "notice"), Span(_("Type a number or use ↑↓, then press Enter."))]
        return [Span(_("Press Enter for {n}, or pick another.", n=self.pointer + self._first))]
