"""Deals to order."""

from collections import Counter
from random import Random
from typing import NamedTuple

from rulesets.escape.board import Board
from rulesets.switches import Rules
from solvers.budget import OutOfBudget, Watch, spend
from solvers.chance import one_of, shuffled
from solvers.escape.deals import Rated, atlas_of, fitting
from solvers.escape.solver import Solver

MODELLED = 12  # squares: up to here every deal is listed, by the constraint model
_SURVEYED = 16  # squares: up to here every layout can be searched, if trial and error finds nothing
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
    solver = Solver(rules)
    try:
        if len(order.cards) <= MODELLED:
            return _listed(order, rules, chance, watch)
        if deals := _by_trial(order, solver, chance, watch):
            return Design(deals, Counter())
        return _surveyed(order, solver, chance, watch)
    except OutOfBudget as error:  # its bound is of one trial, and would mislead
        raise OutOfBudget(
            error.code, "The search ran out of its budget before it found such a deal. There may still be one."
        ) from None


def _listed(order: Order, rules: Rules, chance: Random, watch: Watch) -> Design:
    """Choose among all the deals that meet the order."""
    atlas = atlas_of(order.cards, order.pattern.width, rules, watch)

    def matching(allowed: range | None) -> list[Rated]:
        def is_wanted(board: Board) -> bool:
            spend(watch, 0, len(atlas.left), 0)
            swaps = atlas.swaps(board)
            if swaps is None:
                return False
            if allowed is not None and swaps not in allowed:
                return False
            return not order.unique or atlas.solve(board).paths == 1

        boards = fitting(order.pattern, order.cards, is_wanted)
        return [Rated(board, atlas.swaps(board) or 0) for board in boards]

    deals = matching(order.swaps)
    if len(deals) >= order.wanted:
        chosen = shuffled(chance, deals)[: order.wanted]
        return Design(chosen, Counter())
    return Design([], Counter(deal.swaps for deal in matching(None)))


def _two_exchanged(cards: list[str], chance: Random) -> list[str]:
    a = one_of(chance, range(len(cards)))
    b = one_of(chance, range(len(cards)))
    exchanged = cards.copy()
    exchanged[a] = cards[b]
    exchanged[b] = cards[a]
    return exchanged


def _filled(pattern: Board, cards: list[str]) -> Board:
    """The pattern, with these cards on its free squares in reading order."""
    return Board(pattern.cards.replace(".", "{}").format(*cards), pattern.width)


def _by_trial(order: Order, solver: Solver, chance: Random, watch: Watch) -> list[Rated]:
    """Exchange two unpinned cards at a time, and keep the change unless it leads away from the swaps asked for."""
    unpinned = list((Counter(order.cards) - Counter(order.pattern.cards)).elements())
    can_be_surveyed = len(order.cards) <= _SURVEYED
    found: dict[Board, int] = {}
    nearest: list[str] = []  # the unpinned cards of the best miss since the last find
    nearest_miss = 0
    trials = 0
    while len(found) < order.wanted:
        trials += 1
        spend(watch, 0, trials, 0)  # a deal that is hopeless at a glance costs its search nothing
        if can_be_surveyed and trials > _TRIALS * (1 + len(found)):
            return []
        laid = _two_exchanged(nearest, chance) if nearest else shuffled(chance, unpinned)
        board = _filled(order.pattern, laid)
        moves = solver.solve(board, watch).moves
        if moves is None:
            continue
        swaps = len(moves)
        miss = max(order.swaps[0] - swaps, swaps - order.swaps[-1], 0)
        if not miss:
            found[board] = swaps
            nearest = []
        elif not nearest or miss <= nearest_miss:
            nearest = laid
            nearest_miss = miss
    return [Rated(board, swaps) for board, swaps in found.items()]


def _surveyed(order: Order, solver: Solver, chance: Random, watch: Watch) -> Design:
    """Search back from the exit through every layout, until enough of them meet the order."""
    sweeper = solver.sweeper(Board(order.cards, order.pattern.width))
    available: Counter[int] = Counter()
    candidates: list[tuple[int, int]] = []  # each a key and its swaps
    for swaps, layer in enumerate(sweeper.census(watch)):
        keys = sweeper.matching(layer, order.pattern.cards)
        if len(keys):
            available[swaps] = len(keys)
        if swaps in order.swaps:
            stride = max(len(keys) // (10 * order.wanted), 1)  # a layer can be millions: ten for each wanted will do
            candidates += [(key, swaps) for key in keys[::stride].tolist()]
            if len(candidates) >= order.wanted:
                chosen = shuffled(chance, candidates)[: order.wanted]
                return Design([Rated(sweeper.board(key), fewest) for key, fewest in chosen], Counter())
    return Design([], available)
