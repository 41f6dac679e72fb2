"""What each grouping counts, against what the game's events tell."""

import pytest

from rulesets.island.actions import PlayEvent
from rulesets.island.cards import Effect, EventCard, Role, RoleCard
from rulesets.island.switches import parse_switches
from solvers.island.playtest import PLAYTEST
from solvers.simulation import Simulation, SimulationSpec

CARDS = [
    *(RoleCard(Role(n, 2, 1, 1, price=2)) for n in range(1, 41)),
    EventCard("Boom", (Effect("price", 1, "gold"),), copies=30),
    EventCard("Gift", (Effect("cash", 3),), copies=30),
]


@pytest.fixture(scope="module")
def game():
    return Simulation(
        PLAYTEST, SimulationSpec("island", CARDS, parse_switches([]), ("greedy", "random", "greedy"), "seat", 1)
    ).play(0)


def told(game, *kinds):
    return [event for made in game for event in made.events if event["kind"] in kinds]


def rows(game, by):
    return set(PLAYTEST.groupings[by](game))


def test_a_seat_is_a_place_in_the_first_round(game):
    assert rows(game, "seat") == set(zip(told(game, "round")[0]["players"], "123", strict=True))


def test_a_player_counts_towards_all_five_roles(game):
    taken = told(game, "role", "next_role")
    assert len(taken) == 3 * 5
    assert rows(game, "role") == {(event["player"], str(event["role"].number)) for event in taken}


def test_a_card_counts_for_whoever_played_it(game):
    plays = [made.action for made in game if isinstance(made.action, PlayEvent)]
    assert plays
    assert rows(game, "card") == {(play.player, play.name) for play in plays}


def test_goods_and_prices_are_those_at_the_end(game):
    (result,) = told(game, "result")
    assert rows(game, "good") == {(each["player"], lot["good"]) for each in result["players"] for lot in each["goods"]}
    assert PLAYTEST.final_prices(game[-1].state) == told(game, "prices")[-1]["after"]
