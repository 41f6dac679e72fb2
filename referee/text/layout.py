"""Text for a terminal, in which a Chinese character is two columns wide."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

# What stays on one line: a command in backticks, a word, or one wide character with its punctuation.
_PIECE = r" *[（「]*(?:\(?`[^`]{1,50}`|[^\s\u2e80-\uffef]+|\S)[，。、；：！？）」,.;:)]*"


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def clip(text: str, room: int) -> str:
    if width(text) <= room:
        return text
    while text and width(text) >= room:
        text = text[:-1]
    return text + "…"


def pad(text: str, room: int) -> str:
    return text + " " * (room - width(text))


def wrap(text: str, room: int, first: str = "", rest: str | None = None) -> str:
    """One paragraph within `room` columns, with `first` before its first line and `rest` before the others."""
    if width(first + text) <= room:
        return first + text
    rest = " " * width(first) if rest is None else rest
    lines = [first]
    for n, piece in enumerate(re.findall(_PIECE, text)):
        if n and width(lines[-1] + piece) > room:
            lines.append(rest + piece.lstrip())
        else:
            lines[-1] += piece
    return "\n".join(lines)


def table(headers: Sequence[str], rows: Iterable[Sequence[object]], right: Iterable[int] = ()) -> str:
    """Aligned columns; those whose indexes are in `right` hold numbers."""
    from tabulate import tabulate  # it takes as long to import as all the rest

    cells, numeric = [["" if cell is None else str(cell) for cell in row] for row in rows], set(right)
    if not headers[-1] and not any(row[-1] for row in cells):  # a column for remarks, and there are none
        headers, cells = headers[:-1], [row[:-1] for row in cells]
    align = ["right" if n in numeric else "left" for n in range(len(headers))] if cells else None
    return tabulate(cells, headers, disable_numparse=True, colalign=align)
