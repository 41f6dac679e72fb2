"""A layout as nested sets of squares, which the searches of larger boards share.

    ring 1 = P M        ring 2 = P M L        ring 3 = P M L C

    P M L      1 1 .      1 1 1      1 1 1
    L C X      . . .      1 . .      1 1 .

A swap of M and L slides one square of ring 1 and changes nothing else; so L and C for ring 2, C and X
for ring 3, and P and M move only the president, who is ring 0. So lower bounds for different rings add up.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rulesets.escape.board import RANKS, Board, Move, Square, beside, edges
from rulesets.switches import Rules

Rings = tuple[int, int, int, int]  # Rings 0 to 3 are masks, with a bit for each square.


def mask_of(squares: Iterable[Square]) -> int:
    return sum(1 << square for square in squares)


def rings_of(board: Board) -> Rings:
    squares = dict.fromkeys(RANKS, 0)
    for square, card in enumerate(board.cards):
        squares[card] |= 1 << square
    president = squares["P"]
    one = president | squares["M"]
    two = one | squares["L"]
    three = two | squares["C"]
    return president, one, two, three


def _slid(rings: Rings, ring: int, pair: int) -> Rings:
    masks = list(rings)
    masks[ring] ^= pair
    president, one, two, three = masks
    return president, one, two, three


class Grid(NamedTuple):
    size: int
    width: int
    exit: Square
    full: int  # This is the mask of every square.
    has_right: int  # These squares have a neighbour to their right.
    danger: tuple[int, ...]  # Each square has the mask from which a protester catches a president on it.
    always: bool  # This says whether capture is judged after every swap, and not only the president's.
    edges: tuple[tuple[Move, int], ...]  # Each edge has the mask of its two squares.

    def successors(self, rings: Rings) -> Iterator[tuple[Move, Rings]]:
        """Yield each legal swap that does not get the president caught, with the layout after it."""
        for move, pair in self.edges:
            # A swap is legal when exactly one ring has just one of its two squares.
            has_just_one = [0 < mask & pair < pair for mask in rings]
            if has_just_one.count(True) == 1:
                ring = has_just_one.index(True)
                after = _slid(rings, ring, pair)
                is_judged = self.always or ring == 0
                if not (is_judged and self._is_caught(after)):
                    yield move, after

    def _is_caught(self, rings: Rings) -> bool:
        """Tell whether a protester is beside the president (S5)."""
        president = rings[0].bit_length() - 1
        protesters = ~rings[3]
        return self.danger[president] & protesters != 0

    def around(self, squares: int) -> int:
        """Return the squares that share an edge with any of these."""
        sideways = ((squares & self.has_right) << 1) | ((squares >> 1) & self.has_right)
        return (sideways | (squares << self.width) | (squares >> self.width)) & self.full

    def lower_bound(self, rings: Rings) -> int:
        """Return a lower bound on the swaps left: the cheapest way out, where an M costs 1, an L 2, a C 3 and an X 4.

        Each square that P enters must be brought down to M first, and a swap brings down one square by one rank.
        """
        reached, one, two, three = rings
        near_1_ago = near_2_ago = near_3_ago = 0  # These squares were beside those reached, so many swaps ago.
        swaps = 0
        while not reached >> self.exit:
            near = self.around(reached)
            reached |= (near & one) | (near_1_ago & two) | (near_2_ago & three) | near_3_ago
            near_3_ago = near_2_ago
            near_2_ago = near_1_ago
            near_1_ago = near
            swaps += 1
        return swaps


def grid_of(board: Board, rules: Rules) -> Grid:
    squares = range(len(board.cards))
    return Grid(
        size=len(squares),
        width=board.width,
        exit=board.exit,
        full=mask_of(squares),
        has_right=mask_of(square for square in squares if (square + 1) % board.width),
        danger=tuple(mask_of(beside(board, square, rules)) for square in squares),
        always=rules["caught"] == "always",
        edges=tuple((move, mask_of(move)) for move in edges(board)),
    )
