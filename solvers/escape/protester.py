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

from solvers.escape.cores import side_by_side
from solvers.escape.depths import NEVER, Depths, Table
from solvers.escape.masks import Narrow, Places, around
from solvers.escape.rings import Grid, mask_of

_ROWS = 1 << 12  # masks at a time, to stay in the processor's cache


class SearchWithProtester:
    """Breadth-first from the exit. Each mask has a row: for each square of the protester, the president's squares."""

    def __init__(self, grid: Grid, places: Places) -> None:
        self.grid = grid
        self.places = places
        squares = range(grid.size)
        masks = places.masks[:, np.newaxis]
        is_outside = (masks >> np.array(squares, np.int32)) & 1 == 0
        self.possible: Narrow = masks * is_outside
        safe = [mask_of(square for square in squares if not grid.danger[square] >> x & 1) for x in squares]
        self.safe: Narrow = np.array(safe, np.int32)
        self.reached: Narrow = self.possible & (1 << grid.exit)
        self.known = np.pad(self.reached, ((1, 1), (0, 0)))  # an edge with no slide is clipped to the 0s at one end

    def run(self, tick: Callable[[], None]) -> Table:
        """By the protester's square, then the president's, then the mask."""
        depths = Depths(self.reached)
        starts = range(0, len(self.reached), _ROWS)
        for depth in range(1, NEVER):
            for _done in side_by_side(self._visit, starts):
                tick()
            arrived = self.reached ^ self.known[1:-1]
            if not arrived.any():
                break
            depths.note(depth, arrived)
            self.known[1:-1] = self.reached
        table = np.empty((self.grid.size, self.grid.size, len(self.reached)), np.uint8)
        for _done in side_by_side(partial(self._write, table, depths), starts):
            tick()
        return table.ravel()

    def _visit(self, start: int) -> None:
        part = slice(start, start + _ROWS)
        unfinished = start + np.flatnonzero((self.reached[part] != self.possible[part]).any(axis=1))
        known = self.reached.take(unfinished, axis=0)
        found = known | around(self.grid, known & self.safe)  # S5: no move ends beside the protester
        neighbours = self.places.neighbours(self.places.masks.take(unfinished)) + 1
        for edge, ((a, b), pair) in enumerate(self.grid.edges):
            slid = self.known.take(neighbours[:, edge], axis=0, mode="clip")
            slid &= ~pair  # the ring cannot slide from under the president
            found |= slid
            found[:, a] |= known[:, b]  # the protester's own swaps
            found[:, b] |= known[:, a]
        self.reached[unfinished] = found & self.possible.take(unfinished, axis=0)

    def _write(self, table: Table, depths: Depths, start: int) -> None:
        part = slice(start, start + _ROWS)
        swaps = depths.read(part, self.grid.size)
        table[:, :, part] = swaps.reshape(self.grid.size, -1, self.grid.size).transpose(2, 0, 1)
