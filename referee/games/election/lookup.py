"""Which cards a command's words mean: typed in full, remembered, or in a dealt hand."""

from collections.abc import Sequence
from functools import cache
from typing import TypeVar

from referee.framework.session import Session
from referee.games.election import parties
from rulesets.dealing import Dealt, not_held
from rulesets.effects.structure import is_plain
from rulesets.election.cards import AnyCard, CardWord, Character, NewsCard
from rulesets.election.dealt.observation import own_characters
from rulesets.election.dealt.piles import news_in
from rulesets.election.notation.cards import check_six, find_character, is_typed_in_full
from rulesets.election.notation.effects import find_news_card, parse_effects, parse_new_card
from rulesets.election.rules import KIND
from rulesets.election.state import State
from rulesets.errors import InputError, Text
from rulesets.packs import find_card
from rulesets.words import fold, split

Held = TypeVar("Held", Character, NewsCard)


def six_cards(
    session: Session, words: Sequence[str], deal: Sequence[Character] = (), *, is_council: bool = False
) -> tuple[Character, ...]:
    """Read six cards, and remember those that are typed in full with a name."""
    known = cache(lambda: [*session.known(), *deal])
    cards = check_six(tuple(find_character(word, known, is_council=is_council) for word in words))
    typed = [card for word, card in zip(words, cards, strict=True) if is_typed_in_full(word)]
    session.remember(KIND, [card for card in typed if card.name])
    return cards


def typed_effects(
    session: Session, state: State, words: Sequence[str], *, is_known_card: bool = False
) -> tuple[CardWord, ...]:
    return parties.as_meant(session, state, parse_effects(state, words, is_known_card=is_known_card))


def news_card(session: Session, state: State, word: str, effects: Sequence[str], says: str | None = None) -> NewsCard:
    """Read a news card, and remember it if it is typed with its effects."""
    card = parse_new_card(word, effects)
    if card:
        card = card._replace(effects=parties.as_meant(session, state, card.effects), says=says)
    elif says:
        card = find_news_card(word, session.known)._replace(says=says)
    else:
        return find_news_card(word, session.known)
    session.remember(KIND, [card])
    return card


def effects_or_card(
    session: Session, state: State, words: Sequence[str], name: str | None, says: str | None
) -> tuple[tuple[CardWord, ...], NewsCard | None]:
    """Read what a play says: effects, or else a known card and the values for its blanks. `name` is from `--card`."""
    try:
        if name is None:
            return typed_effects(session, state, words), None
        return (), news_card(session, state, name, words, says)
    except InputError as not_effects:
        name, *values = words if name is None else (name, *words)
        try:
            card = find_news_card(name, session.known)
        except InputError:
            raise not_effects from None
        has_effects = any(sign in fold(value)[1:] for value in values for sign in "+=@")
        if values and (has_effects or is_plain(card.effects)):
            raise
    session.card_values = values
    return (), news_card(session, state, str(card.name), (), says)


def dealt_line(dealt: Dealt[AnyCard], player: str, words: Sequence[str]) -> tuple[Character, ...]:
    """Each word is a card's number in the hand, its name, or the card in full."""
    hand = own_characters(dealt, player)
    numbered = {str(n): card for n, card in enumerate(hand, 1)}
    stock = [card for card in dealt.cards if isinstance(card, Character)]
    line = []
    for word in words:
        name = split(word, ":", 5)[-1]
        line.append(numbered.get(fold(word)) or _by_name(name, hand, stock))
    six = check_six(tuple(line))
    for word, card in zip(words, six, strict=True):
        asked = six.count(card)
        if fold(word) in numbered and asked > hand.count(card):  # The rules' refusal would give away its name.
            raise not_held(player, f"#{fold(word)} × {asked}", "E3")
    return six


def dealt_news(dealt: Dealt[AnyCard], player: str, word: str) -> NewsCard:
    stock = [card for card in dealt.cards if isinstance(card, NewsCard)]
    return _by_name(word, news_in(dealt, player), stock)


def _by_name(word: str, hand: Sequence[Held], stock: Sequence[Held]) -> Held:
    """Look in the hand and then in the stock, so that no message shows the hand."""
    try:
        return find_card(word, Text("known card"), hand)
    except InputError:
        return find_card(word, Text("known card"), stock)
