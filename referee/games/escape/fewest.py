"""The fewest swaps that a finished game could have taken."""

from functools import lru_cache
from typing import NamedTuple

from rulesets.escape.board import Board
from rulesets.switches import Rules
from solvers.budget import BudgetError


class Fewest(NamedTuple):
    swaps: int | None  # None if the deal has no escape
    is_exact: bool  # If this is false, `swaps` is a lower bound.


def fewest_swaps(deal: Board, rules: Rules) -> Fewest:
    return _search(deal, tuple(rules.items()))


@lru_cache(maxsize=16)
def _search(deal: Board, rules: tuple[tuple[str, str], ...]) -> Fewest:
    """Search within a limit of work and not of time, so that the log never varies."""
    from solvers.escape.solver import LARGEST_SWEPT, Solver

    most = 3_000_000 if len(deal.cards) <= LARGEST_SWEPT else 50_000
    try:
        moves = Solver(dict(rules)).solve(deal, lambda bound, positions: positions < most).moves
    except BudgetError as error:
        return Fewest(error.at_least, is_exact=False)
    return Fewest(None if moves is None else len(moves), is_exact=True)
