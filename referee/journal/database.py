"""Opening the file, its transactions, and what its faults mean."""

import os
import sqlite3
from binascii import crc32
from collections.abc import Sequence
from contextlib import closing, suppress
from itertools import count
from typing import Any

from referee.journal import format
from referee.journal.format import APPLICATION_ID, COUNTED, FORMAT, TABLES, Counted, Sealed
from rulesets.errors import Problem, Text

PATIENCE = 10  # seconds that a writer waits for its turn


class Unusable(Problem):
    """The database cannot be used."""


# SQLite quotes a damaged schema in its message, which Python may then fail to decode.
FAULTS = (sqlite3.Error, UnicodeDecodeError)


class Raced(Exception):
    """Another referee made the file while this command worked on a draft of it."""


def _text(data: bytes) -> str:
    """Damage must fail one row's checksum, and not a whole query."""
    return data.decode(errors="replace")


def connect(path: str, *, is_shared: bool = False) -> sqlite3.Connection:
    """Threads that share a connection must take turns."""
    connection = sqlite3.connect(path, timeout=PATIENCE, isolation_level=None, check_same_thread=not is_shared)
    connection.text_factory = _text
    connection.create_function("crc32", 1, crc32, deterministic=True)
    connection.execute("PRAGMA cache_spill = OFF")  # or a long script would lock readers out
    return connection


