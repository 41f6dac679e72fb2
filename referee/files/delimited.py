"""A sheet that is text: a list, CSV or TSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from referee.files.rows import MOST_ROWS, SAMPLE, Grid, IsHeader, Row, content, find_header, rows_of
from rulesets.errors import InputError

_SEPARATORS = ",\t;|，"
_WHOLE = "\x1f"  # No text has this separator, so it keeps each line whole.
_DECLARED = re.compile(r'\s*?(?P<line>"?sep=(?P<separator>[^"\n])"?[,;\t ]*)$', re.IGNORECASE | re.MULTILINE)


def _with_nicknames_quoted(text: str, separator: str) -> str:
    """Quote cells such as `"Ace" Chen` as CSV requires, since their quotation marks are part of the name."""
    ends = re.escape(separator) + r"\n"

    def quoted(cell: re.Match[str]) -> str:
        if not cell["rest"].strip():
            return cell["quoted"]
        if separator in cell["quoted"] or "\n" in cell["quoted"]:
            return cell[0]  # A quotation mark was left open.
        return '"' + cell[0].replace('"', '""') + '"'

    return re.sub(rf'(?<![^{ends}]) *+(?P<quoted>"(?:[^"]++|"")*+")(?P<rest>[^{ends}]*)', quoted, text)


def _split(text: str, path: str, separator: str, most: int) -> list[list[str]]:
    is_trial = most <= SAMPLE  # A trial may have the wrong separator, so it allows stray quotation marks.
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=not is_trial)
    read: list[list[str]] = []
    try:
        for cells in islice(reader, most):
            read.append(cells)
    except csv.Error:
        raise InputError(
            "bad_file",
            "Row {row} of {path} has a quotation mark that is not closed properly.",
            row=len(read) + 1,
            path=path,
        ) from None
    return read


def _trial(text: str, path: str, separator: str, most: int = SAMPLE) -> list[Row]:
    return content(rows_of(_split(text, path, separator, most)))


class _Fit(NamedTuple):
    """A fit says how well a separator suits a text. The greater fit is the better."""

    has_header: bool  # Only a header of several columns counts.
    alike: int  # This counts the rows of the commonest width, or is 0 unless most rows are split.


def _fit(rows: Sequence[Row], is_header: IsHeader) -> _Fit:
    header = find_header(rows, is_header)
    has_header = header is not None and len(header.cells) > 1
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    splits_most = 2 * widths.total() > len(rows)
    return _Fit(has_header, max(widths.values()) if splits_most else 0)


def _separator(text: str, path: str, is_header: IsHeader) -> str:
    fits = {separator: _fit(_trial(text, path, separator), is_header) for separator in _SEPARATORS}
    best = max(fits, key=lambda separator: fits[separator])
    if fits[best].has_header:
        return best
    if not fits[best].alike:
        return _WHOLE
    # In a plain list a comma is part of a name, as it is in `Lee, Ann` under a heading of one column.
    if best == "," and ", " in text and any(map(is_header, _trial(text, path, _WHOLE, 1))):
        return _WHOLE
    return best


def parse_text(text: str, path: str, is_header: IsHeader) -> Grid:
    if declared := _DECLARED.match(text):
        separator = declared["separator"]
        text = text.replace(declared["line"], "", 1)
    else:
        separator = _separator(text, path, is_header)
    lines = _split(_with_nicknames_quoted(text.rstrip("\n"), separator), path, separator, MOST_ROWS + 1)
    return Grid(rows_of(lines[:MOST_ROWS]), is_cut=len(lines) > MOST_ROWS)
