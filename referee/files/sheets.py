"""Tables as people keep them: a list, CSV, TSV or `.xlsx`. Rosters and cards are both read here."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from referee.files.reading import LARGEST_FILE, decode
from rulesets.errors import Unreadable
from rulesets.words import fold

if TYPE_CHECKING:
    from openpyxl.cell import Cell, MergedCell

_SEPARATORS = ",\t;|，"
_MOST_ROWS = 100_000
_MOST_COLUMNS = 200
_SAMPLE = 200  # rows from which to judge the shape of a sheet
_WHOLE = "\x1f"  # a separator that no text has
_TOP = 30  # rows in which to look for a header, under any title
_TITLE = 4  # the same for a header of one cell, which is harder to tell from a name
_FORMULA = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")
_XLSX = b"PK\x03\x04"  # how such a file starts
_XLS = b"\xd0\xcf\x11\xe0"


class Row(NamedTuple):
    n: int  # as a spreadsheet or an editor shows it
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


IsHeader = Callable[[Row], bool]


def heading(cell: str) -> str:
    """A header's cell, without what people vary: case, width, spaces, underscores, a star or a remark in brackets."""
    return re.sub(r"\(.*\)|[\s_*:-]", "", fold(cell))


def _tidy(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    visible = re.sub("[\ufeff\u200b\u200e\u200f\u2060]", "", str(value))
    text = re.sub(r"[ \xa0\t\r\n]+", " ", visible).strip()
    is_guarded = text.startswith("'") and text[1:2] in _FORMULA  # by `write_csv`
    return text[1:] if is_guarded else text


def _rows(sheet: Iterable[Iterable[object]]) -> list[Row]:
    """Those that are neither empty nor a comment."""
    rows = (Row(n, [_tidy(value) for value in values]) for n, values in enumerate(sheet, 1))
    return [row for row in rows if any(row.cells) and not row.cells[0].startswith("# ")]


def _shown(cell: "Cell | MergedCell") -> object:
    """A workbook's number as its format shows it: 40% is stored as 0.4, and 007 as 7."""
    value = cell.value
    style = cell.number_format or ""
    if isinstance(value, int | float) and "%" in style:
        return f"{value * 100:.12g}%"
    if isinstance(value, int) and set(style) == {"0"}:
        return str(value).zfill(len(style))
    return value


def _visible_sheets(data: bytes) -> list[list[Row]]:
    from openpyxl import load_workbook

    sheets = []
    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some programs write wrong ones
            top = islice(sheet.iter_rows(), _MOST_ROWS)
            sheets.append(_rows(map(_shown, cells[:_MOST_COLUMNS]) for cells in top))
    return sheets


def _not_xlsx(path: str) -> Unreadable:
    return Unreadable("bad_file", "{path} cannot be read as .xlsx. Save it again as .xlsx or CSV.", path=path)


def _workbook(data: bytes, path: str) -> list[list[Row]]:
    from zipfile import ZipFile

    try:
        unzipped = sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist())
        if unzipped <= 10 * LARGEST_FILE:
            with warnings.catch_warnings(action="ignore"):  # about styles, which we do not use
                return _visible_sheets(data)
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise
        raise _not_xlsx(path) from error
    raise Unreadable("too_large", "{path} is larger than the limit of 20 MB.", path=path)


def _is_data(row: Row, rows: Sequence[Row], is_header: IsHeader) -> bool:
    """Whether each of its header's words recurs in its column, as `player` does in a column of roles."""
    others = [other for other in rows[:_SAMPLE] if other.cells != row.cells]
    columns = [column for column, cell in enumerate(row.cells) if is_header(Row(0, [cell]))]
    recurring = [column for column in columns if any(other.cell(column) == row.cell(column) for other in others)]
    return bool(columns) and recurring == columns


def _is_title(row: Row, rows: Sequence[Row]) -> bool:
    """Whether it is one cell above a table."""
    wide = sum(other.filled > 1 for other in rows)
    return len(row.cells) == 1 and 2 * wide >= len(rows)


def _header(rows: Sequence[Row], is_header: IsHeader) -> Row | None:
    """A title or a row of data can hold a header's word too, so its place and width count as well."""
    widest = 0  # of the rows above
    lone = None  # the last header of one cell
    for n, row in enumerate(rows[:_TOP]):
        if is_header(row) and not _is_data(row, rows, is_header):
            if row.filled >= max(widest, 2):
                return row
            if row.filled == 1 and widest <= 1 and n < _TITLE:
                lone = row
        widest = max(widest, row.filled)
    if lone and _is_title(lone, rows):
        return None
    return lone


def _split(text: str, path: str, separator: str, most: int) -> list[Row]:
    is_trial = most < _MOST_ROWS  # of a separator that may be the wrong one, so stray quotation marks are let by
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=not is_trial)
    read: list[list[str]] = []
    try:
        for cells in islice(reader, most):
            read.append(cells)
    except csv.Error:
        raise Unreadable(
            "bad_file",
            "Row {row} of {path} has a quotation mark that is not closed properly.",
            row=len(read) + 1,
            path=path,
        ) from None
    return [row for row in _rows(read) if not row.cells[0].startswith("sep=")]


class _Fit(NamedTuple):
    """How well a separator suits a text. The greater is the better."""

    has_header: bool  # of several columns
    alike: int  # rows that it splits into the commonest number of cells, or 0 unless it splits most rows


def _fit(rows: Sequence[Row], is_header: IsHeader) -> _Fit:
    header = _header(rows, is_header)
    has_header = header is not None and len(header.cells) > 1
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    splits_most = 2 * widths.total() > len(rows)
    return _Fit(has_header, max(widths.values()) if splits_most else 0)


def _separator(text: str, path: str, is_header: IsHeader) -> str:
    fits = {separator: _fit(_split(text, path, separator, _SAMPLE), is_header) for separator in _SEPARATORS}
    best = max(fits, key=lambda separator: fits[separator])
    if fits[best].has_header:
        return best
    if not fits[best].alike:
        return _WHOLE
    # In a plain list a comma is part of a name, as it is in `Lee, Ann` under a heading of one column.
    if best == "," and ", " in text and any(map(is_header, _split(text, path, _WHOLE, 1))):
        return _WHOLE
    return best


def _sheets(data: bytes, path: str, is_header: IsHeader) -> list[list[Row]]:
    if data.startswith(_XLS):
        raise _not_xlsx(path)
    if data.startswith(_XLSX):
        return _workbook(data, path)
    text = decode(data, path)
    return [_split(text, path, _separator(text, path, is_header), _MOST_ROWS)]


def parse_sheet(data: bytes, path: str, is_header: IsHeader) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the rows below it that are not empty. A title above it is passed over."""
    sheets = _sheets(data, path, is_header)
    for rows in sheets:
        if header := _header(rows, is_header):
            return header, [row for row in rows if row.n > header.n and row.cells != header.cells]
    return None, next((rows for rows in sheets if rows), [])


def _guarded(cell: object) -> object:
    return "'" + cell if isinstance(cell, str) and cell.startswith(_FORMULA) else cell


def write_csv(rows: Iterable[Sequence[object]]) -> str:
    """CSV that Excel opens with its Chinese intact, and in which no text becomes a formula."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(_guarded, row) for row in rows)
    return "\ufeff" + out.getvalue().removesuffix("\n")
