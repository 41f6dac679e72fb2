"""Reading what is left of a damaged file, row by row, and finding out whether that is all there was."""

import os
import sqlite3
from contextlib import closing, suppress
from typing import Any, NamedTuple

from referee.files.locks import open_binary
from referee.journal import format
from referee.journal.copying import JOURNAL_MODE, ROLLBACK_MODE, WAL_MODE, image_of
from referee.journal.database import FAULTS, Database, StorageError, connect

_MAGIC = b"SQLite format 3\0"
_HEADER = 100  # The header has this many bytes, and the next three are places in it.
_PAGE_SIZE = slice(16, 18)
_PAGE_COUNT = slice(28, 32)
_FORMAT = slice(60, 64)
_PAGE_SIZES = {2**n: 2**n for n in range(9, 16)} | {1: 65536}  # The keys are as the header writes them.
_USUAL_PAGE_SIZE = 4096
# The header of every file of ours has these bytes at these offsets.
_CONSTANTS = {0: _MAGIC, JOURNAL_MODE.start: ROLLBACK_MODE, 21: b"\x40\x20\x20", 44: b"\0\0\0\4", 56: b"\0\0\0\1"}
_MOST_MISSES = 20_000  # The rest of a table is given up after this many unreadable rows in succession.


class RecoveredRows(NamedTuple):
    found: list[Any]  # Each row starts with its id.
    hidden: dict[int, object]  # Only an index still lists these rows, each with its indexed value.
    are_all: bool  # This is true if there is no sign of any other row.


class Image(NamedTuple):
    data: bytearray
    lacks_journal: bool  # This is true if a -wal file has changes that could not be read.


def read_image(database: Database) -> Image:
    with suppress(StorageError, *FAULTS):
        database.begin()  # This rolls back a write that a crash cut short, and keeps writers out.
    if not database.exists:
        raise database.missing()
    try:
        with open_binary(database.path) as file:
            data = bytearray(file.read())
    except OSError:
        raise database.cannot_open() from None
    if len(data) < _HEADER or not (data.startswith(_MAGIC) or format.has_our_mark(data)):
        raise database.foreign()
    journal = os.path.realpath(database.path) + "-wal"
    lacks_journal = data[JOURNAL_MODE] == WAL_MODE and os.path.exists(journal) and os.path.getsize(journal) > 0
    if lacks_journal:
        with suppress(StorageError, *FAULTS):
            data = image_of(database.begin())
            lacks_journal = False
    _repair_header(data)
    file_format = int.from_bytes(data[_FORMAT])
    if format.has_our_mark(data) and 1 < file_format <= format.FORMAT and not _lists_its_tables(data, file_format):
        _renew_first_page(data, file_format)
    return Image(data, lacks_journal)


def _repair_header(data: bytearray) -> None:
    """Repair the header, since SQLite opens no file whose header is wrong or counts too many pages."""
    for offset, constant in _CONSTANTS.items():
        data[offset : offset + len(constant)] = constant
    if int.from_bytes(data[_PAGE_SIZE]) not in _PAGE_SIZES:
        data[_PAGE_SIZE] = _USUAL_PAGE_SIZE.to_bytes(2)
    page_size = _PAGE_SIZES[int.from_bytes(data[_PAGE_SIZE])]
    data += bytes(-len(data) % page_size)
    data[_PAGE_COUNT] = (len(data) // page_size).to_bytes(4)


def open_image(data: bytearray) -> sqlite3.Connection:
    source = connect(":memory:")
    source.deserialize(data)
    source.execute("PRAGMA writable_schema = ON")  # Otherwise one lost table would hide them all.
    return source


def _lists_its_tables(data: bytearray, file_format: int) -> bool:
    with closing(open_image(data)) as source, suppress(*FAULTS):
        for table in format.tables_in(file_format):
            source.execute(f"EXPLAIN SELECT id FROM {table}")
        return format.has_our_tables(source)
    return False


def _renew_first_page(data: bytearray, file_format: int) -> None:
    """Replace the first page by that of a new file.

    It only says where each table starts, which is the same in every file.
    """
    with closing(connect(":memory:")) as new:
        format.create(new, file_format)
        first_page = new.serialize()[:_USUAL_PAGE_SIZE]
    if data[_PAGE_SIZE] == first_page[_PAGE_SIZE]:
        data[:_USUAL_PAGE_SIZE] = first_page
        _repair_header(data)


def read_rows(source: sqlite3.Connection, table: str, columns: str, file_format: int) -> RecoveredRows:
    found, are_all = _seek_rows(source, table, columns)
    ids = {row[0] for row in found}
    hidden = {}
    try:
        if index := format.index_of(table, file_format):
            indexed = dict(source.execute(f"SELECT id, {index.column} FROM {table} INDEXED BY {index.name}"))
            hidden = {number: value for number, value in indexed.items() if number not in ids}
            are_all = are_all and indexed.keys() == ids
        are_all = are_all and format.has_intact_pages(source, table)
    except FAULTS:
        are_all = False
    return RecoveredRows(found, hidden, are_all)


def _seek_rows(source: sqlite3.Connection, table: str, columns: str) -> tuple[list[Any], bool]:
    """Return the readable rows, and whether none failed.

    Each is sought on its own, since a scan ends at the first broken page.
    """
    select = f"SELECT id, {columns} FROM {table} NOT INDEXED"
    found = {}
    are_all = True
    wanted = 1
    misses = 0
    with suppress(*FAULTS):  # A cell that is out of order misleads a search, but not a scan.
        for row in source.execute(select):
            found[row[0]] = row
    while misses < _MOST_MISSES:
        try:
            row = source.execute(f"{select} WHERE id = ?", (wanted,)).fetchone()
            row = row or source.execute(f"{select} WHERE id > ? ORDER BY id LIMIT 1", (wanted,)).fetchone()
        except (*FAULTS, OverflowError):
            are_all = False
            misses += 1
            wanted += 1
            continue
        if not row:
            break
        found[row[0]] = row
        misses = 0
        wanted = max(wanted, row[0]) + 1
    return [found[number] for number in sorted(found)], are_all
