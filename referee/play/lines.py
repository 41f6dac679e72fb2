"""What a screen is made of: styled lines, and the keys that answer them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from referee.text.language import _
from referee.text.layout import clip, width, wrap

COLUMNS, ROWS = 80, 24  # Everything is laid out for this size.

Style = Literal["", "title", "lesson", "notice", "chosen", "partner", "keys"]

# A key is the letter typed, or one of these.
UP, DOWN, LEFT, RIGHT = "<up>", "<down>", "<left>", "<right>"
PAGE_UP, PAGE_DOWN = "<page up>", "<page down>"
ENTER, ESCAPE, BACKSPACE = "<enter>", "<escape>", "<backspace>"
IDLE = "<idle>"  # No key was pressed: a moment has passed, or the window has a new size.


class Span(NamedTuple):
    text: str
    style: Style = ""


Line = Sequence[Span]
BLANK: Line = ()


class Quit(Exception):
    """The player leaves."""


class Screen(Protocol):
    @property
    def columns(self) -> int:
        """A line may fill this many columns."""

    @property
    def rows(self) -> int: ...

    def show(self, lines: Sequence[Line]) -> None: ...

    def key(self) -> str:
        """Wait for a key. Ctrl-C raises `Quit`."""

    def forget_keys(self) -> None:
        """Drop the keys that were typed ahead."""


def styled(text: str, style: Style = "") -> list[Line]:
    return [[Span(line, style)] for line in text.split("\n")] if text else []


def plain(lines: Iterable[str]) -> list[Line]:
    return [[Span(part)] for line in lines for part in line.split("\n")]


def text_of(line: Line) -> str:
    return "".join(span.text for span in line)


def wrapped(lines: Iterable[Line], columns: int) -> list[Line]:
    """A line that is too long takes the style of its first span."""
    fitted: list[Line] = []
    for line in lines:
        text = text_of(line)
        if width(text) <= columns:
            fitted.append(line)
        else:
            indent = text[: len(text) - len(text.lstrip())]
            parts = wrap(text.lstrip(), columns, indent, indent or "  ").split("\n")
            within = "\n".join(clip(part, columns) for part in parts)  # A path can be wider than the screen.
            fitted += styled(within, line[0].style)
    return fitted


def latest_that_fit(lines: Sequence[Line], columns: int, rows: int) -> list[Line]:
    """Return as many of the last lines as fit whole."""
    latest: list[Line] = []
    for line in reversed(lines):
        longer = wrapped([line], columns) + latest
        if len(longer) > rows:
            break
        latest = longer
    return latest


def key_line(keys: Mapping[str, str]) -> str:
    return "  ".join(f"{key} {meaning}" for key, meaning in keys.items())


def present(screen: Screen, body: Sequence[Line], keys: str) -> None:
    """Show the body, with the keys on the bottom line. A small window shows its end, or starts at what is chosen."""
    room = max(screen.rows - 1, 1)
    first = max(len(body) - room, 0)
    if first:
        keys = _("Enlarge the window to 80×24 to see it all.") + "  " + keys
    chosen = [n for n, line in enumerate(body) if any(span.style == "chosen" for span in line)]
    first = min([first, *chosen])
    visible = body[first : first + room]
    padding = [BLANK] * (room - len(visible))
    screen.show([*visible, *padding, [Span(keys + " " * (screen.columns - width(keys)), "keys")]])
