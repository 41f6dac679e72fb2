"""Tables as people keep them: a list, CSV, TSV or `.xlsx`. Rosters and cards are both read here."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from referee.files.reading import LARGEST_FILE, decode
from rulesets.errors import Unreadable
from rulesets.words import fold

_SEPARATORS = ",\t;|，"
_MOST_ROWS = 100_000
_WHOLE = "\x1f"  # a separator that no text has
_TOP = 30  # rows in which to look for a header, under any title
_TITLE = 4  # the same for a header of one cell, which is harder to tell from a name
_FORMULA = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")


class Row(NamedTuple):
    n: int  # as a spreadsheet or an editor shows it
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def heading(cell: str) -> str:
    """A header's cell, without what people vary: case, width, spaces, underscores, a star or a remark in brackets."""
    return re.sub(r"\(.*\)|[\s_*:-]", "", fold(cell))


def _tidy(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = "" if value is None else re.sub("[\ufeff\u200b\u200e\u200f\u2060]", "", str(value))
    text = re.sub(r"[ \xa0\t\r\n]+", " ", text).strip()
    return text[1:] if text[:1] == "'" and text[1:2] in _FORMULA else text  # as `write_csv` guards it


def _rows(lines: Iterable[tuple[int, Sequence[object]]]) -> list[Row]:
    rows = (Row(n, [_tidy(value) for value in values]) for n, values in lines)
    return [row for row in rows if any(row.cells) and not row.cells[0].startswith("# ")]


def _workbook(data: bytes, path: str) -> list[list[Row]]:
    from zipfile import ZipFile

    from openpyxl import load_workbook

    def shown(cell: object) -> object:
        value, style = getattr(cell, "value", None), getattr(cell, "number_format", None) or ""
        if isinstance(value, int | float) and "%" in style:
            return f"{value * 100:.12g}%"
        return str(value).zfill(len(style)) if isinstance(value, int) and set(style) == {"0"} else value

    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) <= 10 * LARGEST_FILE:
            with warnings.catch_warnings(action="ignore"):  # about styles, which we do not use
                sheets = []
                for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                    sheet.reset_dimensions()  # some programs write wrong ones
                    if sheet.sheet_state == "visible":
                        lines = enumerate(islice(sheet.iter_rows(), _MOST_ROWS), 1)
                        sheets.append(_rows((n, [*map(shown, cells[:200])]) for n, cells in lines))
                return sheets
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise
        raise Unreadable(
            "bad_file", "{path} cannot be read as .xlsx. Save it again as .xlsx or CSV.", path=path
        ) from error
    raise Unreadable("too_large", "{path} is larger than the limit of 20 MB.", path=path)


def _header(rows: list[Row], is_header: Callable[[Row], bool]) -> Row | None:
    """A title or a row of data can hold a header's word too, so its place and width count as well."""
    widest, lone = 0, None
    for n, row in enumerate(rows[:_TOP]):
        if is_header(row):
            others = [other for other in rows[:200] if other.cells != row.cells]
            words = [(column, cell) for column, cell in enumerate(row.cells) if is_header(Row(0, [cell]))]
            is_value = bool(words) and all(
                any(other.cell(column) == cell for other in others) for column, cell in words
            )
            if row.filled >= max(widest, 2) and not is_value:
                return row
            if row.filled == 1 and widest <= 1 and n < _TITLE and not is_value:
                lone = row
        widest = max(widest, row.filled)
    is_title = lone and len(lone.cells) == 1 and 2 * sum(row.filled > 1 for row in rows) >= len(rows)
    return None if is_title else lone


def _delimited(text: str, path: str, is_header: Callable[[Row], bool]) -> list[Row]:
    def split(separator: str, most: int) -> list[Row]:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=most == _MOST_ROWS)
        lines: list[list[str]] = []
        try:
            for cells in islice(reader, most):
                lines.append(cells)
        except csv.Error:
            raise Unreadable(
                "bad_file",
                "Row {row} of {path} has a quotation mark that is not closed properly.",
                row=len(lines) + 1,
                path=path,
            ) from None
        return [row for row in _rows(enumerate(lines, 1)) if not row.cells[0].startswith("sep=")]

    def fit(separator: str) -> tuple[bool, int]:
        """Whether it makes a header of several columns; and if it splits most rows, how many alike."""
        rows = split(separator, 200)
        widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
        header = _header(rows, is_header)
        return bool(header and header.cells[1:]), max(widths.values()) if 2 * widths.total() > len(rows) else 0

    best = max(_SEPARATORS, key=fit)
    has_header, alike = fit(best)
    # In a plain list a comma is part of a name, as it is in `Lee, Ann` under a heading of one column.
    is_list = not has_header and (
        not alike or (best == "," and ", " in text and any(is_header(row) for row in split(_WHOLE, 1)))
    )
    return split(_WHOLE if is_list else best, _MOST_ROWS)


def parse_sheet(data: bytes, path: str, is_header: Callable[[Row], bool]) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the rows below it that are not empty. A title above it is passed over."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable("bad_file", "{path} cannot be read as .xlsx. Save it again as .xlsx or CSV.", path=path)
    sheets = (
        _workbook(data, path) if data.startswith(b"PK\x03\x04") else [_delimited(decode(data, path), path, is_header)]
    )
    for rows in sheets:
        if header := _header(rows, is_header):
            return header, [row for row in rows if row.n > header.n and row.cells != header.cells]
    return None, next(filter(None, sheets), [])


def write_csv(rows: Iterable[Sequence[object]]) -> str:
    """CSV that Excel opens with its Chinese intact, and in which no text becomes a formula."""
    out = io.StringIO()
    guarded = (
        ["'" + cell if isinstance(cell, str) and cell.startswith(_FORMULA) else cell for cell in row] for row in rows
    )
    csv.writer(out, lineterminator="\n").writerows(guarded)
    return "\ufeff" + out.getvalue().removesuffix("\n")
