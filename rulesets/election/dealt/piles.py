"""Where the cards of a dealt game lie, and how they come to be there."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from rulesets.dealing import Dealt, Pile, once_for_a_stock, too_few
from rulesets.election.cards import DISTRICTS, HAND, AnyCard, Character, NewsCard
from rulesets.errors import Text

Cards = Dealt[AnyCard]

# A player's name is the pile of their news cards. `state.face_down` names the pile of their line.
BOX = "/box"
COUNCILS = "/councils"
DECK = "/deck"
DISCARDS = "/discards"
IN_PLAY = "/play"


def characters(player: str) -> str:
    """Name the pile of the cards that a player was dealt and has not yet laid."""
    return f"{player}/characters"


def characters_in(dealt: Cards, pile: str) -> list[Character]:
    return dealt.held_of(Character, pile)


def news_in(dealt: Cards, pile: str) -> list[NewsCard]:
    return dealt.held_of(NewsCard, pile)


def news_card(dealt: Cards, n: int) -> NewsCard:
    card = dealt.cards[n]
    assert isinstance(card, NewsCard)
    return card


def draw(dealt: Cards, n: int, player: str) -> Cards:
    return dealt.draw(n, DECK, DISCARDS, player)


def turn_up(dealt: Cards) -> tuple[Cards, int]:
    """E7: turn up the top card and return its die. E5: with no card anywhere, a fair die is used."""
    if not dealt.piles.get(DECK) and not dealt.piles[DISCARDS]:
        dealt, shuffle = dealt.take_shuffle(())
        return dealt, shuffle.die or 1
    dealt = dealt.draw(1, DECK, DISCARDS, DISCARDS)
    die = news_card(dealt, dealt.piles[DISCARDS][-1]).die
    assert die  # `check_pack` has made sure of this.
    return dealt, die


def _is_complete(card: AnyCard) -> bool:
    if isinstance(card, NewsCard):
        return card.die is not None
    if card.is_council:
        return card.level is not None
    return None not in (card.level, card.party, card.share)


class Contents(NamedTuple):
    characters: Pile  # These include the council cards.
    news: Pile
    categories: list[str]  # Each card's category is its colour, or "news".
    in_category: Counter[str]
    incomplete: list[AnyCard]


@once_for_a_stock
def contents(cards: tuple[AnyCard, ...]) -> Contents:
    categories = ["news" if isinstance(card, NewsCard) else card.colour for card in cards]
    return Contents(
        characters=tuple(n for n, card in enumerate(cards) if isinstance(card, Character)),
        news=tuple(n for n, card in enumerate(cards) if isinstance(card, NewsCard)),
        categories=categories,
        in_category=Counter(categories),
        incomplete=[card for card in cards if not _is_complete(card)],
    )


def check_pack(pack: Contents, players: int) -> None:
    if pack.incomplete:
        raise too_few(Text("every value of every card, and {card} lacks one", card=str(pack.incomplete[0])))
    needed: dict[str, int] = {colour: n * players for colour, n in HAND.items()}
    needed |= {"green": len(DISTRICTS), "news": 1}
    if any(pack.in_category[category] < n for category, n in needed.items()):
        raise too_few(
            Text("{red} red, {blue} blue, {yellow} yellow and {green} council cards, and some news cards", **needed)
        )


def first_piles(pack: Contents, shuffled: Pile, seats: Sequence[str]) -> dict[str, Pile]:
    """E1 and E2: deal the councils and hands. The news cards start as discards, so the first draw shuffles them."""
    stacks: dict[str, list[int]] = {"red": [], "blue": [], "yellow": [], "green": []}
    colours = pack.categories
    for n in shuffled:
        stacks[colours[n]].append(n)
    colours_of_hand = [colour for colour, n in HAND.items() for _card in range(n)]
    piles = {characters(player): tuple(stacks[colour].pop() for colour in colours_of_hand) for player in seats}
    piles[COUNCILS] = tuple(stacks["green"].pop() for _district in DISTRICTS)
    piles[BOX] = tuple(chain(*stacks.values()))
    piles[DISCARDS] = pack.news
    return piles
