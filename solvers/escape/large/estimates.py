"""Lower bounds on the swaps left, from pattern databases that are built as a search comes to need them."""

from collections.abc import Callable
from math import comb

import numpy as np

from rulesets.escape.board import Board
from solvers.escape.large.masks import Masks, Squares, around
from solvers.escape.large.pattern_database import Bounds, PatternDatabase
from solvers.escape.large.protester_database import ProtesterDatabase
from solvers.escape.large.rings import Grid, rings_of

_CHEAP_MASKS = 200_000  # A ring's database of up to this many masks is built at once.
_MOST_PROTESTER_MASKS = 400_000  # The database with the protester has at most this many masks.
_LAYOUTS_PER_MASK = 5  # It repays its cost in a pass of this many layouts for each mask, and a ring's in a pass of one.
_TRACKED = 2  # It tracks him within this many squares of his start.


class Estimator:
    """The bounds for one shape of board and one set of cards. They hold for every layout of them.

    The bound on swaps of L and C and the bound on all other swaps add up.
    """

    def __init__(self, grid: Grid, board: Board) -> None:
        self.grid = grid
        self.squares = [ring.bit_count() for ring in rings_of(board)]
        self.databases: dict[int, PatternDatabase] = {}  # The keys are rings.
        self.with_protester: ProtesterDatabase | None = None  # This does the work of rings 1 and 3, and better.

    @property
    def bytes_held(self) -> int:
        databases = [*self.databases.values(), self.with_protester]
        return sum(database.swaps.nbytes for database in databases if database)

    def prepare(self, board: Board, layouts: int, on_progress: Callable[[], None]) -> None:
        """Build the databases that repay their cost in a pass of so many layouts from this board."""
        for ring in (1, 2, 3):
            squares = self.squares[ring]
            is_useful = squares < self.grid.size
            is_due = ring == 1 or (is_useful and comb(self.grid.size, squares) <= max(_CHEAP_MASKS, layouts))
            if is_due and ring not in self.databases:
                self.databases[ring] = PatternDatabase(self.grid, ring, squares, on_progress)
        most_masks = min(_MOST_PROTESTER_MASKS, layouts // _LAYOUTS_PER_MASK)
        is_due = board.cards.count("X") == 1 and comb(self.grid.size, self.squares[1]) <= most_masks
        if is_due and not self.with_protester:
            self.track_protester(board, on_progress)

    def track_protester(self, board: Board, on_progress: Callable[[], None]) -> None:
        """Build the database that knows the one protester near his square on this board."""
        tracked = 1 << board.cards.index("X")
        for _ in range(_TRACKED):
            tracked |= self.grid.around(tracked)
        self.with_protester = ProtesterDatabase(self.grid, self.databases[1].places, tracked, on_progress)

    def forget_protester(self) -> None:
        self.with_protester = None

    def total(self, president: Squares, rings: list[Masks]) -> Bounds:
        return self.of_ring_2(president, rings[2]) + self.of_other_rings(president, rings[1], rings[3])

    def of_other_rings(self, president: Squares, one: Masks, three: Masks) -> Bounds:
        """Return a lower bound on the moves of P, the Ms and the Xs."""
        if self.with_protester:
            return self.with_protester.look_up(president, one, three ^ self.grid.full)
        swaps = self.databases[1].look_up(president, one)
        if 3 in self.databases:
            swaps += self.databases[3].look_up(president, three)
        return swaps

    def of_ring_2(self, president: Squares, two: Masks) -> Bounds:
        """Return a lower bound on the swaps of L and C. Each lowers it by one at most, and no other swap changes it."""
        if 2 in self.databases:
            return self.databases[2].look_up(president, two)
        return _gaps(self.grid, president, two)


def _gaps(grid: Grid, president: Squares, ring: Masks) -> Bounds:
    """Count the fewest squares outside the ring on a way to the exit. The ring must come to cover each of them."""
    inside = ring.astype(np.int32)
    reached = (1 << president).astype(np.int32)
    gaps = np.zeros(len(ring), np.int16)
    while (is_short := reached >> grid.exit == 0).any():
        near = around(grid, reached)
        entered = near & inside & ~reached
        is_stuck = entered == 0
        gaps += is_stuck & is_short
        reached |= entered | (near * is_stuck)
    return gaps
