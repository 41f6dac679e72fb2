"""Finding who sits where in a sheet: a table to a row, or columns of names and table numbers."""

import re
import unicodedata
from collections.abc import Container, Sequence
from itertools import takewhile
from typing import NamedTuple

from referee.files.reading import Reader, read_bytes
from referee.files.rows import Row, heading_key, is_total
from referee.files.sheets import Book
from referee.tournament.importing.roster_sheet import is_name_heading
from rulesets.errors import InputError, Text
from rulesets.words import fold, split

TABLE_HEADING = re.compile(r"(table|tbl|game|group|pod)(no\.?|number|#)?|(桌|組|组)[次號号別别子]?")
_SEAT = re.compile(r"(seat|position)(no\.?|number|#)?|座位|座號|座号|座次|順位")
_ONE_SEAT = re.compile(r"(player|seat|name|p|玩家|選手|选手|座位)#?\d+|east|south|west|north|[東东南西北]家?")
ROUND_HEADING = re.compile(r"round|輪次?|轮次?")
_NUMBER = re.compile(r"(?:table|tbl|t|r\d+t|第|桌)?#?(\d{1,6}|[一二三四五六七八九十])(?:\.0*|[號号]?桌)?")
_LETTERS = ("abcdefghijklmnopqrstuvwxyz", "甲乙丙丁戊己庚辛壬癸")


class SeatingRow(NamedTuple):
    """This is what one row of a seating says, as it was written."""

    row: int
    names: list[str]
    table: str | None  # The table is None if the rows are the tables, in order.
    seat: int = 0


def number_in(cell: str) -> int | None:
    """Return the number of a table as people write it: 3, Table 3, r1t3 or 第三桌."""
    match = _NUMBER.fullmatch(fold(cell).replace(" ", ""))
    if not match:
        return None
    return int(match[1]) if match[1].isdecimal() else int(unicodedata.numeric(match[1]))


def table_key(cell: str) -> str:
    """Return the form in which two spellings of a table's name are equal, such as `A`, `Table A` and `A桌`."""
    return re.sub(r"^(table|tbl|group|pod)\s|^桌|[桌組组]$|\s", "", fold(cell))


def _is_letter(cell: str) -> bool:
    key = table_key(cell)
    return len(key) == 1 and any(key in letters for letters in _LETTERS)


def _names_in(cell: str, players: Container[str]) -> list[str]:
    """Return the names in a cell, which may hold a whole table."""
    if fold(cell) in players:
        return [cell]
    for separator in ("[、;；/]", "[,，、;；/]", r"\s"):  # Commas are tried later, since a name may have one.
        pieces = [piece.strip() for piece in re.split(separator, cell) if piece.strip()]
        if sum(fold(piece) in players for piece in pieces) > 1:
            return pieces
    return [cell] if any(map(str.isalnum, cell)) else []  # A dash is an empty seat.


def _has_player(cell: str, players: Container[str]) -> bool:
    return any(fold(name) in players for name in _names_in(cell, players))


def _is_header(row: Row, players: Container[str]) -> bool:
    if any(fold(cell) in players for cell in row.cells):
        return False
    words = map(heading_key, row.cells)
    return any(is_name_heading(word) or TABLE_HEADING.fullmatch(word) or _ONE_SEAT.fullmatch(word) for word in words)


def _label_apart(row: Row) -> Row:
    """Split a first cell such as `Table 1: Ann` in two. No name has a colon."""
    label, *rest = split(row.cells[0], ":", 1)
    if number_in(label) is None and not _is_letter(label):
        return row
    return row._replace(cells=[label, *filter(None, rest), *row.cells[1:]])


