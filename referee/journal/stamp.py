"""Telling that a file has changed, or that another has taken its place."""

import os
from typing import NamedTuple

from referee.files.locks import open_binary

_COUNTER = slice(24, 28)  # SQLite's header counts the commits in these bytes.


class Stamp(NamedTuple):
    """A file is unchanged for as long as its stamp is."""

    inode: int
    size: int
    written: int
    commits: int  # Commits are counted because a disk may keep times only to the second.

    def follows(self, earlier: "Stamp") -> bool:
        """Tell whether this may be a later stamp of the same file."""
        return self.inode == earlier.inode and self.commits >= earlier.commits


def stamp_of(path: str) -> Stamp:
    with open_binary(path) as file:
        status = os.fstat(file.fileno())
        header = file.read(_COUNTER.stop)
    return Stamp(status.st_ino, status.st_size, status.st_mtime_ns, int.from_bytes(header[_COUNTER]))
