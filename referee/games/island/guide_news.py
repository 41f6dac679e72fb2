"""What has happened, for a newcomer: the referee's sentences without their advice on what to type."""

from referee.games.island import sentences
from rulesets.island.events import GameEvent


def sentence(event: GameEvent) -> str:
    text = sentences.sentence(event)
    if event["kind"] == "election" and event["table"] == "house":
        result, _break, _advice = text.rpartition("\n")
        return result
    return text
