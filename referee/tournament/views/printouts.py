"""A tournament's printouts: seats, score slips and standings."""

from referee.framework.answer import Data
from referee.pages.frame import Page, html
from referee.text.lists import first_few
from referee.tournament.model.tournament import Tournament, open_tables, table_number
from referee.tournament.store import Store
from referee.tournament.views.page import event_title, round_heading
from referee.tournament.views.public import PublicEvent, held_error
from referee.tournament.views.standings import columns, notes, remark, standings_data
from rulesets.errors import RuleError
from rulesets.words import fold

_MOST_COLUMNS = 8  # This many columns of standings fit an upright sheet.


def _standings(event: PublicEvent) -> Data:
    tournament = event.ranked
    rows = standings_data(tournament, event.results)
    headings, cells = columns(tournament, rows)
    standings = list(zip(rows, cells, map(remark, rows), strict=True))
    order = notes(tournament.settings, rows)
    return {"headings": headings, "standings": standings, "order": order, "is_wide": len(headings) > _MOST_COLUMNS}


def _seats(tournament: Tournament) -> Data:
    """List the seats by name, which is how a player looks for their own. Whoever has no seat is listed too."""
    seats: dict[str, tuple[int, int] | None] = dict.fromkeys([*tournament.unseated, *tournament.absent])
    for game, players in tournament.tables.items():
        seats |= {player: (table_number(game), seat) for seat, player in enumerate(players, 1)}
    return {"seats": [(player, seats[player]) for player in sorted(seats, key=fold)]}


def _slips(tournament: Tournament) -> Data:
    tables = [(game, table_number(game), players) for game, players in tournament.tables.items()]
    return {"tables": tables, "minutes": tournament.settings.minutes}


def printout(store: Store, what: str) -> str:
    """Return a printout as HTML. `what` is seats, slips or standings."""
    event = PublicEvent(store)
    tournament = event.seated
    if what == "standings":
        values: Data = {
            **_standings(event),
            "open": [] if event.are_standings_held else first_few(open_tables(event.states)),
            "is_final": event.is_finished,
            "is_held": event.are_standings_held,
        }
    elif event.is_round_held:
        raise held_error()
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
