"""Some way out, quickly, found as a person would find it.

For the president to step on a square, move the protesters away from it and carry an M there. To carry an M
over a C, first carry an L there; to carry an L over an X, a C. Each step is tried many ways, and the best plans go on.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from heapq import heappop, heappush
from itertools import pairwise
from random import Random

from rulesets.escape.board import RANKS, Board, Move, Square, beside, edges, judge
from rulesets.switches import Rules
from solvers.budget import Watch, spend
from solvers.chance import one_of
from solvers.escape.rings import grid_of, rings_of

_P, _M, _X = map(RANKS.index, "PMX")
_BEAM = 16  # plans that go on at each step
_WAYS = 8  # to find for each of them
_TRIES = 640  # at each step, in all
_STEPS = 40


class _Stuck(Exception):
    pass


class _Porter:
    def __init__(self, board: Board, rules: Rules) -> None:
        squares = range(len(board.cards))
        self.board, self.always, self.chance = board, rules["caught"] == "always", Random(0)
        self.near = [[a + b - square for a, b in edges(board) if square in (a, b)] for square in squares]
        self.danger = [beside(board, square, rules) for square in squares]
        self.ranks: list[int] = []
        self.moves: list[Move] = []

    def swap(self, a: Square, b: Square) -> None:
        ranks = self.ranks
        ranks[a], ranks[b] = ranks[b], ranks[a]
        self.moves.append((min(a, b), max(a, b)))
        president = ranks.index(_P)
        if (self.always or president in (a, b)) and any(ranks[square] == _X for square in self.danger[president]):
            raise _Stuck

    def route(self, rank: int, start: Square, is_end: Callable[[Square], bool], fixed: set[Square]) -> list[Square]:
        """A cheap way for a card of this rank, avoiding the squares whose cards must stay."""
        queue, seen = [(0.0, [start])], {start, *fixed}
        while queue:
            cost, way = heappop(queue)
            if is_end(way[-1]):
                return way
            for square in self.near[way[-1]]:
                if square not in seen:
                    seen.add(square)
                    heappush(
                        queue, (cost + 1 + (self.ranks[square] - rank) ** 2 + 3 * self.chance.random(), [*way, square])
                    )
        raise _Stuck

    def carry(self, way: list[Square], fixed: set[Square]) -> None:
        rank = self.ranks[way[0]]
        for here, there in pairwise(way):
            if gap := self.ranks[there] - rank:
                self.fetch(rank + (1 if gap > 0 else -1), there, fixed | {here})
                self.swap(here, there)

    def fetch(self, rank: int, square: Square, fixed: set[Square]) -> None:
        if self.ranks[square] != rank:
            if len(fixed) > 4:
                raise _Stuck
            self.carry(self.route(rank, square, lambda end: self.ranks[end] == rank, fixed)[::-1], fixed)

    def step(self, president: Square, square: Square) -> None:
        unsafe = {square, *self.danger[square], *(self.danger[president] if self.always else ())}
        for _ in range(12):  # one errand can undo another
            if protesters := [other for other in (square, *self.danger[square]) if self.ranks[other] == _X]:
                start = one_of(self.chance, protesters)
                self.carry(
                    self.route(_X, start, lambda end: end not in unsafe and self.ranks[end] != _X, {president}),
                    {president},
                )
            elif self.ranks[square] != _M:
                self.fetch(_M, square, {president})
            else:
                return self.swap(president, square)
        raise _Stuck

    def stir(self, president: Square) -> None:
        """A few swaps at random near the president, to shake a corner loose."""
        for _ in range(int(self.chance.random() * 8)):
            a = president
            for _ in range(one_of(self.chance, (1, 1, 2, 3))):
                a = one_of(self.chance, self.near[a])
            b = one_of(self.chance, self.near[a])
            if president not in (a, b) and abs(self.ranks[a] - self.ranks[b]) == 1:
                self.swap(a, b)

    def advance(self, cards: str, tries: int) -> Iterator[tuple[str, list[Move]]]:
        """Ways for the president to take one step: onward, unless that keeps failing."""
        president, found = cards.index("P"), 0
        onward = [square for square in self.near[president] if square > president]
        for n in range(tries):
            self.ranks, self.moves = [RANKS.index(card) for card in cards], []
            with suppress(_Stuck):
                if n >= _WAYS:
                    self.stir(president)
                self.step(president, one_of(self.chance, onward if found or n < tries // 2 else self.near[president]))
                found += 1
                yield "".join(RANKS[rank] for rank in self.ranks), self.moves
            if found == _WAYS:
                break


def _tidy(board: Board, moves: list[Move], rules: Rules) -> list[Move]:
    """Drop each swap, with the later ones that it made legal, if the rest still get out."""
    n, here = 0, board
    while n < len(moves):
        rest, kept, verdict = moves[n + 1 :], list[Move](), judge(here, moves[n + 1 :], rules)
        while verdict.outcome == "illegal" and verdict.at:
            kept, rest = kept + rest[: verdict.at - 1], rest[verdict.at :]
            verdict = judge(verdict.boards[-1], rest, rules)
        if verdict.outcome == "escaped":
            moves = moves[:n] + kept + rest[: verdict.at or 0]
        else:
            here, n = judge(here, moves[n : n + 1], rules).boards[-1], n + 1
    return moves


def find_path(board: Board, rules: Rules, watch: Watch) -> list[Move] | None:
    """None means only that this way of looking found none."""
    porter, grid = _Porter(board, rules), grid_of(board, rules)

    def road(cards: str) -> int:
        return grid.road(rings_of(Board(cards, board.width)))

    plans: dict[str, list[Move]] = {board.cards: []}
    waiting = [(0, board.cards)]  # a plan that is passed over stays here, in case the better ones are dead ends
    for _ in range(_STEPS):
        beam = [heappop(waiting)[1] for _ in range(min(_BEAM, len(waiting)))]
        for cards in beam:
            spend(watch, road(board.cards), len(plans), 0)
            for after, moves in porter.advance(cards, _TRIES // len(beam)):
                if after not in plans:
                    plans[after] = plans[cards] + moves
                    row, column = divmod(after.index("P"), board.width)
                    heappush(waiting, (len(plans[after]) + 3 * road(after) - 20 * (row + column), after))
        if out := sorted((moves for cards, moves in plans.items() if cards[-1] == "P"), key=len):
            return min((_tidy(board, moves, rules) for moves in out[:3]), key=len)
    return None
