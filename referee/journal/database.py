"""Opening the file, its transactions, and what its faults mean."""

import errno
import os
import sqlite3
from binascii import crc32
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import Any

from referee.files.locks import Connection, open_binary
from referee.journal import format
from referee.journal.copying import free_name, image_of, write_database
from referee.journal.format import APPLICATION_ID, FORMAT, TABLES, ChecksummedTable
from referee.journal.stamp import Stamp, stamp_of
from rulesets.errors import RefereeError, Text

PATIENCE = 10  # A writer waits this many seconds for its turn.


class StorageError(RefereeError):
    """The database cannot be used."""

    exit_code = 4


# SQLite quotes a damaged schema in its message, which Python may then fail to decode.
FAULTS = (sqlite3.Error, UnicodeDecodeError)


class Raced(StorageError):
    """Another referee made the file while this command worked on a draft of it."""


def is_disk_full(error: OSError) -> bool:
    return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)


def disk_full(path: str) -> StorageError:
    return StorageError("disk_full", "The disk that holds {path} is full or failing. Nothing was stored.", path=path)


def _text(data: bytes) -> str:
    """Decode text leniently, since damage must fail one row's checksum and not a whole query."""
    return data.decode(errors="replace")


def connect(path: str, *, is_shared: bool = False) -> sqlite3.Connection:
    """Open a connection. Threads that share one must take turns."""
    connection = sqlite3.connect(
        path, timeout=PATIENCE, isolation_level=None, check_same_thread=not is_shared, factory=Connection
    )
    if path != ":memory:":
        connection.protect_locks(path)
    connection.text_factory = _text
    connection.create_function("crc32", 1, crc32, deterministic=True)
    connection.execute("PRAGMA cache_spill = OFF")  # Otherwise a long script would lock readers out.
    return connection


