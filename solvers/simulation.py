"""Many games between bots, counted. Each has a seed of its own, so any sharing out gives one result."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from math import sqrt
from random import Random
from typing import Any, NamedTuple

from rulesets.dealing import Bot, Dealer
from rulesets.game import Action
from rulesets.packs import Printed
from solvers.dealer import Croupier, Move, stock

GROUPINGS = {"election": ("seat", "card", "bot"), "island": ("seat", "role", "card", "good", "bot")}


class Plan(NamedTuple):
    kind: str
    cards: Sequence[Printed]
    rules: Mapping[str, str]
    bots: tuple[str, ...]  # for each seat
    by: str
    seed: int


class Simulation:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.croupier, self.rules = plan, Croupier(plan.kind), import_module(f"rulesets.{plan.kind}.rules")
        self.bots = tuple(Bot(f"P{n}", kind) for n, kind in enumerate(plan.bots, 1))
        new = self.rules.new_game(tuple(bot.player for bot in self.bots), plan.rules)
        self.opening: list[Action] = [new, *stock(plan.cards)]
        self.stocked = self.rules.start(new)[0]
        for action in self.opening[1:]:
            self.stocked = self.rules.step(self.stocked, action, True)[0]

    def play(self, n: int) -> list[Move]:
        """Game number n, from its deal to its end."""
        seed = f"{self.plan.seed}-{n}"
        return self.croupier.play(self.stocked, Dealer(seed, self.bots), True, Random(seed))

    def _keys(self, moves: Sequence[Move]) -> Iterator[tuple[str, Any]]:
        """What each player counts towards."""
        by, last = self.plan.by, moves[-1].state
        if by == "bot":
            yield from self.bots
        elif by == "good":
            yield from ((name, good) for name, player in last.players.items() for good in player.goods)
        elif by == "seat":  # in Ghost Island, where seats mean nothing, the place in round 1's order
            order = next(move.state.order for move in moves if move.state.round)
            yield from ((name, str(n)) for n, name in enumerate(order, 1))
        elif by == "role":
            states = {move.state.round: move.state for move in moves if move.state.round}.values()
            yield from (
                (name, f"{p.role.number} {p.role.name or ''}".strip())
                for state in states
                for name, p in state.players.items()
            )
        else:
            for action, _events, _state in moves:
                for card in (*getattr(action, "cards", ()), getattr(action, "card", action)):
                    if name := getattr(card, "name", None):
                        yield action.player, name  # type: ignore[attr-defined]

    def count(self, games: Iterable[int]) -> Counter[tuple[str, str]]:
        """Whole numbers only, so that the order of adding them up cannot matter."""
        totals = Counter[tuple[str, str]]()
        for n in games:
            moves = self.play(n)
            outcome = self.rules.outcome(moves[-1].state)
            for player, key in set(self._keys(moves)):
                totals["games", key] += 1
                totals["wins", key] += player in outcome.winners
            totals["all", "games"] += 1
            totals["all", "no_winner"] += not outcome.winners
            totals["all", "winners"] += len(outcome.winners)
            totals["all", "scores"] += sum(outcome.scores.values())
            totals["all", "best"] += max(outcome.scores.values())
            for good, price in getattr(moves[-1].state, "prices", {}).items():
                totals["price", good] += price
        return totals


def wilson(wins: int, games: int) -> tuple[float, float]:
    """A 95% interval for a rate, which stays sound near 0 and 1."""
    z = 1.959964
    middle, spread = wins + z * z / 2, z * sqrt(wins * (games - wins) / games + z * z / 4)
    return (middle - spread) / (games + z * z) if wins else 0.0, (middle + spread) / (
        games + z * z
    ) if wins < games else 1.0
