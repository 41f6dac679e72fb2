"""Designed deals as a set of puzzles: from easy to hard, each with its answer."""

from collections.abc import Sequence
from typing import NamedTuple

from rulesets.escape.board import Board, Move, captor, edges, is_legal, swap
from rulesets.switches import Rules
from solvers.budget import BudgetError, Progress
from solvers.escape.design import Design, DesignRequest
from solvers.escape.solver import Solver
from solvers.escape.survey import DECIMALS, Grade, Survey


class Puzzle(NamedTuple):
    board: Board
    moves: list[Move]
    proved: bool  # This says whether the path is known to be the shortest.
    grade: Grade | None
    name: str | None = None


def _spread(boards: Sequence[Board], count: int, surveyed: Survey) -> list[Board]:
    """Rank the boards by bits, cut them into equal bands, and take from each the one that was shuffled first.

    easy   7 2 9 | 4 8 5 | 6 1 3   hard        Each number is a board's place in the shuffle.
             ↑     ↑         ↑
    """
    bits = [round(surveyed.bits(board) or 0, DECIMALS) for board in boards]
    ranked = sorted(range(len(boards)), key=lambda place: bits[place])
    bands = [ranked[n * len(ranked) // count : (n + 1) * len(ranked) // count] for n in range(count)]
    return [boards[min(band)] for band in bands if band]


def _looked_up(deal: Board, surveyed: Survey, rules: Rules) -> Puzzle:
    """Make a puzzle of a surveyed deal. Each move of its answer is the first safe swap that leads nearer."""

    def leads_to(left: int, board: Board, move: Move) -> bool:
        after = swap(board, move)
        return is_legal(board, move) and captor(after, move, rules) is None and surveyed.swaps(after) == left

    board = deal
    moves = []
    for left in reversed(range(surveyed.swaps(deal) or 0)):
        move = next(move for move in edges(board) if leads_to(left, board, move))
        moves.append(move)
        board = swap(board, move)
    return Puzzle(deal, moves, proved=True, grade=surveyed.grade(deal))


def _searched(deal: Board, solver: Solver, quick: bool, progress: Progress) -> Puzzle:
    moves, _paths, proved = solver.solve(deal, progress, quick=quick)
    assert moves is not None
    return Puzzle(deal, moves, proved, grade=None)


def puzzles_of(request: DesignRequest, design: Design, count: int, rules: Rules, progress: Progress) -> list[Puzzle]:
    """Return at most `count` puzzles, in order of bits if the cards were surveyed, and otherwise of swaps."""
    boards = [deal.board for deal in (*design.deals, *design.spare)]
    try:
        if surveyed := design.survey:
            return [_looked_up(board, surveyed, rules) for board in _spread(boards, count, surveyed)]
        solver = Solver(rules, many=True)
        puzzles = [_searched(board, solver, request.quick, progress) for board in boards]
        return sorted(puzzles, key=lambda puzzle: len(puzzle.moves))
    except BudgetError as error:  # The error's bound is that of one puzzle, and would mislead.
        raise BudgetError(
            error.code,
            "The search ran out of its budget before it had every answer. "
            "Try a smaller --count or a larger --max-seconds.",
        ) from None
