"""Questions about sets of deals, as a constraint problem. Search supplies the distances.

The squares are the variables. The constraints are the set of cards, the cards laid, and the swaps asked for.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from constraint import Constraint, FunctionConstraint, InSetConstraint, Problem

from rulesets.escape.board import Board, Square
from rulesets.switches import Rules
from solvers.escape.breadth import Atlas, reach


class _FromTheSet(Constraint):  # type: ignore[misc]
    """No card is laid more often than the set has it. Checked on partial deals, which prunes early."""

    def __init__(self, cards: str) -> None:
        self.supply = Counter(cards)

    def __call__(
        self, variables: Sequence[Square], domains: Any, assignments: Mapping[Square, str], forwardcheck: bool = False
    ) -> bool:
        laid = list(assignments.values())
        return all(laid.count(card) <= n for card, n in self.supply.items())


def fitting(pattern: Board, cards: str, wanted: Callable[[Board], bool] | None = None) -> list[Board]:
    """Every deal of these cards that fits the pattern and is wanted, in alphabetical order."""
    squares = range(len(pattern.cards))
    problem = Problem()
    problem.addVariables(squares, sorted(set(cards)))
    problem.addConstraint(_FromTheSet(cards), squares)
    unlaid = set(Counter(cards) - Counter(pattern.cards))
    for square, card in enumerate(pattern.cards):
        problem.addConstraint(InSetConstraint(unlaid if card == "." else {card}), [square])
    if wanted:
        problem.addConstraint(FunctionConstraint(lambda *deal: wanted(Board("".join(deal), pattern.width))), squares)
    return sorted(
        Board("".join(deal[square] for square in squares), pattern.width) for deal in problem.getSolutionIter()
    )


class Rated(NamedTuple):
    board: Board
    swaps: int


class Harm(NamedTuple):
    """The deals with the protester on one square."""

    deals: int
    feasible: int
    mean_swaps: float | None  # over those with an escape, however long


class Stuck(NamedTuple):
    """Of deals with no escape, the one in which the president gets furthest."""

    board: Board
    positions: int
    square: Square


class Feasibility(NamedTuple):
    deals: int
    feasible: list[Rated]  # the best first
    protester: dict[Square, Harm]
    needed: Rated | None  # if none is feasible: the best deal without the limit
    stuck: Stuck | None  # or, if there is none


def atlas_of(cards: str, width: int, rules: Rules) -> Atlas:
    return Atlas(Board(cards, width), rules)


def _rated(boards: Sequence[Board], atlas: Atlas) -> list[Rated]:
    found = (Rated(board, swaps) for board in boards if (swaps := atlas.swaps(board)) is not None)
    return sorted(found, key=lambda rated: rated.swaps)


def feasibility(pattern: Board, cards: str, within: int | None, rules: Rules) -> Feasibility:
    atlas = atlas_of(cards, pattern.width, rules)

    def can_be_won(board: Board) -> bool:
        swaps = atlas.swaps(board)
        return swaps is not None and (within is None or swaps <= within)

    deals, won = fitting(pattern, cards), fitting(pattern, cards, can_be_won)
    by_square = defaultdict(list)
    for board in deals if "X" in cards else ():
        by_square[board.cards.index("X")].append(board)
    protester = {}
    for square, boards in sorted(by_square.items()):
        swaps = [rated.swaps for rated in _rated(boards, atlas)]
        protester[square] = Harm(len(boards), sum(map(can_be_won, boards)), sum(swaps) / len(swaps) if swaps else None)
    needed = None if won else next(iter(_rated(deals, atlas)), None)
    stuck = None
    if not won and not needed:
        attempts = (Stuck(board, *reach(board, rules)) for board in deals)
        stuck = max(attempts, key=lambda attempt: (sum(divmod(attempt.square, pattern.width)), attempt.positions))
    return Feasibility(len(deals), _rated(won, atlas), protester, needed, stuck)


def census(pattern: Board, cards: str, rules: Rules) -> tuple[int, list[Rated]]:
    """How many deals there are, and those with an escape."""
    deals = fitting(pattern, cards)
    return len(deals), _rated(deals, atlas_of(cards, pattern.width, rules))
