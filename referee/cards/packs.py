"""Packs as files: TOML, or a spreadsheet. Both become drafts, which are checked in one place."""

import os
import re
from collections.abc import Mapping, Sequence

import rulesets
from referee.cards.drafts import Draft, build_cards, cells_of
from referee.cards.library import SAMPLE, WILD, Pack
from referee.cards.sheet_packs import parse_sheet_pack
from referee.cards.toml_packs import parse_toml_pack, write_pack
from referee.files.reading import Reader, collecting_remarks, decode, read_bytes
from rulesets.packs import Card, PackFormat

__all__ = ["built_in_pack", "cards_from_records", "credited", "our_cards", "read_pack", "sample_pack", "write_pack"]

_built_in: dict[tuple[str, str], Pack] = {}  # A script may start any number of games.


def _is_toml(data: bytes, path: str) -> bool:
    top = data[:2000].translate(None, b" \0")  # UTF-16 has a zero beside each letter.
    return path.lower().endswith(".toml") or bool(re.search(rb"(^|[\r\n])[\x80-\xff]*format=", top))


def read_pack(path: str, formats: Sequence[PackFormat], reader: Reader) -> Pack:
    """Read a pack from a TOML file or a spreadsheet. `formats` are those of the games that it might be for."""
    data = read_bytes(path)
    with collecting_remarks(reader) as noting:
        if _is_toml(data, path):
            return parse_toml_pack(decode(data, path, noting, is_notation=True), path, formats)
        return parse_sheet_pack(data, path, formats, noting)


def built_in_pack(packs: PackFormat, name: str) -> Pack:
    if (packs.KIND, name) not in _built_in:
        path = os.path.join(os.path.dirname(rulesets.__file__), packs.KIND, f"{name}.toml")
        pack = parse_toml_pack(read_bytes(path).decode(), path, [packs])
        _built_in[packs.KIND, name] = pack._replace(is_ours=True)
    return _built_in[packs.KIND, name]


def sample_pack(packs: PackFormat) -> Pack:
    return built_in_pack(packs, SAMPLE)


def our_cards(packs: PackFormat) -> set[Card]:
    return {card for name in (SAMPLE, WILD) for card in built_in_pack(packs, name).cards}


def credited(packs: PackFormat, pack: Pack) -> Pack:
    """Mark a pack as ours if it is a copy of a built-in one.

    An imported copy has no `about`, and is known by its cards.
    """
    for name in (SAMPLE, WILD):
        ours = built_in_pack(packs, name)
        is_copy = pack.about == ours.about if pack.about else set(pack.cards) <= set(ours.cards)
        if is_copy:
            return pack._replace(about=ours.about, is_ours=True)
    return pack


def cards_from_records(packs: PackFormat, records: Sequence[Mapping[str, object]]) -> list[Card]:
    """Build cards from records, each of which must have a `type` that the game knows."""
    drafts = [Draft(n, str(record["type"]), cells_of(record)) for n, record in enumerate(records, 1)]
    return build_cards(packs, "stock", drafts)
