"""A tournament's printouts: seats, score slips and standings."""

from referee.framework.answer import Data
from referee.pages.frame import Page, html
from referee.text.lists import first_few
from referee.tournament.model.tournament import Tournament, open_tables, table_number
from referee.tournament.store import Store
from referee.tournament.views.page import event_title, round_heading
from referee.tournament.views.standings import columns, notes, remark, standings_data
from rulesets.errors import RuleError
from rulesets.words import fold

_MOST_COLUMNS = 8  # This many columns of standings fit an upright sheet.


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


def printout(store: Store, what: str) -> str:
    """Return a printout as HTML. `what` is seats, slips or standings."""
    tournament = store.load()
    if what == "standings":
        states = store.table_states()
        still_open = open_tables(states)
        is_final = tournament.is_finished(states)
        values: Data = {**_standings(store, tournament), "open": first_few(still_open), "is_final": is_final}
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
            f"tournament/views/templates/paper/{what}.html",
            event_title(tournament),
            {**values, "round": round_heading(tournament)},
        )
    )
