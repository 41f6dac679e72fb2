"""What one seat of a dealt game can see. A bot is given this and nothing else."""

from typing import NamedTuple

from rulesets.dealing import stocked
from rulesets.election.cards import AnyCard, Character, NewsCard
from rulesets.election.dealt import piles
from rulesets.election.dealt.rules import waiting
from rulesets.election.state import State, face_down


class Observation(NamedTuple):
    player: str
    state: State  # The dealer's cards are left out.
    characters: list[Character]  # These are empty once the lines are turned up. Once laid, they are in district order.
    news: list[NewsCard]
    is_awaited: bool
    pack: tuple[AnyCard, ...]  # The pack is in its listed order, which says nothing of where a card lies.


def observe(state: State, player: str) -> Observation:
    dealt = stocked(state.dealt)
    characters = [] if state.round else own_characters(dealt, player)
    news = dealt.held_of(NewsCard, player)
    is_awaited = player in waiting(state)
    return Observation(player, state._replace(dealt=None), characters, news, is_awaited, dealt.cards)


def own_characters(dealt: piles.Cards, player: str) -> list[Character]:
    return piles.characters_in(dealt, face_down(player)) or piles.characters_in(dealt, piles.characters(player))
