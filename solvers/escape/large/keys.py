"""A layout as one number, its key, so that numpy can swap cards in thousands of layouts at once.

A key has three fields. `high` and `low` have a bit for each square, and those two bits tell its card:

    | president's square | high | low |                P   M   L   C   X
                                               high    1   1   1   0   0       (ring 2)
                                               low     1   1   0   0   1       (ring 1 and the protesters)

Cards that may swap differ in one field only, so a swap is an exclusive or: of its two squares in `low` for M and L
or for C and X, of its two squares in `high` for L and C, and of the president's old and new square for P and M.
"""

import numpy as np
from numpy.typing import NDArray

from rulesets.escape.board import Board
from solvers.escape.large.masks import Indices, Masks, Squares, Width, subsets
from solvers.escape.large.rings import Grid, mask_of, rings_of

Keys = NDArray[np.int64]
Edges = NDArray[np.int64]  # Each number is a set of edges, with a bit for each.
Flags = NDArray[np.bool_]

_CARDS = "CXLM"  # A card's index is 2 × high + low.
_MANY = 1000  # From this many layouts on, doing less work matters more than making fewer numpy calls.
_DOWN = 32  # In a mask of edges, the downward edges start at this bit.


def is_first(ordered: Keys) -> Flags:
    """Flag the first of each run of equal numbers."""
    flags = np.ones(len(ordered), np.bool_)
    flags[1:] = ordered[1:] != ordered[:-1]
    return flags


def distinct(keys: Keys) -> Keys:
    """Return the keys sorted and without repeats. This sorts in place, and is much faster than `np.unique`."""
    keys.sort()
    kept: Keys = keys.compress(is_first(keys))
    return kept


def among(keys: Keys, layer: Keys) -> Flags:
    """Flag the keys that are in the layer, which must be sorted."""
    if not len(layer):
        return np.zeros(len(keys), np.bool_)
    nearest = layer.take(layer.searchsorted(keys), mode="clip")
    found: Flags = nearest == keys
    return found


def without(layer: Keys, others: list[Keys]) -> Keys:
    """Remove the keys of other layers from this one. All are sorted, and the shorter is sought in the longer."""
    if not len(layer):
        return layer
    is_new = np.ones(len(layer), np.bool_)
    for whole in others:
        other = whole[whole.searchsorted(layer[0]) : whole.searchsorted(layer[-1], "right")]
        if len(layer) <= len(other):
            is_new &= ~among(layer, other)
        elif len(other):
            is_new[layer.searchsorted(other[among(other, layer)])] = False
    return layer.compress(is_new)


def square_of(masks: Masks) -> Squares:
    """Return the square of each one-bit mask. `frexp` reads a float's exponent, which is faster than a logarithm."""
    _fractions, exponents = np.frexp(masks)
    return exponents.astype(np.int64) - 1


def _lowest_bit(masks: NDArray[Width]) -> NDArray[Width]:
    """Negating a number flips every bit above its lowest 1, so the two share only that."""
    return masks & -masks


def each_bit(masks: NDArray[Width]) -> tuple[Indices, Squares]:
    """For each bit that is set in these masks, return the index of its mask and its place there."""
    indices = (masks != 0).nonzero()[0]  # numpy scans booleans faster than numbers.
    left = masks.take(indices)
    if len(left) < _MANY:  # This way makes fewer numpy calls.
        octets = left.astype("<i8", copy=False).view(np.uint8)
        bits = np.unpackbits(octets, bitorder="little").view(np.bool_).nonzero()[0]  # A mask has 64.
        return indices.take(bits >> 6), bits & 63
    owners = []
    taken = []
    while len(left):  # This way does less work, by taking one bit from every mask at a time.
        lowest = _lowest_bit(left)
        owners.append(indices)
        taken.append(lowest)
        left ^= lowest
        unfinished = (left != 0).nonzero()[0]
        indices = indices.take(unfinished)
        left = left.take(unfinished)
    return np.concatenate(owners), np.bitwise_count(np.concatenate(taken) - 1).astype(np.int64)


def _edge_bit(grid: Grid, a: int, b: int) -> int:
    """An edge is marked at its left or upper square, and both kinds go in one number: | down | across |"""
    is_down = abs(a - b) == grid.width
    return 1 << (min(a, b) + _DOWN * is_down)


def edges_between(grid: Grid, one: Masks, other: Masks) -> Edges:
    """Return every edge between a square of `one` and a square of `other`.

    one       other     across    down
    . 1 .     1 . .     1 . .     . 1 .
    . . .     . 1 .     . . .     . . .
    """
    width = grid.width
    across = ((one & (other >> 1)) | (other & (one >> 1))) & grid.has_right
    down = (one & (other >> width)) | (other & (one >> width))
    return across | (down << _DOWN)


