"""Pattern databases: for one ring, the fewest swaps of its kind from every place of the ring and the president."""

from collections.abc import Callable
from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from solvers.escape.rings import Grid

Masks = NDArray[np.int64]
NEVER = 255  # no escape
_CHUNK = 1 << 16  # rows at a time, to stay in the processor's cache


@cache
def subsets(size: int, count: int) -> Masks:
    """Every mask of `size` bits with `count` set, in order."""
    if count in (0, size):
        return np.array([(1 << count) - 1])
    return np.concatenate([subsets(size - 1, count), subsets(size - 1, count - 1) | 1 << size - 1])


def table_rows(grid: Grid, ring: int) -> int:
    return comb(grid.size, ring.bit_count())


class Pattern:
    """All other cards are forgotten: the ring slides anywhere, and the president moves anywhere inside it.

    Ring 1 is charged for the president's moves too. Ring 3 knows where the protesters are, so it minds capture.
    """

    def __init__(self, grid: Grid, rank: int, count: int, tick: Callable[[], None]) -> None:
        self.grid, self.rank = grid, rank
        masks = subsets(grid.size, count)
        subsets.cache_clear()
        # A mask's row is the first row with its high half, plus its low half's place among those of as many bits.
        self.half = grid.size // 2
        self.first = np.searchsorted(masks, np.arange(1 << grid.size - self.half) << self.half)
        self.place = np.zeros(1 << self.half, np.int64)
        self.place[masks & (1 << self.half) - 1] = np.arange(len(masks)) - self.first[masks >> self.half]
        self.swaps = self._search_back(masks, tick)

    def rows(self, masks: Masks) -> Masks:
        return self.first.take(masks >> self.half) + self.place.take(masks & (1 << self.half) - 1)

    def look_up(self, masks: Masks, president: Masks) -> NDArray[np.int16]:
        return self.swaps.take(self.rows(masks) * self.grid.size + president).astype(np.int16)

    def _before(self, squares: Masks, masks: Masks) -> Masks:
        """Where the president can have been, one move before these squares."""
        grid = self.grid
        if self.rank == 3:
            for square, danger in enumerate(grid.danger):
                squares = np.where(danger & ~masks, squares & ~(1 << square), squares)
        sideways = (squares & grid.has_right) << 1 | squares >> 1 & grid.has_right
        return (sideways | squares << grid.width | squares >> grid.width) & masks

    def _flood(self, squares: Masks, masks: Masks) -> Masks:
        growing = np.arange(len(squares))
        while len(growing):
            more = self._before(squares[growing], masks[growing]) & ~squares[growing]
            squares[growing] |= more
            growing = growing[more != 0]
        return squares

    def _search_back(self, masks: Masks, tick: Callable[[], None]) -> NDArray[np.uint8]:
        """Breadth-first from the exit, with all of the president's squares for one mask as the bits of one number."""
        grid = self.grid
        swaps = np.full((len(masks), grid.size), NEVER, np.uint8)
        seen, found = np.zeros_like(masks), masks & 1 << grid.size - 1
        for depth in range(NEVER):
            arrived, found = found & ~seen, np.zeros_like(masks)
            layer = np.flatnonzero(arrived)
            for start in range(0, len(layer), _CHUNK):
                tick()
                rows = layer[start : start + _CHUNK]
                here, squares = masks[rows], arrived[rows]
                if self.rank == 1:
                    found[rows] |= self._before(squares, here)
                else:
                    squares = self._flood(squares, here) & ~seen[rows]
                seen[rows] |= squares
                bits = np.unpackbits(
                    squares.astype("<u4").view(np.uint8).reshape(-1, 4), axis=1, count=grid.size, bitorder="little"
                )
                swaps[rows] -= bits * np.uint8(NEVER - depth)
                for (a, b), edge in grid.edges:
                    sliding = np.flatnonzero((here >> a ^ here >> b) & 1)
                    found[self.rows(here.take(sliding) ^ edge)] |= squares.take(sliding) & ~edge
            if not len(layer):
                break
        return swaps.ravel()
