"""From cards as they were written to cards that are checked, whatever file they came from."""

import re
from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from referee.files.rows import says_nothing
from rulesets.errors import N_, InputError, RefereeError, Text
from rulesets.packs import Card, PackFormat, join_effects, split_effects
from rulesets.words import fold

_MOST_CARDS = 10_000

Fault = tuple[int, Text]  # A fault is a row, and what is wrong in it.


class Draft(NamedTuple):
    """A draft is one card as it was written, before it is checked."""

    row: int
    type: str
    cells: Mapping[str, str]
    sheet: str = ""  # The sheet is named only if cards are read from several.
    exact: Collection[str] = ()  # These fields are marked as text.


class BadCardsError(InputError):
    """This error lists everything that is wrong with a file of cards, by row."""

    def __init__(self, path: str, faults: Sequence[Fault]) -> None:
        super().__init__("bad_card", N_("{path} has {n:fault|faults}:"), path=path, n=len(faults))
        self.details = sorted(faults, key=lambda fault: fault[0])


def field_fault(row: int, field: str, cause: Text) -> Fault:
    return row, Text("{field}: {cause}", field=field, cause=cause)


def in_sheet(sheet: str, faults: Sequence[Fault]) -> list[Fault]:
    if not sheet:
        return list(faults)
    return [(row, Text("In the sheet '{sheet}': {cause}", sheet=sheet, cause=cause)) for row, cause in faults]


def _repeated(draft: Draft, first: Draft) -> Fault:
    if first.sheet == draft.sheet:
        return draft.row, Text("Row {row} has this card already. Give each its own name or number.", row=first.row)
    template = N_("Row {row} of the sheet '{sheet}' has this card already. Take one out, or hide a sheet.")
    return draft.row, Text(template, row=first.row, sheet=first.sheet)


def _cell(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value)) + ","  # With a comma, even one item is not split at its spaces.
    return str(value).strip()


def cells_of(record: Mapping[str, object]) -> dict[str, str]:
    """Return a record's values as a spreadsheet would hold them, without the empty ones."""
    cells = {fold(key): _cell(value) for key, value in record.items()}
    return {key: cell for key, cell in cells.items() if cell}


def in_format_2(packs: PackFormat, draft: Draft) -> Draft:
    """Return the draft with its effects read as format 2 reads them."""
    words = split_effects(draft.cells.get("effects", ""))
    respelt = [packs.from_format_2(word) for word in words]
    return draft if respelt == words else draft._replace(cells={**draft.cells, "effects": join_effects(respelt)})


def _plain_number(cell: str, *, is_decimal: bool) -> str:
    """Undo how spreadsheets write numbers: 5.0 or 5,0 for 5, and 4.12E+01 for 41.2."""
    if is_decimal and re.fullmatch(r"[0-9](\.[0-9]+)?[Ee][+-][0-9]{1,2}", cell):
        return f"{Decimal(cell):f}"
    return re.sub(r"^([0-9]+)(\.0+|,00?)$", r"\1", cell)


def _parse_fields(packs: PackFormat, draft: Draft) -> tuple[dict[str, object], list[Fault]]:
    values = {}
    faults = []
    for key, field in packs.TYPES[draft.type].items():
        if key in draft.cells:
            cell = draft.cells[key]
            if key not in draft.exact:
                cell = _plain_number(cell, is_decimal=field.is_decimal)
            try:
                values[key] = field.parse(cell)
            except RefereeError as problem:
                if field.required or not says_nothing(cell):
                    faults.append(field_fault(draft.row, key, problem.text))
        elif field.required:
            faults.append(field_fault(draft.row, key, Text("It is missing.")))
    return values, faults


def build_cards(packs: PackFormat, path: str, drafts: Sequence[Draft], found: Sequence[Fault] = ()) -> list[Card]:
    """Build the cards, or raise an error with all their faults and those that were `found` in reading the file."""
    if len(drafts) > _MOST_CARDS:
        raise InputError("too_large", "A pack has at most 10,000 cards.")
    faults = list(found)
    cards = []
    firsts: dict[str, Draft] = {}
    for draft in drafts:
        values, in_fields = _parse_fields(packs, draft)
        if in_fields:
            faults += in_sheet(draft.sheet, in_fields)
            continue
        card = packs.build(draft.type, values)
        if card.key in firsts:
            faults += in_sheet(draft.sheet, [_repeated(draft, firsts[card.key])])
        firsts.setdefault(card.key, draft)
        cards.append(card)
    if faults:
        raise BadCardsError(path, faults)
    if not cards:
        raise InputError("bad_file", "{path} has no cards in it.", path=path)
    return cards
