"""Packs as files: TOML, or a spreadsheet. Both become records, which are checked in one place."""

import json
import os
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import rulesets
from referee.cards.library import SAMPLE, Pack, pack_format
from referee.files.reading import decode, read_bytes
from referee.games.kinds import TABLE_KINDS
from referee.files.sheets import Row, heading, parse_sheet
from rulesets.errors import N_, Problem, Text, Unreadable
from rulesets.packs import Printed
from rulesets.words import fold, nearest

FORMAT = 1
_MOST_CARDS = 10_000


class Draft(NamedTuple):
    """One card as it was written."""

    row: int
    type: str
    cells: Mapping[str, str]


class Faults(Unreadable):
    """Everything that is wrong with a file of cards, each with its row."""

    def __init__(self, path: str, faults: Sequence[tuple[int, Text]]) -> None:
        super().__init__("bad_card", N_("{path} has {n:fault|faults}:"), path=path, n=len(faults))
        self.details = sorted(faults, key=lambda fault: fault[0])


def build_card(kind: str, draft: Draft, faults: list[tuple[int, Text]]) -> Printed | None:
    fields, values, before = pack_format(kind).TYPES[draft.type], {}, len(faults)
    for key, field in fields.items():
        try:
            if key in draft.cells:
                values[key] = field.parse(re.sub(r"^([0-9]+)\.0+$", r"\1", draft.cells[key]))  # spreadsheets write 5.0
            elif field.required:
                raise Unreadable("bad_card", "It is missing.")
        except Problem as problem:
            faults.append((draft.row, Text("{field}: {cause}", field=key, cause=problem.text)))
    return pack_format(kind).build(draft.type, values) if len(faults) == before else None


def _build(kind: str, path: str, drafts: Sequence[Draft], faults: list[tuple[int, Text]]) -> list[Printed]:
    if len(drafts) > _MOST_CARDS:
        raise Unreadable("too_large", "A pack has at most 10,000 cards.")
    cards, rows = [], dict[str, int]()
    for draft in drafts:
        if card := build_card(kind, draft, faults):
            if card.key in rows:
                faults.append(
                    (
                        draft.row,
                        Text("Row {row} has this card already. Give each its own name or number.", row=rows[card.key]),
                    )
                )
            rows.setdefault(card.key, draft.row)
            cards.append(card)
    if faults:
        raise Faults(path, faults)
    if not cards:
        raise Unreadable("bad_file", "{path} has no cards in it.", path=path)
    return cards


def cells_of(record: Mapping[str, Any]) -> dict[str, str]:
    texts = {
        fold(key): ", ".join(map(str, value)) + "," if isinstance(value, list) else str(value).strip()
        for key, value in record.items()
    }
    return {key: text for key, text in texts.items() if text}


def cards_from_records(kind: str, records: Sequence[dict[str, Any]]) -> list[Printed]:
    return _build(
        kind, "stock", [Draft(n, record.pop("type"), cells_of(record)) for n, record in enumerate(records, 1)], []
    )


def _toml_drafts(kind: str, text: str, data: Mapping[str, Any], faults: list[tuple[int, Text]]) -> Iterator[Draft]:
    types, lines = pack_format(kind).TYPES, [line.partition("#")[0].replace(" ", "") for line in text.split("\n")]
    for section, records in data.items():
        # A card's row is its line: that of its [[heading]], or of its { in a list with one card to a line.
        start = next(
            (
                n
                for n, line in enumerate(lines)
                if fold(line).startswith((f"{section}=", f"[[{section}]", f"[{section}]"))
            ),
            0,
        )
        rows = [n + 1 for n, line in enumerate(lines) if fold(line) == f"[[{section}]]"] or [
            n + 1 for n, line in enumerate(lines) if n >= start and "{" in line
        ]
        if (
            section not in types
            or not isinstance(records, list)
            or not all(isinstance(record, dict) for record in records)
        ):
            faults.append(
                (
                    start + 1,
                    Text(
                        "'{word}' is not a list of cards. Those are: {near}.",
                        word=section,
                        near=[f"[[{name}]]" for name in types],
                    ),
                )
            )
            continue
        for record, row in zip(records, [*rows, *[start + 1] * len(records)], strict=False):
            cells = cells_of(record)
            for key in sorted(cells.keys() - types[section].keys()):
                faults.append(
                    (
                        row,
                        Text(
                            "There is no {what} '{word}'. Nearest: {near}.",
                            what=Text("field"),
                            word=key,
                            near=nearest(key, types[section]),
                        ),
                    )
                )
            yield Draft(row, section, cells)


