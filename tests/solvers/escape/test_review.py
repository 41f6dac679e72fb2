"""The review of a path, against a plain search at every position."""

from random import Random

import pytest

from rulesets.escape.board import Board, captor, edges, is_legal, is_out, swap
from solvers.budget import BudgetError, unlimited
from solvers.escape.review import review
from solvers.escape.solver import Solver
from tests.solvers.escape.plain import DEFAULT, READINGS, deals, fewest, random_board


def wander(random, board, rules, swaps):
    """Return a random legal path, and its boards with None for a capture. Most captures are passed over."""
    moves, boards = [], [board]
    while len(moves) < swaps and board and not is_out(board):
        legal = [move for move in edges(board) if is_legal(board, move)]
        safe = [move for move in legal if captor(swap(board, move), move, rules) is None]
        if not legal:
            break
        move = random.choice(safe if safe and random.random() < 0.8 else legal)
        board = swap(board, move) if move in safe else None
        moves.append(move)
        boards.append(board)
    return moves, boards


def assert_reviewed(boards, moves, solver, distance):
    found = review(boards[0], moves, solver, unlimited)
    left = [board and distance(board) for board in boards]
    expected = [
        (at, None if left[at] is None else left[at] + 1 - left[at - 1])
        for at in range(1, len(left))
        if left[at - 1] is not None and left[at] != left[at - 1] - 1
    ]
    assert (found.fewest, found.left) == (left[0], left[-1])
    assert [(wasted.at, wasted.cost) for wasted in found.wasted] == expected
    for at, move, _cost, better in found.wasted:
        after = swap(boards[at - 1], better)
        assert move == moves[at - 1]
        assert is_legal(boards[at - 1], better)
        assert captor(after, better, solver.rules) is None
        assert distance(after) == left[at - 1] - 1
    if found.left is not None:
        assert sum(wasted.cost for wasted in found.wasted) == len(moves) + found.left - found.fewest


@pytest.mark.parametrize("reading", range(len(READINGS)))
def test_a_random_path_is_reviewed_as_a_plain_search_would(reading, thorough):
    rules = READINGS[reading]
    random = Random(reading)
    starts = random.sample(deals("MMLLLCCX"), 20 if thorough else 1)
    starts += [random_board(random, [(2, 3), (3, 2)]) for _ in range(300 if thorough else 25)]
    for deal in starts:
        moves, boards = wander(random, deal, rules, 12 if thorough or len(deal.cards) < 9 else 2)
        solver = Solver(rules, many=random.random() < 0.5)
        assert_reviewed(boards, moves, solver, lambda board: fewest(board, rules)[0])


@pytest.mark.parametrize("rules", [DEFAULT, {**DEFAULT, "caught": "always"}])
def test_reusing_work_on_a_large_board_gives_the_distances_of_fresh_searches(rules, thorough):
    moves, boards = wander(Random(4), Board("PMCCLCMMLLLMXCLC", 4), rules, 40 if thorough else 12)
    fresh = Solver(rules)
    assert_reviewed(boards, moves, Solver(rules), lambda board: len(fresh.solve(board).moves))


def test_a_review_stops_when_its_time_is_up():
    with pytest.raises(BudgetError):
        review(Board("PMLLCCMLC", 3), [(0, 1)], Solver(DEFAULT), lambda bound, layouts: False)
