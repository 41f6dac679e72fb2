"""Telling a card's name, and the values that follow it, from typed effects."""

import re
from collections.abc import Sequence

from rulesets.errors import InputError
from rulesets.island.cards import EventCard, has_blanks
from rulesets.island.notation.cards import find_event
from rulesets.island.notation.structure import parse_effects
from rulesets.island.state import State
from rulesets.packs import Known
from rulesets.words import fold

_EFFECT = re.compile(r"[=@]|.[-+](?:[0-9_?%]|die\b)|^(?:if|else|when|none|copy|cancel|unmark|ban-stocks)$")


def are_values(words: Sequence[str]) -> bool:
    """Whether there are words, and none of them is written as an effect is."""
    return bool(words) and not any(_EFFECT.search(fold(word)) for word in words)


def split_event(
    state: State, words: tuple[str, ...], card: str | None, known: Known
) -> tuple[str | None, tuple[str, ...], tuple[str, ...]]:
    """Return the card's name, its typed effects and its values. A known card is typed by its name alone."""
    if card is None and state.dealt and (len(words) == 1 or are_values(words[1:])):
        return words[0], (), words[1:]
    if not are_values(words):
        return card, words, ()
    if card is None:
        is_named = not _are_effects(state, words) and _find(words[0], known) is not None
        return (words[0], (), words[1:]) if is_named else (None, words, ())
    found = _find(card, known)
    is_given_values = found and (has_blanks(found.effects) or not _are_effects(state, words))
    return (card, (), words) if is_given_values else (card, words, ())


def _are_effects(state: State, words: Sequence[str]) -> bool:
    try:
        parse_effects(words, state.seats)
    except InputError:
        return False
    return True


def _find(name: str, known: Known) -> EventCard | None:
    try:
        return find_event(name, known)
    except InputError as error:
        if error.code == "unknown_name":
            return None
        raise