def _read_toml(text: str, path: str, kind: str | None) -> Pack:
    try:
        data = {fold(key): value for key, value in tomllib.loads(text, parse_float=str).items()}
    except (ValueError, RecursionError) as error:
        raise Unreadable("bad_file", "{path} is not valid TOML: {cause}.", path=path, cause=error) from None
    version, game, name, about = (data.pop(key, "") for key in ("format", "game", "name", "about"))
    if isinstance(version, int) and version > FORMAT:
        raise Unreadable("bad_file", "{path} was written by a newer referee. Upgrade to open it.", path=path)
    if str(version) != str(FORMAT) or (game := fold(str(game))) not in ([kind] if kind else TABLE_KINDS):
        raise Unreadable(
            "bad_file",
            '{path} must start with format = 1 and game = "{kind}".',
            path=path,
            kind=kind or "election|island",
        )
    faults: list[tuple[int, Text]] = []
    return Pack(game, str(name), _build(game, path, list(_toml_drafts(game, text, data, faults)), faults), str(about))


def _columns(kind: str, row: Row) -> dict[str, list[int]]:
    """Where each field is in a header. Other columns are none of our business."""
    fields = {key: field for fields in pack_format(kind).TYPES.values() for key, field in fields.items()}
    headings = [*map(heading, row.cells)]
    found = {
        key: [n for n, word in enumerate(headings) if word in (key, *field.headings.split())]
        for key, field in fields.items()
    }
    return {key: columns for key, columns in found.items() if columns}


def _read_rows(data: bytes, path: str, kind: str | None) -> Pack:
    kinds = [kind] if kind else TABLE_KINDS
    header, rows = parse_sheet(data, path, lambda row: any(len(_columns(kind, row)) > 1 for kind in kinds))
    if not header:
        raise Unreadable(
            "bad_file",
            "{path} needs a row of headings, such as name, colour, power, level or 姓名, 顏色, 戰鬥力, 等級.",
            path=path,
        )
    kind = max(kinds, key=lambda kind: len(_columns(kind, header)))
    columns = _columns(kind, header)
    faults = [
        (header.n, Text("{field}: {cause}", field=key, cause=Text("Two columns have this heading.")))
        for key in columns
        if columns[key][1:]
    ]
    drafts = []
    for row in rows:
        if cells := {key: row.cell(found[0]) for key, found in columns.items() if row.cell(found[0])}:
            if "name" in cells and pack_format(kind).type_of(cells) == "council":
                cells.setdefault("city", cells["name"])
            drafts.append(Draft(row.n, pack_format(kind).type_of(cells), cells))
    if absent := sorted(
        {
            key
            for draft in drafts
            for key, field in pack_format(kind).TYPES[draft.type].items()
            if field.required and key not in (*columns, *draft.cells)
        }
    ):
        raise Faults(path, [(header.n, Text("There is no column for {field}.", field=key)) for key in absent])
    return Pack(kind, "", _build(kind, path, drafts, faults))


def read_pack(path: str, kind: str | None) -> Pack:
    data = read_bytes(path)
    is_toml = path.lower().endswith(".toml") or any(
        line.replace(b" ", b"").startswith(b"format=") for line in data[:2000].splitlines()
    )
    return _read_toml(decode(data, path, is_prose=False), path, kind) if is_toml else _read_rows(data, path, kind)


@cache
def sample_pack(kind: str) -> Pack:
    path = os.path.join(os.path.dirname(rulesets.__file__), kind, f"{SAMPLE}.toml")
    return _read_toml(read_bytes(path).decode(), path, kind)


def write_pack(pack: Pack) -> str:
    def pair(key: str, value: object) -> str:
        return f"{key} = {json.dumps(value, ensure_ascii=False)}"  # JSON's strings and numbers are TOML's too

    head = {"format": FORMAT, "game": pack.kind, "name": pack.name, "about": pack.about}
    lines = [pair(key, value) for key, value in head.items() if value]
    records = [card.record() for card in pack.cards]
    for section in pack_format(pack.kind).TYPES:
        if cards := [
            ", ".join(pair(*item) for item in record.items() if item[0] != "type")
            for record in records
            if record["type"] == section
        ]:
            lines += ["", f"{section} = [", *(f"  {{ {card} }}," for card in cards), "]"]
    return "\n".join(lines)
