"""Rate how hard one layout is, on a board of any size."""

from typing import NamedTuple

from rulesets.escape.board import Board
from rulesets.switches import Rules
from solvers.budget import Progress
from solvers.escape.solver import Solver
from solvers.escape.survey import LARGEST_SURVEYED, Grade, Survey, survey


class Rating(NamedTuple):
    swaps: int | None  # None if there is no escape.
    paths: int | None  # This is None if they were not counted.
    bits: float | None = None
    grade: Grade | None = None
    easier: int = 0  # This many of the deals that it was graded against are easier.
    deals: int = 0


Surveys = dict[tuple[str, int], Survey]  # The key is a set of cards, sorted, and the width of the board.


def rating_of(board: Board, rules: Rules, progress: Progress, surveys: Surveys | None = None) -> Rating:
    """Rate a layout. Calls under the same rules may share `surveys`, so that each set of cards is surveyed once."""
    if len(board.cards) > LARGEST_SURVEYED:
        solution = Solver(rules).solve(board, progress)
        swaps = None if solution.moves is None else len(solution.moves)
        return Rating(swaps, solution.paths)
    surveys = {} if surveys is None else surveys
    key = "".join(sorted(board.cards)), board.width
    if key not in surveys:
        surveys[key] = survey(board.cards, board.width, rules, progress)
    surveyed = surveys[key]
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
