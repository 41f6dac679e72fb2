"""What a search back from the exit notes: the depth at which it reached each of the president's squares."""

import numpy as np
from numpy.typing import NDArray

from solvers.escape.masks import Narrow, bits_of

Table = NDArray[np.uint8]  # of swaps left

NEVER = 255  # no escape


class Depths:
    """Kept in binary, as a mask of squares for each digit, so that noting a depth takes a few `or`s.

    depth      0 1 2 3 2
    digit 0    . 1 . 1 .
    digit 1    . . 1 1 1
    """

    def __init__(self, reached: Narrow) -> None:
        self.reached = reached  # the search's own, which it goes on adding to
        self.digits: list[Narrow] = []

    def note(self, depth: int, arrived: Narrow) -> None:
        if depth.bit_length() > len(self.digits):
            self.digits.append(np.zeros_like(arrived))
        for n, digit in enumerate(self.digits):
            if depth >> n & 1:
                digit |= arrived

    def read(self, part: slice, size: int) -> Table:
        """A row for each of the president's squares: a sweep asks about one for long, so its look-ups lie close."""
        swaps = bits_of(~self.reached[part].ravel(), size) * np.uint8(NEVER)
        for n, digit in enumerate(self.digits):
            swaps += bits_of(digit[part].ravel(), size) * np.uint8(1 << n)
        return swaps
