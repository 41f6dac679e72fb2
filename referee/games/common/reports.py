"""A result that is reported, and not played out."""

from collections.abc import Callable, Sequence

from referee.framework.session import Session
from referee.journal.entries import Report, Score
from referee.journal.position import Position
from rulesets.errors import InputError, Text
from rulesets.game import Outcome, TableRules, parse_whole_score
from rulesets.words import split


def parse_report(
    table_rules: TableRules | None, words: Sequence[str], winner: str | None, find_player: Callable[[str], str]
) -> Report:
    parse_score = table_rules.parse_score if table_rules else parse_whole_score
    scores: dict[str, Score] = {}
    for word in words:
        name, *score = split(word, "=", 1)
        if not score:
            raise InputError("usage", "'{word}' is not a result. Type PLAYER=SCORE, as in Ann=5.", word=word)
        player = find_player(name)
        if player in scores:
            raise InputError("duplicate", "{player} is in the result twice.", player=player)
        scores[player] = Score(player, parse_score(score[0]))
    return Report(tuple(scores.values()), None if winner is None else find_player(winner))


def with_left_last(position: Position, report: Report) -> Report:
    """Rank those who left last (E13, G15). The entry says so where the scores alone would not do it."""
    left = {points for player, points in report.scores if player in position.left}
    stayed = [points for player, points in report.scores if player not in position.left]
    is_needed = len(left) > 1 or any(theirs >= points for theirs in left for points in stayed)
    return report._replace(left_last=is_needed)


def result_text(outcome: Outcome) -> Text:
    scores = [
        Text("{player} {score}", player=[player], score=outcome.scores[player])
        for tied in outcome.places
        for player in tied
    ]
    verdict = Text("Won by {winners}.", winners=outcome.winners) if outcome.winners else Text("Nobody wins.")
    return Text("{scores}. {verdict}", scores=scores, verdict=verdict)


def warn_of_doubts(session: Session, table_rules: TableRules | None, report: Report) -> None:
    if table_rules:
        for doubt in table_rules.doubts(dict(report.scores)):
            session.remark(doubt)
