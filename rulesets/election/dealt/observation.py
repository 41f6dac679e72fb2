"""What one seat of a dealt game can see. A bot is given this and nothing else."""

from typing import NamedTuple

from rulesets.dealing import stocked
from rulesets.election.cards import AnyCard, Character, NewsCard
from rulesets.election.dealt import piles
from rulesets.election.dealt.rules import waiting
from rulesets.election.state import State, face_down


class Observation(NamedTuple):
    player: str
    state: State  # without the dealer's secrets
    characters: list[Character]  # until the lines are turned up; in the order of the districts once laid
    news: list[NewsCard]
    is_awaited: bool  # whether the game waits for this player
    pack: tuple[AnyCard, ...]  # every card, in the order of the pack's list, which says nothing of where they lie


def observe(state: State, player: str) -> Observation:
    dealt = stocked(state.dealt)
    characters = [] if state.round else own_characters(dealt, player)
    return Observation(
        player=player,
        state=state._replace(dealt=None),
        characters=characters,
        news=piles.news_in(dealt, player),
        is_awaited=player in waiting(state),
        pack=dealt.cards,
    )


def own_characters(dealt: piles.Cards, player: str) -> list[Character]:
    return piles.characters_in(dealt, face_down(player)) or piles.characters_in(dealt, piles.characters(player))
