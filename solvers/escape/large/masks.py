"""Sets of squares as masks, many at once: all those of one size, their neighbours and their mirror images."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from solvers.escape.large.rings import Grid

Masks = NDArray[np.int64]  # Each number is a set of squares, with a bit for each.
Masks32 = NDArray[np.int32]  # These masks take half the memory, and 25 squares fit.
Squares = NDArray[np.int64]
Indices = NDArray[np.intp]
Width = TypeVar("Width", np.int32, np.int64)

_FAR = 1 << 40  # This index is beyond either end of any list of masks.


def subsets(size: int, count: int) -> Masks:
    """Return every mask of `size` bits with `count` of them set, in order."""
    half = size // 2
    lows = np.arange(1 << half, dtype=np.int64)
    lows_with = [lows[np.bitwise_count(lows) == bits] for bits in range(count + 1)]
    highs = [high for high in range(1 << (size - half)) if high.bit_count() <= count]
    return np.concatenate([(high << half) | lows_with[count - high.bit_count()] for high in highs])


def bits_of(masks: Masks32, size: int) -> NDArray[np.uint8]:
    """Return a row for each square, with a 0 or 1 for each mask."""
    octets = masks.astype("<u4").view(np.uint8).reshape(-1, 4).T.copy()
    squares = np.arange(size, dtype=np.uint8)
    return (octets[squares // 8] >> (squares % 8)[:, np.newaxis]) & np.uint8(1)


def around(grid: Grid, masks: NDArray[Width]) -> NDArray[Width]:
    """Return the squares that share an edge with any of these."""
    sideways = ((masks & grid.has_right) << 1) | ((masks >> 1) & grid.has_right)
    down = (masks & (grid.full >> grid.width)) << grid.width
    return sideways | down | (masks >> grid.width)


class Places:
    """Every place for a ring of so many squares, in order.

    A mask's index in the list comes from two small arrays, one for each half of its bits:

        mask      00 11    01 01    01 10    10 01    10 10    11 00
        first     0        1        1        3        3        5         the first index with this high half
        offset       0        0        1        0        1        0      the low half's, among those of as many bits
    """

    def __init__(self, grid: Grid, squares: int) -> None:
        self.masks: Masks32 = subsets(grid.size, squares).astype(np.int32)
        self.half = grid.size // 2
        self.low_half = (1 << self.half) - 1
        high_halves = np.arange(1 << (grid.size - self.half), dtype=np.int32) << self.half
        self.first: Indices = np.searchsorted(self.masks, high_halves)
        self.offset: Indices = np.zeros(1 << self.half, np.intp)
        for bits in range(self.half + 1):
            lows = subsets(self.half, bits)
            self.offset[lows] = np.arange(len(lows))
        self.pairs: Masks = np.array([pair for _move, pair in grid.edges], np.int64)
        self.first_after = self._after_each(self.first, self.pairs >> self.half)
        self.offset_after = self._after_each(self.offset, self.pairs & self.low_half) - _FAR

    @staticmethod
    def _after_each(table: Indices, pairs: Masks) -> Indices:
        """Look up each half after a slide at each edge, and add `_FAR` for each of the edge's squares it covers."""
        halves = np.arange(len(table), dtype=np.int64)[:, np.newaxis]
        covered = np.bitwise_count(halves & pairs).astype(np.int64)
        entries: Indices = table.take(halves ^ pairs) + covered * _FAR
        return entries

    def indices(self, masks: Masks | Masks32) -> Indices:
        return self.first.take(masks >> self.half) + self.offset.take(masks & self.low_half)

    def neighbours(self, masks: Masks | Masks32) -> Indices:
        """For each mask and edge, return the index of the mask after a slide there.

        A ring slides only where it covers one square of the two. Where it covers neither the index is far below 0,
        and where it covers both it is far beyond the end.
        """
        indices = self.first_after.take(masks >> self.half, axis=0)
        indices += self.offset_after.take(masks & self.low_half, axis=0)
        return indices


class Mirror:
    """A square board turned over about its diagonal, which leaves the exit where it is.

    1 1 1      1 . .
    . . 1      1 . .       The two are as far from the exit, so only one of them need be searched.
    . . .      1 1 .
    """

    def __init__(self, grid: Grid) -> None:
        self.squares: Squares = np.arange(grid.size).reshape(grid.width, grid.width).T.ravel()
        self.half = grid.size // 2
        halves = np.arange(1 << (grid.size - self.half), dtype=np.int32)
        bits = bits_of(halves, grid.size - self.half)
        images = (1 << self.squares).astype(np.int32)
        self.of_low: Masks32 = images[: self.half] @ bits[: self.half]
        self.of_high: Masks32 = images[self.half :] @ bits

    def image(self, masks: Masks32) -> Masks32:
        return self.of_high.take(masks >> self.half) | self.of_low.take(masks & ((1 << self.half) - 1))
