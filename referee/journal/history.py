"""What a list of changes comes to. Playing, amending and renaming are all one kind of change: a splice."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from rulesets.errors import Illegal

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
        """How many stand, with the first."""
        return len(self._done)

    def apply(self, verb: str, start: int, size: int, entries: Sequence[T]) -> list[Splice[T]]:
        """Carry out one row of the journal, and return the splices that it made in the entries."""
        if verb == "do":
            splice = Splice(start, self.entries[start : start + size], entries)
            self.entries[start : start + size] = entries
            self._done.append(splice)
            self._undone.clear()
            return [splice]
        source, store = {"undo": (self._done, self._undone), "redo": (self._undone, self._done)}[verb]
        self._check(verb, size)
        made = []
        for _ in range(size):
            last = source.pop()
            made.append(Splice(last.start, last.come, last.gone))
            self.entries[last.start : last.start + len(last.come)] = last.gone
            store.append(made[-1])  # reversed, so that reversing it again restores it
        return made

    def _check(self, verb: str, size: int) -> None:
        if verb == "undo" and size >= len(self._done):
            raise Illegal(
                "nothing_to_undo",
                None,
                "This game has {n:change|changes} to undo; `new` always stays.",
                n=len(self._done) - 1,
            )
        if verb == "redo" and size > len(self._undone):
            raise Illegal("nothing_to_redo", None, "This game has {n:change|changes} to redo.", n=len(self._undone))
