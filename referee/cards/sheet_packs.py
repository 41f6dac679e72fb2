"""Cards in a spreadsheet, one to a row."""

from collections.abc import Mapping, Sequence

from referee.cards.drafts import Draft, Faults, build_cards, field_fault
from referee.cards.library import Pack
from referee.files.sheets import Row, heading, parse_sheet
from rulesets.errors import Text, Unreadable
from rulesets.packs import PackFormat

Columns = Mapping[str, Sequence[int]]  # those that have each field's heading


def _columns(packs: PackFormat, header: Row) -> Columns:
    """Other columns are none of our business."""
    fields = {key: field for fields in packs.TYPES.values() for key, field in fields.items()}
    headings = [heading(cell) for cell in header.cells]
    columns = {}
    for key, field in fields.items():
        words = (key, *field.headings.split())
        if found := [column for column, word in enumerate(headings) if word in words]:
            columns[key] = found
    return columns


def _drafts(packs: PackFormat, columns: Columns, rows: Sequence[Row]) -> list[Draft]:
    drafts = []
    for row in rows:
        filled = {key: cell for key, found in columns.items() if (cell := row.cell(found[0]))}
        if filled:
            card_type, cells = packs.read_row(filled)
            drafts.append(Draft(row.n, card_type, cells))
    return drafts


def _absent_fields(packs: PackFormat, columns: Columns, drafts: Sequence[Draft]) -> list[str]:
    """Those that a card needs and that have no column: said once, and not for every row."""
    absent = set()
    for draft in drafts:
        for key, field in packs.TYPES[draft.type].items():
            if field.required and key not in columns and key not in draft.cells:
                absent.add(key)
    return sorted(absent)


def parse_sheet_pack(data: bytes, path: str, formats: Sequence[PackFormat]) -> Pack:
    """It is for the game that knows the most of its headings."""

    def is_header(row: Row) -> bool:
        return any(len(_columns(packs, row)) > 1 for packs in formats)

    header, rows = parse_sheet(data, path, is_header)
    if not header:
        raise Unreadable(
            "bad_file",
            "{path} needs a row of headings, such as name, colour, power, level or 姓名, 顏色, 戰鬥力, 等級.",
            path=path,
        )
    packs = max(formats, key=lambda packs: len(_columns(packs, header)))
    columns = _columns(packs, header)
    drafts = _drafts(packs, columns, rows)
    if absent := _absent_fields(packs, columns, drafts):
        raise Faults(path, [(header.n, Text("There is no column for {field}.", field=key)) for key in absent])
    doubled = [key for key, found in columns.items() if len(found) > 1]
    faults = [field_fault(header.n, key, Text("Two columns have this heading.")) for key in doubled]
    return Pack(packs.KIND, "", build_cards(packs, path, drafts, faults))
