"""A position as nested sets of squares, which the searches of larger boards share.

    ring 1 = P M        ring 2 = P M L        ring 3 = P M L C

    P M L      1 1 .      1 1 1      1 1 1
    L C X      . . .      1 . .      1 1 .

A swap of M and L slides one square of ring 1 and changes nothing else; so L and C for ring 2, C and X
for ring 3, and P and M move only the president. Lower bounds for different rings therefore add up.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rulesets.escape.board import RANKS, Board, Move, beside, edges
from rulesets.switches import Rules

Rings = tuple[int, int, int, int]  # the president's square and the three rings, as bit masks


def rings_of(board: Board) -> Rings:
    p, one, two, three = (
        sum(1 << s for s, card in enumerate(board.cards) if card in RANKS[:rank]) for rank in (1, 2, 3, 4)
    )
    return p, one, two, three


class Grid(NamedTuple):
    size: int
    width: int
    full: int
    has_right: int  # the squares with a neighbour to their right
    danger: tuple[int, ...]  # for each square, where a protester catches a president on it
    always: bool
    edges: tuple[tuple[Move, int], ...]  # each with its two bits

    def successors(self, rings: Rings) -> Iterator[tuple[Move, Rings]]:
        """Each legal swap that is not caught."""
        p, one, two, three = rings
        for move, bits in self.edges:
            # A swap is legal when exactly one ring has just one of its two squares.
            split = [0 != ring & bits != bits for ring in rings]
            if split.count(True) == 1:
                rank = split.index(True)
                after = (
                    p ^ bits * (rank == 0),
                    one ^ bits * (rank == 1),
                    two ^ bits * (rank == 2),
                    three ^ bits * (rank == 3),
                )
                if not ((self.always or rank == 0) and self.danger[after[0].bit_length() - 1] & ~after[3]):
                    yield move, after

    def around(self, squares: int) -> int:
        sideways = (squares & self.has_right) << 1 | squares >> 1 & self.has_right
        return (sideways | squares << self.width | squares >> self.width) & self.full

    def road(self, rings: Rings) -> int:
        """A lower bound: the cheapest way to the exit, where entering an M costs 1, an L 2, a C 3 and an X 4.

        Each square that P enters must be brought down to M first, and a swap brings down one square by one rank.
        """
        reached, one, two, three = rings
        last = second = third = swaps = 0
        while not reached >> self.size - 1:
            near = self.around(reached)
            reached |= near & one | last & two | second & three | third
            last, second, third, swaps = near, last, second, swaps + 1
        return swaps


def grid_of(board: Board, rules: Rules) -> Grid:
    squares = range(len(board.cards))
    return Grid(
        len(squares),
        board.width,
        (1 << len(squares)) - 1,
        sum(1 << s for s in squares if (s + 1) % board.width),
        tuple(sum(1 << other for other in beside(board, s, rules)) for s in squares),
        rules["caught"] == "always",
        tuple(((a, b), 1 << a | 1 << b) for a, b in edges(board)),
    )
