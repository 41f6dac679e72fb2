"""The rows of a sheet as a person sees them, and which of them has the headings."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from rulesets.words import fold

MOST_ROWS = 100_000
MOST_COLUMNS = 200
SAMPLE = 200  # The shape of a sheet is judged from this many rows.
FORMULA = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")  # A formula starts with one of these.
NO_VALUE = "#N/A"

_TOP = 30  # A header is looked for in this many rows.
_TITLE = 4  # A header of one cell is harder to tell from a name, so it must be within this many rows.
_ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!)")
_DASH = re.compile("[-\u2010-\u2015\u2500\u30fc]+")
_NOT_APPLICABLE = re.compile(r"n[/.]a\.?|not applicable|不適用|不适用")
_NOTHING = re.compile(r"\W*(none|na|nil|null|no|[無无]|[沒没]有)?\W*")
_TOTAL = re.compile("(grand)?totals?|合計|總計|合计|总计")


class Row(NamedTuple):
    n: int  # Rows are numbered as a spreadsheet or an editor shows them.
    cells: list[str]
    broken: Sequence[int] = ()  # These columns are empty here, and have an error such as #REF! in the file.
    merged: Mapping[int, str] = {}  # These values reach into the row from merged cells above it.
    quoted: Mapping[int, str] = {}  # For a cell that starts with an apostrophe, this is the exact text after it.

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    @property
    def is_comment(self) -> bool:
        """Tell whether the row is a comment, or the fence around text that was copied from a chat."""
        return self.cell(0).startswith(("# ", "```"))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def shared_cell(self, column: int) -> str:
        """Return a cell or the merged cell that covers it, for a value that rows may share, such as a club."""
        return self.cell(column) or self.merged.get(column, "")


class Grid(NamedTuple):
    """A grid is the content of one sheet of a workbook, or of a text file."""

    rows: list[Row]  # Empty rows are left out.
    name: str = ""
    is_hidden: bool = False
    hidden_rows: Sequence[int] = ()  # These hidden rows have content, and are not in `rows`.
    hidden_columns: Sequence[int] = ()
    is_cut: bool = False  # The sheet was cut off at MOST_ROWS or MOST_COLUMNS.


IsHeader = Callable[[Row], bool]


def heading_key(cell: str) -> str:
    """Return a heading without what people vary: case, width, spaces, underscores, a star or a remark in brackets."""
    return re.sub(r"\(.*\)|[\s_*:-]", "", fold(cell))


def is_total(row: Row) -> bool:
    """Tell whether a row is the sum at the foot of a table."""
    return len(row.cells) > 1 and bool(_TOTAL.fullmatch(heading_key(row.cells[0])))


def is_dash(cell: str) -> bool:
    return bool(_DASH.fullmatch(fold(cell)))


def is_placeholder(cell: str) -> bool:
    """Tell whether a cell is only marked as empty, by a dash or `N/A`."""
    return is_dash(cell) or bool(_NOT_APPLICABLE.fullmatch(fold(cell)))


def says_nothing(cell: str) -> bool:
    """Tell whether a cell is a placeholder, mere punctuation, or a word such as `none` or `無`."""
    return is_placeholder(cell.strip("()（）")) or bool(_NOTHING.fullmatch(fold(cell)))


def tidy(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    visible = re.sub("[\ufeff\u200b\u200e\u200f\u2060]", "", str(value))
    text = re.sub(r"[ \xa0\t\r\n]+", " ", visible).strip()
    is_guarded = text.startswith("'") and text[1:2] in FORMULA  # `write_csv` adds this apostrophe.
    return text[1:] if is_guarded else text


def _row(n: int, values: Iterable[object]) -> Row:
    written = list(values)
    cells = [tidy(value) for value in written]
    quoted = {column: text[1:] for column, text in enumerate(written) if isinstance(text, str) and text[:1] == "'"}
    broken = [column for column, cell in enumerate(cells) if _ERROR.fullmatch(cell)]
    for column in broken:
        cells[column] = ""
    return Row(n, cells, broken, quoted=quoted)


def rows_of(sheet: Iterable[Iterable[object]]) -> list[Row]:
    """Return the rows of a sheet that are not empty."""
    rows = (_row(n, values) for n, values in enumerate(sheet, 1))
    return [row for row in rows if row.filled or row.broken]


def content(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if row.filled and not row.is_comment]


def filled_columns(rows: Iterable[Row]) -> list[int]:
    return sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})


def _is_data(row: Row, rows: Sequence[Row], is_header: IsHeader) -> bool:
    """Tell whether a row only looks like a header: its header words recur in their columns, as `player` may."""
    others = [other for other in rows[:SAMPLE] if other.cells != row.cells]
    columns = [column for column, cell in enumerate(row.cells) if is_header(Row(0, [cell]))]
    recurring = [column for column in columns if any(other.cell(column) == row.cell(column) for other in others)]
    return bool(columns) and recurring == columns


def _is_title(row: Row, rows: Sequence[Row]) -> bool:
    """Tell whether a row is a single cell above a table."""
    wide = sum(other.filled > 1 for other in rows)
    return len(row.cells) == 1 and 2 * wide >= len(rows)


def find_header(rows: Sequence[Row], is_header: IsHeader) -> Row | None:
    """Return the row of headings, if any.

    A title or data can hold a header's word too, so place and width also count.
    """
    widest = 0  # This is the width of the widest row so far.
    lone = None  # This is the last header of one cell so far.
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
