"""What a report changes when it takes the place of a result."""

from referee.command.session import Session
from referee.games.reports import result_text
from referee.journal.entries import Entry, Report
from referee.journal.games import Game
from referee.journal.headers import Damaged
from rulesets.errors import Text
from rulesets.game import Outcome

_MOST_MOVES = 12  # in a message; the best ranks come first


def tell_correction(session: Session, game: Game, report: Report) -> None:
    """Before the report is stored. A first report costs nothing here, since scripts make thousands."""
    old = game.position.outcome
    if not old:
        return
    new = game.position.play(Entry(report), len(game.entries) + 1).position.outcome
    assert new
    if _is_same(old, new):
        return
    session.remark(Text("It replaces this result: {result}", result=result_text(old)))
    if game.header.round:
        _tell_ranks(session, game, new)


def _is_same(old: Outcome, new: Outcome) -> bool:
    return old.scores == new.scores and list(map(set, old.places)) == list(map(set, new.places))


def _tell_ranks(session: Session, table: Game, new: Outcome) -> None:
    from referee.tournament.standings import standings
    from referee.tournament.store import store_of
    from referee.tournament.views import some

    store = store_of(session)
    tournament = store.load()
    try:
        results = store.table_results()
    except Damaged:  # another table, which must not stop this one
        return
    corrected = [result._replace(outcome=new) if result.game == table.header.name else result for result in results]
    was = {standing.player: standing.rank for standing in standings(tournament, results)}
    moves = [  # a name in a list is quoted if it has a comma
        Text("{player} {old} → {new}", player=[standing.player], old=was[standing.player], new=standing.rank)
        for standing in standings(tournament, corrected)
        if standing.rank != was[standing.player]
    ]
    if moves:
        session.remark(Text("Ranks that moved: {moves}", moves=some(moves, _MOST_MOVES)))
    else:
        session.remark(Text("No rank has moved."))
    if moves and any(cut.after_round >= (table.header.round or 0) for cut in tournament.cuts):
        session.remark(Text("The cut was made on the old result, and the same players stay in it."))
