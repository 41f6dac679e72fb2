"""Results that tables have entered for themselves.

A claim is a step of the tournament, and `confirm` is a report in the table's own log. So a claim waits for as long as
its table's result is the one that it found there, and waits again if the report is undone.
"""

from collections.abc import Sequence
from typing import Literal

from referee.framework.answer import Answer, Data, said
from referee.framework.session import Session
from referee.games.common.reports import parse_report, warn_of_doubts, with_left_last
from referee.journal.entries import Entry, Report, Score
from referee.journal.games import Game
from referee.journal.headers import GameSummary
from referee.text.language import _
from referee.tournament.model.changes import Claim
from referee.tournament.store import Store, store_of
from referee.tournament.views.corrections import check_reported_scores
from rulesets.game import Outcome
from rulesets.words import pick_player

ClaimState = Literal["none", "waiting", "confirmed", "overruled"]


def _by_seat(outcome: Outcome | None, players: Sequence[str]) -> tuple[float, ...]:
    """Return each player's score, followed by the seats of the winners, so that no rename changes it."""
    if not outcome:
        return ()
    return (*(outcome.scores[player] for player in players), *sorted(map(players.index, outcome.winners)))


def _state(claim: Claim, table: GameSummary | None) -> ClaimState:
    if not table or set(table.players) != set(claim.players):
        return "none"
    result = _by_seat(table.outcome, claim.players)
    if result == claim.result:
        return "confirmed"
    return "waiting" if result == claim.found and table.status != "abandoned" else "overruled"


def claim_state(store: Store, game: str) -> ClaimState:
    tournament = store.find()
    claim = tournament.claims.get(game) if tournament else None
    return _state(claim, store.table_summaries().get(game)) if claim else "none"


def waiting_claims(store: Store) -> dict[str, Claim]:
    """Return the claims that await `confirm`, in the order of their tables."""
    tournament = store.find()
    if not tournament or not tournament.claims:
        return {}
    claims = tournament.claims
    tables = store.table_summaries().items()
    return {game: claims[game] for game, table in tables if game in claims and _state(claims[game], table) == "waiting"}


def report_of(claim: Claim, table: Game) -> Report:
    scores = tuple(Score(player, points) for player, points in claim.scores.items())
    return with_left_last(table.position, Report(scores, claim.winner))


def claim_data(claim: Claim) -> Data:
    return {"game": claim.game, "scores": claim.scores, "winner": claim.winner}


def claim_line(claim: Claim) -> str:
    scores = [f"{player} {points}" for player, points in claim.scores.items()]
    if claim.winner:
        return _("{game} claims {scores}, won by {winner}.", game=claim.game, scores=scores, winner=claim.winner)
    return _("{game} claims {scores}.", game=claim.game, scores=scores)


def make_claim(session: Session, scores: Sequence[str], winner: str | None) -> Answer:
    """Store the calling table's result as a claim, if it would be taken as a report."""
    table = session.game(write=True)
    position = table.position
    players = tuple(position.state.seats)
    report = parse_report(table.ruleset.TABLE, scores, winner, lambda word: pick_player(word, players))
    entry = Entry(with_left_last(position, report))
    outcome = position.play(entry, len(table.entries) + 1).position.outcome
    check_reported_scores(session, table, entry)
    warn_of_doubts(session, table.ruleset.TABLE, report)
    claim = Claim(
        game=table.header.name,
        players=players,
        result=_by_seat(outcome, players),
        found=_by_seat(position.outcome, players),
        winning_seat=players.index(report.winner) if report.winner else None,
    )
    store_of(session).change(claim)
    return said(lambda: claim_line(claim) + "\n" + _("It counts once a referee confirms it."), **claim_data(claim))


def with_claims(answer: Answer, store: Store) -> Answer:
    claims = list(waiting_claims(store).values())

    def text() -> str:
        if not claims:
            return answer.text()
        advice = _("`tournament confirm {game}` makes a claim the table's result.", game=claims[0].game)
        return "\n".join([answer.text(), *map(claim_line, claims), advice])

    return answer._replace(data=lambda: {**answer.data(), "claims": list(map(claim_data, claims))}, text=text)
