"""What a list of changes comes to. Playing, amending and renaming are all one kind of change: a splice."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from rulesets.errors import RuleError

T = TypeVar("T")


class Splice(NamedTuple, Generic[T]):
    start: int
    gone: Sequence[T]
    come: Sequence[T]


class History(Generic[T]):
    def __init__(self) -> None:
        self.entries: list[T] = []
        self._done: list[Splice[T]] = []
        self._undone: list[Splice[T]] = []

    @property
    def changes(self) -> int:
        """Count the changes that have not been undone, including the first."""
        return len(self._done)

    @property
    def standing(self) -> Sequence[Splice[T]]:
        """Return the changes that have not been undone, in the order in which they were made."""
        return self._done

    @property
    def last(self) -> Splice[T]:
        """Return the change that `undo` would take back, or else the first change."""
        return self._done[-1]

    def splice(self, start: int, size: int, entries: Sequence[T]) -> None:
        """Put entries in place of `size` others."""
        self._done.append(Splice(start, self.entries[start : start + size], entries))
        self.entries[start : start + size] = entries
        self._undone.clear()

    def undo(self, changes: int) -> list[Splice[T]]:
        if changes >= len(self._done):
            raise RuleError(
                "nothing_to_undo",
                None,
                "This game has {n:change|changes} to undo; `new` always stays.",
                n=len(self._done) - 1,
            )
        return [self._reverse_last(self._done, self._undone) for _change in range(changes)]

    def redo(self, changes: int) -> list[Splice[T]]:
        if changes > len(self._undone):
            raise RuleError("nothing_to_redo", None, "This game has {n:change|changes} to redo.", n=len(self._undone))
        return [self._reverse_last(self._undone, self._done) for _change in range(changes)]

    def _reverse_last(self, source: list[Splice[T]], store: list[Splice[T]]) -> Splice[T]:
        """Reverse the last splice in `source`, and put its reverse in `store` so that it can be restored."""
        last = source.pop()
        self.entries[last.start : last.start + len(last.come)] = last.gone
        reverse = Splice(last.start, gone=last.come, come=last.gone)
        store.append(reverse)
        return reverse
