"""Finding the players' names in a sheet."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from referee.files.reading import Reader, read_bytes
from referee.files.rows import SAMPLE, Row, filled_columns, heading_key, is_total, says_nothing
from referee.files.sheets import Book, Sheet, label
from referee.text.lists import quoted_name
from rulesets.errors import N_, InputError, RefereeError, Text
from rulesets.words import fold, parse_name, parse_remark, split

_WHO = "(player|participant|entrant|contestant|competitor|attendee)"
_SURELY = re.compile(
    f"(full|your(full)?|member|student|{_WHO}('?s)?)?names?"
    f"|{_WHO}s?"
    "|((參賽|参赛|報名|报名)[者人]|選手|选手|玩家|學生|中文|您的)?(姓名|名字)"
    "|(玩家|選手|选手|參賽者|参赛者)(名稱|名称|名單|名单)?"
)
_PERHAPS = re.compile("nickname|handle|members|students|名稱|名称|暱稱|昵称|名單|名单|大名")
_PARTS = re.compile("(first|last|given|family|sur)name|姓|名")  # Neither such column is the whole name.
# These words head a form's columns, and are in nobody's name.
_FORM_WORDS = re.compile(r"\b(name|timestamp|e-?mail)\b|姓名|名字|大名|時間戳記|时间戳记|電子郵件|电子邮件")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE_WORDS = re.compile(rf"\b{_MONTH}\b(?=[ .-]+\d)|(?<![a-z])([ap]\.?m|gmt|utc)\b|(?<=\d)[tz年月日]|[上下]午")
_NO_CLUB = re.compile("no(club|team|group|school)|unaffiliated|unattached|[無无](所屬|所属|社團|社团|隊伍|队伍)")
# These words are in the title of a list, and in hardly anyone's name.
_TITLE_WORDS = re.compile(
    r"\b(open|cup|league|tournament|championships?|contest|event|night|meetup|list|roster|sign[ -]?ups?|registrations?"
    r"|entries|entrants|participants|players|attendees|round|(mon|tues|wednes|thurs|fri|satur|sun)day|20\d\d)\b"
    "|名[單单冊册]|[報报]名|[簽签]到|[比大聯联開开標标請请誼谊決决初][賽赛]|[盃杯]|桌[遊游]|活[動动]|[週周][一二三四五六日末]|星期"
)
# These words head the names when they stand alone, but may head some other column of a table.
_LIST_HEADING = re.compile(r"who\??|teams?|people|persons?|guests?|member|[人成會会][員员]|[隊队][名伍]|[參参]加者")
_LONGEST_TITLE = 3  # A title has this many rows at most.


class Columns(NamedTuple):
    """These are the columns that the organiser asked for, each by its heading or its number."""

    names: Sequence[str] = ()
    apart: Sequence[str] = ()
    tags: Sequence[str] = ()


class Entrant(NamedTuple):
    name: str
    row: int = 0  # The row is 0 if the name was typed.
    tags: Mapping[str, str] = {}  # The keys are the headings of the columns. Empty text is no value.


class Roster(NamedTuple):
    entrants: Sequence[Entrant]
    column: str | None = None  # This is the heading of the column of names.
    header: int = 0  # This is the number of the row of headings.
    skipped: Sequence[int] = ()  # These rows have content, but no name.
    unseen: Sequence[int] = ()  # These rows are hidden, or have nothing but errors.
    apart: Sequence[str] = ()  # The groups of these tags are to be kept apart.


def is_name_heading(cell: str) -> bool:
    return any(pattern.fullmatch(heading_key(cell)) for pattern in (_SURELY, _PERHAPS, _PARTS))


def _is_number_or_date(cell: str) -> bool:
    figures = _DATE_WORDS.sub("", fold(cell))
    return any(map(str.isdigit, figures)) and not any(map(str.isalpha, figures))


def _is_text(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and "@" not in cell and not _is_number_or_date(cell)


def _headings(asked: Iterable[str]) -> set[str]:
    return {heading_key(word) for word in asked if not fold(word).isdigit()}


def _is_header(row: Row, asked: Columns) -> bool:
    words = {heading_key(cell) for cell in row.cells if cell}
    if named := _headings(asked.names):
        return bool(named & words)
    return any(map(is_name_heading, row.cells)) or bool(_headings([*asked.apart, *asked.tags]) & words)


def _heads_figures(top: Row, rows: Sequence[Row]) -> bool:
    """Tell whether some column has text in the top row, and only numbers, dates or mail addresses below."""
    for column, cell in enumerate(top.cells):
        below = [row.cell(column) for row in rows if row.cell(column)]
        is_heading = _is_text(cell) or fold(cell) == "#"
        if is_heading and below and all(_is_number_or_date(other) or "@" in other[1:] for other in below):
            return True
    return False


def _heads_a_form(top: Row, rows: Sequence[Row]) -> bool:
    def has_form_word(row: Row) -> bool:
        return any(_FORM_WORDS.search(fold(cell)) for cell in row.cells if "@" not in cell)

    return top.filled > 1 and has_form_word(top) and not any(map(has_form_word, rows[:1]))


def _offered(top: Row) -> list[str]:
    return [f"{n} '{cell}'" for n, cell in enumerate(top.cells, 1) if cell][:30]


def _only(found: Sequence[int], path: str, top: Row) -> int:
    """Return the only column that was found, or ask which column has the names."""
    if len(found) == 1:
        return found[0]
    raise InputError(
        "which_column",
        "It is not clear which column of {path} has the names. Row {row} has: {columns}. "
        "Add --column with its heading, or with its number if there is no row of headings.",
        path=path,
        row=top.n,
        columns=_offered(top),
    )


def _asked_column(asked: str, path: str, header: Row | None, rows: Sequence[Row]) -> int:
    words = [heading_key(cell) for cell in header.cells] if header else []
    named = [column for column, word in enumerate(words) if word == heading_key(asked)]
    columns = range(len(words)) if header else filled_columns(rows)
    found = named or [column for column in columns if str(column + 1) == fold(asked)]
    if len(found) == 1:
        return found[0]
    top = header or rows[0]
    raise InputError(
        "which_column",
        "It is not clear which column of {path} is '{asked}'. Row {row} has: {columns}. Give a heading or a number.",
        path=path,
        asked=asked,
        row=top.n,
        columns=_offered(top),
    )


def _columns_by_heading(header: Row) -> list[int]:
    words = [heading_key(cell) for cell in header.cells]
    surely = [column for column, word in enumerate(words) if _SURELY.fullmatch(word)]
    perhaps = [column for column, word in enumerate(words) if _PERHAPS.fullmatch(word)]
    return surely or perhaps


def _columns_by_content(rows: Sequence[Row]) -> list[int]:
    used = filled_columns(rows)
    if len(used) == 1:
        return used
    return [column for column in used if any(_is_text(row.cell(column)) for row in rows)]


def _likely_column(path: str, header: Row | None, rows: Sequence[Row], tagged: Sequence[int]) -> int:
    if header and any(map(is_name_heading, header.cells)):
        return _only(_columns_by_heading(header), path, header)
    found = [column for column in _columns_by_content(rows) if column not in tagged]
    return _only(found, path, header or rows[0])


def _is_longer(text: str, names: Sequence[str]) -> bool:
    """Tell whether the text has more words than any of the names, or is half as long again as the longest."""
    has_more_words = len(text.split()) > max(len(name.split()) for name in names)
    return has_more_words or 2 * len(text) >= 3 * max(map(len, names))


def _is_title(row: Row, rows: Sequence[Row], path: str) -> bool:
    """Tell whether a row of one cell at the top of a sheet has both the words and the look of a title.

    With only the words, or only the look, it may be a player, so the file is refused.
    """
    column, text = next((column, cell) for column, cell in enumerate(row.cells) if cell)
    below = [other for other in rows if other.n > row.n]
    names = [other.cell(column) for other in below if other.cell(column)]
    is_above_table = 2 * sum(other.filled > 1 for other in below) > len(below)
    if is_above_table and 2 * sum(map(_is_text, names)) <= len(below):
        return True  # The cell's column is not one of names.
    if not names:
        return False
    if fold(text).endswith(":") or _LIST_HEADING.fullmatch(heading_key(text)):
        return True
    plain = [name for name in names if not _TITLE_WORDS.search(fold(name))]
    has_words = bool(_TITLE_WORDS.search(fold(text))) and 2 * len(plain) >= len(names)
    gaps = [place for place, (above, other) in enumerate(pairwise(rows)) if other.n > above.n + 1]
    is_set_apart = is_above_table or (len(gaps) == 1 and gaps[0] < _LONGEST_TITLE and row.n <= rows[gaps[0]].n)
    is_longer = _is_longer(text, plain or names)
    if has_words and (is_set_apart or is_longer or row is not rows[0]):
        return True
    if has_words or (is_set_apart and is_longer and len(names) > 1):
        raise InputError(
            "which_row",
            "Row {row} of {path}, '{text}', may be a title or a player. "
            "Add a row of headings just above the first player, with Name above the names.",
            row=row.n,
            path=path,
            text=label(text),
        )
    return False


def _title(rows: Sequence[Row], path: str) -> list[Row]:
    """Return the rows that are the title of a sheet with no headings."""
    return list(takewhile(lambda row: row.filled == 1 and _is_title(row, rows[:SAMPLE], path), rows))


def _is_chinese(text: str) -> bool:
    return all(unicodedata.east_asian_width(letter) == "W" for letter in text)


def _joined(row: Row, columns: Sequence[int]) -> str:
    parts = [row.cell(column) for column in columns if row.cell(column)]
    space = "" if all(map(_is_chinese, parts)) else " "
    return space.join(parts)


def _tag_name(header: Row | None, column: int) -> str:
    """Return a column's heading, or else its number. An equals sign would end the name in a label."""
    title = header.cell(column) if header else ""
    return " ".join(split(title, "=")).strip() or str(column + 1)


