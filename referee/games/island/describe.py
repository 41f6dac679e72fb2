"""Ghost Island's cards and waiting effects in plain words, in the language in use."""

from collections.abc import Sequence

from referee.games.island.effects_help import effects_help
from referee.text.language import _, name_in_language, render
from rulesets.effects.describing import describe_when
from rulesets.errors import Text
from rulesets.island.cards import EventCard, RoleCard
from rulesets.island.effects.wording import bent_rule, describe_moment, in_words, wording
from rulesets.island.state import WaitingEffect
from rulesets.packs import Card

__all__ = ["bent_rule", "describe", "effects_help", "in_words"]


def describe(card: Card) -> str:
    assert isinstance(card, RoleCard | EventCard)
    effects = card.skill if isinstance(card, RoleCard) else card.effects
    return render(in_words(effects, Text("the player"))) if effects else ""


def waiting_in_words(waiting: WaitingEffect, seats: Sequence[str]) -> str:
    """Say what waits, with its card and its last round."""
    player = waiting.player
    without_rounds = wording(player, seats)._replace(moment=lambda when: describe_moment(when, player))
    words = describe_when(waiting.when, waiting.words, without_rounds)
    if waiting.until:
        words = Text("{mark} (to round {n})", mark=words, n=waiting.until)
    return _("{card}: {effects}", card=source_of(waiting.card, waiting.entry), effects=words)


def source_of(card: str | None, entry: int | None) -> str:
    """Name the card and the entry that laid a waiting effect."""
    name = name_in_language(card) if card else _("A card")
    return _("{card} (#{n})", card=name, n=entry) if entry else name
