"""What the expert remembers of a play is what the rules make of it."""

import pytest

from referee.cards.packs import built_in_pack
from rulesets.election import pack
from rulesets.election.cards import NewsCard, Target
from rulesets.election.effects.groups import Aim
from solvers.election.boards import KnownDistricts, Move
from solvers.election.prospects import tried
from tests.solvers.test_bots import simulation


@pytest.mark.parametrize("name", ["sample", "wild"])
def test_every_card_leads_to_the_board_that_the_rules_give(name):
    cards = built_in_pack(pack, name).cards
    game = simulation("election", ["random"] * 3, cards=cards).play(0)
    states = [move.state._replace(dealt=None) for move in game if move.state.phase == "campaign"]
    assert len(states) > 20
    known = KnownDistricts()
    for state in states[::10]:
        board = known.board(state)
        for card in (card for card in cards if isinstance(card, NewsCard)):
            for player, owner in (("P1", "P1"), ("P2", "P1"), ("P1", "P3")):
                aim = Aim(player, Target(owner, state.round), Target("P2", 0))
                expected = tried(state, aim, card.effects)
                after = board.after(Move(card, aim))
                for owner_of_line, line in expected.lines.items():
                    assert tuple(district.cards[owner_of_line] for district in after.districts) == line
                assert after.beyond.extra_votes == expected.extra_votes
                assert after.state == expected
