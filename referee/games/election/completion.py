"""The types of War of Election's parameters, with the words that each offers in completion."""

from collections.abc import Iterable

from referee.framework.types import Typing, Word, offering
from rulesets.election import rules
from rulesets.election.cards import COUNCIL, Character, NewsCard
from rulesets.election.notation.effects import MOMENTS
from rulesets.election.notation.targets import GROUP_FORMS, politicians

_EFFECT_STARTS = (
    "power+ power- level+ level- withdraw return party= share= share+ share- swap= swap=self swap=chosen "
    "draw+ draw- boom none mark= unmark immune silent tiebreak popular colour= votes+ votes- copy cancel if else when"
)


def _characters(typing: Typing) -> list[str]:
    return [card.name for card in typing.session.known() if isinstance(card, Character) and card.name]


def _news_cards(typing: Typing) -> list[str]:
    return [card.name for card in typing.session.known() if isinstance(card, NewsCard)]


def _targets(typing: Typing) -> list[str]:
    state = typing.session.game_of(rules).position.state
    return [*state.seats, *politicians(state).values()]


def _effects(typing: Typing) -> Iterable[str]:
    what, at, _whom = typing.partial.partition("@")
    if not at:
        return [*_EFFECT_STARTS.split(), *MOMENTS, *_news_cards(typing)]
    groups = [form.removesuffix("NAME") for form in GROUP_FORMS]
    return [f"{what}@{whom}" for whom in (*_targets(typing), *groups, COUNCIL)]


CHARACTER = Word(_characters)
NEWS_CARD = Word(_news_cards)
TARGET = Word(_targets)
EFFECT = Word(_effects)
PRINTED_VALUE = offering("level=", "party=", "share=")
