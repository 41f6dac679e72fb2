"""The tables of a file, and how one of an earlier format becomes one of this.

All that is stored is under a CRC-32: a log by its checksum, and any other row by the checksum in its `seal` column.
"""

import sqlite3
from functools import cache
from typing import Literal, NamedTuple

APPLICATION_ID = 0x52454645  # "REFE"
FORMAT = 3
FIRST_WITH_REPLIES = 3

TABLES = {
    "games": """
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        key TEXT NOT NULL UNIQUE,      -- the name, folded
        kind TEXT NOT NULL,
        version INTEGER NOT NULL,      -- of its rules
        round INTEGER,                 -- if it is a table of the tournament
        pack INTEGER REFERENCES frozen,
        status TEXT NOT NULL,          -- open, over, abandoned or retired; the rest follows from its changes too
        players TEXT NOT NULL,
        result TEXT,
        checksum INTEGER NOT NULL,     -- of its changes
        seal INTEGER
    """,
    "changes": """
        id INTEGER PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games,
        at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        verb TEXT NOT NULL,            -- do, undo or redo
        start INTEGER NOT NULL,        -- do: how many entries stay in front
        size INTEGER NOT NULL,         -- do: how many entries go; undo and redo: how many changes
        entries TEXT NOT NULL          -- do: the entries that come
    """,
    "tournament": """
        id INTEGER PRIMARY KEY,
        at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        verb TEXT NOT NULL,            -- these four are as in changes
        start INTEGER NOT NULL,
        size INTEGER NOT NULL,
        changes TEXT NOT NULL,
        checksum INTEGER NOT NULL      -- of the rows up to this one
    """,
    "cards": """
        id INTEGER PRIMARY KEY,
        kind TEXT NOT NULL,
        pack TEXT NOT NULL,            -- empty for a card remembered from play
        key TEXT NOT NULL,
        card TEXT NOT NULL,
        seal INTEGER,
        UNIQUE (kind, pack, key)
    """,
    "frozen": """
        id INTEGER PRIMARY KEY,
        cards TEXT NOT NULL,           -- a pack as it was when a game started with it
        seal INTEGER
    """,
    "replies": """
        id INTEGER PRIMARY KEY,
        address TEXT NOT NULL,         -- a hash of the secret that the request came to
        request TEXT NOT NULL,         -- its id
        reply BLOB NOT NULL,           -- JSON, compressed with zlib
        seal INTEGER,
        UNIQUE (address, request)
    """,
}
_IN_EVERY_FORMAT = tuple(name for name in TABLES if name != "replies")
INDEXES = ("changes_by_game ON changes (game)", "tournament_rows ON tournament (checksum)")

ChecksummedTable = Literal["games", "cards", "frozen", "replies"]
CHECKSUMMED_COLUMNS: dict[ChecksummedTable, str] = {
    "games": "id name key kind version round pack status players result checksum",
    "cards": "id kind pack key card",
    "frozen": "id cards",
    "replies": "id address request reply",
}


class Index(NamedTuple):
    name: str
    column: str


# A row that a broken page hides has no checksum to fail, but it is still in an index.
_WITNESSES = {
    "games": Index("sqlite_autoindex_games_1", "key"),
    "cards": Index("sqlite_autoindex_cards_1", "key"),
    "tournament": Index("tournament_rows", "checksum"),
}


def index_of(table: str, file_format: int) -> Index | None:
    """Return an index that lists every row of the table, if there is one."""
    return None if (table, file_format) == ("tournament", 1) else _WITNESSES.get(table)


def has_intact_pages(connection: sqlite3.Connection, table: str) -> bool:
    """Tell whether the pages of a table and its indexes are well formed. The contents of rows are not checked."""
    findings = connection.execute(f"PRAGMA quick_check({table})").fetchall()
    # SQLite starts its report of a broken page with these stars.
    return not any(finding.startswith("***") for (finding,) in findings)


def has_our_mark(header: bytes | bytearray) -> bool:
    """Tell whether a file's first bytes have our application id, even if SQLite cannot open it."""
    return header[68:72] == APPLICATION_ID.to_bytes(4)


def has_our_tables(connection: sqlite3.Connection) -> bool:
    return set(_IN_EVERY_FORMAT) <= {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}


@cache
def row_checksum(table: ChecksummedTable) -> str:
    """Return an SQL expression for the checksum that a row should have."""
    values = " || ',' || ".join(f"quote({column})" for column in CHECKSUMMED_COLUMNS[table].split())
    return f"crc32(CAST({values} AS BLOB))"


def is_intact(table: ChecksummedTable, file_format: int) -> str:
    """Return an SQL condition that holds if a row matches its checksum. Format 1 has none, so every row passes."""
    return f"(seal IS {row_checksum(table)})" if file_format > 1 else "1"


def tables_in(file_format: int) -> tuple[str, ...]:
    return tuple(TABLES) if file_format >= FIRST_WITH_REPLIES else _IN_EVERY_FORMAT


def _create_table(connection: sqlite3.Connection, name: str) -> None:
    connection.execute(f"CREATE TABLE {name} ({TABLES[name]})")


def create(connection: sqlite3.Connection, file_format: int = FORMAT) -> None:
    """Create the tables of format 2 or later. Each starts on the same page in every format, which `salvage` uses."""
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {file_format}")
    for name in _IN_EVERY_FORMAT:
        _create_table(connection, name)
    for index in INDEXES:
        connection.execute(f"CREATE INDEX {index}")
    if file_format >= FIRST_WITH_REPLIES:
        _create_table(connection, "replies")


def _add_row_checksums(connection: sqlite3.Connection) -> None:
    for table in ("games", "cards", "frozen"):
        connection.execute(f"ALTER TABLE {table} ADD COLUMN seal INTEGER")
        connection.execute(f"UPDATE {table} SET seal = {row_checksum(table)}")
    connection.execute("DROP INDEX games_by_status")
    connection.execute("CREATE INDEX tournament_rows ON tournament (checksum)")


def migrate(connection: sqlite3.Connection, file_format: int) -> None:
    """Upgrade a file from an earlier format. Format 1 has no row checksums, and format 2 has no replies."""
    if file_format == 1:
        _add_row_checksums(connection)
    _create_table(connection, "replies")
    connection.execute(f"PRAGMA user_version = {FORMAT}")
