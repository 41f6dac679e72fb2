"""What a change to a table's result does to the tournament."""

from collections.abc import Mapping, Sequence

from referee.framework.session import Session
from referee.games.common.reports import result_text
from referee.journal.entries import Entry, Report
from referee.journal.games import Game
from referee.journal.headers import DamagedGameError, TableResult
from referee.journal.position import Position
from referee.text.lists import first_few
from referee.tournament.model.tournament import Tournament
from referee.tournament.scoring.cuts import cut_news, follow_standings, lines_of
from referee.tournament.scoring.limits import check_scores
from referee.tournament.scoring.standings import standings
from referee.tournament.store import ABANDONED, store_of
from rulesets.errors import Text
from rulesets.game import Outcome

_MOST_MOVES = 12  # A message lists this many moves at most, from the best rank down.


def check_reported_scores(session: Session, game: Game, entry: Entry) -> None:
    """Refuse a table's report that is outside the tournament's limits, unless it is forced."""
    tournament = store_of(session).find() if game.header.round else None
    if not tournament or not isinstance(entry.action, Report) or entry.force:
        return
    if len(entry.action.scores) == len(game.position.state.seats):  # The game itself names a missing score.
        check_scores(tournament.settings, entry.action)


def remark_on_replaced_result(session: Session, game: Game, report: Report) -> None:
    """Remark on the result that a report replaces. Call this before the report is stored."""
    old = game.position.outcome
    if not old:
        return
    new = game.position.play(Entry(report), len(game.entries) + 1).position.outcome
    assert new
    if _is_same(old, new):
        return
    session.remark(Text("It replaces this result: {result}", result=result_text(old)))


def _is_same(old: Outcome, new: Outcome) -> bool:
    is_placed_alike = list(map(set, old.places)) == list(map(set, new.places))
    return is_placed_alike and old.scores == new.scores and set(old.winners) == set(new.winners)


def _results_before(results: Sequence[TableResult], table: Game, before: Position) -> list[TableResult]:
    others = [result for result in results if result.game != table.header.name]
    if not before.outcome and not before.abandoned:
        return others
    assert table.header.round
    return [*others, TableResult(table.header.name, table.header.round, before.outcome or ABANDONED, before.left)]


def remark_on_ranks_and_cuts(session: Session, table: Game, before: Position) -> None:
    """Say whose ranks a corrected result has moved, and what any change of result does to a cut."""
    old = before.outcome
    new = table.position.outcome
    if old and new and _is_same(old, new):
        return
    store = store_of(session)
    tournament = store.find()
    if not tournament or store.hides_ranks:
        return
    is_corrected = bool(old and new)
    is_before_cut = any(cut.after_round >= (table.header.round or 0) for cut in tournament.cuts)
    if not is_corrected and not is_before_cut:  # A script may make thousands of such first reports.
        return
    try:
        results = store.table_results()
    except DamagedGameError:  # Another table's damage must not stop this one.
        return
    earlier = _results_before(results, table, before)
    if is_corrected:
        session.remark(_moves(_ranks(tournament, earlier), _ranks(tournament, results)))
    for news in cut_news(tournament, lines_of(tournament, earlier), lines_of(tournament, results)):
        session.remark(news)


def _ranks(tournament: Tournament, results: Sequence[TableResult]) -> dict[str, int | None]:
    follow_standings(tournament, results)
    return {standing.player: standing.rank for standing in standings(tournament, results)}


def _moves(old: Mapping[str, int | None], new: Mapping[str, int | None]) -> Text:
    moves = [
        Text("{player} {old} → {new}", player=[player], old=old[player] or "-", new=rank or "-")
        for player, rank in new.items()
        if rank != old[player]
    ]
    if moves:
        return Text("Ranks that moved: {moves}", moves=first_few(moves, _MOST_MOVES))
    return Text("No rank has moved.")
