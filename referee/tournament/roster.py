"""Finding the players' names in a sheet."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from referee.files.reading import read_bytes
from referee.files.sheets import Row, heading, parse_sheet
from rulesets.errors import N_, Problem, Text, Unreadable
from rulesets.words import fold, parse_name

_WHO = "(player|participant|entrant|contestant|competitor|attendee)"
_SURELY = re.compile(
    f"(full|your|member|student|{_WHO}('?s)?)?names?"
    f"|{_WHO}s?"
    "|((參賽|参赛|報名|报名)[者人]|選手|选手|玩家|學生|中文|您的)?(姓名|名字)"
    "|(玩家|選手|选手|參賽者|参赛者)(名稱|名称|名單|名单)?"
)
_PERHAPS = re.compile("nickname|handle|members|students|名稱|名称|暱稱|昵称|名單|名单|大名")
_PARTS = re.compile("(first|last|given|family|sur)name|姓|名")  # a header, but neither column is the whole name


class Roster(NamedTuple):
    rows: dict[str, int]  # each name's, or 0 if it was typed
    column: str | None = None  # the header's word for it
    header: int = 0  # its row
    skipped: Sequence[int] = ()  # rows that have something, but no name


def _is_text(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and "@" not in cell


def _is_header(row: Row, asked: str | None) -> bool:
    words = [heading(cell) for cell in row.cells]
    if asked and not fold(asked).isdigit():
        return heading(asked) in words
    return any(pattern.fullmatch(word) for word in words for pattern in (_SURELY, _PERHAPS, _PARTS))


def _only(found: Sequence[int], path: str, top: Row) -> int:
    """The column of names, if there is no doubt of it."""
    if len(found) == 1:
        return found[0]
    columns = [f"{n} '{cell}'" for n, cell in enumerate(top.cells, 1) if cell]
    raise Unreadable(
        "which_column",
        "It is not clear which column of {path} has the names. Row {row} has: {columns}. "
        "Add --column with its heading, or with its number if there is no row of headings.",
        path=path,
        row=top.n,
        columns=columns[:30],
    )


def _numbered(columns: Sequence[int], asked: str) -> list[int]:
    return [column for column in columns if str(column + 1) == fold(asked)]


def _columns_by_heading(header: Row, asked: str | None) -> list[int]:
    words = [heading(cell) for cell in header.cells]
    columns = range(len(words))
    if asked is not None:
        named = [column for column in columns if words[column] == heading(asked)]
        return named or _numbered(columns, asked)
    surely = [column for column in columns if _SURELY.fullmatch(words[column])]
    perhaps = [column for column in columns if _PERHAPS.fullmatch(words[column])]
    return surely or perhaps


def _columns_by_content(rows: Sequence[Row], asked: str | None) -> list[int]:
    widest = max(len(row.cells) for row in rows)
    used = [column for column in range(widest) if any(row.cell(column) for row in rows)]
    if asked is not None:
        return _numbered(used, asked)
    if len(used) == 1:
        return used
    return [column for column in used if any(_is_text(row.cell(column)) for row in rows)]


def _below_title(rows: list[Row]) -> list[Row]:
    """Above a table, rows of one cell are its title. In a plain list they are names."""
    single = sum(row.filled == 1 for row in rows)
    if 2 * single >= len(rows):
        return rows
    first = next(n for n, row in enumerate(rows) if row.filled > 1)
    return rows[first:]


def _names(path: str, rows: Sequence[Row], column: int) -> dict[str, int]:
    """Each name, with its row."""
    names: dict[str, str] = {}  # by their folded forms, as are their rows
    rows_of: dict[str, list[int]] = defaultdict(list)
    for row in rows:
        if cell := row.cell(column):
            try:
                name = parse_name(cell)
            except Problem as problem:
                raise problem.inside(N_("Row {row}: {cause}"), row=row.n) from None
            names.setdefault(fold(name), name)
            rows_of[fold(name)].append(row.n)
    twice = [Text("{name} (rows {rows})", name=names[key], rows=rows_of[key]) for key in names if len(rows_of[key]) > 1]
    if twice:
        raise Unreadable(
            "duplicate",
            "{path} has a player more than once: {twice}. Give each a different name.",
            path=path,
            twice=twice[:20],
        )
    return {name: rows_of[key][0] for key, name in names.items()}


def _no_names(path: str) -> Unreadable:
    return Unreadable("bad_file", "{path} has no names in it.", path=path)


def read_roster(path: str, asked: str | None) -> Roster:
    """`asked` is the heading or the number of the column of names."""
    header, rows = parse_sheet(read_bytes(path), path, lambda row: _is_header(row, asked))
    if not rows:
        raise _no_names(path)
    if header:
        column = _only(_columns_by_heading(header, asked), path, header)
    else:
        rows = _below_title(rows)
        column = _only(_columns_by_content(rows, asked), path, rows[0])
    names = _names(path, rows, column)
    if not names:
        raise _no_names(path)
    skipped = [row.n for row in rows if not row.cell(column)]
    if header:
        return Roster(names, header.cell(column), header.n, skipped)
    return Roster(names, skipped=skipped)
