"""Any other table game as the journal sees it: a `Ruleset` with no play, which only a report ends."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rulesets.errors import InputError, RuleError, Text
from rulesets.game import Action, Event, Outcome, TableRules, places
from rulesets.switches import Rules, Switch
from rulesets.words import parse_decimal

KIND = "other"
VERSION = 1
SWITCHES: tuple[Switch, ...] = ()
PLAYERS = range(2, 16)


class New(NamedTuple):
    players: tuple[str, ...]

    def words(self) -> list[str]:
        return ["new", *self.players]


STORED: dict[str, type] = {"New": New}


class State(NamedTuple):
    seats: tuple[str, ...]
    rules: Rules
    dealt: None = None


def start(new: Action, version: int) -> tuple[State, list[Event]]:
    assert isinstance(new, New)
    if len(new.players) not in PLAYERS:
        raise RuleError(
            "player_count",
            None,
            "A table has {fewest} to {most} players, not {n}.",
            fewest=PLAYERS[0],
            most=PLAYERS[-1],
            n=len(new.players),
        )
    return State(new.players, {}), []


def step(state: State, action: Action, strict: bool) -> tuple[State, list[Event]]:
    raise RuleError("wrong_phase", None, "This game takes only its result. Give everyone a score with `report`.")


def outcome(state: State) -> None:
    return None


def parse_switches(words: Iterable[str]) -> Rules:
    if list(words):
        raise InputError("usage", "The game `other` has no switches. Leave out --rule.")
    return {}


def new_game(players: tuple[str, ...], rules: Rules) -> New:
    return New(players)


def parse_score(word: str) -> float:
    """A whole score is an int, so that it is written with no point."""
    score = float(parse_decimal(word, Text("a score")))
    return int(score) if score.is_integer() else score


def reported(scores: Mapping[str, float], winner: str | None) -> Outcome:
    ranked = places({player: (score,) for player, score in scores.items()})
    if winner and ranked[0] != (winner,):
        raise RuleError(
            "wrong_winner",
            None,
            "Everyone with the highest score wins. Leave out --winner; a decimal, as in 10.1, can break a tie.",
        )
    return Outcome(ranked[0], scores, ranked)


TABLE = TableRules(PLAYERS, parse_switches, new_game, reported, parse_score)
