"""How hard each layout of one set of cards is: its swaps, its shortest paths, its bits and its grade.

Someone who picks evenly among the allowed swaps, those that get them caught included, has some chance of taking a
shortest path. Bits are −log₂ of it. Paths and chances both add up from the exit, over the swaps that lead nearer:

                  ┌─ nearer:  2 paths, chance 1/4
    this layout ──┼─ nearer:  1 path,  chance 1/8       3 paths, chance (1/4 + 1/8) / 3 = 1/8, so 3 bits
                  └─ further, or caught
"""

from bisect import bisect_left
from functools import cached_property
from math import log2
from typing import Literal, Protocol

from rulesets.escape.board import Board
from rulesets.switches import Rules
from solvers.budget import Progress, unlimited
from solvers.escape.breadth_first import DistanceTable
from solvers.escape.solver import check_room_for_numpy, count_positions

Grade = Literal["easy", "medium", "hard", "expert"]
GRADES: tuple[Grade, ...] = ("easy", "medium", "hard", "expert")
LARGEST_SURVEYED = 12  # A survey takes boards of up to this many squares.
DECIMALS = 9  # Bits count to this many decimals. Equal chances, added in another order, differ only beyond them.

_LARGEST_WITHOUT_NUMPY = 25_000  # So many layouts, enough for any 3×3, are surveyed sooner than numpy loads.
_TIE = 0.1**DECIMALS


class _Distances(Protocol):
    """What is known of every layout."""

    def swaps(self, board: Board) -> int | None: ...

    def paths(self, board: Board) -> int: ...

    def chance(self, board: Board) -> float: ...

    def chances_of_deals(self) -> list[float]:
        """Of each layout with the president on a1 (S1) that can be won."""


def _bits(chance: float) -> float:
    return log2(1 / chance)


class Survey:
    """Paths, bits and grades are worked out when first asked for, within the budget that the survey was given."""

    def __init__(self, distances: _Distances) -> None:
        self._distances = distances

    def swaps(self, board: Board) -> int | None:
        return self._distances.swaps(board)

    def paths(self, board: Board) -> int:
        return self._distances.paths(board)

    def bits(self, board: Board) -> float | None:
        chance = self._distances.chance(board)
        return _bits(chance) if chance else None

    @cached_property
    def scale(self) -> list[float]:
        """The bits of every deal that can be won, in order. A deal has the president on a1 (S1)."""
        return sorted(map(_bits, self._distances.chances_of_deals()))

    def easier(self, bits: float) -> int:
        """Count the deals that have fewer bits."""
        return bisect_left(self.scale, bits - _TIE)

    def grade(self, board: Board) -> Grade | None:
        """Return the quarter of the deals that the board's bits fall in. A tie takes the easier grade."""
        bits = self.bits(board)
        if bits is None or not self.scale:
            return None
        quarter = len(GRADES) * self.easier(bits) // len(self.scale)
        return GRADES[min(quarter, len(GRADES) - 1)]


def survey(cards: str, width: int, rules: Rules, progress: Progress = unlimited) -> Survey:
    """Survey every layout of these cards, on a board of up to `LARGEST_SURVEYED` squares."""
    board = Board(cards, width)
    if count_positions(board) <= _LARGEST_WITHOUT_NUMPY:
        return Survey(DistanceTable(board, rules, progress))
    check_room_for_numpy()
    from solvers.escape.distance_arrays import DistanceArrays

    return Survey(DistanceArrays(board, rules, progress))
