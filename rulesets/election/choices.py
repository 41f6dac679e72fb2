"""A seat's legal actions in a dealt game, for the bots and for `hand`."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rulesets.election.cards import Card, NewsCard, Target
from rulesets.election.limits import open_targets
from rulesets.election.sight import Sight


class Choices(NamedTuple):
    """The actions come in parts, since six cards can be laid in 720 ways.

    place: lay the `characters` in any order.
    news: play one of the `news` on one of the `targets`, or end the turn by discarding any of them or none.
    clarify: hold a press conference, or not.
    """

    task: Literal["place", "news", "clarify"] | None  # None with nothing to decide
    characters: Sequence[Card] = ()
    news: Sequence[NewsCard] = ()
    targets: Sequence[Target] = ()


_CLARIFY = Choices("clarify")


def choices(sight: Sight) -> Choices:
    table = sight.table
    if not sight.is_awaited:
        return Choices(None)
    if table.play:
        return _CLARIFY
    if not table.round:
        return Choices("place", characters=sight.characters)
    may_play = sight.news and table.turn.has_plays_left
    targets = open_targets(table) if may_play else ()
    return tuple.__new__(Choices, ("news", (), sight.news, targets))  # twice as quick as `Choices(...)`
