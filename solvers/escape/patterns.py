"""Pattern databases: for one ring, the fewest swaps of its kind from every place of the ring and the president."""

from collections.abc import Callable
from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from solvers.escape.rings import Grid

Masks = NDArray[np.int64]  # sets of squares, with a bit for each
Squares = NDArray[np.int64]
Indices = NDArray[np.intp]
Bounds = NDArray[np.int16]  # on the swaps left

NEVER = 255  # no escape
_CHUNK = 1 << 16  # masks at a time, to stay in the processor's cache


@cache
def subsets(size: int, count: int) -> Masks:
    """Every mask of `size` bits with `count` set, in order."""
    if count in (0, size):
        return np.array([(1 << count) - 1])
    top = 1 << (size - 1)
    without_top = subsets(size - 1, count)
    with_top = subsets(size - 1, count - 1) | top
    return np.concatenate([without_top, with_top])


def count_masks(grid: Grid, squares: int) -> int:
    """How many places there are for a ring of this many squares."""
    return comb(grid.size, squares)


def _bits_of(masks: Masks, size: int) -> NDArray[np.uint8]:
    """For each mask, a 0 or 1 for each square."""
    octets = masks.astype("<u4").view(np.uint8).reshape(-1, 4)
    return np.unpackbits(octets, axis=1, count=size, bitorder="little")


class PatternDatabase:
    """All other cards are forgotten: the ring slides anywhere, and the president moves anywhere inside it.

    Ring 1 is charged for the president's moves too. Ring 3 knows where the protesters are, so it minds capture.

    A mask's index in the sorted list comes from two small arrays, one for each half of its bits:

        mask      00 11    01 01    01 10    10 01    10 10    11 00
        first     0        1        1        3        3        5         the first index with this high half
        offset       0        0        1        0        1        0      the low half's, among those of as many bits
    """

    def __init__(self, grid: Grid, ring: int, squares: int, tick: Callable[[], None]) -> None:
        self.grid = grid
        self.ring = ring
        masks = subsets(grid.size, squares)
        subsets.cache_clear()
        self.half = grid.size // 2
        self.low_half = (1 << self.half) - 1
        high_halves = np.arange(1 << (grid.size - self.half)) << self.half
        self.first: Indices = np.searchsorted(masks, high_halves)
        self.offset: Indices = np.zeros(1 << self.half, np.intp)
        self.offset[masks & self.low_half] = np.arange(len(masks)) - self.first[masks >> self.half]
        self.swaps = self._search_back(masks, tick)

    def look_up(self, masks: Masks, president: Squares) -> Bounds:
        return self.swaps.take(self._indices(masks) * self.grid.size + president).astype(np.int16)

    def _indices(self, masks: Masks) -> Indices:
        return self.first.take(masks >> self.half) + self.offset.take(masks & self.low_half)

    def _before(self, presidents: Masks, masks: Masks) -> Masks:
        """Where the president can have been, one move before these squares."""
        grid = self.grid
        if self.ring == 3:  # S5: no move ends beside a protester
            protesters = ~masks
            for square, danger in enumerate(grid.danger):
                presidents = np.where(danger & protesters, presidents & ~(1 << square), presidents)
        sideways = ((presidents & grid.has_right) << 1) | ((presidents >> 1) & grid.has_right)
        return (sideways | (presidents << grid.width) | (presidents >> grid.width)) & masks

    def _flood(self, presidents: Masks, masks: Masks) -> Masks:
        """Where the president can have been, any number of moves before."""
        growing = np.arange(len(presidents))
        while len(growing):
            more = self._before(presidents[growing], masks[growing]) & ~presidents[growing]
            presidents[growing] |= more
            growing = growing[more != 0]
        return presidents

    def _slide(self, presidents: Masks, masks: Masks, found: Masks) -> None:
        """Add to `found` what one slide of the ring leads to. It cannot slide from under the president."""
        for (a, b), pair in self.grid.edges:
            has_just_one = ((masks >> a) ^ (masks >> b)) & 1
            sliding = np.flatnonzero(has_just_one)
            slid = self._indices(masks.take(sliding) ^ pair)
            found[slid] |= presidents.take(sliding) & ~pair

    def _search_back(self, masks: Masks, tick: Callable[[], None]) -> NDArray[np.uint8]:
        """Breadth-first from the exit, with all of the president's squares for one mask as the bits of one number."""
        grid = self.grid
        swaps = np.full((len(masks), grid.size), NEVER, np.uint8)
        seen = np.zeros_like(masks)
        found = masks & (1 << grid.exit)
        for depth in range(NEVER):
            arrived = found & ~seen
            layer = np.flatnonzero(arrived)
            if not len(layer):
                break
            found = np.zeros_like(masks)
            for start in range(0, len(layer), _CHUNK):
                tick()
                chunk = layer[start : start + _CHUNK]
                here = masks[chunk]
                presidents = arrived[chunk]
                if self.ring == 1:
                    found[chunk] |= self._before(presidents, here)
                else:
                    presidents = self._flood(presidents, here) & ~seen[chunk]
                seen[chunk] |= presidents
                swaps[chunk] -= _bits_of(presidents, grid.size) * np.uint8(NEVER - depth)  # from NEVER to `depth`
                self._slide(presidents, here, found)
        return swaps.ravel()
