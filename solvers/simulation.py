"""Play many games between bots, and count wins. Each game has its own seed, so any process can play it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import fsum
from random import Random
from typing import Generic, NamedTuple

from rulesets.dealing import Bot, DealOut
from rulesets.game import Action, E, Ruleset, S
from rulesets.packs import Card
from rulesets.switches import Rules
from solvers.dealer import AppliedAction, Dealer, stock
from solvers.pairs import Pair
from solvers.rates import Count

BY_BOT = "bot"  # Every game can count wins by this grouping.


class Playtest(NamedTuple, Generic[S, E]):
    """The parts of one game that a simulation needs."""

    ruleset: Ruleset[S, E]
    dealer: Dealer[S, E]
    # Each value of `--by` has a function that pairs a game's players with the rows that they count towards.
    groupings: Mapping[str, Callable[[Sequence[AppliedAction[S, E]]], Iterable[tuple[str, str]]]]
    final_prices: Callable[[S], Mapping[str, int]] | None = None


class SimulationSpec(NamedTuple):
    kind: str
    cards: Sequence[Card]
    rules: Rules
    bots: tuple[str, ...]  # Each seat has one.
    by: str
    seed: int
    against: "SimulationSpec | None" = None  # Each game is played again with these other rules or cards.


class Totals:
    """The counts of some games. They are whole numbers, so the order of adding them up cannot matter."""

    def __init__(self) -> None:
        self.games = 0
        self.no_winner = 0
        self.winners = 0
        self.scores: float = 0  # Scores are whole in any game that can be simulated.
        self.best_scores: float = 0
        self.row_games = Counter[str]()
        self.row_wins = Counter[str]()
        self.prices = Counter[str]()
        self.against: Totals | None = None
        self.pairs = Counter[tuple[str, Pair]]()  # This counts each row's games by how they went on the two sides.

    def add(self, other: "Totals") -> None:
        self.games += other.games
        self.no_winner += other.no_winner
        self.winners += other.winners
        self.scores += other.scores
        self.best_scores += other.best_scores
        self.row_games.update(other.row_games)
        self.row_wins.update(other.row_wins)
        self.prices.update(other.prices)
        self.pairs.update(other.pairs)
        if other.against:
            self.against = self.against or Totals()
            self.against.add(other.against)

    def row(self, key: str) -> Count:
        return Count(self.row_wins[key], self.row_games[key])


class Simulation(Generic[S, E]):
    def __init__(self, playtest: Playtest[S, E], spec: SimulationSpec) -> None:
        ruleset = playtest.ruleset
        assert ruleset.TABLE
        self.playtest = playtest
        self.spec = spec
        self.against = Simulation(playtest, spec.against) if spec.against else None
        self.bots = tuple(Bot(f"P{n}", kind) for n, kind in enumerate(spec.bots, 1))
        new = ruleset.TABLE.new_game(tuple(bot.player for bot in self.bots), spec.rules)
        stocks = stock(spec.cards)
        self.opening: list[Action] = [new, *stocks]
        self.stocked, _events = ruleset.start(new, ruleset.VERSION)
        for action in stocks:
            self.stocked, _events = ruleset.step(self.stocked, action, True)

    def play(self, n: int) -> list[AppliedAction[S, E]]:
        """Play game number n, from its deal to its end."""
        seed = f"{self.spec.seed}-{n}"
        return self.playtest.dealer.play(self.stocked, DealOut(seed, self.bots), True, Random(seed))

    def count(self, games: Iterable[int]) -> Totals:
        totals = Totals()
        for n in games:
            if self.against:
                totals.add(self._count_pair(n, self.against))
            else:
                self._count_game(self.play(n), totals)
        return totals

    def _count_pair(self, n: int, against: "Simulation[S, E]") -> Totals:
        given = Totals()
        self._count_game(self.play(n), given)
        changed = given.against = against.count([n])
        for key in given.row_games | changed.row_games:
            given.pairs[key, Pair(given.row(key), changed.row(key))] = 1
        return given

    def _count_game(self, game: Sequence[AppliedAction[S, E]], totals: Totals) -> None:
        last = game[-1].state
        outcome = self.playtest.ruleset.outcome(last)
        assert outcome
        rows = self.bots if self.spec.by == BY_BOT else self.playtest.groupings[self.spec.by](game)
        for player, row in set(rows):
            totals.row_games[row] += 1
            totals.row_wins[row] += player in outcome.winners
        totals.games += 1
        totals.no_winner += not outcome.winners
        totals.winners += len(outcome.winners)
        totals.scores += fsum(outcome.scores.values())
        totals.best_scores += max(outcome.scores.values())
        if self.playtest.final_prices:
            totals.prices.update(self.playtest.final_prices(last))
