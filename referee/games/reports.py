"""A result that is reported, and not played out."""

from collections.abc import Callable, Sequence

from referee.journal.entries import Report, Score
from rulesets.errors import Text, Unreadable
from rulesets.words import parse_number, split


def parse_report(words: Sequence[str], winner: str | None, find_player: Callable[[str], str]) -> Report:
    scores: dict[str, Score] = {}
    for word in words:
        name, *score = split(word, "=", 1)
        if not score:
            raise Unreadable("usage", "'{word}' is not a result. Type PLAYER=SCORE, as in Ann=5.", word=word)
        player = find_player(name)
        if player in scores:
            raise Unreadable("duplicate", "{player} is in the result twice.", player=player)
        scores[player] = Score(player, parse_number(score[0], Text("a score")))
    return Report(tuple(scores.values()), None if winner is None else find_player(winner))
