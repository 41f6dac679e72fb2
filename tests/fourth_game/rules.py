"""The rules of Pebbles: a `Ruleset`."""

from typing import Literal, NamedTuple, TypedDict

from rulesets.errors import RuleError
from rulesets.game import Outcome, TableRules, game_over, places
from rulesets.switches import Switch, in_force, parse_rules, rule_words

KIND = "pebbles"
VERSION = 1
SWITCHES = (Switch("heap", "P1", ("7", "11")),)
MOST = {1: 3}  # pebbles in a turn, by the version of the rules


class New(NamedTuple):
    players: tuple
    rules: dict

    def words(self):
        return ["new", *self.players, *rule_words(self.rules, SWITCHES)]


class Take(NamedTuple):
    player: str
    n: int

    def words(self):
        return ["take", self.player, str(self.n)]


STORED = {"New": New, "Take": Take}


class Took(TypedDict):
    kind: Literal["took"]
    rule: str
    player: str
    left: int


class State(NamedTuple):
    seats: tuple
    rules: dict
    version: int
    heap: int
    turns: int = 0
    dealt: None = None

    @property
    def in_turn(self):
        return self.seats[self.turns % len(self.seats)]


def start(new, version):
    rules = in_force(new.rules, SWITCHES)
    return State(new.players, rules, version, int(rules["heap"])), []


def step(state, action, strict):
    if not state.heap:
        raise game_over()
    if not isinstance(action, Take) or action.n > min(MOST[state.version], state.heap):
        raise RuleError("turn_limit", "P2", "That is more pebbles than a turn may take.")
    if strict and action.player != state.in_turn:
        raise RuleError("out_of_turn", "P2", "It is {player}'s turn.", player=state.in_turn)
    after = state._replace(heap=state.heap - action.n, turns=state.turns + 1)
    return after, [Took(kind="took", rule="P2", player=action.player, left=after.heap)]


def outcome(state):
    if state.heap:
        return None
    winner = state.seats[(state.turns - 1) % len(state.seats)]
    return reported({player: int(player == winner) for player in state.seats}, None)


def reported(scores, winner):
    ranked = places({player: (score,) for player, score in scores.items()})
    return Outcome(ranked[0], scores, ranked)


TABLE = TableRules(range(2, 5), lambda words: parse_rules(words, SWITCHES), New, reported)