def _tag_value(row: Row, column: int) -> str:
    value = row.shared_cell(column)
    is_none = says_nothing(value) or _NO_CLUB.fullmatch(heading_key(value))
    return "" if is_none else parse_remark([value])


def check_no_repeats(roster: Roster, path: str) -> None:
    namesakes: dict[str, list[Entrant]] = defaultdict(list)
    for entrant in roster.entrants:
        namesakes[fold(entrant.name)].append(entrant)
    twice = [
        Text("{name} (rows {rows})", name=quoted_name(same[0].name), rows=[entrant.row for entrant in same])
        for same in namesakes.values()
        if len(same) > 1
    ]
    if twice:
        raise InputError(
            "duplicate",
            "{path} has a player more than once: {twice}. Give each a different name, or add --update to enter one.",
            path=path,
            twice=twice[:20],
        )


def _no_names(path: str) -> InputError:
    return InputError("bad_file", "{path} has no names in it.", path=path)


def _sheet(path: str, asked: Columns, reader: Reader) -> Sheet:
    sheet = Book(read_bytes(path), path, reader, lambda row: _is_header(row, asked)).open_first()
    if not sheet.rows:
        raise _no_names(path)
    if not sheet.header:
        sheet.pass_over(Text("a title"), _title(sheet.rows, path))
        top, *below = sheet.rows
        if _heads_figures(top, below) or _heads_a_form(top, below):
            sheet.head_with(top)
    if not sheet.rows:
        raise _no_names(path)
    return sheet


