"""A seat's legal actions in a dealt game, for the bots and for `hand`."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rulesets.election.cards import COUNCIL, Card, NewsCard, Target
from rulesets.election.limits import objection_to, open_districts
from rulesets.election.sight import Sight
from rulesets.election.state import State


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


def choices(sight: Sight) -> Choices:
    table = sight.table
    if not sight.is_awaited:
        return Choices(None)
    if table.play:
        return Choices("clarify")
    if not table.round:
        return Choices("place", characters=sight.characters)
    may_play = sight.news and table.turn.has_plays_left
    return Choices("news", news=sight.news, targets=_targets(table) if may_play else ())


def _targets(table: State) -> list[Target]:
    districts = open_districts(table)
    candidates = [Target(owner, district) for owner in table.lines if owner != COUNCIL for district in districts]
    return [target for target in candidates if not objection_to(target, table, table.turn)]
