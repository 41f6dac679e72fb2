"""The reason for a "no", against a plain search."""

from random import Random

import pytest

from rulesets.escape.board import beside, edges, is_legal, is_out, swap
from solvers.budget import unlimited
from solvers.escape.reason import find_reason
from solvers.escape.solver import Solver
from tests.solvers.escape.plain import READINGS, deals, random_board


def explore(deal, rules):
    """Return each position within reach with its depth, and the captures. With no rules nobody is caught."""
    depths, captures, waiting, moves = {deal: 0}, set(), [deal], edges(deal)
    near = [beside(deal, square, rules) if rules else [] for square in range(len(deal.cards))]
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
        reached, captures = explore(deal, rules)
        harmless, _ = explore(deal, None)
        assert reason.reach == sorted({board.president for board in reached})
        assert reason.positions == len(reached)
        assert set(reason.captures) == captures
        assert reason.without_capture == min((n for board, n in harmless.items() if is_out(board)), default=None)
        assert {position.board for position in reason.listed} == (set(reached) if len(reached) <= 6 else set())
        for president, stands in reason.stands.items():
            layouts = [board.cards for board in reached if board.president == president]
            for card, squares in stands.items():
                assert squares == {n for cards in layouts for n, there in enumerate(cards) if there == card}
