"""Rate how hard one layout is, on a board of any size."""

from typing import NamedTuple

from rulesets.escape.board import Board
from rulesets.switches import Rules
from solvers.budget import Progress
from solvers.escape.solver import Solver
from solvers.escape.survey import LARGEST_SURVEYED, Grade, survey


class Rating(NamedTuple):
    swaps: int | None  # None if there is no escape.
    paths: int | None  # This is None if they were not counted.
    bits: float | None = None
    grade: Grade | None = None
    easier: int = 0  # This many of the deals that it was graded against are easier.
    deals: int = 0


def rating_of(board: Board, rules: Rules, progress: Progress) -> Rating:
    if len(board.cards) > LARGEST_SURVEYED:
        solution = Solver(rules).solve(board, progress)
        swaps = None if solution.moves is None else len(solution.moves)
        return Rating(swaps, solution.paths)
    surveyed = survey(board.cards, board.width, rules, progress)
    bits = surveyed.bits(board)
    if bits is None:
        return Rating(swaps=None, paths=0)
    return Rating(
        swaps=surveyed.swaps(board),
        paths=surveyed.paths(board),
        bits=bits,
        grade=surveyed.grade(board),
        easier=surveyed.easier(bits),
        deals=len(surveyed.scale),
    )
