"""A hint never contradicts what the guided screen says."""

from random import Random

import pytest

from referee.games import kinds
from referee.games.guide.menus import choices_for, follow
from rulesets.election.actions import News
from tests.referee.games.test_guides import dealt, play_through


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_hint_agrees_with_the_screen(seed):
    guide = kinds.card_game("election").guide()
    plays = 0
    for state, player in play_through("election", dealt("election", 3, seed=seed), Random(seed).choice):
        action = kinds.dealer("election").advise(state, player).action
        question = guide.first_question(state, player)
        if isinstance(action, News):
            *way, last = choices_for(action, question)
            assert follow(question, way).options[last][-1] == "helps you"
            plays += 1
        elif not state.round or state.play:
            assert follow(question, [0]) == action
    assert plays
