"""Designed deals as a set of puzzles: from easy to hard, each with its answer."""

from collections.abc import Sequence
from typing import NamedTuple

from rulesets.escape.board import Board, Move
from rulesets.switches import Rules
from solvers.budget import OutOfBudget, Watch
from solvers.escape.design import Design, Order
from solvers.escape.solver import Solver
from solvers.escape.survey import Grade, Survey

_DECIMALS = 9  # of bits: beyond these, equal ones would differ by rounding


class Puzzle(NamedTuple):
    board: Board
    moves: list[Move]
    proved: bool  # to be the shortest
    grade: Grade | None


def _spread(boards: Sequence[Board], count: int, surveyed: Survey) -> list[Board]:
    """Rank the boards by bits, cut them into equal bands, and take from each the one that was shuffled first.

    easy   7 2 9 | 4 8 5 | 6 1 3   hard        Each number is a board's place in the shuffle.
             ↑     ↑         ↑
    """
    bits = [round(surveyed.bits(board) or 0, _DECIMALS) for board in boards]
    ranked = sorted(range(len(boards)), key=lambda place: bits[place])
    bands = [ranked[n * len(ranked) // count : (n + 1) * len(ranked) // count] for n in range(count)]
    return [boards[min(band)] for band in bands if band]


def puzzles_of(order: Order, design: Design, count: int, rules: Rules, watch: Watch) -> list[Puzzle]:
    """At most `count`. They are in order of bits where the cards were surveyed, and otherwise of swaps."""
    solver = Solver(rules, many=True)
    surveyed = design.survey

    def puzzle(board: Board) -> Puzzle:
        moves, _paths, proved = solver.solve(board, watch, quick=order.quick)
        assert moves is not None
        return Puzzle(board, moves, proved, surveyed.grade(board) if surveyed else None)

    boards = [deal.board for deal in (*design.deals, *design.spare)]
    try:
        if surveyed:
            return [puzzle(board) for board in _spread(boards, count, surveyed)]
        return sorted(map(puzzle, boards), key=lambda puzzle: len(puzzle.moves))
    except OutOfBudget as error:  # its bound is of one puzzle, and would mislead
        raise OutOfBudget(
            error.code,
            "The search ran out of its budget before it had every answer. "
            "Try a smaller --count or a larger --max-seconds.",
        ) from None
