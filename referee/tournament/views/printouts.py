"""A tournament's printouts: seats, score slips and standings."""

from collections.abc import Sequence

from referee.framework.answer import Data
from referee.pages.frame import Page, html
from referee.text.lists import first_few
from referee.tournament.model.tournament import Tournament, open_tables, table_number
from referee.tournament.scoring.selection import Selection
from referee.tournament.scoring.standings import standings
from referee.tournament.store import Store
from referee.tournament.views.groups import group_columns, group_notes, groups_data
from referee.tournament.views.page import event_title, round_heading
from referee.tournament.views.public import PublicEvent, held_error
from referee.tournament.views.standings import columns, public_notes, remark, standing_data
from rulesets.errors import RuleError
from rulesets.words import fold

_MOST_COLUMNS = 8  # This many columns of standings fit an upright sheet.


def _standings(event: PublicEvent, selection: Selection) -> Data:
    tournament = event.ranked
    settings = tournament.settings
    ranked = selection.of(standings(tournament, event.results))
    lines: Sequence[tuple[object, list[str], str]]
    if selection.by:
        groups = groups_data(tournament, ranked, selection.by, selection.best)
        headings, cells = group_columns(settings, selection.by, groups)
        lines = [(group, own, "") for group, own in zip(groups, cells, strict=True)]
        order = group_notes(settings, selection.best)
    else:
        rows = [standing_data(tournament, standing) for standing in ranked]
        headings, cells = columns(tournament, rows)
        lines = list(zip(rows, cells, map(remark, rows), strict=True))
        order = public_notes(tournament, rows)
    return {"headings": headings, "standings": lines, "order": order, "is_wide": len(headings) > _MOST_COLUMNS}


def _seats(tournament: Tournament) -> Data:
    """List the seats by name, which is how a player looks for their own. Whoever has no seat is listed too."""
    seats: dict[str, tuple[int, int] | None] = dict.fromkeys([*tournament.unseated, *tournament.absent])
    for game, players in tournament.tables.items():
        seats |= {player: (table_number(game), seat) for seat, player in enumerate(players, 1)}
    return {"seats": [(player, seats[player]) for player in sorted(seats, key=fold)]}


def _slips(tournament: Tournament) -> Data:
    tables = [(game, table_number(game), players) for game, players in tournament.tables.items()]
    return {"tables": tables, "minutes": tournament.settings.minutes}


def printout(store: Store, what: str, selection: Selection) -> str:
    """Return a printout as HTML. `what` is seats, slips or standings."""
    event = PublicEvent(store)
    tournament = event.seated
    if what == "standings":
        values: Data = {
            **_standings(event, selection),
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
            " · ".join(filter(None, [event_title(tournament), selection.only])),
            {**values, "round": round_heading(tournament)},
        )
    )
