"""A game of Escape as it stands."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulesets.escape.board import Board, Ending, Move
from rulesets.switches import Rules


class Trail:
    """The moves made. Each trail shares the one before it, or a long game's states would each hold a copy."""

    def __init__(self, earlier: "Trail | None" = None, latest: Sequence[Move] = ()) -> None:
        self._earlier = earlier
        self._latest = tuple(latest)
        self._length: int = len(earlier or ()) + len(latest)

    @property
    def last(self) -> Move:
        return self._latest[-1]

    def then(self, moves: Sequence[Move]) -> "Trail":
        return Trail(self, moves) if moves else self

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Move]:
        backwards: list[Move] = []
        trail: Trail | None = self
        while trail:
            backwards += reversed(trail._latest)
            trail = trail._earlier
        return reversed(backwards)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Trail) and len(self) == len(other) and list(self) == list(other)


class State(NamedTuple):
    seats: tuple[str, ...]
    rules: Rules
    version: int
    deal: Board
    board: Board
    moves: Trail = Trail()
    ending: Ending | None = None
    dealt: None = None  # No card is hidden, so the tool holds none.
