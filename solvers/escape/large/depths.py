"""The depth at which a search back from the exit reached each of the president's squares."""

import numpy as np
from numpy.typing import NDArray

from solvers.escape.large.masks import Masks32, bits_of

Table = NDArray[np.uint8]  # The entries are numbers of swaps left.

NEVER = 255  # This entry means that there is no escape.


class Depths:
    """Depths are kept in binary, as a mask of squares for each digit, so that noting one takes a few `or`s.

    depth      0 1 2 3 2
    digit 0    . 1 . 1 .
    digit 1    . . 1 1 1
    """

    def __init__(self, reached: Masks32) -> None:
        self.reached = reached  # This is the search's own array, to which it goes on adding.
        self.digits: list[Masks32] = []

    def note(self, depth: int, arrived: Masks32) -> None:
        if depth.bit_length() > len(self.digits):
            self.digits.append(np.zeros_like(arrived))
        for n, digit in enumerate(self.digits):
            if depth >> n & 1:
                digit |= arrived

    def read(self, part: slice, size: int) -> Table:
        """Return a row of depths for each of the president's squares, so that a search's look-ups lie close."""
        swaps = bits_of(~self.reached[part].ravel(), size) * np.uint8(NEVER)
        for n, digit in enumerate(self.digits):
            swaps += bits_of(digit[part].ravel(), size) * np.uint8(1 << n)
        return swaps
