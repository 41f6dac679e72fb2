"""A pack written as CSV, and the columns that it has beside the cards' fields."""

from referee.cards.library import Pack
from referee.files.guarding import guarded
from referee.files.sheets import write_csv
from rulesets.packs import Field, PackFormat

CARD_TYPE = "card type"
PACK_NAME = "pack name"
ABOUT = "about this pack"

_LONGEST_FIGURE = 10  # A spreadsheet rounds a longer number as it saves it.


def _cell(field: Field, value: object) -> object:
    if not isinstance(value, str):
        return value
    return value if field.is_decimal and len(value) <= _LONGEST_FIGURE else guarded(value)


def write_sheet_pack(packs: PackFormat, pack: Pack) -> str:
    """Return a pack as CSV. Its name and description are on every row, so that no sorting or deleting loses them."""
    fields = {key: field for fields in packs.TYPES.values() for key, field in fields.items()}
    about = {title: guarded(text) for title, text in ((PACK_NAME, pack.name), (ABOUT, pack.about)) if text}
    rows: list[list[object]] = [[CARD_TYPE, *fields, *about]]
    for card in pack.cards:
        record = card.record()
        cells = [_cell(field, record.get(key)) for key, field in fields.items()]
        rows.append([record["type"], *cells, *about.values()])
    has_semicolon = any(";" in str(cell) for row in rows for cell in row)  # Some spreadsheets split at semicolons too.
    return write_csv(rows, quote_all=has_semicolon)
