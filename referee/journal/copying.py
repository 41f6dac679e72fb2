"""Writing a database as a new file, whole or not at all."""

import errno
import os
import sqlite3
from contextlib import closing, suppress
from itertools import count

from referee.files.writing import write_new

JOURNALS = ("-journal", "-wal", "-shm")  # SQLite keeps files with these endings beside a database.
JOURNAL_MODE = slice(18, 20)  # These bytes of SQLite's header give the journal mode.
ROLLBACK_MODE = b"\1\1"
WAL_MODE = b"\2\2"


def image_of(source: sqlite3.Connection) -> bytearray:
    """Return the bytes of a file that holds all that is committed, and needs no journal beside it."""
    with closing(sqlite3.connect(":memory:")) as copy:
        source.backup(copy)  # Unlike `serialize`, this reports a page that it cannot read.
        image = bytearray(copy.serialize())
    image[JOURNAL_MODE] = ROLLBACK_MODE
    return image


def write_database(path: str, image: bytearray) -> None:
    """Write a new database file. A journal left by an earlier file of that name would damage it, so it is removed."""
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
    for ending in JOURNALS:
        with suppress(FileNotFoundError):
            os.remove(path + ending)
    write_new(path, image)


def free_name(wanted: str) -> str:
    """Return the name if no file or journal has it, or else the name with -2, -3 and so on."""
    names = (f"{wanted}-{n}" if n > 1 else wanted for n in count(1))
    return next(name for name in names if not any(os.path.lexists(name + ending) for ending in ("", *JOURNALS)))
