"""Questions about sets of deals, as a constraint problem. Search supplies the distances.

The squares are the variables. The constraints are the set of cards, the cards laid, and the swaps asked for.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from constraint import Constraint, FunctionConstraint, InSetConstraint, Problem

from rulesets.escape.board import Board, Square
from rulesets.switches import Rules
from solvers.budget import Watch, unlimited
from solvers.escape.breadth import Atlas, progress, reach


class _FromTheSet(Constraint):  # type: ignore[misc]
    """No card is laid more often than the set has it. Checked on partial deals, which prunes early."""

    def __init__(self, cards: str) -> None:
        self.supply = Counter(cards)

    def __call__(
        self,
        variables: Sequence[Square],
        domains: object,
        assignments: Mapping[Square, str],
        forwardcheck: bool = False,
    ) -> bool:
        laid = list(assignments.values())
        return all(laid.count(card) <= n for card, n in self.supply.items())


def fitting(pattern: Board, cards: str, wanted: Callable[[Board], bool] | None = None) -> list[Board]:
    """Every deal of these cards that fits the pattern and is wanted, in alphabetical order."""
    squares = range(len(pattern.cards))

    def board_of(laid: Iterable[str]) -> Board:
        return Board("".join(laid), pattern.width)

    problem = Problem()
    problem.addVariables(squares, sorted(set(cards)))
    problem.addConstraint(_FromTheSet(cards), squares)
    unlaid = set(Counter(cards) - Counter(pattern.cards))
    for square, card in enumerate(pattern.cards):
        allowed = unlaid if card == "." else {card}
        problem.addConstraint(InSetConstraint(allowed), [square])
    if wanted:
        problem.addConstraint(FunctionConstraint(lambda *laid: wanted(board_of(laid))), squares)
    deals = [board_of(solution[square] for square in squares) for solution in problem.getSolutionIter()]
    return sorted(deals)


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


def atlas_of(cards: str, width: int, rules: Rules, watch: Watch = unlimited) -> Atlas:
    return Atlas(Board(cards, width), rules, watch)


def _rated(boards: Sequence[Board], atlas: Atlas) -> list[Rated]:
    """Those with an escape, the shortest first."""
    found = (Rated(board, swaps) for board in boards if (swaps := atlas.swaps(board)) is not None)
    return sorted(found, key=lambda rated: rated.swaps)


def _harms(deals: Sequence[Board], won: set[Board], atlas: Atlas) -> dict[Square, Harm]:
    by_square = defaultdict(list)
    for board in deals:
        if "X" in board.cards:
            by_square[board.cards.index("X")].append(board)
    harms = {}
    for square, boards in sorted(by_square.items()):
        swaps = [rated.swaps for rated in _rated(boards, atlas)]
        mean_swaps = sum(swaps) / len(swaps) if swaps else None
        harms[square] = Harm(len(boards), len(won.intersection(boards)), mean_swaps)
    return harms


def _furthest(deals: Sequence[Board], rules: Rules) -> Stuck:
    attempts = (Stuck(board, *reach(board, rules)) for board in deals)
    return max(attempts, key=lambda attempt: (progress(attempt.square, attempt.board.width), attempt.positions))


def feasibility(pattern: Board, cards: str, within: int | None, rules: Rules) -> Feasibility:
    atlas = atlas_of(cards, pattern.width, rules)

    def can_be_won(board: Board) -> bool:
        swaps = atlas.swaps(board)
        return swaps is not None and (within is None or swaps <= within)

    deals = fitting(pattern, cards)
    won = fitting(pattern, cards, can_be_won)
    needed = None
    stuck = None
    if not won:
        if too_long := _rated(deals, atlas):
            needed = too_long[0]
        else:
            stuck = _furthest(deals, rules)
    return Feasibility(len(deals), _rated(won, atlas), _harms(deals, set(won), atlas), needed, stuck)


def census(pattern: Board, cards: str, rules: Rules) -> tuple[int, list[Rated]]:
    """How many deals there are, and those with an escape."""
    deals = fitting(pattern, cards)
    return len(deals), _rated(deals, atlas_of(cards, pattern.width, rules))
