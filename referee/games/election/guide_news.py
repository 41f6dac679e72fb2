"""What has happened, for a newcomer: the referee's sentences without their notation."""

import re

from referee.games.election import sentences
from referee.games.election.describe import describe
from referee.text.language import _
from rulesets.election.cards import NewsCard
from rulesets.election.events import ElectionEvent

_PLACE = re.compile(r"([^\s/]+)/([1-6]) ?[(（][^)）]+[)）]")  # as in `Ann/3 (Bold-Crane)`


def _candidate(place: re.Match[str]) -> str:
    return _("{player}'s D{n} candidate", player=place[1], n=place[2])


def sentence(event: ElectionEvent) -> str:
    if event["kind"] == "no_conference":  # the effect follows, which says as much
        return ""
    if event["kind"] == "played":
        card = NewsCard(name=event["card"], effects=event["effects"])
        return _("{player} plays {card}: {effects}.", player=event["player"], card=card.name, effects=describe(card))
    return _PLACE.sub(_candidate, sentences.sentence(event))
