"""A stronger table for hard mode, which knows ring 1 and the one protester together.

Apart, ring 1 takes the straight way and the protester need not move, since the president could go round.
Together, one of them has to pay:

    P M . .
    . . X .      The president may not pass beside X, nor a mayor through it.
    . . . .

He is tracked only on some squares. Once he has left them he is away, and is in nobody's way.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from solvers.escape.large.depths import NEVER, Depths, Table
from solvers.escape.large.keys import square_of
from solvers.escape.large.masks import Indices, Masks, Masks32, Places, Squares, around
from solvers.escape.large.pattern_database import Bounds
from solvers.escape.large.rings import Grid, mask_of
from solvers.escape.large.threads import chunks, map_in_threads

_ROWS = 1 << 12  # This many masks at a time stay in the processor's cache.


class ProtesterDatabase:
    """The table goes by the protester's slot, then the president's square, then the mask.

    Each tracked square has a slot, and the last slot is for all the others.
    """

    def __init__(self, grid: Grid, places: Places, tracked: int, on_progress: Callable[[], None]) -> None:
        self.grid = grid
        self.places = places
        squares = [square for square in range(grid.size) if tracked >> square & 1]
        self.slots: Squares = np.full(grid.size, len(squares), np.int64)
        self.slots[squares] = range(len(squares))
        self.swaps = _SearchBack(grid, places, squares, self.slots).run(on_progress)

    def look_up(self, president: Squares, ring: Masks, protester: Masks) -> Bounds:
        row = self.slots.take(square_of(protester)) * self.grid.size + president
        entries = row * len(self.places.masks) + self.places.indices(ring)
        return self.swaps.take(entries).astype(np.int16)


class _SearchBack:
    """A breadth-first search from the exit. A mask's row has the president's squares for each slot."""

    def __init__(self, grid: Grid, places: Places, tracked: list[int], slots: Squares) -> None:
        self.grid = grid
        self.places = places
        masks = places.masks[:, np.newaxis]
        self.protesters: Masks32 = np.array([*(1 << square for square in tracked), 0], np.int32)
        self.possible: Masks32 = masks * (masks & self.protesters == 0)
        squares = range(grid.size)
        safe = [mask_of(square for square in squares if not grid.danger[square] & x) for x in self.protesters]
        self.safe: Masks32 = np.array(safe, np.int32)
        both_ways = [way for move, _pair in grid.edges for way in (move, move[::-1])]
        self.protester_swaps = {(slots[a], slots[b]) for a, b in both_ways if a in tracked}
        self.reached: Masks32 = self.possible & (1 << grid.exit)
        self.known = np.pad(self.reached, ((1, 1), (0, 0)))  # An edge with no slide is clipped to the 0s at one end.

    def run(self, on_progress: Callable[[], None]) -> Table:
        depths = Depths(self.reached)
        masks = self.places.masks
        unfinished = np.arange(len(masks))
        for depth in range(1, NEVER):
            left = []
            for part in map_in_threads(self._visit, chunks(unfinished, _ROWS)):
                left.append(part)
                on_progress()
            unfinished = np.concatenate([unfinished[:0], *left])
            arrived = self.reached ^ self.known[1:-1]
            if not arrived.any():
                break
            depths.note(depth, arrived)
            self.known[1:-1] = self.reached
        table = np.empty((len(self.protesters), self.grid.size, len(self.reached)), np.uint8)
        for _done in map_in_threads(partial(self._write, table, depths), range(0, len(masks), _ROWS)):
            on_progress()
        return table.ravel()

    def _visit(self, rows: Indices) -> Indices:
        """Go one swap further from these masks, and return those that still have places to reach."""
        masks = self.places.masks.take(rows)
        known = self.reached.take(rows, axis=0)
        found = known | around(self.grid, known & self.safe)  # S5: no move ends beside the protester.
        found |= self._after_protester_swaps(known)
        neighbours = self.places.neighbours(masks) + 1
        for edge, (_move, pair) in enumerate(self.grid.edges):
            slid = self.known.take(neighbours[:, edge], axis=0, mode="clip")
            slid &= ~pair  # The ring cannot slide from under the president.
            found |= slid
        possible = self.possible.take(rows, axis=0)
        found &= possible
        self.reached[rows] = found
        return rows.compress((found != possible).any(axis=1))

    def _after_protester_swaps(self, known: Masks32) -> Masks32:
        """For each slot, join what is known of the slots to which the protester can go from it."""
        by_slot = np.ascontiguousarray(known.T)  # Whole rows are joined much faster than columns.
        joined = np.zeros_like(by_slot)
        for here, there in self.protester_swaps:
            joined[here] |= by_slot[there]
        return joined.T

    def _write(self, table: Table, depths: Depths, start: int) -> None:
        part = slice(start, start + _ROWS)
        swaps = depths.read(part, self.grid.size)
        table[:, :, part] = swaps.reshape(self.grid.size, -1, len(self.protesters)).transpose(2, 0, 1)
