"""Pick the search that suits a board, and keep the tables that layouts of the same cards can share."""

from collections import Counter
from math import factorial, prod
from typing import TYPE_CHECKING

from rulesets.escape.board import Board, is_out
from rulesets.switches import Rules
from solvers.budget import Progress, out_of_memory, unlimited
from solvers.escape import breadth
from solvers.escape.breadth import DistanceTable, Solution

if TYPE_CHECKING:
    from solvers.escape.layered_astar import Sweeper

SMALL = 60_000  # Breadth-first search visits this many layouts sooner than numpy loads.
LARGEST_SWEPT = 25  # squares
_ROOM_FOR_NUMPY = 100_000_000  # This many bytes of address space are asked for, but never filled.


def count_positions(board: Board) -> int:
    """Count the layouts that the board's cards have."""
    orders_of_like_cards = prod(map(factorial, Counter(board.cards).values()))
    return factorial(len(board.cards)) // orders_of_like_cards


def check_room_for_numpy() -> None:
    """Raise MemoryError if numpy cannot load, since its OpenBLAS would end the process with exit 1."""
    bytes(_ROOM_FOR_NUMPY)


def _family(board: Board) -> tuple[str, int]:
    """Return a key that all layouts of one set of cards on one shape of board share."""
    return "".join(sorted(board.cards)), board.width


class Solver:
    def __init__(self, rules: Rules, *, many: bool = False) -> None:
        self.rules = rules
        self.many = many  # Whether enough layouts are coming to repay a distance table.
        self._atlases: dict[tuple[str, int], DistanceTable] = {}
        self._sweepers: dict[tuple[str, int], Sweeper] = {}

    def atlas(self, board: Board, watch: Progress) -> DistanceTable:
        family = _family(board)
        if family not in self._atlases:
            self._atlases[family] = DistanceTable(board, self.rules, watch)
        return self._atlases[family]

    def sweeper(self, board: Board) -> "Sweeper":
        if not self._sweepers:
            check_room_for_numpy()
        from solvers.escape.layered_astar import Sweeper

        family = _family(board)
        if family not in self._sweepers:
            self._sweepers = {family: Sweeper(board, self.rules)}  # Only one is kept, since its databases can be large.
        return self._sweepers[family]

    def deal(self, cards: str, seed: int) -> Board:
        """Deal a 3×3 at random (S1), and deal again if it has no escape."""
        from random import Random

        from solvers.rng import shuffled

        chance = Random(seed)
        while True:
            board = Board("P" + "".join(shuffled(chance, cards[1:])), 3)
            if self.solve(board).moves:
                return board

    def solve(self, board: Board, watch: Progress = unlimited, *, quick: bool = False) -> Solution:
        """Find a way out. Running out of the computer's memory ends the search as running out of the budget's does."""
        proved = 0

        def noting(bound: int, layouts: int) -> bool:
            nonlocal proved
            proved = bound
            return watch(bound, layouts)

        try:
            return self._search(board, noting, quick)
        except MemoryError:
            self._sweepers.clear()
        raise out_of_memory(proved)  # By now the search has let go of its memory.

    def _search(self, board: Board, watch: Progress, quick: bool) -> Solution:
        if is_out(board):
            return Solution([], 1)
        if count_positions(board) <= SMALL:
            return self.atlas(board, watch).solve(board) if self.many else breadth.solve(board, self.rules, watch)
        from solvers.escape import astar, greedy

        if quick and (moves := greedy.find_path(board, self.rules, watch)):
            return Solution(moves, proved=False)
        if len(board.cards) <= LARGEST_SWEPT:
            return Solution(self.sweeper(board).solve(board, watch))
        return Solution(astar.shortest(board, self.rules, watch))