class Database:
    """Transactions begin when a command first reads or writes, and end with `commit` or `rollback`.

    While there is no file, commands work on a draft in memory, so one that is refused leaves nothing behind.
    """

    def __init__(self, path: str) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._draft = False
        self._format = FORMAT
        self._transactions = 0
        self._checked: set[str] = set()  # in this transaction
        self._older_copy: str | None = None  # where the file is to be kept as it was, if this transaction migrates it
        self.news: list[Text] = []  # for the next answer to tell
        self.writing = False

    def read(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        return self.begin().execute(sql, values).fetchall()

    def write(self, sql: str, values: Sequence[object] = ()) -> int:
        return self.begin(write=True).execute(sql, values).lastrowid or 0

    @property
    def moment(self) -> tuple[int, int]:
        """While this stays the same, so does all that can be read."""
        changes = self.begin().total_changes
        return self._transactions, changes

    def is_whole(self, table: Sealed) -> str:
        """In SQL, whether a row is as it was written."""
        self.begin()
        return format.is_whole(table, self._format)

    def seal(self, table: Sealed, row: int) -> None:
        """After any change to the row."""
        self.write(f"UPDATE {table} SET seal = {format.seal_of(table)} WHERE id = ?", (row,))

    def is_first_look(self, check: str) -> bool:
        """Whether a check that is needed once in a transaction is yet to be made."""
        self.begin()
        is_first = check not in self._checked
        self._checked.add(check)
        return is_first

    def check_no_row_is_lost(self, table: Counted) -> None:
        if not self.is_first_look(f"rows of {table}") or (self._format, table) == (1, "tournament"):
            return
        index, column = COUNTED[table]
        ((in_table, in_index),) = self.read(
            f"SELECT (SELECT count(id) FROM {table} NOT INDEXED), "
            f"(SELECT count({column}) FROM {table} INDEXED BY {index})"
        )
        if in_table != in_index:
            self._checked.clear()
            raise self.damaged(Text("some of its rows are lost"))

    @property
    def exists(self) -> bool:
        return self._connection is not None or (os.path.exists(self.path) and os.path.getsize(self.path) > 0)

    def begin(self, *, write: bool = False, create: bool = False) -> sqlite3.Connection:
        if self._connection is None:
            self._draft = not os.path.exists(self.path)
            if self._draft and not create:
                raise self.missing()
            self._connection = connect(":memory:" if self._draft else os.path.realpath(self.path))
        connection = self._connection
        if connection.in_transaction:
            if self.writing or not write:
                return connection
            connection.execute("COMMIT")  # a reader that turned writer in place could deadlock with another
        if write and os.path.isfile(self.path) and not os.stat(self.path).st_mode & 0o222:
            raise self._read_only()  # whoever marked it so meant it for root as well
        connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        self.writing = write
        self._transactions += 1
        self._checked.clear()
        self._older_copy = None
        if self._is_blank(connection):
            if not create:
                self.rollback()
                raise self.missing()
            format.create(connection)
            self._format = FORMAT
        elif write and self._format < FORMAT:
            self._migrate(connection)
        return connection

    def _migrate(self, connection: sqlite3.Connection) -> None:
        """Inside the command's transaction, so one that is refused leaves the file as it was."""
        names = (f"{self.path}.format-{self._format}" + (f"-{n}" if n > 1 else "") for n in count(1))
        self._older_copy = next(name for name in names if not os.path.lexists(name))
        format.migrate(connection)
        self._format = FORMAT
        self.news.append(
            Text("This file is now in a newer format. {copy} is a copy of it as it was.", copy=self._older_copy)
        )

    def copy_to(self, path: str) -> None:
        """Copy all that is committed into a new file, whole or not at all. Writers wait meanwhile."""
        with open(path, "xb"):
            pass
        try:
            with (
                closing(connect(os.path.realpath(self.path))) as source,
                closing(connect(os.path.realpath(path))) as copy,
            ):
                source.execute("BEGIN")
                source.execute("SELECT 1 FROM sqlite_master").fetchall()  # takes the lock, or gives up in time
                source.backup(copy)
        except BaseException:
            os.remove(path)
            raise

    def _keep_older_copy(self, path: str) -> None:
        try:
            self.copy_to(path)
        except OSError as error:
            raise Unusable(
                "read_only",
                "{path} is of an earlier format, and the copy that must be kept of it cannot be written: {cause}.",
                path=self.path,
                cause=error.strerror,
            ) from None

    def release(self) -> None:
        """Let writers in before long work on what has been read."""
        if not self.writing:
            self.commit()

    def commit(self) -> None:
        if self._connection and self._draft:
            self._publish(self._connection)
            self.close()
        elif self._connection and self._connection.in_transaction:
            if self._older_copy:
                self._keep_older_copy(self._older_copy)
            self._connection.execute("COMMIT")
        self.writing = False

    def rollback(self) -> None:
        self.news.clear()
        if self._connection and not self._draft:
            with suppress(sqlite3.Error):  # SQLite finishes it when the file is next opened
                self._connection.rollback()
            self.writing = False
        else:
            self.close()

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None
        self.writing = False

    def missing(self) -> Unusable:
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
                raise self.foreign()
            return True
        if version > FORMAT:
            raise self.newer()
        if version < 1:
            raise self.damaged(Text("it names no format"))
        self._format = version
        return False

    def _publish(self, draft: sqlite3.Connection) -> None:
        try:
            with closing(connect(os.path.realpath(self.path))) as file:
                file.execute("BEGIN IMMEDIATE")
                if not self._is_blank(file):
                    raise Raced
                format.create(file)
                for name in TABLES:
                    rows = draft.execute(f"SELECT * FROM {name}")
                    file.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(rows.description))})", rows)
                file.execute("COMMIT")
        except sqlite3.Error as error:
            if self.fault(error).code == "disk_full" and os.path.exists(self.path) and not os.path.getsize(self.path):
                os.remove(self.path)
            raise

    def foreign(self) -> Unusable:
        return Unusable("foreign", "{path} is not a referee file. Name another with -f.", path=self.path)

    def _read_only(self) -> Unusable:
        return Unusable(
            "read_only", "{path} or its folder is read-only. Copy it to where you can write.", path=self.path
        )

    def cannot_open(self) -> Unusable:
        return Unusable(
            "cannot_open",
            "{path} cannot be opened. It must be a file, in a folder that exists and is not read-only.",
            path=self.path,
        )

    def newer(self) -> Unusable:
        return Unusable("newer", "{path} was written by a newer referee. Upgrade to open it.", path=self.path)

    def damaged(self, cause: object) -> Unusable:
        return Unusable(
            "damaged",
            "{path} is damaged ({cause}). `salvage NEW.db` copies all that is still whole into a new file.",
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
                return self.foreign()
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
                return self._read_only()
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                return Unusable(
                    "disk_full", "The disk that holds {path} is full or failing. Nothing was stored.", path=path
                )
            case sqlite3.SQLITE_CANTOPEN:
                return self.cannot_open()
        return self.damaged(error)
