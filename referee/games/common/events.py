"""An event as JSON."""

from collections.abc import Mapping

from referee.framework.answer import Data
from rulesets.game import Event


def _plain(fact: object) -> object:
    """Places, cards and effects appear as they are typed."""
    if fact is None or isinstance(fact, str | int | float):
        return fact
    if isinstance(fact, Mapping):
        return {key: _plain(item) for key, item in fact.items()}
    if type(fact) is list or type(fact) is tuple:  # A named tuple is written as it is typed.
        return [_plain(item) for item in fact]
    return str(fact)


def event_data(event: Event, sentence: str) -> Data:
    facts = {key: _plain(fact) for key, fact in event.items() if key != "kind"}
    return {"event": event["kind"], **facts, "message": sentence.strip()}
