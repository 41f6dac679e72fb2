"""Opening the file, its transactions, and what its faults mean."""

import contextlib
import os
import sqlite3
from collections.abc import Sequence
from typing import Any

from rulesets.errors import Problem

APPLICATION_ID = 0x52454645  # "REFE"
FORMAT = 1
PATIENCE = 10  # seconds that a writer waits for its turn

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
        checksum INTEGER NOT NULL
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
        UNIQUE (kind, pack, key)
    """,
    "frozen": """
        id INTEGER PRIMARY KEY,
        cards TEXT NOT NULL            -- a pack as it was when a game started with it
    """,
}
INDEXES = ("games_by_status ON games (status)", "changes_by_game ON changes (game)")


class Unusable(Problem):
    """The database cannot be used."""


# SQLite quotes a damaged schema in its message, which Python may then fail to decode.
FAULTS = (sqlite3.Error, UnicodeDecodeError)


class Raced(Exception):
    """Another referee made the file while this command worked on a draft of it."""


class Database:
    """Transactions begin when a command first reads or writes, and end with `commit` or `rollback`.

    While there is no file, commands work on a draft in memory, so one that is refused leaves nothing behind.
    """

    def __init__(self, path: str) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._draft = False
        self.writing = False

    def read(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        return self.begin().execute(sql, values).fetchall()

    def write(self, sql: str, values: Sequence[object] = ()) -> int:
        return self.begin(write=True).execute(sql, values).lastrowid or 0

    @property
    def exists(self) -> bool:
        return self._connection is not None or (os.path.exists(self.path) and os.path.getsize(self.path) > 0)

    def begin(self, *, write: bool = False, create: bool = False) -> sqlite3.Connection:
        if self._connection is None:
            self._draft = not os.path.exists(self.path)
            if self._draft and not create:
                raise self._missing()
            self._connection = self._connect(":memory:" if self._draft else os.path.abspath(self.path))
        connection = self._connection
        if connection.in_transaction:
            if self.writing or not write:
                return connection
            connection.execute("COMMIT")  # a reader that turned writer in place could deadlock with another
        if write and os.path.isfile(self.path) and not os.stat(self.path).st_mode & 0o222:
            raise self._read_only()  # whoever marked it so meant it for root as well
        connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        self.writing = write
        if self._is_blank(connection):
            if not create:
                self.rollback()
                raise self._missing()
            self._create(connection)
        return connection

    def release(self) -> None:
        """Let writers in before long work on what has been read."""
        if not self.writing:
            self.commit()

    def commit(self) -> None:
        if self._connection and self._draft:
            self._publish(self._connection)
            self.close()
        elif self._connection and self._connection.in_transaction:
            self._connection.execute("COMMIT")
        self.writing = False

    def rollback(self) -> None:
        if self._connection and not self._draft:
            with contextlib.suppress(sqlite3.Error):  # SQLite finishes it when the file is next opened
                self._connection.rollback()
            self.writing = False
        else:
            self.close()

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None
        self.writing = False

    def _connect(self, path: str) -> sqlite3.Connection:
        connection = sqlite3.connect(path, timeout=PATIENCE, isolation_level=None)
        connection.execute("PRAGMA cache_spill = OFF")  # or a long script would lock readers out
        return connection

    def _missing(self) -> Unusable:
        return Unusable(
            "missing",
            "There is no game in {path} yet. Start one, as in `election new Ann Bob`, or name another file with -f.",
            path=self.path,
        )

    def _is_blank(self, connection: sqlite3.Connection) -> bool:
        """Whether the file is still empty. One that is neither empty nor ours is refused."""
        (application,) = connection.execute("PRAGMA application_id").fetchone()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if application != APPLICATION_ID:
            # SQLite takes a file of one byte for an empty database.
            is_stub = not self._draft and os.path.getsize(self.path) == 1
            if application or version or is_stub or connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise self._foreign()
            return True
        if version > FORMAT:
            raise self.newer()
        return False

    def _create(self, connection: sqlite3.Connection) -> None:
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {FORMAT}")
        for name, columns in TABLES.items():
            connection.execute(f"CREATE TABLE {name} ({columns})")
        for index in INDEXES:
            connection.execute(f"CREATE INDEX {index}")

    def _publish(self, draft: sqlite3.Connection) -> None:
        try:
            with contextlib.closing(self._connect(os.path.abspath(self.path))) as file:
                file.execute("BEGIN IMMEDIATE")
                if not self._is_blank(file):
                    raise Raced
                self._create(file)
                for name in TABLES:
                    rows = draft.execute(f"SELECT * FROM {name}")
                    file.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(rows.description))})", rows)
                file.execute("COMMIT")
        except sqlite3.Error as error:
            if self.fault(error).code == "disk_full" and os.path.exists(self.path) and not os.path.getsize(self.path):
                os.remove(self.path)
            raise

    def _foreign(self) -> Unusable:
        return Unusable("foreign", "{path} is not a referee file. Name another with -f.", path=self.path)

    def _read_only(self) -> Unusable:
        return Unusable(
            "read_only", "{path} or its folder is read-only. Copy it to where you can write.", path=self.path
        )

    def newer(self) -> Unusable:
        return Unusable("newer", "{path} was written by a newer referee. Upgrade to open it.", path=self.path)

    def damaged(self, cause: object) -> Unusable:
        return Unusable(
            "damaged",
            "{path} is damaged ({cause}). Go back to a copy, or to an exported script.",
            path=self.path,
            cause=cause,
        )

    def fault(self, error: Exception) -> Unusable:
        """What SQLite's error means at the table."""
        path = self.path
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                return Unusable(
                    "busy", "Another program has held {path} for {n} seconds. Try again.", path=path, n=PATIENCE
                )
            case sqlite3.SQLITE_NOTADB:
                return self._foreign()
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
                return self._read_only()
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                return Unusable(
                    "disk_full", "The disk that holds {path} is full or failing. Nothing was stored.", path=path
                )
            case sqlite3.SQLITE_CANTOPEN:
                return Unusable(
                    "cannot_open",
                    "{path} cannot be opened. It must be a file, in a folder that exists and is not read-only.",
                    path=path,
                )
        return self.damaged(error)
