"""Reading a file's bytes without dropping the locks that SQLite holds on it.

On POSIX, closing any descriptor of a file drops every lock that the process has on that file, even those of another
thread's transaction. So a descriptor of a database stays open, and is used again, until its last connection has closed.
Any path that a user gives may be a database, so all such paths are read through `open_binary`.
"""

import os
import sqlite3
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from typing import BinaryIO
from weakref import WeakKeyDictionary

FileId = tuple[int, int]  # A file is known by its device and its inode.

_mutex = threading.Lock()
_connections = WeakKeyDictionary["Connection", FileId]()
_idle_files: dict[FileId, list[FileIO]] = defaultdict(list)


def _file_id(file: str | int) -> FileId:
    status = os.stat(file)
    return status.st_dev, status.st_ino


def _close_idle_files() -> None:
    """Close the descriptors of files that have no connection. The caller holds the mutex."""
    for file_id in _idle_files.keys() - _connections.values():
        for file in _idle_files.pop(file_id):
            file.close()


class Connection(sqlite3.Connection):
    """A connection whose locks are safe from `open_binary`."""

    def protect_locks(self, path: str) -> None:
        """Note which file this connection has open. Call it before the first statement."""
        with _mutex, suppress(FileNotFoundError):
            _connections[self] = _file_id(path)

    def close(self) -> None:
        super().close()
        with _mutex:
            _connections.pop(self, None)
            _close_idle_files()


def _take_idle_file(path: str) -> FileIO | None:
    file_id = _file_id(path)
    with _mutex:
        if not _idle_files.get(file_id):
            return None
        file = _idle_files[file_id].pop()
    file.seek(0)
    return file


@contextmanager
def open_binary(path: str) -> Iterator[BinaryIO]:
    """Open a file for reading, as `open(path, "rb")` does."""
    file = _take_idle_file(path) or FileIO(path)
    try:
        with open(file.fileno(), "rb", closefd=False) as buffered:
            yield buffered
    finally:
        with _mutex:
            _idle_files[_file_id(file.fileno())].append(file)
            _close_idle_files()
