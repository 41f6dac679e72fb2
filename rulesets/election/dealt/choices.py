"""A seat's legal actions in a dealt game, for the bots and for `hand`."""

from collections.abc import Sequence
from typing import Literal

from rulesets.election.cards import Character, NewsCard, Target
from rulesets.election.dealt.observation import Observation
from rulesets.election.limits import open_targets

Task = Literal["place", "news", "clarify"]


class LegalActions:
    """What a seat may do. The actions come in parts, since six cards can be laid in 720 ways.

    The task is None if the seat has nothing to decide. Otherwise it is one of these:

    place: lay the `characters` in any order.
    news: play one of the `news` on one of the `targets`, or end the turn by discarding any of them or none.
    clarify: hold a press conference, or not.
    """

    def __init__(self, observation: Observation, task: Task | None) -> None:
        self._state = observation.state
        self.task = task
        self.characters: Sequence[Character] = observation.characters if task == "place" else ()
        self.news: Sequence[NewsCard] = observation.news if task == "news" else ()

    @property
    def targets(self) -> Sequence[Target]:
        """The candidates on whom a card may be played. They are looked for only when asked for."""
        return open_targets(self._state) if self.news and self._state.turn.has_plays_left else ()


def legal_actions(observation: Observation) -> LegalActions:
    state = observation.state
    if not observation.is_awaited:
        return LegalActions(observation, None)
    if state.play:
        return LegalActions(observation, "clarify")
    return LegalActions(observation, "news" if state.round else "place")
