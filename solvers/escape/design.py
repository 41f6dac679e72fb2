"""Design deals that take a given number of swaps, and meet a puzzle maker's other demands."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from rulesets.escape.board import Board, Move
from rulesets.escape.constraints import DealConstraint, DealQuery
from rulesets.switches import Rules
from solvers.budget import BudgetError, Progress, check_budget
from solvers.escape.deals import RatedDeal
from solvers.escape.solver import Solver, count_positions
from solvers.escape.survey import LARGEST_SURVEYED, Grade, Survey, survey
from solvers.rng import one_of, shuffled

_LARGEST_EXHAUSTIVE = 16  # On up to this many squares, every layout is searched if trial and error finds nothing.
_TRIALS = 40
_CLOCK_INTERVAL = 1000  # The clock is checked after this many deals.


class DesignRequest(NamedTuple):
    pattern: Board
    cards: str
    swaps: range
    unique: bool  # This says whether a deal must have a single shortest path.
    wanted: int  # This many different deals are wanted.
    constraints: tuple[DealConstraint, ...] = ()
    grade: Grade | None = None
    quick: bool = False  # This says whether any path will do on a large board. `swaps` is then that path's length.

    @property
    def query(self) -> DealQuery:
        return DealQuery(self.pattern, self.cards, self.constraints)


class Shortfall(NamedTuple):
    """The deals that do exist, when a request cannot be met."""

    available: Counter[int]  # This counts deals by their swaps.
    different: Mapping[int, int]  # This leaves out mirror images. It is exact at least up to the number wanted.
    conflict: tuple[DealConstraint, ...] = ()  # If no deal fits at all, these cannot hold together.
    eased: tuple[DesignRequest, ...] = ()  # These drop the grade or `unique`, and want as many deals as then exist.


class Design(NamedTuple):
    deals: list[RatedDeal]  # The list is empty if the request cannot be met.
    shortfall: Shortfall | None = None
    survey: Survey | None = None  # Only a small board has a survey.
    spare: Sequence[RatedDeal] = ()  # On a surveyed board, these are all the other deals that meet the request.


def design(request: DesignRequest, rules: Rules, seed: int, progress: Progress) -> Design:
    rng = Random(seed)
    solver = Solver(rules)
    try:
        if len(request.cards) <= LARGEST_SURVEYED:
            return _listed(request, rules, rng, progress)
        return _by_trial(request, solver, rng, progress) or _by_exhaustive_search(request, solver, rng, progress)
    except BudgetError as error:  # The error's bound is that of one trial, and would mislead.
        raise BudgetError(
            error.code, "The search ran out of its budget before it found such a deal. There may still be one."
        ) from None


def _mirror_key(board: Board, rules: Rules) -> str:
    """Return a key that a deal shares with its mirror image, if the rules make the two alike.

    Only the mirror on a square board's diagonal keeps the exit in place. It turns rows into columns, so it changes the
    puzzle if there is a protester who catches along rows alone (S5).
    """
    catches_along_rows = "X" in board.cards and rules["beside"] != "edge"
    if board.width != board.height or catches_along_rows:
        return board.cards
    columns = [board.cards[column :: board.width] for column in range(board.width)]
    return min(board.cards, "".join(columns))


def _without_mirror_images(deals: Iterable[RatedDeal], rules: Rules) -> list[RatedDeal]:
    """Return the deals in their order, without any that mirrors an earlier one."""
    firsts: dict[str, RatedDeal] = {}
    for deal in deals:
        firsts.setdefault(_mirror_key(deal.board, rules), deal)
    return list(firsts.values())


def _shortfall(deals: list[RatedDeal], rules: Rules) -> Shortfall:
    available = Counter(deal.swaps for deal in deals)
    different = Counter(deal.swaps for deal in _without_mirror_images(deals, rules))
    return Shortfall(available, different)


def _of_grade_and_uniqueness(
    request: DesignRequest, deals: Iterable[RatedDeal], surveyed: Survey, progress: Progress
) -> list[RatedDeal]:
    """Keep the deals that have the grade and the single shortest path, if the request asks for those."""
    kept = []
    for n, deal in enumerate(deals):
        if n % _CLOCK_INTERVAL == 0:
            check_budget(progress, 0, n, 0)
        if request.unique and surveyed.paths(deal.board) != 1:
            continue
        if request.grade and surveyed.grade(deal.board) != request.grade:
            continue
        kept.append(deal)
    return kept


def _listed(request: DesignRequest, rules: Rules, rng: Random, progress: Progress) -> Design:
    """Choose among all the deals that meet the request."""
    from solvers.escape.constraint_model import conflict, fitting  # python-constraint is slow to load.

    boards = fitting(request.query, progress)
    if not boards:
        return Design([], Shortfall(Counter(), {}, conflict(request.query, progress)))
    surveyed = survey(request.cards, request.pattern.width, rules, progress)
    solvable = [RatedDeal(board, swaps) for board in boards if (swaps := surveyed.swaps(board)) is not None]
    in_range = [deal for deal in solvable if deal.swaps in request.swaps]
    meeting = _of_grade_and_uniqueness(request, in_range, surveyed, progress)
    chosen = _without_mirror_images(shuffled(rng, meeting), rules)
    if len(chosen) >= request.wanted:
        return Design(chosen[: request.wanted], survey=surveyed, spare=chosen[request.wanted :])
    eased = []
    for easier in (request._replace(grade=None), request._replace(unique=False)):
        if easier != request:
            most = len(_without_mirror_images(_of_grade_and_uniqueness(easier, in_range, surveyed, progress), rules))
            eased.append(easier._replace(wanted=most))
    out_of_range = [deal for deal in solvable if deal.swaps not in request.swaps]
    shortfall = _shortfall(meeting + _of_grade_and_uniqueness(request, out_of_range, surveyed, progress), rules)
    return Design([], shortfall._replace(eased=tuple(eased)))


def _two_exchanged(cards: list[str], rng: Random) -> list[str]:
    a = one_of(rng, range(len(cards)))
    b = one_of(rng, range(len(cards)))
    exchanged = cards.copy()
    exchanged[a] = cards[b]
    exchanged[b] = cards[a]
    return exchanged


def _filled(pattern: Board, cards: list[str]) -> Board:
    """Fill the pattern's free squares with these cards, in reading order."""
    return Board(pattern.cards.replace(".", "{}").format(*cards), pattern.width)


