"""A tournament's page for the room, and its printouts."""

from referee.command.answer import Data
from referee.games import kinds
from referee.pages.frame import Page, html
from referee.text.language import _
from referee.tournament.leaderboard import columns, order_lines, remark, standings_data
from referee.tournament.store import Store
from referee.tournament.tournament import Tournament, open_tables, table_number
from referee.tournament.views import some
from rulesets.errors import Illegal
from rulesets.words import fold

_MOST_COLUMNS = 8  # of standings that fit an upright sheet, or half a screen


def _title(tournament: Tournament) -> str:
    settings = tournament.settings
    return settings.title or _("Tournament: {kind}", kind=_(kinds.title(settings.kind)))


def _round(tournament: Tournament) -> str:
    if not tournament.round:
        return _("No round has been seated.")
    return _("Round {round} of {rounds}", round=tournament.round, rounds=tournament.settings.rounds)


def _standings(store: Store, tournament: Tournament) -> Data:
    rows = standings_data(tournament, store.table_results())
    headings, cells = columns(tournament, rows)
    standings = list(zip(rows, cells, map(remark, rows), strict=True))
    order = order_lines(tournament.settings)
    return {"headings": headings, "standings": standings, "order": order, "is_wide": len(headings) > _MOST_COLUMNS}


def _seats(tournament: Tournament) -> Data:
    """By name, which is how a player looks for their own. Whoever has no seat is listed too."""
    seats: dict[str, tuple[int, int] | None] = dict.fromkeys(tournament.unseated)
    for game, players in tournament.tables.items():
        seats |= {player: (table_number(game), seat) for seat, player in enumerate(players, 1)}
    return {"seats": [(player, seats[player]) for player in sorted(seats, key=fold)]}


def _slips(tournament: Tournament) -> Data:
    return {"tables": [(game, table_number(game), players) for game, players in tournament.tables.items()]}


def tournament_page(store: Store) -> Page:
    tournament = store.load()
    states = store.table_states()
    tables = [(game, players, states[game]) for game, players in tournament.tables.items()]
    values = {"round": _round(tournament), "tables": tables, **_standings(store, tournament)}
    return Page("tournament/page.html", _title(tournament), values)


def printout(store: Store, what: str) -> str:
    """`what` is seats, slips or standings."""
    tournament = store.load()
    if what == "standings":
        still_open = open_tables(store.table_states())
        is_final = not still_open and not tournament.rounds_left
        values: Data = {**_standings(store, tournament), "open": some(still_open), "is_final": is_final}
    elif not tournament.round:
        raise Illegal(
            "wrong_phase", None, "No round has been seated, so there is nothing to print. Use `tournament seat`."
        )
    elif what == "seats":
        values = _seats(tournament)
    else:
        values = _slips(tournament)
    return html(Page(f"tournament/paper/{what}.html", _title(tournament), {**values, "round": _round(tournament)}))
