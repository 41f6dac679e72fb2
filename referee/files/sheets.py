"""Tables as people keep them: a list, CSV, TSV or `.xlsx`.

Rosters, seatings and cards are all read here, by one rule: a row, column or sheet is either read as a person sees it,
or listed as passed over.
"""

import csv
import io
from collections.abc import Collection, Iterable, Sequence

from referee.files.delimited import parse_text
from referee.files.reading import Reader, decode
from referee.files.rows import FORMULA, Grid, IsHeader, Row, content, filled_columns, find_header
from rulesets.errors import N_, Text

# An .xlsx file starts with the first, and an .xls file with the second.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MOST_LISTED = 30
_LONGEST_LABEL = 31  # A sheet's name has the same limit.


def label(text: str) -> str:
    """Return a heading or a sheet's name, made short and printable for a sentence."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text[:_LONGEST_LABEL])
    return printable if len(text) <= _LONGEST_LABEL else printable + "…"


def _tell(reader: Reader, place: object, why: Text, one: str, several: str, items: Sequence[object]) -> None:
    """Remark that the items were passed over. `one` and `several` are the templates that list them."""
    if not items:
        return
    listed = list(items[:_MOST_LISTED])
    if len(items) > _MOST_LISTED:
        listed.append(Text("and {n} more", n=len(items) - _MOST_LISTED))
    what = Text(one if len(items) == 1 else several, items=listed)
    reader.remark(Text("Passed over in {place} ({why}): {what}.", place=place, why=why, what=what))


class Sheet:
    """This is a sheet that is being read. Rows are removed only by `pass_over`, which tells the user."""

    def __init__(self, grid: Grid, header: Row | None, place: object, reader: Reader) -> None:
        self.name = label(grid.name)
        self.header = header
        self.rows = content(grid.rows)
        self._place = place
        self._reader = reader
        self._tell_unread(grid)
        self.unseen = [*grid.hidden_rows, *(row.n for row in grid.rows if row.broken and not row.filled)]
        if header:
            self.head_with(header)

    def _tell_unread(self, grid: Grid) -> None:
        self._tell_rows(Text("hidden"), grid.hidden_rows)
        self._tell_columns(Text("hidden"), [column + 1 for column in grid.hidden_columns])
        self._tell_rows(Text("a comment, which starts with # or ```"), [row.n for row in grid.rows if row.is_comment])
        broken = [(row.n, column + 1) for row in grid.rows for column in row.broken]
        self.tell_cells(Text("an error, or a formula with no stored value"), broken)
        if grid.is_cut:
            self._reader.remark(
                Text("Passed over in {place}: all beyond row 100,000, or column 200 of a workbook.", place=self._place)
            )

    def _tell_rows(self, why: Text, rows: Sequence[int]) -> None:
        _tell(self._reader, self._place, why, N_("row {items}"), N_("rows {items}"), rows)

    def _tell_columns(self, why: Text, columns: Sequence[object]) -> None:
        _tell(self._reader, self._place, why, N_("column {items}"), N_("columns {items}"), columns)

    def tell_cells(self, why: Text, cells: Iterable[tuple[int, int]]) -> None:
        """Remark that these cells were passed over. Each is a row and a column, counted from 1."""
        named = [Text("row {row} column {column}", row=row, column=column) for row, column in cells]
        _tell(self._reader, self._place, why, "{items}", "{items}", named)

    def pass_over(self, why: Text, rows: Iterable[Row]) -> None:
        numbers = {row.n for row in rows}
        self.rows = [row for row in self.rows if row.n not in numbers]
        self._tell_rows(why, sorted(numbers))

    def head_with(self, header: Row) -> None:
        self.header = header
        self.rows = [row for row in self.rows if row.n != header.n]
        self.pass_over(Text("above the headings"), [row for row in self.rows if row.n < header.n])
        self.pass_over(Text("the headings again"), [row for row in self.rows if row.cells == header.cells])

    def use_columns(self, columns: Collection[int]) -> None:
        """List the other columns as passed over."""
        header = self.header or Row(0, [])
        others = [
            f"{column + 1} '{label(header.cell(column))}'" if header.cell(column) else column + 1
            for column in filled_columns(self.rows)
            if column not in columns
        ]
        self._tell_columns(Text("not used"), others)


class Book:
    """A book holds the sheets of a file. A text file has one sheet."""

    def __init__(self, data: bytes, path: str, reader: Reader, is_header: IsHeader) -> None:
        self._path = path
        self._reader = reader
        if data.startswith(_WORKBOOKS):
            from referee.files.workbooks import parse_workbook

            self._grids = parse_workbook(data, path)
        else:
            self._grids = [parse_text(decode(data, path, reader, is_notation=False), path, is_header)]
        found = (find_header(content(grid.rows), is_header) for grid in self._grids)
        # The keys are the indexes of the sheets.
        self.headers = {n: header for n, header in enumerate(found) if header}

    def open(self, chosen: Sequence[int]) -> list[Sheet]:
        """Open the chosen sheets, and list the others as passed over."""
        others = [grid for n, grid in enumerate(self._grids) if n not in chosen]
        self._tell_sheets(Text("hidden"), [grid for grid in others if grid.is_hidden])
        self._tell_sheets(Text("not used"), [grid for grid in others if grid.rows or grid.hidden_rows])
        return [Sheet(self._grids[n], self.headers.get(n), self._place(self._grids[n]), self._reader) for n in chosen]

    def open_first(self) -> Sheet:
        """Open the first sheet that has headings, or else the first that has any content."""
        with_content = [n for n, grid in enumerate(self._grids) if content(grid.rows)]
        visible = [n for n, grid in enumerate(self._grids) if not grid.is_hidden]
        opened = self.open([*self.headers, *with_content, *visible][:1])
        return opened[0] if opened else Sheet(Grid([]), None, self._path, self._reader)

    def _place(self, grid: Grid) -> object:
        return self._path if len(self._grids) == 1 else Text("sheet {items}", items=f"'{label(grid.name)}'")

    def _tell_sheets(self, why: Text, grids: Sequence[Grid]) -> None:
        names = [f"'{label(grid.name)}'" for grid in grids]
        _tell(self._reader, self._path, why, N_("sheet {items}"), N_("sheets {items}"), names)


def _guarded(cell: object) -> object:
    return "'" + cell if isinstance(cell, str) and cell.startswith(FORMULA) else cell


def write_csv(rows: Iterable[Sequence[object]], *, quote_all: bool = False) -> str:
    """Return CSV that Excel opens with its Chinese intact, and in which no text becomes a formula."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows(map(_guarded, row) for row in rows)
    return "\ufeff" + out.getvalue().removesuffix("\n")