def _by_trial(request: DesignRequest, solver: Solver, rng: Random, progress: Progress) -> Design | None:
    """Exchange two unpinned cards at a time, and keep the change unless it leads away from the swaps asked for."""
    unpinned = list((Counter(request.cards) - Counter(request.pattern.cards)).elements())
    can_be_exhausted = len(request.cards) <= _LARGEST_EXHAUSTIVE
    deals_in_all = count_positions(Board("".join(unpinned), 1))
    tried: dict[Board, list[Move] | None] = {}
    found: dict[str, RatedDeal] = {}
    nearest: list[str] = []  # These are the unpinned cards of the best miss since the last find.
    nearest_miss = 0
    trials = 0
    while len(found) < request.wanted:
        trials += 1
        check_budget(progress, 0, trials, 0)  # A deal that is hopeless at a glance costs its search nothing.
        if can_be_exhausted and trials > _TRIALS * (1 + len(found)):
            return None
        if len(tried) == deals_in_all:  # This happens when nearly every card is pinned.
            solvable = [RatedDeal(board, len(moves)) for board, moves in tried.items() if moves is not None]
            return Design([], _shortfall(solvable, solver.rules))
        laid = _two_exchanged(nearest, rng) if nearest else shuffled(rng, unpinned)
        board = _filled(request.pattern, laid)
        if board not in tried:
            tried[board] = solver.solve(board, progress, quick=request.quick).moves
        moves = tried[board]
        if moves is None:
            continue
        swaps = len(moves)
        miss = max(request.swaps[0] - swaps, swaps - request.swaps[-1], 0)
        if not miss:
            found.setdefault(_mirror_key(board, solver.rules), RatedDeal(board, swaps))
            nearest = []
        elif not nearest or miss <= nearest_miss:
            nearest = laid
            nearest_miss = miss
    return Design(list(found.values()))


def _by_exhaustive_search(request: DesignRequest, solver: Solver, rng: Random, progress: Progress) -> Design:
    """Search back from the exit through every layout, until enough of them meet the request."""
    search = solver.layered_astar(Board(request.cards, request.pattern.width))
    available: Counter[int] = Counter()
    different = {}
    candidates: list[RatedDeal] = []
    chosen: list[RatedDeal] = []
    for swaps, layer in enumerate(search.census(progress)):
        keys = search.codec.matching(layer, request.pattern.cards)
        if not len(keys):
            continue
        stride = max(len(keys) // (10 * request.wanted), 1)  # A layer can have millions, so only a sample is used.
        sample = [RatedDeal(search.codec.board(key), swaps) for key in keys[::stride].tolist()]
        available[swaps] = len(keys)
        different[swaps] = len(_without_mirror_images(sample, solver.rules))
        if swaps in request.swaps:
            candidates += sample
        if len(chosen) + len(candidates) >= request.wanted:
            chosen = _without_mirror_images(chosen + shuffled(rng, candidates), solver.rules)
            candidates = []
        if len(chosen) >= request.wanted:
            return Design(chosen[: request.wanted])
    return Design([], Shortfall(available, different))
