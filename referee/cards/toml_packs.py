"""A pack's own file, in TOML."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from referee.cards.drafts import Draft, Fault, build_cards, cells_of, in_format_2
from referee.cards.library import Pack
from rulesets.errors import InputError, Text
from rulesets.packs import PackFormat, Record
from rulesets.words import fold, nearest

FORMAT = 2

# tomllib takes memory by the square of a key's depth.
_DEEP_KEY = r"""(?m)^[ \t\[]*+(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){100}"""
_DEEPEST = 20  # A real pack has 4 levels.


def _format_of(path: str, version: object, game: object, formats: Sequence[PackFormat]) -> PackFormat:
    if isinstance(version, int) and version > FORMAT:
        raise InputError("bad_file", "{path} was written by a newer referee. Upgrade to open it.", path=path)
    by_kind = {packs.KIND: packs for packs in formats}
    kind = fold(str(game))
    if str(version) not in ("1", "2") or kind not in by_kind:
        raise InputError(
            "bad_file", '{path} must start with format = 1 and game = "{kind}".', path=path, kind="|".join(by_kind)
        )
    return by_kind[kind]


def _section_rows(lines: Sequence[str]) -> dict[str, int]:
    """Return the line on which each key first stands."""
    rows: dict[str, int] = {}
    for row, line in enumerate(lines, 1):
        key = line.lstrip("[").partition("]")[0].partition("=")[0]
        rows.setdefault(key, row)
    return rows


def _card_rows(lines: Sequence[str], section: str, start: int) -> list[int]:
    """Return each card's line: that of its [[heading]], or of its { in a list with one card to a line."""
    headings = [row for row, line in enumerate(lines, 1) if line == f"[[{section}]]"]
    return headings or [row for row, line in enumerate(lines, 1) if row >= start and "{" in line]


def _unknown_fields(packs: PackFormat, draft: Draft) -> list[Fault]:
    fields = packs.TYPES[draft.type]
    faults = []
    for key in sorted(draft.cells.keys() - fields.keys()):
        near = nearest(key, fields)
        cause = Text("There is no {what} '{word}'. Nearest: {near}.", what=Text("field"), word=key, near=near)
        faults.append((draft.row, cause))
    return faults


def _doubled(row: int, keys: Iterable[str]) -> list[Fault]:
    """Return a fault for each key that is written in two ways, such as `Name` and `name`, since one would be lost."""
    counts = Counter(map(fold, keys))
    return [(row, Text("'{word}' is written in two ways. Keep one.", word=key)) for key, n in counts.items() if n > 1]


def _not_cards(packs: PackFormat, section: str) -> Text:
    sections = [f"[[{card_type}]]" for card_type in packs.TYPES]
    return Text("'{word}' is not a list of cards. Those are: {near}.", word=section, near=sections)


def _drafts(packs: PackFormat, text: str, sections: Mapping[str, object]) -> tuple[list[Draft], list[Fault]]:
    lines = [fold(line.partition("#")[0].replace(" ", "")) for line in text.split("\n")]
    starts = _section_rows(lines)
    drafts = []
    faults = []
    for section, records in sections.items():
        start = starts.get(section, 1)
        if not (section in packs.TYPES and isinstance(records, list) and all(type(card) is dict for card in records)):
            faults.append((start, _not_cards(packs, section)))
            continue
        rows = iter(_card_rows(lines, section, start))
        for record in records:
            draft = Draft(next(rows, start), section, cells_of(record))
            drafts.append(draft)
            faults += _unknown_fields(packs, draft)
            faults += _doubled(draft.row, record)
    return drafts, faults


def _is_too_deep(parsed: Mapping[str, object]) -> bool:
    level: list[object] = [parsed]
    for _ in range(_DEEPEST):
        tables = [value.values() for value in level if isinstance(value, dict)]
        lists = [value for value in level if isinstance(value, list)]
        level = [inner for values in (*tables, *lists) for inner in values]
    return bool(level)


def _load(text: str, path: str) -> Mapping[str, object]:
    too_deep = InputError("bad_file", "{path} has keys or lists nested deeper than any pack's.", path=path)
    if re.search(_DEEP_KEY, text):
        raise too_deep
    try:
        parsed = tomllib.loads(text, parse_float=str)
        if _is_too_deep(parsed):
            raise too_deep
        str(parsed)  # A number too long to write fails here, and not later.
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise InputError("bad_file", "{path} is not valid TOML: {cause}.", path=path, cause=error) from None
    return parsed


def parse_toml_pack(text: str, path: str, formats: Sequence[PackFormat]) -> Pack:
    parsed = _load(text, path)
    data: dict[str, object] = {fold(key): value for key, value in parsed.items()}
    version = data.pop("format", "")
    packs = _format_of(path, version, data.pop("game", ""), formats)
    name = str(data.pop("name", ""))
    about = str(data.pop("about", ""))
    drafts, faults = _drafts(packs, text, data)
    if str(version) == "2":
        drafts = [in_format_2(packs, draft) for draft in drafts]
    faults += _doubled(1, parsed)
    return Pack(packs.KIND, name, build_cards(packs, path, drafts, faults), about)


def _pair(key: str, value: object) -> str:
    written = json.dumps(value, ensure_ascii=False)  # JSON's strings and numbers are TOML's too, except for DEL.
    return f"{key} = " + written.replace("\x7f", r"\u007f")


def _card_line(record: Record) -> str:
    pairs = [_pair(key, value) for key, value in record.items() if key != "type"]
    return "  { " + ", ".join(pairs) + " },"


def write_pack(packs: PackFormat, pack: Pack) -> str:
    version = 2 if any(map(packs.is_new, pack.cards)) else 1
    head = {"format": version, "game": pack.kind, "name": pack.name, "about": pack.about}
    lines = [_pair(key, value) for key, value in head.items() if value]
    records = [card.record() for card in pack.cards]
    for section in packs.TYPES:
        cards = [_card_line(record) for record in records if record["type"] == section]
        if cards:
            lines += ["", f"{section} = [", *cards, "]"]
    return "\n".join(lines)
