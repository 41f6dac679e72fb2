"""Keep a guide's boards and menus within their lines and columns, whatever the names and the pack."""

from collections.abc import Container, Sequence

from referee.text.language import _
from referee.text.layout import clip, pad, width, wrap

COLUMNS = 79
_NAME_COLUMNS = 16


def short(name: str) -> str:
    return clip(name, _NAME_COLUMNS)


def name_for(name: str, reader: str | None) -> str:
    return _("You") if name == reader else short(name)


def folded(text: str, most: int, room: int = COLUMNS, indent: str = "") -> list[str]:
    """Wrap the text to at most so many lines, and cut the last if there is more."""
    lines = [line for part in text.split("\n") for line in wrap(part, room, rest=indent).split("\n")]
    if len(lines) > most:
        lines[most - 1 :] = [" ".join([lines[most - 1], *map(str.strip, lines[most:])]) + "…"]
    return [clip(line, room) for line in lines]


def aligned(
    rows: Sequence[Sequence[object]], left: Container[int] = (0,), room: int = COLUMNS, gap: int = 2
) -> list[str]:
    """Align columns to the right, but for those in `left`. To fit, the gaps close and the widest columns are cut."""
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
