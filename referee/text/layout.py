"""Text for a terminal, in which a Chinese character is two columns wide."""

import re
from collections.abc import Iterable, Sequence

COLUMNS = 80
_LINES = 23  # A small terminal has this many lines besides the prompt.
_GAP = 2  # This many spaces part two columns.

_NARROW = r"(?!\s)[\x00-\u2e7f\ufff0-\U0010ffff]"  # A class of the wide characters takes four times as long to compile.
# A piece stays on one line. It is a command in backticks, a word, or one wide character with its punctuation.
_PIECE = rf" *[（「]*(?:\(?`[^`]{{1,50}}`|(?:{_NARROW})+|\S)[，。、；：！？）」,.;:)]*"


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    import wcwidth  # This library is slow to import, and most answers are ASCII.

    return wcwidth.width(text, control_codes="ignore")


def clip(text: str, room: int) -> str:
    if width(text) <= room:
        return text
    while text and width(text) >= room:
        text = text[:-1]
    return text + "…"


def pad(text: str, room: int) -> str:
    return text + " " * (room - width(text))


def wrap(text: str, room: int, first: str = "", rest: str | None = None) -> str:
    """Wrap a paragraph within `room` columns, with `first` before its first line and `rest` before the others."""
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


def table(
    headers: Sequence[str], rows: Iterable[Sequence[object]], right: Iterable[int] = (), *, fit: bool = False
) -> str:
    """Lay rows out in columns.

    Those whose indexes are in `right` hold numbers. With `fit`, the widest are cut to fit the screen.
    """
    import tabulate  # This library is slow to import, and most answers have no table.

    tabulate.MIN_PADDING = 0  # A header needs no more room than its text.
    cells = [["" if cell is None else str(cell) for cell in row] for row in rows]
    if not headers[-1] and not any(row[-1] for row in cells):  # An empty column of remarks is left out.
        headers = headers[:-1]
        cells = [row[:-1] for row in cells]
    if fit:
        headers, *cells = _fitted([headers, *cells])
    numeric = set(right)
    align = ["right" if n in numeric else "left" for n in range(len(headers))]
    return tabulate.tabulate(cells, headers, disable_numparse=True, colalign=align if cells else None)


def _fitted(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    while sum(widths) + _GAP * (len(widths) - 1) > COLUMNS:
        widths[widths.index(max(widths))] -= 1
    return [[clip(cell, room) for cell, room in zip(row, widths, strict=True)] for row in rows]


def one_screen(text: str) -> str:
    """Remove as much of the text's spacing as it takes to fit a small terminal."""

    def fits(lines: list[str]) -> bool:
        return sum(wrap(line, COLUMNS, rest="  ").count("\n") + 1 for line in lines) <= _LINES

    lines = text.split("\n")
    if not fits(lines):
        lines = [line for line in lines if line]
    if not fits(lines):
        lines = [line for line in lines if line.strip("- ")]  # This removes the rules under headers.
    if not fits(lines):
        title, heading, *rest = lines
        lines = [f"{title} · {heading}", *rest]
    return "\n".join(lines)
