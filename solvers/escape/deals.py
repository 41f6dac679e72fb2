"""Count the deals that fit a query and can be won. `constraint_model.py` lists them, and a survey rates them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from rulesets.escape.board import Board, Square
from rulesets.escape.constraints import DealConstraint, DealQuery
from rulesets.switches import Rules
from solvers.budget import BudgetError, Progress
from solvers.escape.components import Stuck, furthest
from solvers.escape.survey import survey


class RatedDeal(NamedTuple):
    board: Board
    swaps: int


class Census(NamedTuple):
    swaps: Mapping[Board, int | None]  # Every deal that fits is here, in alphabetical order. None means no escape.
    conflict: tuple[DealConstraint, ...]  # If no deal fits, these cannot hold together.

    def solvable(self) -> list[RatedDeal]:
        """Return the deals that have an escape, with the shortest first."""
        found = (RatedDeal(board, swaps) for board, swaps in self.swaps.items() if swaps is not None)
        return sorted(found, key=lambda rated: rated.swaps)


class ProtesterEffect(NamedTuple):
    """The figures for the deals that have a protester on one square."""

    deals: int
    feasible: int
    mean_swaps: float | None  # The mean is over the deals with an escape, however long.


class Feasibility(NamedTuple):
    census: Census
    feasible: list[RatedDeal]  # The shortest comes first.
    protester: dict[Square, ProtesterEffect]
    needed: RatedDeal | None  # If no deal is feasible, this is the best one without the limit.
    stuck: Stuck | None  # If no deal has an escape, the president gets furthest in this one.


@contextmanager
def _without_a_bound() -> Iterator[None]:
    """A search that stops says how many swaps it has ruled out, which means nothing for a set of deals."""
    try:
        yield
    except BudgetError as error:
        if error.code != "out_of_time":
            raise
        raise BudgetError(
            error.code, "Time ran out before every deal was counted, so there is no answer. Try a larger --max-seconds."
        ) from None


def census(query: DealQuery, rules: Rules, progress: Progress) -> Census:
    from solvers.escape.constraint_model import conflict, fitting  # python-constraint is slow to load.

    with _without_a_bound():
        deals = fitting(query, progress)
        if not deals:
            return Census({}, conflict(query, progress))
        surveyed = survey(query.cards, query.pattern.width, rules, progress)
        return Census({board: surveyed.swaps(board) for board in deals}, ())


def is_won(swaps: int | None, within: int | None) -> bool:
    return swaps is not None and (within is None or swaps <= within)


def _protester_effects(counted: Census, within: int | None) -> dict[Square, ProtesterEffect]:
    by_square = defaultdict(list)
    for board, swaps in counted.swaps.items():
        for square, card in enumerate(board.cards):
            if card == "X":
                by_square[square].append(swaps)
    effects = {}
    for square, lengths in sorted(by_square.items()):
        escapes = [swaps for swaps in lengths if swaps is not None]
        mean_swaps = sum(escapes) / len(escapes) if escapes else None
        effects[square] = ProtesterEffect(len(lengths), sum(is_won(swaps, within) for swaps in escapes), mean_swaps)
    return effects


def feasibility(query: DealQuery, within: int | None, rules: Rules, progress: Progress) -> Feasibility:
    counted = census(query, rules, progress)
    solvable = counted.solvable()
    won = [deal for deal in solvable if is_won(deal.swaps, within)]
    needed = solvable[0] if solvable and not won else None
    stuck = None
    if counted.swaps and not solvable:
        with _without_a_bound():
            stuck = furthest(list(counted.swaps), rules, progress)
    return Feasibility(counted, won, _protester_effects(counted, within), needed, stuck)
