"""What many answers say of a tournament: its settings, and what to do next."""

from referee.framework.answer import Data
from referee.journal.headers import DamagedGameError
from referee.tournament.checks import LAST_ROUND
from referee.tournament.model.tournament import TableStates, Tournament, damaged_tables, open_tables
from rulesets.errors import Text


def next_step(tournament: Tournament, states: TableStates) -> Text:
    if damaged := damaged_tables(states):
        return DamagedGameError(damaged[0]).text
    games = open_tables(states)
    if games and tournament.settings.kind == "other":
        return Text("Next: `tournament report {game} PLAYER=SCORE ...`", game=games[0])
    if games:
        return Text(
            "Next: referee each open table, as in `status -t {game}`, or `tournament report {game} PLAYER=SCORE ...`",
            game=games[0],
        )
    if not tournament.rounds_left:
        return LAST_ROUND
    if tournament.names:
        return Text("Next: `tournament seat`")
    return Text("Next: `tournament add PLAYER ...`, or `tournament add --from ROSTER`")


def _number(digits: str) -> int | float:
    value = float(digits)
    return int(value) if value.is_integer() else value


def settings_data(tournament: Tournament) -> Data:
    settings = tournament.settings
    return {
        "kind": settings.kind,
        "rounds": settings.rounds,
        "table_size": settings.table_size,
        "seating": settings.seating,
        "seed": settings.seed,
        "rules": settings.rules,
        "pack": settings.pack,
        "round": tournament.round,
        "deal": bool(settings.shuffling),
        "title": settings.title or None,
        "rank": settings.rank or ("wins", "points", "opponents"),
        "place_points": [_number(digits) for digits in settings.place_points],
        "rotate_seats": settings.rotate_seats,
    }
