"""Find some way out quickly, as a person would. It need not be the shortest.

For the president to step on a square, move the protesters away from it and carry an M there. To carry an M
over a C, first carry an L there; to carry an L over an X, a C. Each step is tried many ways, and the best plans go on.

    P C M     P L M     P M L     M P L       The president steps on b1: an L is carried there, then an M.
    . L .     . C .     . C .     . C .
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from heapq import heappop, heappush
from itertools import pairwise
from random import Random

from rulesets.escape.board import RANKS, Board, Move, Square, beside, judge, neighbours
from rulesets.switches import Rules
from solvers.budget import Progress, check_budget
from solvers.escape.large.rings import Grid, grid_of, rings_of
from solvers.rng import one_of

_P, _M, _X = map(RANKS.index, "PMX")
_BEAM = 16  # This many plans go on at each step.
_WAYS = 8  # Each plan is extended in this many ways.
_TRIES = 640  # Each step has this many tries, shared among its plans.
_STEPS = 40
_MOST_FETCHES = 12  # One step may move this many cards into place, since moving one can displace another.
_MOST_FIXED = 4  # At most this many cards wait while another is fetched.
_SHORTENED = 3  # This many of the shortest escapes are shortened further.


class _Stuck(Exception):
    pass


class _CardMover:
    def __init__(self, board: Board, rules: Rules) -> None:
        squares = range(len(board.cards))
        self.always = rules["caught"] == "always"
        self.rng = Random(0)
        self.near = [neighbours(board, square) for square in squares]
        self.danger = [beside(board, square, rules) for square in squares]
        self.ranks: list[int] = []
        self.moves: list[Move] = []

    def swap(self, a: Square, b: Square) -> None:
        ranks = self.ranks
        ranks[a], ranks[b] = ranks[b], ranks[a]
        self.moves.append((min(a, b), max(a, b)))
        president = ranks.index(_P)
        is_judged = self.always or president in (a, b)
        if is_judged and any(ranks[square] == _X for square in self.danger[president]):
            raise _Stuck

    def route(self, rank: int, start: Square, is_end: Callable[[Square], bool], fixed: set[Square]) -> list[Square]:
        """Find a cheap way for a card of this rank, avoiding the squares whose cards must stay."""
        queue = [(0.0, [start])]
        seen = {start, *fixed}
        while queue:
            cost, way = heappop(queue)
            if is_end(way[-1]):
                return way
            for square in self.near[way[-1]]:
                if square not in seen:
                    seen.add(square)
                    gap = self.ranks[square] - rank
                    noise = 3 * self.rng.random()  # Noise makes each try go a different way.
                    heappush(queue, (cost + 1 + gap**2 + noise, [*way, square]))
        raise _Stuck

    def carry(self, way: list[Square], fixed: set[Square]) -> None:
        """Take the card at the start of this way to its end."""
        rank = self.ranks[way[0]]
        for here, there in pairwise(way):
            if self.ranks[there] != rank:
                partner = rank + 1 if self.ranks[there] > rank else rank - 1
                self.fetch(partner, there, fixed | {here})
                self.swap(here, there)

    def fetch(self, rank: int, square: Square, fixed: set[Square]) -> None:
        """Bring a card of this rank to the square."""
        if self.ranks[square] == rank:
            return
        if len(fixed) > _MOST_FIXED:
            raise _Stuck
        way_to_card = self.route(rank, square, lambda end: self.ranks[end] == rank, fixed)
        self.carry(way_to_card[::-1], fixed)

    def step(self, president: Square, square: Square) -> None:
        """Clear the square of protesters, bring an M to it, and step there."""
        to_clear = [square, *self.danger[square]]
        unsafe = set(to_clear)
        if self.always:
            unsafe.update(self.danger[president])

        def is_out_of_the_way(end: Square) -> bool:
            return end not in unsafe and self.ranks[end] != _X

        for _ in range(_MOST_FETCHES):
            protesters = [other for other in to_clear if self.ranks[other] == _X]
            if protesters:
                protester = one_of(self.rng, protesters)
                way = self.route(_X, protester, is_out_of_the_way, {president})
                self.carry(way, {president})
            elif self.ranks[square] != _M:
                self.fetch(_M, square, {president})
            else:
                self.swap(president, square)
                return
        raise _Stuck

    def swap_at_random(self, president: Square) -> None:
        """Make a few random swaps near the president, to shake a corner loose."""
        swaps = one_of(self.rng, range(8))
        for _ in range(swaps):
            distance = one_of(self.rng, (1, 1, 2, 3))
            a = president
            for _ in range(distance):
                a = one_of(self.rng, self.near[a])
            b = one_of(self.rng, self.near[a])
            if president not in (a, b) and abs(self.ranks[a] - self.ranks[b]) == 1:
                self.swap(a, b)

    def advance(self, cards: str, tries: int) -> Iterator[tuple[str, list[Move]]]:
        """Yield ways for the president to take one step. It is towards the exit, unless that keeps failing."""
        president = cards.index("P")
        onward = [square for square in self.near[president] if square > president]
        found = 0
        for tried in range(tries):
            self.ranks = [RANKS.index(card) for card in cards]
            self.moves = []
            keeps_failing = not found and tried >= tries // 2
            squares = self.near[president] if keeps_failing else onward
            with suppress(_Stuck):
                if tried >= _WAYS:
                    self.swap_at_random(president)
                self.step(president, one_of(self.rng, squares))
                found += 1
                yield "".join(RANKS[rank] for rank in self.ranks), self.moves
            if found == _WAYS:
                break


def _legal_escape(board: Board, moves: list[Move], rules: Rules) -> list[Move] | None:
    """Return the legal ones among these moves, as far as the exit, or None if they do not get there."""
    kept: list[Move] = []
    verdict = judge(board, moves, rules)
    while verdict.outcome == "illegal" and verdict.at:
        kept += moves[: verdict.at - 1]
        moves = moves[verdict.at :]
        verdict = judge(verdict.boards[-1], moves, rules)
    if verdict.outcome != "escaped":
        return None
    return kept + moves[: verdict.at or 0]


def _shorten(board: Board, moves: list[Move], rules: Rules, has_time: Callable[[], bool]) -> list[Move]:
    """Drop each swap, with the later ones that it made legal, if the rest still get out."""
    needed = []
    while moves and has_time():
        first, *rest = moves
        shorter = _legal_escape(board, rest, rules)
        if shorter is None:
            needed.append(first)
            board = judge(board, [first], rules).boards[-1]
            moves = rest
        else:
            moves = shorter
    return needed + moves


def _score(grid: Grid, cards: str, swaps: int) -> int:
    """Score a plan, where lower is better. The president's progress counts most, then the swaps to come and made."""
    board = Board(cards, grid.width)
    lower_bound = grid.lower_bound(rings_of(board))
    return swaps + 3 * lower_bound - 20 * board.steps_to(board.president)


def find_path(board: Board, rules: Rules, progress: Progress) -> list[Move] | None:
    """Return a path to the exit. None means only that this search found none."""
    mover = _CardMover(board, rules)
    grid = grid_of(board, rules)
    bound = grid.lower_bound(rings_of(board))
    plans: dict[str, list[Move]] = {board.cards: []}
    waiting = [(0, board.cards)]  # A plan that is passed over stays here, in case the better ones are dead ends.
    for _ in range(_STEPS):
        beam = [heappop(waiting)[1] for _ in range(min(_BEAM, len(waiting)))]
        for cards in beam:
            check_budget(progress, bound, len(plans), 0)
            for after, moves in mover.advance(cards, _TRIES // len(beam)):
                if after not in plans:
                    plans[after] = plans[cards] + moves
                    heappush(waiting, (_score(grid, after, len(plans[after])), after))
        escapes = [moves for cards, moves in plans.items() if cards[-1] == "P"]
        if escapes:
            escapes.sort(key=len)
            shortened = [
                _shorten(board, moves, rules, lambda: progress(bound, len(plans))) for moves in escapes[:_SHORTENED]
            ]
            return min(shortened, key=len)
    return None
