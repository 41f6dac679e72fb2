"""A tournament's printouts: seats, score slips and standings."""

from collections.abc import Sequence

from referee.framework.answer import Data
from referee.games import kinds
from referee.journal.headers import Damaged
from referee.pages.frame import Page, html
from referee.text.language import _
from referee.tournament.model.tournament import TableStates, Tournament, open_tables, table_number
from referee.tournament.render import some
from referee.tournament.store import Store
from referee.tournament.views import page
from referee.tournament.views.leaderboard import columns, notes, remark, standings_data
from rulesets.errors import RuleError
from rulesets.words import fold

_MOST_COLUMNS = 8  # This many columns of standings fit an upright sheet.
_MOST_WINNERS = 6  # A heading names this many winners at most.


def _title(tournament: Tournament) -> str:
    settings = tournament.settings
    return settings.title or _("Tournament: {kind}", kind=_(kinds.title(settings.kind)))


def _round(tournament: Tournament) -> str:
    if not tournament.round:
        return _("No round has been seated.")
    return _("Round {round} of {rounds}", round=tournament.round, rounds=tournament.settings.rounds)


def _is_finished(tournament: Tournament, states: TableStates) -> bool:
    return not tournament.rounds_left and not open_tables(states)


def _standings(store: Store, tournament: Tournament) -> Data:
    rows = standings_data(tournament, store.table_results())
    headings, cells = columns(tournament, rows)
    standings = list(zip(rows, cells, map(remark, rows), strict=True))
    order = notes(tournament.settings, rows)
    return {"headings": headings, "standings": standings, "order": order, "is_wide": len(headings) > _MOST_COLUMNS}


def _seats(tournament: Tournament) -> Data:
    """List the seats by name, which is how a player looks for their own. Whoever has no seat is listed too."""
    seats: dict[str, tuple[int, int] | None] = dict.fromkeys(tournament.unseated)
    for game, players in tournament.tables.items():
        seats |= {player: (table_number(game), seat) for seat, player in enumerate(players, 1)}
    return {"seats": [(player, seats[player]) for player in sorted(seats, key=fold)]}


def _slips(tournament: Tournament) -> Data:
    return {"tables": [(game, table_number(game), players) for game, players in tournament.tables.items()]}


def _progress(tournament: Tournament, states: TableStates, rows: Sequence[page.Row]) -> str:
    if not _is_finished(tournament, states):
        return _round(tournament)
    first = [row.player for row in rows if row.is_leader]
    if len(first) > 1:
        return _("The event is over. First place is shared: {players}.", players=some(first, _MOST_WINNERS))
    if first:
        return _("The event is over. {player} is first.", player=first[0])
    return _("The event is over.")


def tournament_page(store: Store) -> Page:
    tournament = store.load()
    states = store.table_states()
    try:
        standings = page.standings(tournament, store.table_results())
    except Damaged as damage:  # Standings without that table would be wrong, but the seats are still right.
        standings = page.no_standings(tournament, damage.game)
    values = {
        "progress": _progress(tournament, states, standings.rows),
        "is_finished": _is_finished(tournament, states),
        "tables": page.tables(tournament, states),
        "unseated": tournament.unseated if tournament.round else [],
        "seats": page.seats(tournament, states),
        "anchors": page.anchors(tournament),
        "standings": standings,
    }
    return Page("tournament/views/templates/page.html", _title(tournament), values)


def printout(store: Store, what: str) -> str:
    """Return a printout as HTML. `what` is seats, slips or standings."""
    tournament = store.load()
    if what == "standings":
        states = store.table_states()
        still_open = open_tables(states)
        is_final = _is_finished(tournament, states)
        values: Data = {**_standings(store, tournament), "open": some(still_open), "is_final": is_final}
    elif not tournament.round:
        raise RuleError(
            "wrong_phase", None, "No round has been seated, so there is nothing to print. Use `tournament seat`."
        )
    elif what == "seats":
        values = _seats(tournament)
    else:
        values = _slips(tournament)
    return html(
        Page(
            f"tournament/views/templates/paper/{what}.html", _title(tournament), {**values, "round": _round(tournament)}
        )
    )
