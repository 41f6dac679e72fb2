"""Cards in a spreadsheet, one to a row."""

from collections.abc import Mapping, Sequence

from referee.cards.drafts import BadCardsError, Draft, Fault, build_cards, field_fault, in_format_2, in_sheet
from referee.cards.library import Pack
from referee.cards.sheet_export import ABOUT, CARD_TYPE, PACK_NAME
from referee.files.guarding import needs_guard
from referee.files.reading import Reader
from referee.files.rows import Row, heading_key, is_dash, is_placeholder, is_total
from referee.files.sheets import Book, Sheet
from rulesets.errors import InputError, Text
from rulesets.packs import PackFormat
from rulesets.words import fold

Columns = Mapping[str, Sequence[int]]  # Each field maps to the columns that have its heading.


def _columns(packs: PackFormat, header: Row) -> Columns:
    fields = {key: field for fields in packs.TYPES.values() for key, field in fields.items()}
    headings = [heading_key(cell) for cell in header.cells]
    columns = {}
    for key, field in fields.items():
        words = (key, *field.headings.split())
        if found := [column for column, word in enumerate(headings) if word in words]:
            columns[key] = found
    return columns


def _export_column(sheet: Sheet, title: str) -> list[int]:
    """Return a list of the first column that has this heading of `cards export`, or an empty list."""
    cells = sheet.header.cells if sheet.header else []
    return [column for column, cell in enumerate(cells) if heading_key(cell) == heading_key(title)][:1]


def _guarded_texts(row: Row, columns: Mapping[str, int]) -> dict[str, str]:
    """Return the exact texts that `cards export` put behind an apostrophe."""
    return {key: text for key, column in columns.items() if needs_guard(text := row.quoted.get(column, ""))}


def _pack_value(sheets: Sequence[Sheet], title: str) -> str:
    """Return the first value in the column with this heading."""
    for sheet in sheets:
        for column in _export_column(sheet, title):
            for row in sheet.rows:
                if row.cell(column):
                    return _guarded_texts(row, {title: column}).get(title, row.cell(column))
    return ""


def _filled(row: Row, columns: Mapping[str, int]) -> dict[str, str]:
    """Return the row's values. A dash or `N/A` is no value, but a dash for a party is an independent, as when typed."""
    cells = {key: row.shared_cell(column) for key, column in columns.items()}
    filled = {key: cell for key, cell in cells.items() if cell and not is_placeholder(cell)}
    if filled and is_dash(cells.get("party", "")):
        filled["party"] = "-"
    return filled


def _drafts(packs: PackFormat, columns: Columns, sheet: Sheet, sheet_name: str) -> list[Draft]:
    read = {key: found[0] for key, found in columns.items()}
    type_columns = _export_column(sheet, CARD_TYPE)  # Only in a sheet with this column did we write every apostrophe.
    sheet.use_columns([*read.values(), *type_columns, *_export_column(sheet, PACK_NAME), *_export_column(sheet, ABOUT)])
    sheet.pass_over(Text("a total"), filter(is_total, sheet.rows[-1:]))
    sheet.pass_over(Text("no card"), [row for row in sheet.rows if not _filled(row._replace(merged={}), read)])
    drafts = []
    spare_cells = []
    other_types = []
    for row in sheet.rows:
        exact = _guarded_texts(row, read) if type_columns else {}
        card_type, cells = packs.read_row(_filled(row, read) | exact)
        draft = Draft(row.n, card_type, cells, sheet_name, exact)
        is_format_1 = type_columns and "says" not in read  # Our exports have had that column since format 2.
        drafts.append(draft if is_format_1 else in_format_2(packs, draft))
        other_types += [(row.n, column + 1) for column in type_columns if fold(row.cell(column)) not in ("", card_type)]
        spare_cells += [
            (row.n, read[key] + 1) for key in cells if key not in packs.TYPES[card_type] and cells[key] != "-"
        ]
    sheet.tell_cells(Text("that type of card has no such value"), spare_cells)
    sheet.tell_cells(Text("a card's type follows from what its row fills in"), other_types)
    return drafts


def _absent_fields(packs: PackFormat, columns: Columns, drafts: Sequence[Draft]) -> list[str]:
    """Return the required fields that have no column, so that each is reported once and not for every row."""
    absent = set()
    for draft in drafts:
        for key, field in packs.TYPES[draft.type].items():
            if field.required and key not in columns and key not in draft.cells:
                absent.add(key)
    return sorted(absent)


def _game_of(formats: Sequence[PackFormat], headers: Sequence[Row]) -> PackFormat:
    """Return the format that knows the most headings of the first sheet, and then of the next."""
    return max(formats, key=lambda packs: [len(_columns(packs, header)) for header in headers])


def _sheets_for(packs: PackFormat, formats: Sequence[PackFormat], book: Book) -> list[Sheet]:
    """Open the sheets whose headings no other game knows better."""
    return book.open([n for n, header in book.headers.items() if _game_of([packs, *formats], [header]) is packs])


def parse_sheet_pack(data: bytes, path: str, formats: Sequence[PackFormat], reader: Reader) -> Pack:
    def is_header(row: Row) -> bool:
        return any(len(_columns(packs, row)) > 1 for packs in formats)

    book = Book(data, path, reader, is_header)
    if not book.headers:
        book.open_first()  # Opening remarks on what is passed over, which may be the cause.
        raise InputError(
            "bad_file",
            "{path} needs a row of headings, such as name, colour, power, level or 姓名, 顏色, 戰鬥力, 等級.",
            path=path,
        )
    packs = _game_of(formats, list(book.headers.values()))
    sheets = _sheets_for(packs, formats, book)
    drafts: list[Draft] = []
    absent: list[Fault] = []
    doubled: list[Fault] = []
    for sheet in sheets:
        header = sheet.header
        assert header
        name = sheet.name if len(sheets) > 1 else ""
        columns = _columns(packs, header)
        its_drafts = _drafts(packs, columns, sheet, name)
        drafts += its_drafts
        for key in _absent_fields(packs, columns, its_drafts):
            absent += in_sheet(name, [(header.n, Text("There is no column for {field}.", field=key))])
        for key, found in columns.items():
            if len(found) > 1:
                doubled += in_sheet(name, [field_fault(header.n, key, Text("Two columns have this heading."))])
        if name:
            reader.remark(Text("Read {n:card|cards} from the sheet '{sheet}'.", n=len(its_drafts), sheet=name))
    if absent:
        raise BadCardsError(path, absent)
    cards = build_cards(packs, path, drafts, doubled)
    return Pack(packs.KIND, _pack_value(sheets, PACK_NAME), cards, _pack_value(sheets, ABOUT))
