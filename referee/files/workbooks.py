"""The sheets of an `.xlsx` file, as a spreadsheet shows them."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import IO
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from openpyxl.cell import Cell, MergedCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.worksheet import Worksheet

from referee.files.reading import LARGEST_FILE
from referee.files.rows import MOST_COLUMNS, MOST_ROWS, NO_VALUE, Grid, Row, rows_of
from rulesets.errors import InputError

_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]')  # These parts of a number's format do nothing to the number.
# A Strict Open XML workbook has other namespaces than the usual kind, which is all that openpyxl reads.
_STRICT = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": b"http://schemas.openxmlformats.org/spreadsheetml/2006/main",
    b"http://purl.oclc.org/ooxml/officeDocument/": b"http://schemas.openxmlformats.org/officeDocument/2006/",
}


class _Layout:
    """A layout holds what openpyxl leaves out when it streams a sheet. Loading a sheet whole takes unbounded memory."""

    def __init__(self, source: IO[bytes]) -> None:
        self.hidden_rows: set[int] = set()
        self.hidden_columns: set[int] = set()
        self.uncalculated: set[tuple[int, int]] = set()  # These cells have a formula with no stored value.
        self.merges: list[CellRange] = []
        self.is_cut = False
        n = 0
        for _event, element in iterparse(source):
            tag = element.tag.rpartition("}")[2]
            is_hidden = element.get("hidden") in ("1", "true")
            if tag == "row":
                n = int(float(element.get("r", n + 1)))
                if is_hidden:
                    self.hidden_rows.add(n)
                self._note_cells(n, element)
                element.clear()
            elif tag == "col" and is_hidden:
                last = min(int(element.attrib["max"]), MOST_COLUMNS)
                self.hidden_columns.update(range(max(int(element.attrib["min"]) - 1, 0), last))
            elif tag == "mergeCell":
                self.merges.append(CellRange(element.attrib["ref"]))

    def _note_cells(self, n: int, row: Element) -> None:
        column = -1
        for cell in row:
            address = cell.get("r")
            column = coordinate_to_tuple(address)[1] - 1 if address else column + 1
            if len(cell) and (n > MOST_ROWS or column >= MOST_COLUMNS):
                self.is_cut = True
            elif _is_uncalculated(cell):
                self.uncalculated.add((n, column))


def _is_uncalculated(cell: Element) -> bool:
    parts = {part.tag.rpartition("}")[2]: part.text for part in cell}
    is_empty_text = cell.get("t") == "str" and "v" in parts
    return "f" in parts and not parts.get("v") and not is_empty_text


def _unescaped(text: str) -> str:
    """Decode Excel's escapes, such as `_x000D_`. An emoji may be written as two of them."""
    return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _shown(cell: Cell | MergedCell) -> object:
    """Return a cell as its format shows it, but with all its decimals: 40% is stored as 0.4, and 007 as 7."""
    value = cell.value
    if cell.data_type == "e":
        return NO_VALUE
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, str):
        return _unescaped(value)
    if not isinstance(value, int | float):
        return value
    style = cell.number_format or ""
    if "%" in _LITERAL.sub("", style):
        return f"{value * 100:.12g}%"
    if "%" in style:
        return f"{value:.12g}%"
    digits = _LITERAL.sub("", style).partition(";")[0].strip()
    if value >= 0 and value % 1 == 0 and re.fullmatch("#*0+", digits):
        return str(int(value)).zfill(digits.count("0"))
    return value


def _values(sheet: Worksheet, layout: _Layout) -> Iterator[list[object]]:
    sheet.reset_dimensions()  # type: ignore[attr-defined]  # some programs write wrong ones
    for n, cells in enumerate(islice(sheet.iter_rows(), MOST_ROWS), 1):
        yield [
            NO_VALUE if (n, column) in layout.uncalculated else _shown(cell)
            for column, cell in enumerate(cells[:MOST_COLUMNS])
        ]


def _with_merges(rows: Sequence[Row], merges: Sequence[CellRange]) -> Iterator[Row]:
    last_rows = {(merge.min_row, merge.min_col - 1): merge.max_row for merge in merges}
    reaching: dict[int, tuple[int, str]] = {}  # Each column has the last row of its merged cell, and the text.
    for row in rows:
        yield row._replace(merged={column: cell for column, (last, cell) in reaching.items() if row.n <= last})
        for column, cell in enumerate(row.cells):
            if last := last_rows.get((row.n, column)):
                reaching[column] = last, cell


def _without(row: Row, columns: set[int]) -> Row:
    """Return the row with these columns emptied, so that the others keep their numbers."""
    return Row(
        row.n,
        ["" if column in columns else cell for column, cell in enumerate(row.cells)],
        [column for column in row.broken if column not in columns],
        {column: cell for column, cell in row.merged.items() if column not in columns},
        {column: text for column, text in row.quoted.items() if column not in columns},
    )


def _grid(sheet: Worksheet, layout: _Layout) -> Grid:
    rows = list(_with_merges(rows_of(_values(sheet, layout)), layout.merges))
    hidden_rows = [row.n for row in rows if row.n in layout.hidden_rows]
    hidden_columns = [column for column in sorted(layout.hidden_columns) if any(row.cell(column) for row in rows)]
    visible = [_without(row, layout.hidden_columns) for row in rows if row.n not in layout.hidden_rows]
    return Grid(visible, _unescaped(sheet.title), False, hidden_rows, hidden_columns, layout.is_cut)


def _for_openpyxl(archive: ZipFile) -> io.BytesIO:
    """Return a copy of the workbook in a form that openpyxl reads rightly."""
    copy = io.BytesIO()
    with ZipFile(copy, "w") as converted:
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            for strict, usual in _STRICT.items():
                part = part.replace(strict, usual)
            # openpyxl strips the escape of an underscore in capitals, after which the text would be unescaped twice.
            part = part.replace(b"_x005F_", b"_x005f_")
            converted.writestr(name, part)
    return copy


def _grids(archive: ZipFile) -> Iterator[Grid]:
    book = ExcelReader(_for_openpyxl(archive), read_only=True, data_only=True)
    book.read()
    parts = {sheet.name: link.target for sheet, link in book.parser.find_sheets()}
    for sheet in book.wb.worksheets:
        if sheet.sheet_state == "visible":
            yield _grid(sheet, _Layout(book.archive.open(parts[sheet.title])))
        else:
            yield Grid([], _unescaped(sheet.title), is_hidden=True)


def parse_workbook(data: bytes, path: str) -> list[Grid]:
    try:
        archive = ZipFile(io.BytesIO(data))
        unzipped = sum(part.file_size for part in archive.infolist())
        if unzipped <= 10 * LARGEST_FILE:
            with warnings.catch_warnings(action="ignore"):  # The warnings are about styles, which we do not use.
                return list(_grids(archive))
    except MemoryError:
        raise
    except Exception as error:  # Whatever its zip and XML readers raise, openpyxl lets through.
        raise InputError(
            "bad_file", "{path} cannot be read as .xlsx. Save it again as .xlsx or CSV.", path=path
        ) from error
    raise InputError("too_large", "{path} is larger than the limit of 20 MB.", path=path)
