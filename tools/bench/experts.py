"""An `expert` against three `greedy` bots, in each seat in turn: its wins against an even share, and its thinking."""

import time
from collections.abc import Callable
from random import Random

from referee.cards.library import SAMPLE
from referee.cards.packs import built_in_pack
from referee.games import kinds
from rulesets.game import Action, State
from rulesets.switches import parse_rules
from solvers.simulation import BY_BOT, Simulation, SimulationSpec
from tools.bench.measure import report

GAMES = 1000  # a quarter of them in each seat
PLAYERS = 4
SEED = 1
LEAST_SHARES = {"election": 2.15, "island": 2.7}  # The expert should win this many times an even share.


class Stopwatch:
    """Stands in for a dealer's `start_bots`, and adds up the processor time that the expert takes."""

    def __init__(self, game: str) -> None:
        self.start_bots = kinds.dealer(game).start_bots
        self.seconds = 0.0

    def __call__(self) -> Callable[[str, State, str, Random], Action]:
        decide = self.start_bots()

        def timed(kind: str, state: State, player: str, rng: Random) -> Action:
            start = time.process_time()
            action = decide(kind, state, player, rng)
            if kind == "expert":
                self.seconds += time.process_time() - start
            return action

        return timed


def measure(kind: str, games: int = GAMES, seed: int = SEED, players: int = PLAYERS, pack: str = SAMPLE) -> None:
    game = kinds.card_game(kind)
    playtest = game.playtest()
    cards = built_in_pack(game.packs(), pack).cards
    rules = parse_rules((), playtest.ruleset.SWITCHES)
    stopwatch = Stopwatch(kind)
    playtest.dealer.start_bots = stopwatch
    wins = [0] * players
    winners = 0
    thinking = []
    for seat in range(players):
        bots = tuple("expert" if n == seat else "greedy" for n in range(players))
        simulation = Simulation(playtest, SimulationSpec(kind, cards, rules, bots, BY_BOT, seed))
        for n in range(seat, games, players):  # so that no deal is played twice
            stopwatch.seconds = 0
            totals = simulation.count([n])
            wins[seat] += totals.row_wins["expert"]
            winners += totals.winners
            thinking.append(stopwatch.seconds)
    playtest.dealer.start_bots = stopwatch.start_bots

    rate = sum(wins) / games
    share = winners / games / players
    report(
        f"{kind}, wins in {games:,} games",
        f"{rate:.1%}, {rate / share:.2f} times {share:.1%}",
        f"{LEAST_SHARES[kind]} times",
    )
    report(f"{kind}, seat by seat", ", ".join(f"{won * players / games:.0%}" for won in wins))
    report(f"{kind}, thinking in a game", f"mean {sum(thinking) / games:.3f} s, most {max(thinking):.3f} s", "2 s")


def main() -> None:
    for kind in kinds.with_cards():
        measure(kind)
