"""Keeping a guide's boards and menus within their lines and columns, whatever the names and the pack."""

from collections.abc import Container, Sequence
from functools import partial

from referee.games.guide import LABEL_COLUMNS, OPTIONS, Menu, Option
from referee.text.language import _
from referee.text.layout import clip, pad, width, wrap

COLUMNS = 79
_NAME_COLUMNS = 16
_QUESTION_LINES = 3


def short(name: str) -> str:
    return clip(name, _NAME_COLUMNS)


def folded(text: str, most: int, room: int = COLUMNS, indent: str = "") -> list[str]:
    """At most so many lines. The last is cut if there is more."""
    lines = [line for part in text.split("\n") for line in wrap(part, room, rest=indent).split("\n")]
    if len(lines) > most:
        lines[most - 1 :] = [" ".join([lines[most - 1], *map(str.strip, lines[most:])]) + "…"]
    return [clip(line, room) for line in lines]


def aligned(
    rows: Sequence[Sequence[object]], left: Container[int] = (0,), room: int = COLUMNS, gap: int = 2
) -> list[str]:
    """Columns of numbers, but for those in `left`. To fit, the gaps close and then the widest columns are cut."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    gaps = len(widths) - 1
    if sum(widths) + gap * gaps > room:
        gap = 1
    while sum(widths) + gap * gaps > room:
        widths[widths.index(max(widths))] -= 1

    def fitted(n: int, cell: str) -> str:
        cell = clip(cell, widths[n])
        return pad(cell, widths[n]) if n in left else " " * (widths[n] - width(cell)) + cell

    return [(" " * gap).join(fitted(n, cell) for n, cell in enumerate(row)).rstrip() for row in cells]


def paged(lines: int, question: str, options: Sequence[Option], always: Sequence[Option] = (), start: int = 0) -> Menu:
    """A menu of at most so many lines. If it needs more, each page ends with "More", and then with `always`."""
    asked = folded(question, min(_QUESTION_LINES, lines - len(always) - 3))
    room = lines - len(asked) - len(always)
    keys = OPTIONS - len(always)
    last = [_with_lines(option, 1) for option in always]
    whole = [_with_lines(option, room - 1) for option in options]
    if len(whole) <= keys and _height(whole) <= room:
        return Menu("\n".join(asked), [*whole, *last])
    stop = min(start + keys - 1, len(whole))
    while _height(whole[start:stop]) > room - 1:
        stop -= 1
    turn_to = partial(paged, lines, question, options, always)
    if stop < len(whole):
        more = Option(_("More choices ({n})…", n=len(whole) - stop), partial(turn_to, stop))
    else:
        more = Option(_("Back to the first choices…"), partial(turn_to, 0))
    return Menu("\n".join(asked), [*whole[start:stop], more, *last])


def _with_lines(option: Option, most: int) -> Option:
    return option._replace(label="\n".join(folded(option.label, most, LABEL_COLUMNS, "  ")))


def _height(options: Sequence[Option]) -> int:
    return sum(option.label.count("\n") + 1 for option in options)