class _Sheet:
    def __init__(self, path: str, players: Container[str], reader: Reader) -> None:
        self.source = Book(read_bytes(path), path, reader, lambda row: _is_header(row, players)).open_first()
        self.path = path
        self.players = players
        self.header = self.source.header or Row(0, [])
        self.source.rows = [_label_apart(row) for row in self.rows]
        self.source.pass_over(Text("a title"), takewhile(self._is_title, self.rows))
        totals = [row for row in self.rows[-1:] if is_total(row) and fold(row.cells[0]) not in players]
        self.source.pass_over(Text("a total"), totals)
        self.columns = range(max((len(row.cells) for row in self.rows), default=0))

    @property
    def rows(self) -> list[Row]:
        return self.source.rows

    def _is_title(self, row: Row) -> bool:
        return row.filled == 1 and not any(_has_player(cell, self.players) for cell in row.cells)

    def headed(self, pattern: re.Pattern[str]) -> list[int]:
        return [column for column, cell in enumerate(self.header.cells) if pattern.fullmatch(heading_key(cell))]

    def cells(self, column: int) -> list[str]:
        return [row.cell(column) for row in self.rows if row.cell(column)]

    def keep_round(self, wanted: int) -> None:
        """Pass over the rows of other rounds, if the sheet has several."""
        for column in self.headed(ROUND_HEADING):
            if len(set(self.cells(column))) > 1:
                others = [
                    row for row in self.rows if re.findall(r"\d+", fold(row.shared_cell(column))) != [str(wanted)]
                ]
                self.source.pass_over(Text("not of round {n}", n=wanted), others)

    def _has_numbers(self, column: int) -> bool:
        """Tell whether most of a column is table numbers. Players may have numbers for names."""
        cells = self.cells(column)
        numbers = [cell for cell in cells if number_in(cell) is not None]
        are_names = all(fold(cell) in self.players for cell in numbers)
        return 2 * len(numbers) > len(cells) and not are_names

    def _has_letters(self, column: int) -> bool:
        """Tell whether a column has the first few letters, such as A, B and C, and none of them is a player."""
        cells = self.cells(column)
        keys = set(map(table_key, cells))
        are_first = any(keys == set(letters[: len(keys)]) for letters in _LETTERS)
        return bool(cells) and are_first and not any(fold(cell) in self.players for cell in cells)

    def with_players(self) -> list[int]:
        """Return the columns that have players' names."""
        named = [column for column, cell in enumerate(self.header.cells) if is_name_heading(cell)]
        numbered = [*self.headed(TABLE_HEADING), *self.headed(_SEAT), *self.headed(ROUND_HEADING)]
        found = [
            column
            for column in self.columns
            if column not in numbered
            and not self._has_numbers(column)
            and any(_has_player(cell, self.players) for cell in self.cells(column))
        ]
        return found or named

    def table_column(self, has_one_name_a_row: bool) -> int | None:
        others = [*self.headed(_SEAT), *self.headed(ROUND_HEADING)]
        found = self.headed(TABLE_HEADING)
        if not found:
            found = [column for column in self.columns if column not in others and self._has_numbers(column)]
        if not self.header.cells and not found:
            found = [column for column in self.columns if self._has_letters(column)]
        if has_one_name_a_row:
            # Numbers that never recur are those of the rows, or of the players.
            recurring = [column for column in found if len(set(self.cells(column))) < len(self.cells(column))]
            found = recurring or found
        if len(found) > 1 or (has_one_name_a_row and not found):
            raise InputError(
                "which_column",
                "It is not clear which column of {path} has the table numbers. Give it the heading Table, "
                "or write a table to a row.",
                path=self.path,
            )
        return found[0] if found else None

    def is_remark(self, column: int) -> bool:
        """Tell whether a column's heading is that of something other than a seat."""
        word = heading_key(self.header.cell(column))
        return bool(word) and not (is_name_heading(word) or _ONE_SEAT.fullmatch(word) or word.isdigit())

    def in_seat_order(self, columns: list[int]) -> list[int]:
        """Sort the columns by headings such as `Player 2`, if each has one."""
        seats = {column: re.findall(r"\d{1,6}", heading_key(self.header.cell(column))) for column in columns}
        if not all(seats.values()):
            return columns
        return sorted(columns, key=lambda column: int(seats[column][0]))

    def names(self, row: Row, columns: Sequence[int]) -> list[str]:
        return [name for column in columns for name in _names_in(row.cell(column), self.players)]


def read_seating_rows(path: str, players: Container[str], round_number: int, reader: Reader) -> list[SeatingRow]:
    """Read the rows of a seating. `players` has the folded names, by which their columns are recognised."""
    sheet = _Sheet(path, players, reader)
    sheet.keep_round(round_number)
    columns = sheet.with_players()
    if not columns or not sheet.rows:
        raise InputError(
            "bad_file",
            "{path} seats none of the tournament's players in round {n}. `tournament add` enters them.",
            path=path,
            n=round_number,
        )
    has_one_name_a_row = all(len(sheet.names(row, columns)) <= 1 for row in sheet.rows)
    table = sheet.table_column(has_one_name_a_row)
    if not has_one_name_a_row:
        # A column in which every name is misspelt is still a seat.
        columns = [n for n in sheet.columns if n in columns or not (n == table or sheet.is_remark(n))]
        columns = sheet.in_seat_order(columns)
    seats = sheet.headed(_SEAT)
    numbers = [] if table is None else [table]
    sheet.source.use_columns([*columns, *numbers, *seats[:1], *sheet.headed(ROUND_HEADING)])
    sheet.source.pass_over(Text("no names"), [row for row in sheet.rows if not sheet.names(row, columns)])
    lines = []
    for row in sheet.rows:
        number = None if table is None else row.shared_cell(table)
        seat = number_in(row.cell(seats[0])) if seats else None
        lines.append(SeatingRow(row.n, sheet.names(row, columns), number, seat or 0))
    return lines
