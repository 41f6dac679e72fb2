"""A pack's own file, in TOML."""

import json
import tomllib
from collections.abc import Mapping, Sequence

from referee.cards.drafts import Draft, Fault, build_cards, cells_of
from referee.cards.library import Pack
from rulesets.errors import Text, Unreadable
from rulesets.packs import PackFormat, Record
from rulesets.words import fold, nearest

FORMAT = 1


def _format_of(path: str, version: object, game: object, formats: Sequence[PackFormat]) -> PackFormat:
    if isinstance(version, int) and version > FORMAT:
        raise Unreadable("bad_file", "{path} was written by a newer referee. Upgrade to open it.", path=path)
    by_kind = {packs.KIND: packs for packs in formats}
    kind = fold(str(game))
    if str(version) != str(FORMAT) or kind not in by_kind:
        raise Unreadable(
            "bad_file", '{path} must start with format = 1 and game = "{kind}".', path=path, kind="|".join(by_kind)
        )
    return by_kind[kind]


def _section_row(lines: Sequence[str], section: str) -> int:
    openings = (f"{section}=", f"[[{section}]", f"[{section}]")
    return next((row for row, line in enumerate(lines, 1) if line.startswith(openings)), 1)


def _card_rows(lines: Sequence[str], section: str, start: int) -> list[int]:
    """A card's row is its line: that of its [[heading]], or of its { in a list with one card to a line."""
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


def _not_cards(packs: PackFormat, section: str) -> Text:
    sections = [f"[[{card_type}]]" for card_type in packs.TYPES]
    return Text("'{word}' is not a list of cards. Those are: {near}.", word=section, near=sections)


def _drafts(packs: PackFormat, text: str, sections: Mapping[str, object]) -> tuple[list[Draft], list[Fault]]:
    lines = [fold(line.partition("#")[0].replace(" ", "")) for line in text.split("\n")]
    drafts = []
    faults = []
    for section, records in sections.items():
        start = _section_row(lines, section)
        if not (section in packs.TYPES and isinstance(records, list) and all(type(card) is dict for card in records)):
            faults.append((start, _not_cards(packs, section)))
            continue
        rows = iter(_card_rows(lines, section, start))
        for record in records:
            draft = Draft(next(rows, start), section, cells_of(record))
            drafts.append(draft)
            faults += _unknown_fields(packs, draft)
    return drafts, faults


def parse_toml_pack(text: str, path: str, formats: Sequence[PackFormat]) -> Pack:
    try:
        parsed = tomllib.loads(text, parse_float=str)
    except (ValueError, RecursionError) as error:
        raise Unreadable("bad_file", "{path} is not valid TOML: {cause}.", path=path, cause=error) from None
    data: dict[str, object] = {fold(key): value for key, value in parsed.items()}
    packs = _format_of(path, data.pop("format", ""), data.pop("game", ""), formats)
    name = str(data.pop("name", ""))
    about = str(data.pop("about", ""))
    drafts, faults = _drafts(packs, text, data)
    return Pack(packs.KIND, name, build_cards(packs, path, drafts, faults), about)


def _pair(key: str, value: object) -> str:
    return f"{key} = {json.dumps(value, ensure_ascii=False)}"  # JSON's strings and numbers are TOML's too


def _card_line(record: Record) -> str:
    pairs = [_pair(key, value) for key, value in record.items() if key != "type"]
    return "  { " + ", ".join(pairs) + " },"


def write_pack(packs: PackFormat, pack: Pack) -> str:
    head = {"format": FORMAT, "game": pack.kind, "name": pack.name, "about": pack.about}
    lines = [_pair(key, value) for key, value in head.items() if value]
    records = [card.record() for card in pack.cards]
    for section in packs.TYPES:
        cards = [_card_line(record) for record in records if record["type"] == section]
        if cards:
            lines += ["", f"{section} = [", *cards, "]"]
    return "\n".join(lines)
