"""Deals to order."""

from collections import Counter
from random import Random
from typing import NamedTuple

from rulesets.escape.board import Board
from rulesets.switches import Rules
from solvers.budget import OutOfBudget, Watch
from solvers.chance import one_of, shuffled
from solvers.escape.deals import Rated, atlas_of, fitting
from solvers.escape.solver import Solver

MODELLED = 12  # squares: up to here every deal is listed, by the constraint model
_SURVEYED = 16  # squares: up to here every position can be searched, if trial and error finds nothing
_TRIALS = 40


class Order(NamedTuple):
    pattern: Board
    cards: str
    swaps: range
    unique: bool  # a single shortest solution
    wanted: int  # how many different deals


class Design(NamedTuple):
    deals: list[Rated]  # empty if the order cannot be met
    available: Counter[int]  # then, how many deals there are for each number of swaps


def design(order: Order, rules: Rules, seed: int, watch: Watch) -> Design:
    chance = Random(seed)
    if len(order.cards) <= MODELLED:
        return _listed(order, rules, chance)
    solver = Solver(rules)
    try:
        if deals := _by_trial(order, solver, chance, watch):
            return Design(deals, Counter())
        return _surveyed(order, solver, chance, watch)
    except OutOfBudget as error:  # its bound is of one trial, and would mislead
        raise OutOfBudget(
            error.code, "The search ran out of its budget before it found such a deal. There may still be one."
        ) from None


def _listed(order: Order, rules: Rules, chance: Random) -> Design:
    atlas = atlas_of(order.cards, order.pattern.width, rules)

    def matching(swaps: range | None) -> list[Rated]:
        def is_wanted(board: Board) -> bool:
            n = atlas.swaps(board)
            return (
                n is not None and (swaps is None or n in swaps) and (not order.unique or atlas.solve(board).paths == 1)
            )

        return [Rated(board, atlas.swaps(board) or 0) for board in fitting(order.pattern, order.cards, is_wanted)]

    deals = matching(order.swaps)
    if len(deals) >= order.wanted:
        return Design(shuffled(chance, deals)[: order.wanted], Counter())
    return Design([], Counter(deal.swaps for deal in matching(None)))


def _by_trial(order: Order, solver: Solver, chance: Random, watch: Watch) -> list[Rated]:
    """Exchange two unpinned cards at a time, and keep the change unless it leads away from the swaps asked for."""
    pattern = order.pattern
    free = [square for square, card in enumerate(pattern.cards) if card == "."]
    rest = list((Counter(order.cards) - Counter(pattern.cards)).elements())
    found: dict[Board, int] = {}
    best: tuple[int, list[str]] | None = None
    trials = 0
    while len(found) < order.wanted:
        trials += 1
        if len(order.cards) <= _SURVEYED and trials > _TRIALS * (1 + len(found)):
            return []
        laid = best[1].copy() if best and free else shuffled(chance, rest)
        if best and free:
            a, b = (one_of(chance, range(len(free))) for _ in range(2))
            laid[a], laid[b] = laid[b], laid[a]
        board = Board(pattern.cards.replace(".", "{}").format(*laid), pattern.width)
        if (moves := solver.solve(board, watch).moves) is not None:
            miss = max(order.swaps.start - len(moves), len(moves) - order.swaps[-1], 0)
            if not miss:
                found[board], best = len(moves), None
            elif not best or miss <= best[0]:
                best = (miss, laid)
    return [Rated(*deal) for deal in found.items()]


def _surveyed(order: Order, solver: Solver, chance: Random, watch: Watch) -> Design:
    sweeper = solver.sweeper(Board(order.cards, order.pattern.width))
    available, deals = Counter[int](), []
    for swaps, layer in enumerate(sweeper.census(watch)):
        keys = sweeper.matching(layer, order.pattern.cards)
        available[swaps] = len(keys)
        if swaps in order.swaps:
            deals += [(swaps, key) for key in keys[:: max(len(keys) // (10 * order.wanted), 1)].tolist()]
            if len(deals) >= order.wanted:
                return Design(
                    [Rated(sweeper.board(key), n) for n, key in shuffled(chance, deals)[: order.wanted]], Counter()
                )
    return Design([], +available)