class Database:
    """Transactions begin when a command first reads or writes, and end with `commit` or `rollback`.

    While there is no file, commands work on a draft in memory, so one that is refused leaves nothing behind.
    The file is open only during a transaction, so each one works on whichever file then has the name.
    """

    is_on_disk = True

    def __init__(self, path: str) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._draft = False
        self._format = FORMAT
        self._transactions = 0
        self._checked: set[str] = set()  # These checks have been made in this transaction.
        # If this transaction migrates the file, the old version is kept under this name.
        self._older_copy: str | None = None
        self.news: list[Text] = []  # The next answer tells these.
        self.writing = False
        self._stamp: Stamp | None = None  # The file had this stamp when it was last used.
        self._is_replaced = False  # This stays set until the user has been told.

    def read(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        return self.begin().execute(sql, values).fetchall()

    def write(self, sql: str, values: Sequence[object] = ()) -> int:
        return self.begin(write=True).execute(sql, values).lastrowid or 0

    @property
    def moment(self) -> tuple[int, int]:
        """Return a value that changes whenever anything that can be read does."""
        changes = self.begin().total_changes
        return self._transactions, changes

    @property
    def file_format(self) -> int:
        self.begin()
        return self._format

    def is_intact(self, table: ChecksummedTable) -> str:
        """Return an SQL condition that holds if a row matches its checksum."""
        self.begin()
        return format.is_intact(table, self._format)

    def update_row_checksum(self, table: ChecksummedTable, row: int) -> None:
        """Store a row's checksum. Call this after any change to the row."""
        self.write(f"UPDATE {table} SET seal = {format.row_checksum(table)} WHERE id = ?", (row,))

    def is_first_look(self, check: str) -> bool:
        """Tell whether a check that is needed once in a transaction is yet to be made."""
        self.begin()
        is_first = check not in self._checked
        self._checked.add(check)
        return is_first

    def check_no_row_is_lost(self, table: str) -> None:
        """A broken page can hide a row, or show another twice. Call this before relying on a table to be complete."""
        if self.is_first_look(f"rows of {table}") and not self._has_every_row(table):
            self._checked.clear()
            raise self.damaged(Text("some of its rows are lost"))

    def _has_every_row(self, table: str) -> bool:
        if not format.has_intact_pages(self.begin(), table):
            return False
        index = format.index_of(table, self._format)
        tally = f"SELECT count(id), total(id) FROM {table}"
        return not index or self.read(f"{tally} NOT INDEXED") == self.read(f"{tally} INDEXED BY {index.name}")

    @property
    def exists(self) -> bool:
        return self._connection is not None or (os.path.exists(self.path) and os.path.getsize(self.path) > 0)

    def begin(self, *, write: bool = False, create: bool = False) -> sqlite3.Connection:
        connection = self._connection or self._open(create)
        if connection.in_transaction:
            if self.writing or not write:
                return connection
            connection.execute("COMMIT")  # A reader that turned writer in place could deadlock with another.
        if write:
            self.check_not_read_only()
        connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        if write and self._has_moved():  # The file was replaced while this waited for its turn.
            self.close()
            return self.begin(write=write, create=create)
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

    def _open(self, create: bool) -> sqlite3.Connection:
        self._draft = not os.path.exists(self.path)
        if self._draft and not create:
            raise self.missing()
        if not self._draft:
            self._notice_replacement()
        self._connection = connect(":memory:" if self._draft else os.path.realpath(self.path))
        return self._connection

    def _current_stamp(self) -> Stamp | None:
        with suppress(OSError):
            if os.path.isfile(self.path):
                return stamp_of(self.path)
        return None

    def _notice_replacement(self) -> None:
        last = self._stamp
        self._stamp = self._current_stamp()
        if last and self._stamp and not self._stamp.follows(last):
            self._is_replaced = True
        if self._is_replaced:
            self.news.append(self._replacement())

    def _has_moved(self) -> bool:
        """Tell whether the path now leads to another file than the one that is open."""
        if self._draft or not self._stamp:
            return False
        return not os.path.exists(self.path) or os.stat(self.path).st_ino != self._stamp.inode

    def _replacement(self) -> Text:
        return Text("{path} was replaced by another file, which is the one in use now.", path=self.path)

    def take_replacement(self) -> Text | None:
        """Return the news that the file was replaced, for a caller that tells it before any answer can."""
        is_replaced = self._is_replaced
        self._is_replaced = False
        return self._replacement() if is_replaced else None

    def forget_file(self) -> None:
        """Forget the file before putting another in its place, so that the replacement is not reported."""
        self.close()
        self._stamp = None
        self._is_replaced = False

    def check_not_read_only(self) -> None:
        """Refuse a file that is marked read-only, even to root."""
        if os.path.isfile(self.path) and not os.stat(self.path).st_mode & 0o222:
            raise self._read_only()

    def _migrate(self, connection: sqlite3.Connection) -> None:
        """Upgrade the format inside the command's transaction, so that a refused command leaves the file as it was."""
        self._older_copy = free_name(f"{self.path}.format-{self._format}")
        format.migrate(connection, self._format)
        self._format = FORMAT
        self.news.append(
            Text("This file is now in a newer format. {copy} is a copy of it as it was.", copy=self._older_copy)
        )

    def _keep_older_copy(self, path: str) -> None:
        with closing(connect(os.path.realpath(self.path))) as committed:
            image = image_of(committed)
        try:
            write_database(path, image)
        except OSError as error:
            if is_disk_full(error):
                raise disk_full(path) from None
            raise StorageError(
                "read_only",
                "{path} is of an earlier format, and the copy that must be kept of it cannot be written: {cause}.",
                path=self.path,
                cause=error.strerror,
            ) from None

    def release(self) -> None:
        """Let writers in before long work on what has been read."""
        if not self.writing:
            self.commit()

    def stop_reading(self) -> None:
        """Let go of the file after a look at it, as if it had not been opened."""
        if not self.writing:
            self.close()

    def commit(self) -> None:
        if self._connection and self._draft:
            self._publish(self._connection)
            self.forget_file()
        elif self._connection and self._connection.in_transaction:
            if self._older_copy:
                self._keep_older_copy(self._older_copy)
            self._connection.execute("COMMIT")
            self._is_replaced = False
        self._end_transaction()

    def set_savepoint(self) -> None:
        self.begin(write=True, create=True).execute("SAVEPOINT command")

    def release_savepoint(self) -> None:
        try:
            self.write("RELEASE command")
        except sqlite3.OperationalError:  # SQLite drops a whole transaction when the disk fails.
            raise disk_full(self.path) from None

    def rollback_to_savepoint(self) -> None:
        self.write("ROLLBACK TO command")
        self.write("RELEASE command")
        self._transactions += 1

    def rollback(self) -> None:
        self.news.clear()
        self._end_transaction()

    def _end_transaction(self) -> None:
        """Closing the file rolls back whatever is not committed."""
        was_open = self._connection is not None
        self.close()
        if was_open and self._stamp and (stamp := self._current_stamp()) and stamp.follows(self._stamp):
            self._stamp = stamp

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None
        self.writing = False

    def discard(self) -> None:
        """Close it for good."""
        self.close()

    def missing(self) -> StorageError:
        return StorageError(
            "missing",
            "There is no game in {path} yet. Start one, as in `election new Ann Bob`, or name another file with -f.",
            path=self.path,
        )

    def _is_blank(self, connection: sqlite3.Connection) -> bool:
        """Tell whether the file is still empty. One that is neither empty nor ours is refused."""
        (application,) = connection.execute("PRAGMA application_id").fetchone()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if application != APPLICATION_ID:
            if format.has_our_tables(connection):
                raise self._damaged_header()
            # SQLite takes a file of one byte for an empty database.
            is_stub = self.is_on_disk and not self._draft and os.path.getsize(self.path) == 1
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
                    raise Raced("busy", "Another program made {path} meanwhile. Nothing was stored.", path=self.path)
                format.create(file)
                for name in TABLES:
                    rows = draft.execute(f"SELECT * FROM {name}")
                    file.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(rows.description))})", rows)
                file.execute("COMMIT")
        except sqlite3.Error as error:
            if self.fault(error).code == "disk_full" and os.path.exists(self.path) and not os.path.getsize(self.path):
                os.remove(self.path)
            raise

    def foreign(self) -> StorageError:
        return StorageError("foreign", "{path} is not a referee file. Name another with -f.", path=self.path)

    def _damaged_header(self) -> StorageError:
        return self.damaged(Text("its first page cannot be read"))

    def _has_our_mark(self) -> bool:
        with suppress(OSError), open_binary(self.path) as file:
            return format.has_our_mark(file.read(100))
        return False

    def _read_only(self) -> StorageError:
        return StorageError(
            "read_only", "{path} or its folder is read-only. Copy it to where you can write.", path=self.path
        )

    def cannot_open(self) -> StorageError:
        return StorageError(
            "cannot_open",
            "{path} cannot be opened. It must be a file, in a folder that exists and is not read-only.",
            path=self.path,
        )

    def newer(self) -> StorageError:
        return StorageError("newer", "{path} was written by a newer referee. Upgrade to open it.", path=self.path)

    def damaged(self, cause: object) -> StorageError:
        return StorageError(
            "damaged",
            "{path} is damaged ({cause}). `salvage NEW.db` copies all that is still whole into a new file, "
            "and `restore BACKUP` goes back to a backup.",
            path=self.path,
            cause=cause,
        )

    def fault(self, error: Exception) -> StorageError:
        """Return the error to show the user for one of SQLite's."""
        path = self.path
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                return StorageError(
                    "busy", "Another program has held {path} for {n} seconds. Try again.", path=path, n=PATIENCE
                )
            case sqlite3.SQLITE_NOTADB:
                return self._damaged_header() if self._has_our_mark() else self.foreign()
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
                return self._read_only()
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                return disk_full(path)
            case sqlite3.SQLITE_CANTOPEN:
                return self.cannot_open()
        return self.damaged(error)


class MemoryDatabase(Database):
    """A file of games that is in memory alone, and is gone once it is discarded."""

    is_on_disk = False

    def __init__(self) -> None:
        super().__init__(":memory:")
        self._memory = self._connection = connect(":memory:", is_shared=True)

    @property
    def exists(self) -> bool:
        return not self._is_blank(self._memory)

    def close(self) -> None:
        self._memory.rollback()
        self.writing = False

    def discard(self) -> None:
        self._memory.close()
