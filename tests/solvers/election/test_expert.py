"""The expert of War of Election: it keeps to the rules and to its own sight, and finds the evident move."""

from itertools import pairwise
from random import Random

import pytest

from referee.cards.packs import built_in_pack
from referee.games import kinds
from referee.text.language import render
from rulesets.dealing import Pass
from rulesets.election import pack, rules
from rulesets.election.actions import NO_CONFERENCE, TURN_UP, Clarify, Discard, New, News
from rulesets.election.cards import COUNCIL, Character, Effect, NewsCard, Target
from rulesets.election.dealt.observation import Observation
from rulesets.election.state import Play, Turn, stand
from solvers.election.expert import expert
from solvers.simulation import Totals
from tests.solvers.test_bots import sample_cards, scrambled, simulation

SEATS = ("Ann", "Bob", "Cy")
PARTIES = {"Ann": "Sun", "Bob": "Moon", "Cy": "Star"}
SHARES = {"Ann": "60", "Bob": "50", "Cy": "40"}
RALLY = NewsCard("Rally", (Effect("power", 2),))
GAFFE = NewsCard("Gaffe", (Effect("power", -2),))
SURGE = NewsCard("Surge", (Effect("power", 1), Effect("boom")))
BUZZ = NewsCard("Buzz", (Effect("level", -3),))
OUSTING = NewsCard("Ousting", (Effect("withdraw"), Effect("boom")))
NOTHING = NewsCard("Nothing", (Effect("none"),))
SWITCHES = [
    ["targets=any", "council-check=winner", "first=rotate"],
    ["targets=one", "independents=party", "hand=2"],
    [],
    ["hand=12"],
]


def seat(player, hand, powers, winners, level=3, parties=PARTIES, play=None):
    """In the round after those that `winners` took. Every council has power 5, and a winner has 9."""
    round = len(winners) + 1
    lines = {COUNCIL: (stand(Character("green", 5, 6, name="City")),) * 6}
    for name, power in zip(SEATS, powers, strict=True):
        line = [9 if name == winner else 1 for winner in winners] + [power] * (7 - round)
        lines[name] = tuple(stand(Character("red", n, level, parties[name], SHARES[name])) for n in line)
    table, _events = rules.start(New(SEATS, "Ann", rules.parse_switches([])), rules.VERSION)
    turn = Turn(SEATS.index(play.player if play else player), drew=True)
    table = table._replace(lines=lines, round=round, turn=turn, play=play)
    return Observation(player, table, [], hand, True, tuple(sample_cards("election")))


LEVEL_RACE = ["Ann", "Bob", "Cy", "Bob", "Cy"]  # Ann has 2 votes, and Bob and Cy 4 each


def played(observation):
    action = expert(observation).action
    assert isinstance(action, News)
    return action.card, action.target.player


def test_it_takes_the_last_district_and_says_so():
    advice = expert(seat("Cy", [NOTHING, RALLY], (1, 7, 6), LEVEL_RACE))
    assert advice.action == News("Cy", Target("Cy", 6), TURN_UP, card=RALLY)
    assert render(advice.reason) == (  # four faces of six reach level 3, and nobody plays after Cy
        "Its chance to land is about 67%. If it lands, your chance in district 6 goes from about 0% to 100%."
    )


def test_it_leaves_a_won_game_alone():
    assert expert(seat("Cy", [RALLY, GAFFE], (1, 6, 7), LEVEL_RACE)).action == Pass("Cy")


def test_a_boom_waits_for_the_card_that_it_needs():
    assert played(seat("Cy", [SURGE, RALLY], (1, 7, 5), LEVEL_RACE)) == (RALLY, "Cy")


def test_it_lowers_its_own_level_before_the_card_that_must_land():
    assert played(seat("Cy", [RALLY, BUZZ], (1, 7, 6), LEVEL_RACE, level=4)) == (BUZZ, "Cy")


def test_it_stops_the_leader_in_a_district_that_it_cannot_win():
    winners = ["Bob", "Cy", "Bob", "Cy", None]  # Bob and Cy have 4 each, so this seat would make Bob King
    assert played(seat("Cy", [GAFFE], (6, 7, 1), winners)) == (GAFFE, "Bob")


def test_it_sets_two_rivals_of_one_party_against_each_other():
    parties = PARTIES | {"Bob": "Sun"}
    assert played(seat("Cy", [RALLY], (7, 9, 1), LEVEL_RACE, parties=parties)) == (RALLY, "Ann")


@pytest.mark.parametrize(("card", "die"), [(GAFFE, TURN_UP), (RALLY, NO_CONFERENCE)])
def test_it_holds_a_press_conference_only_against_harm(card, die):
    play = Play("Ann", Target("Bob", 6), "clarify", card)
    assert expert(seat("Bob", [], (6, 6, 6), LEVEL_RACE, play=play)).action == Clarify(die)


def test_it_discards_a_useless_card_and_keeps_a_strong_one():
    observation = seat("Ann", [NOTHING, OUSTING, RALLY], (6, 7, 1), ["Ann", "Bob"])
    after_a_boom = observation.state._replace(turn=Turn(drew=True, boom=True))
    assert expert(observation._replace(state=after_a_boom)).action == Discard("Ann", ("Nothing",))


@pytest.mark.parametrize("players", range(2, 16))
def test_it_is_never_refused(players, thorough):
    if not thorough and players not in (2, 5):
        pytest.skip("only with --thorough")
    wild = built_in_pack(pack, "wild").cards
    for switches in SWITCHES if thorough else [SWITCHES[players == 5]]:
        bots = ["expert" if n == 1 else "random" for n in range(players)]
        table = simulation("election", bots, switches, wild)
        for game in range(3 if thorough else 1):
            assert table.play(game)[-1].state.phase == "over"  # a refusal would raise


def test_cards_that_it_cannot_see_never_change_its_advice(thorough):
    dealer = kinds.dealer("election")
    chance = Random(1)
    table = simulation("election", ["greedy", "random"] * 2)
    states = [move.state for game in range(10 if thorough else 1) for move in table.play(game)]
    awaiting = [state for state in states if state.dealt.deal_out and dealer.rules.waiting(state)]
    kinds_of_action = set()
    for state in awaiting[1 :: 1 if thorough else 7]:
        player = dealer.rules.waiting(state)[0]
        other = scrambled(state, player, chance)
        assert other.dealt.piles != state.dealt.piles
        advice, again = dealer.advise(state, player), dealer.advise(other, player)
        assert (advice.action, render(advice.reason)) == (again.action, render(again.reason))
        kinds_of_action.add(type(advice.action).__name__)
    assert kinds_of_action >= {"Place", "News", "Clarify"}


def test_what_the_bot_remembers_never_changes_its_choice():
    table = simulation("election", ["expert", "random", "random"])
    dealer = table.playtest.dealer
    turns = [(before.state, move.action) for before, move in pairwise(table.play(0)) if isinstance(move.action, News)]
    own = [(state, action) for state, action in turns if action.player == "P1"]
    assert len(own) > 5
    for state, action in own:
        assert dealer.advise(state, "P1").action == action


def test_it_wins_well_over_its_share_against_greedy_bots(thorough):
    if not thorough:
        pytest.skip("only with --thorough")
    totals = Totals()
    for place in range(4):
        bots = ["expert" if n == place else "greedy" for n in range(4)]
        totals.add(simulation("election", bots).count(range(place, 200, 4)))
    assert totals.row_wins["expert"] > 1.4 * totals.winners / 4
