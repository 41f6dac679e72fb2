"""A copy of the file in memory, for a reader that must neither change the file nor keep a writer waiting."""

import os
import sqlite3
from contextlib import closing
from urllib.parse import quote

from referee.files.locks import Connection
from referee.journal.database import FAULTS, Database, StorageError, connect
from referee.journal.stamp import Stamp, stamp_of


class Snapshot(Database):
    """A snapshot is a read-only copy of a file. Threads that share one must take turns."""

    def __init__(self, path: str, stamp: Stamp, file: sqlite3.Connection) -> None:
        super().__init__(path)
        self.stamp = stamp
        self._connection = connect(":memory:", is_shared=True)
        file.backup(self._connection)
        self._connection.execute("PRAGMA query_only = ON")

    def _end_transaction(self) -> None:
        """End the transaction, but keep the connection, since closing it would discard the copy."""
        if self._connection:
            self._connection.rollback()


def take_snapshot(path: str, patience: float, last: Snapshot | None = None) -> Snapshot:
    """Copy the file into memory, or return `last` if it has not changed. The file is not kept open."""
    database = Database(path)
    address = "file:" + quote(os.fsencode(os.path.realpath(path)), safe="") + "?mode=ro"
    if os.path.exists(path) and not os.path.isfile(path):
        raise database.cannot_open()
    try:
        stamp = stamp_of(path)  # This precedes the copy, so a change between the two is seen next time.
        with closing(
            sqlite3.connect(address, timeout=patience, isolation_level=None, uri=True, factory=Connection)
        ) as file:
            file.protect_locks(path)
            file.execute("BEGIN")
            file.execute("PRAGMA schema_version").fetchall()  # This takes the lock, or gives up in time.
            if last and last.stamp == stamp:
                return last
            snapshot = Snapshot(path, stamp, file)
        snapshot.begin()  # This refuses a file that is not ours.
    except FileNotFoundError:
        raise database.missing() from None
    except OSError:
        raise database.cannot_open() from None
    except FAULTS as error:
        raise _fault(database, error) from None
    return snapshot


def _fault(database: Database, error: Exception) -> StorageError:
    fault = database.fault(error)
    if fault.code == "busy":
        return StorageError("busy", "Another program is holding {path}.", path=database.path)
    if fault.code == "read_only":  # Only a writer can roll back what a crash left.
        return StorageError(
            "busy",
            "A command was cut off while it wrote to {path}. Any other, such as `games`, mends that.",
            path=database.path,
        )
    return fault
