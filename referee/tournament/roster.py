"""Finding the players' names in a sheet."""

import re
from collections import defaultdict
from typing import NamedTuple

from referee.files.reading import read_bytes
from referee.files.sheets import Row, heading, parse_sheet
from rulesets.errors import N_, Problem, Text, Unreadable
from rulesets.words import fold, parse_name

LARGEST_ROSTER = 10_000

_WHO = "(player|participant|entrant|contestant|competitor|attendee)"
_SURELY = re.compile(
    f"(full|your|member|student|{_WHO}('?s)?)?names?|{_WHO}s?|((參賽|参赛|報名|报名)[者人]|選手|选手|玩家|學生|中文|您的)?(姓名|名字)|(玩家|選手|选手|參賽者|参赛者)(名稱|名称|名單|名单)?"
)
_PERHAPS = re.compile("nickname|handle|members|students|名稱|名称|暱稱|昵称|名單|名单|大名")
_PARTS = re.compile("(first|last|given|family|sur)name|姓|名")  # a header, but neither column is the whole name


class Roster(NamedTuple):
    rows: dict[str, int]  # each name's
    column: str | None  # the header's word for it
    header: int  # its row, or 0
    skipped: list[int]  # rows that have something, but no name


def _is_text(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and "@" not in cell


def _which_column(path: str, row: Row) -> Unreadable:
    columns = [f"{n} '{cell}'" for n, cell in enumerate(row.cells, 1) if cell]
    return Unreadable(
        "which_column",
        "It is not clear which column of {path} has the names. Row {row} has: {columns}. "
        "Add --column with its heading, or with its number if there is no row of headings.",
        path=path,
        row=row.n,
        columns=columns[:30],
    )


def _without_header(path: str, rows: list[Row], asked: str | None) -> tuple[int, list[Row]]:
    filled = [row.filled for row in rows]
    if 2 * filled.count(1) < len(rows):  # a table, under any title of one cell
        rows = rows[next(n for n, cells in enumerate(filled) if cells > 1) :]
    columns = [n for n in range(max(len(row.cells) for row in rows)) if any(row.cell(n) for row in rows)]
    if asked is not None:
        if (column := {str(n + 1): n for n in columns}.get(fold(asked))) is None:
            raise _which_column(path, rows[0])
        return column, rows
    with_text = [n for n in columns if any(_is_text(row.cell(n)) for row in rows)] if columns[1:] else columns
    if len(with_text) != 1:
        raise _which_column(path, rows[0])
    return with_text[0], rows


def _by_header(path: str, header: Row, asked: str | None) -> int:
    headings = [*map(heading, header.cells)]
    if asked is None:
        found = [n for n, word in enumerate(headings) if _SURELY.fullmatch(word)] or [
            n for n, word in enumerate(headings) if _PERHAPS.fullmatch(word)
        ]
    else:
        found = [n for n, word in enumerate(headings) if word == heading(asked)] or [
            n for n in range(len(headings)) if str(n + 1) == fold(asked)
        ]
    if len(found) != 1:
        raise _which_column(path, header)
    return found[0]


def read_roster(path: str, asked: str | None) -> Roster:
    def is_header(row: Row) -> bool:
        words = [*map(heading, row.cells)]
        if asked and not fold(asked).isdigit():
            return heading(asked) in words
        return any(pattern.fullmatch(word) for word in words for pattern in (_SURELY, _PERHAPS, _PARTS))

    header, rows = parse_sheet(read_bytes(path), path, is_header)
    if not rows:
        raise Unreadable("bad_file", "{path} has no names in it.", path=path)
    column, rows = (_by_header(path, header, asked), rows) if header else _without_header(path, rows, asked)
    found: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for row in rows:
        try:
            if row.cell(column):
                found[fold(row.cell(column))].append((parse_name(row.cell(column)), row.n))
        except Problem as problem:
            raise problem.inside(N_("Row {row}: {cause}"), row=row.n) from None
    if twice := [
        Text("{name} (rows {rows})", name=same[0][0], rows=[n for _name, n in same])
        for same in found.values()
        if same[1:]
    ]:
        raise Unreadable(
            "duplicate",
            "{path} has a player more than once: {twice}. Give each a different name.",
            path=path,
            twice=twice[:20],
        )
    if not found:
        raise Unreadable("bad_file", "{path} has no names in it.", path=path)
    return Roster(
        dict(same[0] for same in found.values()),
        header.cell(column) if header else None,
        header.n if header else 0,
        [row.n for row in rows if not row.cell(column)],
    )
