"""A seat's legal actions in a dealt game, for the bots and for `hand`."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rulesets.election.cards import Character, NewsCard, Target
from rulesets.election.dealt.observation import Observation
from rulesets.election.limits import open_targets


class LegalActions(NamedTuple):
    """What a seat may do. The actions come in parts, since six cards can be laid in 720 ways.

    The task is None if the seat has nothing to decide. Otherwise it is one of these:

    place: lay the `characters` in any order.
    news: play one of the `news` on one of the `targets`, or end the turn by discarding any of them or none.
    clarify: hold a press conference, or not.
    """

    task: Literal["place", "news", "clarify"] | None
    characters: Sequence[Character] = ()
    news: Sequence[NewsCard] = ()
    targets: Sequence[Target] = ()


def legal_actions(observation: Observation) -> LegalActions:
    state = observation.state
    if not observation.is_awaited:
        return LegalActions(None)
    if state.play:
        return LegalActions("clarify")
    if not state.round:
        return LegalActions("place", characters=observation.characters)
    may_play = observation.news and state.turn.has_plays_left
    targets = open_targets(state) if may_play else ()
    return LegalActions("news", (), observation.news, targets)
