"""The best play of a turn, looking at the plays that could follow it. Each card lands or fails:

    play Rally on Ann ─┬─ lands, 1/2 ── the best of: stop, play Gaffe on Bob ─┬─ lands, 1/4 ── …
                       │                                                      └─ fails, 3/4 ── …
                       └─ fails, 1/2 ── the best of: stop, play Gaffe on Bob ── …

It looks one play further each time, until it has used its steps. A boom card may always close a line of plays:
if it used up the depth like the others, it would seem to cost nothing to play it first.
"""

from collections.abc import Mapping, Sequence
from math import fsum

from rulesets.effects.structure import plain_effects
from rulesets.election.cards import NewsCard, Target
from rulesets.election.limits import objection_to
from rulesets.election.state import Turn
from solvers.election.boards import Board, District, Move
from solvers.election.evaluator import Evaluator, chance_to_land
from solvers.election.forecast import DIGITS

_STEPS = 30  # After weighing this many plays, the search goes no deeper.
_MOST_STEPS = 300  # After this many, it drops the depth that it has begun.
_CARDS = 6  # Only this many cards of a larger hand are weighed.
_AIMS = 2  # Each card is tried on this many targets.
_LEAST_GAIN = 0.0002  # A card must gain this much to be worth playing.

Left = frozenset[int]  # These are the numbers of the moves that are still open.


class _OutOfSteps(Exception):
    pass


class _Node:
    """A board that some plays lead to, in whatever order."""

    def __init__(self, board: Board, gain: float) -> None:
        self.board = board
        self.gain = gain  # This is the gain if the turn ends here.
        self.after: dict[int, tuple[float, _Node]] = {}  # Each move has its chance to land, and where it then leads.
        self.best: dict[tuple[Left, int], float] = {}


class Lookahead:
    def __init__(
        self, evaluator: Evaluator, hand: Sequence[NewsCard], targets: Sequence[Target], costs: Mapping[NewsCard, float]
    ) -> None:
        """A card's cost is what keeping it would be worth."""
        self.evaluator = evaluator
        good = {card: evaluator.good_moves(card, targets)[:_AIMS] for card in dict.fromkeys(hand)}
        useful = sorted((card for card in hand if good[card]), key=lambda card: -good[card][0][1])
        options = [(held, move) for held, card in enumerate(useful[:_CARDS]) for move, _gain in good[card]]
        self.moves = [move for _held, move in options]
        self.is_boom = [_is_boom(move.card) for move in self.moves]
        # Each move leaves these other moves open.
        aimed_at = {move.aim.target for move in self.moves}
        may_follow = {first: {then for then in aimed_at if self._may_follow(then, first)} for first in aimed_at}
        self.leaves = [
            {
                n
                for n, (other, then) in enumerate(options)
                if other != held and then.aim.target in may_follow[move.aim.target]
            }
            for held, move in options
        ]
        fresh_card = fsum(good[card][0][1] for card in useful) / len(hand)
        self.draws = [fresh_card * _cards_drawn(move.card) for move in self.moves]
        self.costs = [_LEAST_GAIN + costs.get(move.card, 0) for move in self.moves]
        self.start = _Node(evaluator.board, 0)
        self.nodes: dict[tuple[tuple[District, ...], float], _Node] = {(evaluator.board.districts, 0): self.start}
        self.steps = 0

    def best_move(self) -> Move | None:
        """Return the best play, or None if it is best to end the turn."""
        everything = frozenset(range(len(self.moves)))
        gains: list[float] = []
        for depth in range(1, _CARDS + 1):
            try:
                gains = [round(self._expected(self.start, n, everything, depth), DIGITS) for n in sorted(everything)]
            except _OutOfSteps:
                break
            if self.steps > _STEPS:
                break
        if not gains or max(gains) <= 0:
            return None
        return self.moves[gains.index(max(gains))]

    def _may_follow(self, then: Target, first: Target) -> bool:
        return not objection_to(then, self.evaluator.state, Turn(target=first))

    def _expected(self, node: _Node, n: int, left: Left, depth: int) -> float:
        """Return the expected gain of making move n, and then playing on as well as possible."""
        self.steps += 1
        if self.steps > _MOST_STEPS and depth > 1:
            raise _OutOfSteps
        rest = left & self.leaves[n]
        lands, after = node.after.get(n) or self._land(node, n)
        if_it_fails = self._best(node, rest, depth - 1)
        if_it_lands = after.gain if self.is_boom[n] else self._best(after, rest, depth - 1) + self.draws[n]
        return lands * if_it_lands + (1 - lands) * if_it_fails - self.costs[n]

    def _best(self, node: _Node, left: Left, depth: int) -> float:
        if depth < 0:
            return node.gain
        if (left, depth) not in node.best:
            best = node.gain
            for n in sorted(left):
                if (depth or self.is_boom[n]) and not node.board.at(self.moves[n].aim.target).withdrawn:
                    best = max(best, self._expected(node, n, left, depth))
            node.best[left, depth] = best
        return node.best[left, depth]

    def _land(self, node: _Node, n: int) -> tuple[float, _Node]:
        evaluator = self.evaluator
        move = self.moves[n]
        board = node.board.after(move)
        votes = evaluator.gain_in_votes(board)
        after = self.nodes.get((board.districts, votes))
        if not after:
            gains = [evaluator.gain_in(old, new, after_this_turn=True) for old, new in evaluator.changes(board)]
            after = self.nodes[board.districts, votes] = _Node(board, votes + fsum(gains))
        node.after[n] = chance_to_land(node.board, move), after
        return node.after[n]


def _is_boom(card: NewsCard) -> bool:
    return any(effect.what == "boom" for effect in plain_effects(card.effects))


def _cards_drawn(card: NewsCard) -> int:
    return sum(effect.by for effect in plain_effects(card.effects) if effect.what == "draw" and not effect.at)
