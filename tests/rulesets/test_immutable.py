"""A state cannot be changed in place, and an action is equal only to one of its own class."""

import pytest

from rulesets.dealing import Pass
from rulesets.election import actions as election_actions
from rulesets.election import rules as election
from rulesets.election.cards import Character
from rulesets.election.state import stand
from rulesets.escape import actions as escape_actions
from rulesets.escape import rules as escape
from rulesets.escape.notation import parse_layout
from rulesets.island import actions as island_actions
from rulesets.island import rules as island
from rulesets.seats import Leave
from rulesets.switches import parse_rules

PLAYERS = ("Ann", "Bob", "Cy")


def new_state(ruleset):
    state, _events = ruleset.start(ruleset.TABLE.new_game(PLAYERS, ruleset.TABLE.parse_switches([])), 1)
    return state


def new_escape():
    new = escape_actions.New(parse_layout("PML/LCC/MLC"), "Ann", parse_rules([], escape.SWITCHES))
    state, _events = escape.start(new, 1)
    return state


@pytest.mark.parametrize(
    ("value", "field"),
    [
        (new_state(election), "round"),
        (new_state(election).turn, "plays"),
        (stand(Character(colour="red", power=5)), "power"),
        (Character(colour="red", power=5), "power"),
        (new_state(island), "round"),
        (new_state(island).players["Ann"], "cash"),
        (new_escape(), "version"),
        (election_actions.Round(2), "number"),
    ],
)
def test_assigning_to_a_field_fails(value, field):
    with pytest.raises(AttributeError):
        setattr(value, field, 3)


def test_actions_of_different_classes_are_not_equal():
    assert len({Pass("Ann"), Leave("Ann"), election_actions.Draw("Ann")}) == 3
    goods = (("oil", 1),)
    assert island_actions.Buy("Ann", goods) != island_actions.Sell("Ann", goods)
