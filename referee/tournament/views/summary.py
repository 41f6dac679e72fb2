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
    if games and tournament.kind == "other":
        return Text("Next: `tournament report {game} PLAYER=SCORE ...`", game=games[0])
    if games:
        return Text(
            "Next: referee each open table, as in `status -t {game}`, or `tournament report {game} PLAYER=SCORE ...`",
            game=games[0],
        )
    if not tournament.rounds_left:
        return LAST_ROUND
    if size := tournament.due_cut:
        return Text("Next: `tournament seat`, which cuts to the top {n}.", n=size)
    if tournament.names:
        return Text("Next: `tournament seat`")
    return Text("Next: `tournament add PLAYER ...`, or `tournament add --from ROSTER`")


def plan_lines(tournament: Tournament) -> list[Text]:
    """Describe the planned cuts that have not been made, and the length of a round, if there are any."""
    numbered = enumerate(tournament.cuts_to_come, tournament.settings.rounds + 1)
    cuts = [Text("the top {n} in round {round}", n=size, round=n) for n, size in numbered]
    lines = [Text("Planned: {cuts}.", cuts=cuts)] if cuts else []
    if minutes := tournament.settings.minutes:
        lines.append(Text("A round lasts {n:minute|minutes}, from `tournament clock start`.", n=minutes))
    return lines


def _number(digits: str) -> int | float:
    value = float(digits)
    return int(value) if value.is_integer() else value


def settings_data(tournament: Tournament) -> Data:
    settings = tournament.settings
    return {
        "kind": settings.kind,
        "rounds": tournament.last_round,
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
        "place_points_by_size": {
            str(len(listed)): [_number(digits) for digits in listed]
            for listed in (settings.place_points, *settings.shorter_place_points)
            if listed
        },
        "scores": [_number(digits) for digits in settings.scores.split("..")] if settings.scores else None,
        "table_total": _number(settings.table_total) if settings.table_total else None,
        "rotate_seats": settings.rotate_seats,
        "cuts": settings.cuts,
        "minutes": settings.minutes,
    }
