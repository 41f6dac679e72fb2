"""The reason for a "no", against a plain search."""

from functools import cache
from itertools import permutations
from random import Random

import pytest

from rulesets.escape.board import Board, beside, edges, is_legal, swap
from solvers.budget import unlimited
from solvers.escape.reason import find_reason
from solvers.escape.solver import Solver
from tests.solvers.escape.plain import READINGS, deals, random_board


def explore(starts, rules):
    """Return each position within reach with its depth, and the captures. With no rules nobody is caught."""
    depths, captures, waiting, moves = dict.fromkeys(starts, 0), set(), list(starts), edges(starts[0])
    near = [beside(starts[0], square, rules) if rules else [] for square in range(len(starts[0].cards))]
    for here in waiting:
        for move in moves:
            if not is_legal(here, move):
                continue
            there = swap(here, move)
            captors = [square for square in near[there.president] if there.cards[square] == "X"]
            if captors and (rules["caught"] == "always" or there.president in move):
                captures |= {(move, here.president, there.president, square) for square in captors}
            elif there not in depths:
                depths[there] = depths[here] + 1
                waiting.append(there)
    return depths, captures


@cache
def without_capture(others, width):
    """With nobody caught every swap can be taken back, so one search from the exit gives every distance."""
    out = [Board("".join(order) + "P", width) for order in set(permutations(others))]
    return explore(out, None)[0]


@pytest.mark.parametrize("reading", range(len(READINGS)))
def test_a_reason_has_the_facts_of_a_plain_search(reading, thorough):
    rules = READINGS[reading]
    random = Random(reading)
    solver = Solver(rules, many=True)
    lost = [deal for deal in deals("MMLLLCCX") if solver.distance_table(deal, unlimited).swaps(deal) is None]
    if not thorough:
        lost = random.sample(lost, min(len(lost), 1))
    small = [random_board(random, [(2, 3), (3, 2), (1, 5)]) for _ in range(600 if thorough else 60)]
    lost += [board for board in small if solver.solve(board).moves is None]
    assert lost
    for deal in lost:
        reason = find_reason(deal, rules, unlimited)
        reached, captures = explore([deal], rules)
        harmless = without_capture("".join(sorted(deal.cards.replace("P", ""))), deal.width)
        assert reason.reach == sorted({board.president for board in reached})
        assert reason.positions == len(reached)
        assert set(reason.captures) == captures
        assert reason.without_capture == harmless.get(deal)
        assert {position.board for position in reason.listed} == (set(reached) if len(reached) <= 6 else set())
        for president, stands in reason.stands.items():
            layouts = [board.cards for board in reached if board.president == president]
            for card, squares in stands.items():
                assert squares == {n for cards in layouts for n, there in enumerate(cards) if there == card}
