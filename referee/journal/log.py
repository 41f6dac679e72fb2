"""A record that only grows, under a checksum. Each game has one, and so has the tournament."""

import os
from binascii import crc32
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Generic, Literal, NamedTuple, TypeVar, assert_never

from referee.journal.codec import Codec
from referee.journal.database import Database
from referee.journal.history import History, Splice

T = TypeVar("T")
Verb = Literal["do", "undo", "redo", "merge"]


class Change(NamedTuple):
    """A change is one row of a log."""

    verb: Verb
    start: int  # For do, this many entries stay in front.
    size: int  # For do, this many entries go, or it is a `serial_number`. For undo and redo, it counts changes.
    entries: str  # For do, these entries come in. For merge, these are the ids that it settles (see `lineage`).

    @property
    def revisions(self) -> int:
        """Count the revisions that this change adds. A merge also catches up with a copy that was `size` ahead."""
        return 1 + self.size if self.verb == "merge" else 1


TOUCH = Change("undo", 0, 0, "[]")  # This changes nothing but the revision.


def serial_number() -> int:
    """Return a random number, which tells a change from the same one typed on another laptop.

    It is stored as the `size` of a change that adds entries at the end, where there are none to take out.
    """
    return int.from_bytes(os.urandom(4))


def checksum(so_far: int, change: Change) -> int:
    """Extend a log's checksum by a change.

    SQLite itself notices a broken page, but not a changed digit or a lost row.
    """
    return crc32(" ".join(map(str, change)).encode(), so_far)


def matches_checksum(changes: Sequence[Change], stored_checksum: int) -> bool:
    return bool(changes) and reduce(checksum, changes, 0) == stored_checksum


class Log(Generic[T]):
    """A log holds entries in memory. Its owner stores each change, with the checksum that the log then has."""

    def __init__(self, codec: Codec[Sequence[T]]) -> None:
        self.codec = codec
        self.history = History[T]()
        self.checksum = 0
        self.revision = 0  # The revision counts every change, including undos.

    @property
    def entries(self) -> list[T]:
        return self.history.entries

    def read(self, changes: Sequence[Change], stored_checksum: int, database: Database) -> None:
        """Apply the changes that a file has stored. The caller has checked them against the checksum."""
        try:
            for change in changes:
                self._apply(change, self.codec.decode(change.entries))
        except (KeyError, TypeError, AssertionError):  # The log is intact, so a newer release must have written it.
            raise database.newer() from None
        self.checksum = stored_checksum

    def take(self, verb: Verb, start: int, size: int, entries: Sequence[T]) -> tuple[Change, list[Splice[T]]]:
        """Make a change. An undo or a redo also tells what it did to the entries."""
        change = Change(verb, start, size, self.codec.encode(entries))
        splices = self._apply(change, entries)
        self.checksum = checksum(self.checksum, change)
        return change, splices

    def copy(self, change: Change) -> None:
        """Apply a change that comes from another log."""
        self._apply(change, self.codec.decode(change.entries))
        self.checksum = checksum(self.checksum, change)

    def entries_at(self, changes: Sequence[Change], revision: int) -> list[T]:
        """Return the entries that this log had at an earlier revision, given all its changes."""
        then = Log(self.codec)
        for change in changes:
            if then.revision + change.revisions > revision:
                break
            then.copy(change)
        return then.entries

    def edited(self, changes: Sequence[Change], edit: Callable[[T], T]) -> list[Change]:
        """Return this log's changes with every entry put through `edit`, even those that were undone."""
        edited = []
        for change in changes:
            if change.verb == "do":
                entries = [edit(entry) for entry in self.codec.decode(change.entries)]
                change = change._replace(entries=self.codec.encode(entries))
            edited.append(change)
        return edited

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
