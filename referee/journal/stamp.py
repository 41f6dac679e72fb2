"""Telling that a file has changed, or that another has taken its place."""

import os
from typing import NamedTuple

from referee.files.locks import open_binary

_COUNTER = slice(24, 28)  # where SQLite's header counts the commits


class Stamp(NamedTuple):
    """While this stays the same, so does the file."""

    inode: int
    size: int
    written: int
    commits: int  # since a disk may keep times only to the second

    def follows(self, earlier: "Stamp") -> bool:
        """Whether it may be the same file, later on."""
        return self.inode == earlier.inode and self.commits >= earlier.commits


def stamp_of(path: str) -> Stamp:
    with open_binary(path) as file:
        status = os.fstat(file.fileno())
        header = file.read(_COUNTER.stop)
    return Stamp(status.st_ino, status.st_size, status.st_mtime_ns, int.from_bytes(header[_COUNTER]))
