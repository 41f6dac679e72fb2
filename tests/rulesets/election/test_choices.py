"""A seat's choices are exactly the plays that the rules accept."""

import pytest

from referee.cards.packs import sample_pack
from rulesets.election import pack
from rulesets.election.actions import TURN_UP, News
from rulesets.election.cards import Target
from rulesets.election.dealt.choices import legal_actions
from rulesets.election.dealt.observation import observe
from rulesets.election.switches import parse_switches
from rulesets.errors import RuleError
from solvers.election.playtest import PLAYTEST
from solvers.simulation import Simulation, SimulationSpec


def is_accepted(state, action):
    try:
        PLAYTEST.dealer.apply(state, action)
    except RuleError:
        return False
    return True


@pytest.mark.parametrize("switch", ["district", "one", "any"])
def test_the_targets_listed_are_those_that_the_rules_accept(switch):
    spec = SimulationSpec(
        "election", sample_pack(pack).cards, parse_switches([f"targets={switch}"]), ("greedy",) * 3, "bot", 1
    )
    games = [Simulation(PLAYTEST, spec).play(n) for n in range(3)]
    sizes = set()
    for state in (made.state for game in games for made in game if made.state.round):
        places = [Target(owner, district) for owner in state.lines for district in range(1, 7)]
        for player in state.seats:
            seen = observe(state, player)
            plays = [News(player, place, TURN_UP, card=card) for card in seen.news[:1] for place in places]
            accepted = [play.target for play in plays if is_accepted(state, play)]
            assert list(legal_actions(seen).targets) == accepted
            sizes.add(len(accepted))
    assert len(sizes) > 2
