"""The greedy bot's value of a card is what it adds to the bot's worth, less the mean that it adds to the others'."""

import pytest

from rulesets.island import setup
from rulesets.island.actions import FirstRole, New
from rulesets.island.cards import Role
from rulesets.island.notation.effects import parse_effect
from rulesets.island.switches import parse_switches
from solvers.island.prospects import Lead


@pytest.mark.parametrize(
    ("card", "gain"),
    [
        ("gold+2", 2 * (3 - 1 / 2)),
        ("oil-3", 3 * 4 / 2),
        ("oil-9", 4 * 4 / 2),  # The price stops at the floor.
        ("oil-9 oil+2", 2 * 4 / 2),
        ("gold+2 cash+1", 2 * (3 - 1 / 2) + 1),
        ("cash-4@Bob", 4 / 2),
        ("cash+3@all", 0),
    ],
)
def test_a_card_is_worth_what_it_adds_to_the_lead(card, gain):
    """Ann has 3 gold, Bob 1 gold, and Cy 4 oil. Oil is at 5, and the floor is 1."""
    state, _events = setup.set_table(New(("Ann", "Bob", "Cy"), parse_switches(["floor=1"])), 1)
    for number, name in enumerate(state.seats, 1):
        state, _events = setup.keep_role(state, FirstRole(name, Role(number, 1, 0, 3)), True)
    state = state.with_goods("Ann", "gold", 3).with_goods("Bob", "gold", 1).with_goods("Cy", "oil", 4)
    state = state._replace(prices={**state.prices, "oil": 5})
    effects = tuple(parse_effect(word, state.seats) for word in card.split())
    assert Lead(state, "Ann").gain_by_card(effects) == pytest.approx(gain)
