"""War of Election as the journal sees it: `start`, `step` and `outcome`."""

from rulesets import dealing
from rulesets.election import actions, cards, physical
from rulesets.election.dealt import rules as dealt_rules
from rulesets.election.setup import new_game, start
from rulesets.election.state import PLAYERS, State, Step
from rulesets.election.switches import SWITCHES, parse_switches
from rulesets.election.titles import doubts, outcome, reported
from rulesets.game import Action, TableRules
from rulesets.seats import Leave

__all__ = ["KIND", "STORED", "SWITCHES", "TABLE", "VERSION", "outcome", "start", "step"]

KIND = "election"
VERSION = 1
STORED: dict[str, type] = {**actions.STORED, **cards.STORED, **dealing.STORED, "Leave": Leave}
TABLE = TableRules(PLAYERS, parse_switches, new_game, reported, doubts=doubts, left=lambda state: state.left)


def step(state: State, action: Action, strict: bool) -> Step:
    if state.dealt or isinstance(action, dealing.Stock):
        return dealt_rules.step(state, action, strict)
    return physical.step(state, action, strict)