def read_roster(path: str, asked: Columns, reader: Reader) -> Roster:
    sheet = _sheet(path, asked, reader)
    header = sheet.header
    rows = sheet.rows
    apart = [_asked_column(word, path, header, rows) for word in asked.apart]
    tagged = [*apart, *(_asked_column(word, path, header, rows) for word in asked.tags)]
    tag_names = {column: _tag_name(header, column) for column in tagged}
    kept_apart = [tag_names[column] for column in apart]
    named = [_asked_column(word, path, header, rows) for word in asked.names]
    columns = list(dict.fromkeys(named)) or [_likely_column(path, header, rows, tagged)]
    sheet.use_columns([*columns, *tagged])
    entrants = []
    skipped = []
    for row in rows:
        written = _joined(row, columns)
        if not written or (row is rows[-1] and is_total(row)):
            skipped.append(row.n)
            continue
        try:
            tags = {name: _tag_value(row, column) for column, name in tag_names.items()}
            entrants.append(Entrant(parse_name(written), row.n, tags))
        except RefereeError as problem:
            raise problem.inside(N_("Row {row}: {cause}"), row=row.n) from None
    if not entrants:
        raise _no_names(path)
    if header:
        return Roster(entrants, " + ".join(map(header.cell, columns)), header.n, skipped, sheet.unseen, kept_apart)
    if rows[0].filled > 1:
        template = N_("No row looks like headings, so '{name}' is a player. If it is a heading, give it to --column.")
        reader.remark(Text(template, name=entrants[0].name))
    return Roster(entrants, skipped=skipped, unseen=sheet.unseen, apart=kept_apart)
