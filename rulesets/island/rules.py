"""Ghost Island as the journal sees it: a `Ruleset`."""

from rulesets import dealing
from rulesets.finishing import Finish
from rulesets.game import Action, TableRules
from rulesets.island import actions, cards, physical, setup
from rulesets.island.dealt import rules as dealt_rules
from rulesets.island.settlement import outcome, reported
from rulesets.island.state import PLAYERS, State, Step
from rulesets.island.switches import SWITCHES, parse_switches
from rulesets.seats import Leave

__all__ = ["KIND", "STORED", "SWITCHES", "TABLE", "VERSION", "outcome", "start", "step"]

KIND = "island"
VERSION = 1
TABLE = TableRules(PLAYERS, parse_switches, actions.New, reported, left=lambda state: state.left)
STORED: dict[str, type] = {
    "New": actions.New,
    "FirstRole": actions.FirstRole,
    "Start": actions.Start,
    "Market": actions.Market,
    "Buy": actions.Buy,
    "Sell": actions.Sell,
    "Vote": actions.Vote,
    "PlayEvent": actions.PlayEvent,
    "Skill": actions.Skill,
    "Hire": actions.Hire,
    "Settle": actions.Settle,
    "Adjust": actions.Adjust,
    "Order": actions.Order,
    "Leave": Leave,
    "Finish": Finish,
    **cards.STORED,
    **dealing.STORED,
}


def start(new: Action, version: int) -> Step:
    assert isinstance(new, actions.New)
    return setup.set_table(new, version)


def step(state: State, action: Action, strict: bool) -> Step:
    if state.dealt or isinstance(action, dealing.Stock):
        return dealt_rules.step(state, action, strict)
    return physical.step(state, action, strict)
