"""Review a path: find the swaps that did not bring the exit nearer, from the solver's distance at each position."""

from collections.abc import Sequence
from typing import NamedTuple

from rulesets.escape.board import Board, Move, judge
from solvers.budget import BudgetError, Progress, check_budget
from solvers.escape.solver import SMALL, Solver, count_positions

LARGEST_REVIEWED = 16  # A path is reviewed on boards of up to this many squares.

Way = list[Move] | None  # This is a shortest way out, or None if there is no way out.


class Wasted(NamedTuple):
    at: int  # Swaps are counted from 1.
    move: Move
    cost: int | None  # The shortest escape grew by this many swaps. None means that the swap lost the game.
    better: Move


class Review(NamedTuple):
    fewest: int | None  # None means that the deal has no escape.
    left: int | None  # None means that there is no way out from where the path ends.
    wasted: list[Wasted]  # Swaps made once there was no way out are not listed, since none would have been better.


def _escapes(board: Board, moves: Sequence[Move], solver: Solver) -> bool:
    verdict = judge(board, moves, solver.rules)
    return verdict.outcome == "escaped" and verdict.at == len(moves)


def _shorter_than(known: list[Move], board: Board, at_least: int, solver: Solver, progress: Progress) -> Way:
    """Search only until the known way out is proved shortest."""

    def until_proved(bound: int, layouts: int) -> bool:
        return bound < len(known) and progress(bound, layouts)

    try:
        return solver.solve(board, until_proved, at_least=at_least).moves
    except BudgetError as error:
        if error.at_least < len(known):
            raise
        return known


def _way_after(move: Move, board: Board, way_before: list[Move], solver: Solver, progress: Progress) -> Way:
    """Find a shortest way out of the board that a swap led to, given one from before the swap.

    A small board has a table of every distance. On a larger one, searches are spared where they can be.
    A swap saves one swap at most, so the old way is still shortest if it works with this swap left out.
    Otherwise, taking the swap back usually gives a way that the search has only to beat.
    """
    if solver.many and count_positions(board) <= SMALL:
        return solver.distance_table(board, progress).first_path(board)
    if move in way_before:
        rest = way_before.copy()
        rest.remove(move)
        if not rest or _escapes(board, rest, solver):
            return rest
    at_least = len(way_before) - 1
    for known in (way_before, [move, *way_before]):
        if _escapes(board, known, solver):
            return _shorter_than(known, board, at_least, solver, progress)
    return solver.solve(board, progress, at_least=at_least).moves


def review(deal: Board, moves: Sequence[Move], solver: Solver, progress: Progress) -> Review:
    """Review the swaps that count, which end at an escape, at a capture, or before an illegal swap."""
    verdict = judge(deal, moves, solver.rules)
    way = solver.solve(deal, progress).moves
    if way is None:
        return Review(None, None, [])
    fewest = len(way)
    ways: dict[Board, Way] = {deal: way}
    wasted: list[Wasted] = []
    for at, (move, board) in enumerate(zip(moves, verdict.boards[1:], strict=False), 1):
        is_caught = verdict.outcome == "caught" and verdict.at == at
        if not is_caught and board not in ways:
            check_budget(progress, 0, 0, 0)
            ways[board] = _way_after(move, board, way, solver, progress)
        after = None if is_caught else ways[board]
        if after is None:
            return Review(fewest, None, [*wasted, Wasted(at, move, None, way[0])])
        if cost := len(after) + 1 - len(way):
            wasted.append(Wasted(at, move, cost, way[0]))
        way = after
    return Review(fewest, len(way), wasted)
