"""A record that only grows, under a checksum. Each game has one, and so has the tournament."""

import os
from binascii import crc32
from collections.abc import Sequence
from functools import reduce
from typing import Generic, Literal, NamedTuple, TypeVar, assert_never

from referee.journal.codec import Codec
from referee.journal.database import Database
from referee.journal.history import History, Splice

T = TypeVar("T")
Verb = Literal["do", "undo", "redo", "merge"]


class Change(NamedTuple):
    """One row of a log."""

    verb: Verb
    start: int  # do: how many entries stay in front
    size: int  # do: how many entries go, or at the end a `serial_number`; undo and redo: how many changes
    entries: str  # do: the entries that come; merge: the ids that it settles (see `lineage`)

    @property
    def revisions(self) -> int:
        """A merge catches up with the other copy, which was ahead by its `size`."""
        return 1 + self.size if self.verb == "merge" else 1


TOUCH = Change("undo", 0, 0, "[]")  # changes nothing but the revision


def serial_number() -> int:
    """Tells a change from the same one typed on another laptop.

    It is stored as the `size` of a change that adds entries at the end, where there are none to take out.
    """
    return int.from_bytes(os.urandom(4))


def checksum(so_far: int, change: Change) -> int:
    """SQLite notices a broken page, but not a changed digit or a lost row."""
    return crc32(" ".join(map(str, change)).encode(), so_far)


def is_as_written(changes: Sequence[Change], stored_checksum: int) -> bool:
    return bool(changes) and reduce(checksum, changes, 0) == stored_checksum


class Log(Generic[T]):
    """Its owner stores each change that it takes, with the checksum that it then has."""

    def __init__(self, codec: Codec[Sequence[T]]) -> None:
        self.codec = codec
        self.history = History[T]()
        self.checksum = 0
        self.revision = 0  # how many changes it has taken, undos too

    @property
    def entries(self) -> list[T]:
        return self.history.entries

    def read(self, changes: Sequence[Change], stored_checksum: int, database: Database) -> None:
        """Take the changes that a file has, which are as they were written."""
        try:
            for change in changes:
                self._apply(change, self.codec.decode(change.entries))
        except (KeyError, TypeError, AssertionError):  # the log is whole, so this is something that we do not know
            raise database.newer() from None
        self.checksum = stored_checksum

    def take(self, verb: Verb, start: int, size: int, entries: Sequence[T]) -> tuple[Change, list[Splice[T]]]:
        """Make a change. An undo or a redo also tells what it did to the entries."""
        change = Change(verb, start, size, self.codec.encode(entries))
        splices = self._apply(change, entries)
        self.checksum = checksum(self.checksum, change)
        return change, splices

    def copy(self, change: Change) -> None:
        """Make a change as another log has it."""
        self._apply(change, self.codec.decode(change.entries))
        self.checksum = checksum(self.checksum, change)

    def _apply(self, change: Change, entries: Sequence[T]) -> list[Splice[T]]:
        self.revision += change.revisions
        match change.verb:
            case "do":
                self.history.splice(change.start, change.size, entries)
                return []
            case "undo":
                return self.history.undo(change.size)
            case "redo":
                return self.history.redo(change.size)
            case "merge":
                return []
            case _:
                assert_never(change.verb)