def _placings(vacant: Masks, free: int, count: int) -> Masks:
    """For each mask of `free` vacant squares, list every way to choose `count` of them.

    choice        1   0 1        The nth bit of a choice
    vacant      0 1 0 1 1 0      goes to the nth vacant square.
    placing     0 1 0 0 1 0
    """
    choices = subsets(free, count)
    placings = np.zeros((len(vacant), len(choices)), np.int64)
    for n in range(free):
        nth_vacant = _lowest_bit(vacant)
        placings |= np.outer(nth_vacant, (choices >> n) & 1)
        vacant = vacant ^ nth_vacant
    return placings


class KeyCodec:
    """Converts between layouts and keys, for one shape of board."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.high_shift = grid.size
        self.president_shift = 2 * grid.size
        self.danger: Masks = np.array(grid.danger, np.int64)
        self.pairs: Masks = np.zeros(64, np.int64)  # Each edge's bit maps to its two squares.
        for move, pair in grid.edges:
            self.pairs[_edge_bit(grid, *move).bit_length() - 1] = pair

    def _joined(self, president: int, high: int, low: int) -> int:
        return (president << self.president_shift) | (high << self.high_shift) | low

    def key(self, board: Board) -> int:
        _president, one, two, three = rings_of(board)
        protesters = self.grid.full ^ three
        return self._joined(board.cards.index("P"), high=two, low=one | protesters)

    def board(self, key: int) -> Board:
        cards = []
        for square in range(self.grid.size):
            high = (key >> (self.high_shift + square)) & 1
            low = (key >> square) & 1
            cards.append(_CARDS[2 * high + low])
        cards[key >> self.president_shift] = "P"
        return Board("".join(cards), self.grid.width)

    def unpack(self, keys: Keys) -> tuple[Squares, list[Masks]]:
        """Return the president's square and rings 0 to 3 of each layout."""
        full = self.grid.full
        president = keys >> self.president_shift
        high = (keys >> self.high_shift) & full
        low = keys & full
        return president, [np.int64(1) << president, high & low, high, high | (full ^ low)]

    def slides(self, edges: Edges) -> tuple[Indices, Masks]:
        """For each edge in these sets, return the index of its layout and the mask of its two squares."""
        layouts, bits = each_bit(edges)
        return layouts, self.pairs.take(bits)

    def president_flips(self, left: Squares, reached: Squares) -> Keys:
        """Return the bits of a key that change when the president goes from one square to the other."""
        return (left ^ reached) << self.president_shift

    def ring_flips(self, ring: int, pairs: Masks) -> Keys:
        """Return the bits of a key that change when ring 1, 2 or 3 slides between a pair of squares."""
        return pairs << self.high_shift if ring == 2 else pairs

    def is_out(self, key: int) -> bool:
        """Tell whether the president is at the exit (S3)."""
        return key >> self.president_shift == self.grid.exit

    def is_safe(self, keys: Keys) -> Flags:
        """Flag the layouts in which no protester is beside the president (S5)."""
        danger = self.danger.take(keys >> self.president_shift)
        protesters = keys & ~(keys >> self.high_shift)  # X is low and not high. `danger` masks off the rest.
        safe: Flags = (danger & protesters) == 0
        return safe

    def escaped(self, cards: str) -> Keys:
        """Return every layout of these cards with the president at the exit, sorted."""
        free = self.grid.size - 1
        keys = np.array([self.key(Board("C" * free + "P", self.grid.width))], np.int64)
        for card in "MLX":  # Each takes the place of some Cs, whose bits are both 0.
            count = cards.count(card)
            vacant = ~(keys | (keys >> self.high_shift)) & self.grid.full
            high, low = divmod(_CARDS.index(card), 2)
            flips = _placings(vacant, free, count) * self._joined(0, high, low)  # This fills the card's fields.
            keys = (keys[:, np.newaxis] ^ flips).ravel()
            free -= count
        return np.sort(keys)

    def matching(self, keys: Keys, pattern: str) -> Keys:
        """Keep the layouts that fit the pattern, which must have the president."""
        pinned = mask_of(square for square, card in enumerate(pattern) if card != ".")
        compared = self._joined(-1, pinned, pinned)  # -1 is all of the president's bits.
        wanted = self.key(Board(pattern.replace(".", "C"), self.grid.width))  # A C sets no bit.
        found: Keys = keys[(keys & compared) == wanted]
        return found
