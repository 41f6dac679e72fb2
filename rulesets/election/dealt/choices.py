"""A seat's legal actions in a dealt game, for the bots and for `hand`."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rulesets.election.cards import Character, NewsCard, Target
from rulesets.election.dealt.observation import Observation
from rulesets.election.limits import open_targets


class Choices(NamedTuple):
    """The actions come in parts, since six cards can be laid in 720 ways.

    place: lay the `characters` in any order.
    news: play one of the `news` on one of the `targets`, or end the turn by discarding any of them or none.
    clarify: hold a press conference, or not.
    """

    task: Literal["place", "news", "clarify"] | None  # None with nothing to decide
    characters: Sequence[Character] = ()
    news: Sequence[NewsCard] = ()
    targets: Sequence[Target] = ()


_CLARIFY = Choices("clarify")


def choices(observation: Observation) -> Choices:
    table = observation.state
    if not observation.is_awaited:
        return Choices(None)
    if table.play:
        return _CLARIFY
    if not table.round:
        return Choices("place", characters=observation.characters)
    may_play = observation.news and table.turn.has_plays_left
    targets = open_targets(table) if may_play else ()
    return Choices("news", news=observation.news, targets=targets)
