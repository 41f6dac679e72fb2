"""Pick the search that suits a board, and keep the tables that layouts of the same cards can share."""

from collections import Counter
from math import factorial, prod
from random import Random
from typing import TYPE_CHECKING

from rulesets.escape.board import Board, is_out
from rulesets.switches import Rules
from solvers.budget import Progress, out_of_memory, unlimited
from solvers.escape import breadth_first
from solvers.escape.breadth_first import DistanceTable, Solution
from solvers.escape.large import astar, greedy
from solvers.rng import shuffled

if TYPE_CHECKING:
    from solvers.escape.large.layered_astar import LayeredAStar

SMALL = 60_000  # Breadth-first search visits this many layouts sooner than numpy loads.
LARGEST_LAYERED = 25  # Layered A* takes boards of up to this many squares.
_ROOM_FOR_NUMPY = 100_000_000  # This many bytes of address space are asked for, but never filled.


def count_positions(board: Board) -> int:
    """Count the layouts that the board's cards have."""
    orders_of_like_cards = prod(map(factorial, Counter(board.cards).values()))
    return factorial(len(board.cards)) // orders_of_like_cards


def check_room_for_numpy() -> None:
    """Raise MemoryError if numpy cannot load, since its OpenBLAS would end the process with exit 1."""
    bytes(_ROOM_FOR_NUMPY)


def _cache_key(board: Board) -> tuple[str, int]:
    """Return a key that all layouts of one set of cards on one shape of board share."""
    return "".join(sorted(board.cards)), board.width


class Solver:
    def __init__(self, rules: Rules, *, many: bool = False) -> None:
        self.rules = rules
        self.many = many  # This says whether enough layouts are coming to repay a distance table.
        self._distance_tables: dict[tuple[str, int], DistanceTable] = {}
        self._layered_astars: dict[tuple[str, int], LayeredAStar] = {}

    def distance_table(self, board: Board, progress: Progress) -> DistanceTable:
        key = _cache_key(board)
        if key not in self._distance_tables:
            self._distance_tables[key] = DistanceTable(board, self.rules, progress)
        return self._distance_tables[key]

    def layered_astar(self, board: Board) -> "LayeredAStar":
        if not self._layered_astars:
            check_room_for_numpy()
        from solvers.escape.large.layered_astar import LayeredAStar

        key = _cache_key(board)
        if key not in self._layered_astars:
            # Only one is kept, since its databases can be large.
            self._layered_astars = {key: LayeredAStar(board, self.rules)}
        return self._layered_astars[key]

    def deal(self, cards: str, seed: int) -> Board:
        """Deal a 3×3 at random (S1), and deal again if it has no escape."""
        rng = Random(seed)
        while True:
            board = Board("P" + "".join(shuffled(rng, cards[1:])), 3)
            if self.solve(board).moves:
                return board

    def solve(
        self, board: Board, progress: Progress = unlimited, *, quick: bool = False, at_least: int = 0
    ) -> Solution:
        """Find a way out. Running out of the computer's memory ends the search as running out of the budget's does.

        A caller who knows that any escape takes `at_least` so many swaps spares the search from proving it.
        """
        proved = 0

        def noting(bound: int, layouts: int) -> bool:
            nonlocal proved
            proved = bound
            return progress(bound, layouts)

        try:
            return self._search(board, noting, quick, at_least)
        except MemoryError:
            self._layered_astars.clear()
        raise out_of_memory(proved)  # By now the search has let go of its memory.

    def _search(self, board: Board, progress: Progress, quick: bool, at_least: int) -> Solution:
        if is_out(board):
            return Solution([], 1)
        if count_positions(board) <= SMALL:
            return (
                self.distance_table(board, progress).solve(board)
                if self.many
                else breadth_first.solve(board, self.rules, progress)
            )
        if quick and (moves := greedy.find_path(board, self.rules, progress)):
            return Solution(moves, proved=False)
        if len(board.cards) <= LARGEST_LAYERED:
            return Solution(self.layered_astar(board).solve(board, progress, at_least))
        return Solution(astar.shortest(board, self.rules, progress))
