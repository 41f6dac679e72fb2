"""Finding the tables, players and scores in a sheet of results."""

import re
from itertools import takewhile
from typing import NamedTuple

from referee.files.reading import Reader, read_bytes
from referee.files.rows import Row, filled_columns, heading_key, is_placeholder, is_total
from referee.files.sheets import Book, Sheet
from referee.tournament.importing.roster_sheet import is_name_heading
from referee.tournament.importing.seating_sheet import ROUND_HEADING, TABLE_HEADING, number_in
from rulesets.errors import InputError, Text
from rulesets.words import fold

_SCORE = re.compile("(final|total)?scores?|分數|分数|得分|成績|成绩")
_PERHAPS_SCORE = re.compile("points|pts|vps?|votes|worth|result|total|總分|总分|票數|票数|資產|资产|點數|点数")
_WON = re.compile("won|winner|win|獲勝者?|获胜者?|勝|胜")
_YES = re.compile("1(\\.0+)?|y|yes|true|x|v|won|win|winner|[✓✔是勝胜]|獲勝|获胜")


class ResultRow(NamedTuple):
    """This is what one row of a sheet of results says, as it was written."""

    n: int
    round: str
    tables: list[str]  # The sheet may name the table in two columns, as `results --csv` does.
    player: str
    score: str
    has_won: bool


class _Columns(NamedTuple):
    tables: list[int]
    player: int
    score: int
    round: int | None = None
    won: int | None = None


def _is_header(row: Row) -> bool:
    words = [heading_key(cell) for cell in row.cells]
    return any(is_name_heading(word) or TABLE_HEADING.fullmatch(word) or _SCORE.fullmatch(word) for word in words)


def _unclear(path: str, top: Row) -> InputError:
    return InputError(
        "which_column",
        "{path} needs one column each for Table, Player and Score, with those headings. Row {row} has: {columns}.",
        path=path,
        row=top.n,
        columns=[f"'{cell}'" for cell in top.cells if cell][:30],
    )


def _headed_columns(header: Row, path: str) -> _Columns:
    def headed(pattern: re.Pattern[str]) -> list[int]:
        return [column for column, cell in enumerate(header.cells) if pattern.fullmatch(heading_key(cell))]

    tables = headed(TABLE_HEADING)
    players = [column for column, cell in enumerate(header.cells) if is_name_heading(cell)]
    scores = headed(_SCORE) or headed(_PERHAPS_SCORE)
    if not tables or len(players) != 1 or len(scores) != 1:
        raise _unclear(path, header)
    return _Columns(
        tables, players[0], scores[0], min(headed(ROUND_HEADING), default=None), min(headed(_WON), default=None)
    )


def _bare_columns(sheet: Sheet, path: str) -> _Columns:
    """With no headings, a sheet has three columns: the table, the player and the score."""
    used = filled_columns(sheet.rows)
    if len(used) != 3 or number_in(sheet.rows[0].cell(used[0])) is None:
        raise _unclear(path, sheet.rows[0])
    table, player, score = used
    return _Columns([table], player, score)


def _result_row(row: Row, columns: _Columns) -> ResultRow:
    score = row.cell(columns.score)
    return ResultRow(
        row.n,
        "" if columns.round is None else row.shared_cell(columns.round),
        [cell for cell in map(row.shared_cell, columns.tables) if cell],
        row.cell(columns.player),
        "" if is_placeholder(score) else re.sub(r"(?<=\d)\.00?$", "", score),  # A spreadsheet may show 5 as 5.00.
        columns.won is not None and bool(_YES.fullmatch(fold(row.cell(columns.won)))),
    )


def read_result_rows(path: str, reader: Reader) -> list[ResultRow]:
    sheet = Book(read_bytes(path), path, reader, _is_header).open_first()
    if not sheet.header:
        sheet.pass_over(Text("a title"), takewhile(lambda row: row.filled == 1, sheet.rows))
    if not sheet.rows:
        return []
    columns = _headed_columns(sheet.header, path) if sheet.header else _bare_columns(sheet, path)
    totals = [row for row in sheet.rows[-1:] if is_total(row) and not any(row.cell(n) for n in columns.tables if n)]
    sheet.pass_over(Text("a total"), totals)
    sheet.pass_over(
        Text("no names"), [row for row in sheet.rows if not row.cell(columns.player) and not row.cell(columns.score)]
    )
    sheet.use_columns([*columns.tables, *(column for column in columns[1:] if column is not None)])
    return [_result_row(row, columns) for row in sheet.rows]
