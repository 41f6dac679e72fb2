"""List the deals that fit a query, by solving it as a constraint problem.

The squares are the variables, and the cards their values. Each constraint judges a partly laid deal, so one refusal
rules out every way of finishing it, and takes from the free squares the cards that they can no longer hold:

    P  X  ?      --apart M,X takes M from c1 and b2 as soon as the X is laid.
    ?  ?  ?      If that was the set's last X, every free square loses X too.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations, count, islice
from typing import assert_never

from constraint import Constraint, Domain, InSetConstraint, OptimizedBacktrackingSolver, Problem

from rulesets.escape.board import Board, Move, Square, edges, neighbours
from rulesets.escape.constraints import Apart, Beside, DealConstraint, DealQuery, Where
from solvers.budget import Progress, check_budget

Domains = Mapping[Square, Domain]  # A domain has the cards that a free square may still hold.
Laid = dict[Square, str]  # Cards are in the order of laying. All but the latest have been judged already.

_CLOCK_INTERVAL = 1000  # The clock is checked after this many cards are laid.
_SMALL_SETS = 300  # This many sets of constraints are tried, smallest first, before any minimal conflict will do.


def _take_away(card: str, domain: Domain) -> bool:
    """Remove a card from a square's domain, and tell whether the square can still hold something else."""
    if card in domain:
        domain.hideValue(card)
    return bool(domain)


class _FromTheSet(Constraint):  # type: ignore[misc]
    """No card is laid more often than the set has it. Every card laid comes here first, so this minds the clock."""

    def __init__(self, cards: str, progress: Progress) -> None:
        self.supply = Counter(cards)
        self.progress = progress
        self.calls = count()

    def __call__(self, squares: Sequence[Square], domains: Domains, laid: Laid, forwardcheck: object = False) -> bool:
        calls = next(self.calls)
        if calls % _CLOCK_INTERVAL == 0:
            check_budget(self.progress, 0, calls, 0)
        cards = list(laid.values())
        latest = cards[-1]
        left = self.supply[latest] - cards.count(latest)
        if left == 0 and forwardcheck:
            for square in squares:
                if square not in laid and not _take_away(latest, domains[square]):
                    return False
        return left >= 0


class _Apart(Constraint):  # type: ignore[misc]
    """No two cards that must be kept apart share an edge."""

    def __init__(self, constraints: Sequence[Apart], board: Board) -> None:
        self.shunned: dict[str, set[str]] = {}
        for _typed, one, other in constraints:
            self.shunned.setdefault(one, set()).add(other)
            self.shunned.setdefault(other, set()).add(one)
        self.neighbours = [neighbours(board, square) for square in range(len(board.cards))]

    def __call__(self, squares: Sequence[Square], domains: Domains, laid: Laid, forwardcheck: object = False) -> bool:
        square, latest = next(reversed(laid.items()))
        for shunned in self.shunned.get(latest, ()):
            for neighbour in self.neighbours[square]:
                if neighbour in laid:
                    if laid[neighbour] == shunned:
                        return False
                elif forwardcheck and not _take_away(shunned, domains[neighbour]):
                    return False
        return True


class _Beside(Constraint):  # type: ignore[misc]
    """Some edge has the two cards, or could still get them."""

    def __init__(self, one: str, other: str, board: Board) -> None:
        self.one = one
        self.other = other
        self.edges: list[Move] = [*edges(board), *((b, a) for a, b in edges(board))]

    def __call__(self, squares: Sequence[Square], domains: Domains, laid: Laid, forwardcheck: object = False) -> bool:
        for n, (a, b) in enumerate(self.edges):
            if self.one in (laid.get(a) or domains[a]) and self.other in (laid.get(b) or domains[b]):
                if n:  # The edge that served will most likely serve again.
                    self.edges.insert(0, self.edges.pop(n))
                return True
        return False


def _problem(query: DealQuery, progress: Progress) -> Problem:
    pattern, cards, constraints = query
    squares = range(len(cards))
    problem = Problem(OptimizedBacktrackingSolver(forwardcheck=True))
    problem.addVariables(squares, sorted(set(cards)))
    problem.addConstraint(_FromTheSet(cards, progress), squares)
    unlaid = set(Counter(cards) - Counter(pattern.cards))
    for square, card in enumerate(pattern.cards):
        allowed = unlaid if card == "." else {card}
        problem.addConstraint(InSetConstraint(allowed), [square])
    aparts = []
    besides = set()
    for constraint in constraints:
        match constraint:
            case Where():
                problem.addConstraint(InSetConstraint(set(constraint.cards)), [constraint.square])
            case Apart():
                aparts.append(constraint)
            case Beside():
                besides.add((constraint.one, constraint.other))
            case _:
                assert_never(constraint)
    if aparts:
        problem.addConstraint(_Apart(aparts, pattern), squares)
    for one, other in sorted(besides):
        problem.addConstraint(_Beside(one, other, pattern), squares)
    return problem


def _solutions(query: DealQuery, progress: Progress) -> Iterator[Board]:
    squares = range(len(query.cards))
    for laid in _problem(query, progress).getSolutionIter():
        yield Board("".join([laid[square] for square in squares]), query.pattern.width)


def fitting(query: DealQuery, progress: Progress) -> list[Board]:
    """Return every deal that fits the query, in alphabetical order."""
    return sorted(_solutions(query, progress))


def conflict(query: DealQuery, progress: Progress) -> tuple[DealConstraint, ...]:
    """For a query that no deal fits, return constraints that cannot hold together, though any fewer of them can."""

    def can_hold(constraints: tuple[DealConstraint, ...]) -> bool:
        return any(_solutions(query._replace(constraints=constraints), progress))

    sizes = range(1, len(query.constraints))
    smallest_first = chain.from_iterable(combinations(query.constraints, size) for size in sizes)
    for some in islice(smallest_first, _SMALL_SETS):
        if not can_hold(some):
            return some
    needed = query.constraints
    for n in reversed(range(len(needed))):
        others = needed[:n] + needed[n + 1 :]
        if not can_hold(others):
            needed = others
    return needed
