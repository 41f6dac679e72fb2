"""A stronger table for hard mode, which knows ring 1 and the one protester together.

Apart, ring 1 takes the straight way and the protester need not move, since the president could go round.
Together, one of them has to pay:

    P M . .
    . . X .      The president may not pass beside X, nor a mayor through it.
    . . . .
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from solvers.escape.large.depths import NEVER, Depths, Table
from solvers.escape.large.masks import Indices, Masks32, Mirror, Places, around
from solvers.escape.large.rings import Grid, mask_of
from solvers.escape.large.threads import chunks, map_in_threads

_ROWS = 1 << 12  # This many masks at a time stay in the processor's cache.


def _is_symmetric(grid: Grid) -> bool:
    """A square board is symmetric about its diagonal, unless capture goes by rows."""
    is_square = grid.size == grid.width**2
    return is_square and bool(grid.danger[0] >> grid.width & 1)


class SearchWithProtester:
    """A breadth-first search from the exit. A mask's row has the president's squares for each of the protester's."""

    def __init__(self, grid: Grid, places: Places) -> None:
        self.grid = grid
        self.places = places
        squares = range(grid.size)
        masks = places.masks[:, np.newaxis]
        is_outside = (masks >> np.array(squares, np.int32)) & 1 == 0
        self.possible: Masks32 = masks * is_outside
        safe = [mask_of(square for square in squares if not grid.danger[square] >> x & 1) for x in squares]
        self.safe: Masks32 = np.array(safe, np.int32)
        self.reached: Masks32 = self.possible & (1 << grid.exit)
        self.known = np.pad(self.reached, ((1, 1), (0, 0)))  # An edge with no slide is clipped to the 0s at one end.
        self.mirror = Mirror(grid) if _is_symmetric(grid) else None

    def run(self, on_progress: Callable[[], None]) -> Table:
        """Return the swaps left, indexed by the protester's square, then the president's, then the mask."""
        depths = Depths(self.reached)
        masks = self.places.masks
        unfinished = np.flatnonzero(masks <= self.mirror.image(masks)) if self.mirror else np.arange(len(masks))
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
        table = np.empty((self.grid.size, self.grid.size, len(self.reached)), np.uint8)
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
        if self.mirror:
            images = self.places.indices(self.mirror.image(masks))
            self.reached[images] = self.mirror.image(found).take(self.mirror.squares, axis=1)
        return rows.compress((found != possible).any(axis=1))

    def _after_protester_swaps(self, known: Masks32) -> Masks32:
        """For each square of the protester, join what is known of the squares around it."""
        by_square = np.ascontiguousarray(known.T)  # Whole rows are joined much faster than columns.
        joined = np.zeros_like(by_square)
        for (a, b), _pair in self.grid.edges:
            joined[a] |= by_square[b]
            joined[b] |= by_square[a]
        return joined.T

    def _write(self, table: Table, depths: Depths, start: int) -> None:
        part = slice(start, start + _ROWS)
        swaps = depths.read(part, self.grid.size)
        table[:, :, part] = swaps.reshape(self.grid.size, -1, self.grid.size).transpose(2, 0, 1)
