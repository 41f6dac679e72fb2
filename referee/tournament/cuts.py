"""Who goes on after a cut, and when there can be none."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.games import kinds
from referee.journal.headers import TableResult
from referee.tournament.changes import Cut
from referee.tournament.checks import check_tables_are_done
from referee.tournament.standings import standings
from referee.tournament.tournament import TableStates, Tournament
from referee.tournament.views import some
from rulesets.errors import Illegal


class Line(NamedTuple):
    step: Cut
    passed_over: Sequence[str]  # guests and those who dropped, who stand above it
    drawn: Sequence[str]  # those who were level across it, the luckiest first


def _check(tournament: Tournament, states: TableStates, size: int, eligible: int) -> None:
    check_tables_are_done(states)
    fewest = kinds.table_rules(tournament.settings.kind).players[0]
    if size < fewest:
        raise Illegal("player_count", None, "A table needs {n} players. Cut to {n} or more.", n=fewest)
    if size > eligible:
        raise Illegal(
            "player_count",
            None,
            "There is no top {size}: without guests and those who dropped, the tournament has {n:player|players}.",
            size=size,
            n=eligible,
        )


def draw_line(
    tournament: Tournament, results: Sequence[TableResult], states: TableStates, size: int, lots: bool
) -> Line:
    ranked = standings(tournament, results)
    out = tournament.guests | tournament.dropped
    eligible = [row for row in ranked if row.player not in out]
    _check(tournament, states, size, len(eligible))
    last = eligible[size - 1]
    above = [row for row in eligible if row.merit > last.merit]
    level = [row for row in eligible if row.merit == last.merit]
    is_tied = len(above) + len(level) > size
    if is_tied and not lots:
        tie = Illegal(
            "tied",
            None,
            "These are level, with {n:seat|seats} left for them: {players}. Add --lots to draw from the seed, cut to "
            "another number, or add a key with `tournament set --rank`.",
            n=size - len(above),
            players=some([row.player for row in level]),
        )
        tie.where["players"] = [row.player for row in level]
        raise tie
    if is_tied:
        level.sort(key=lambda row: row.lot, reverse=True)
    going_on = tuple(row.player for row in above + level)[:size]
    passed_over = [row.player for row in ranked if row.player in out and row.merit >= last.merit]
    drawn = [row.player for row in level] if is_tied else []
    return Line(Cut(going_on, lots), passed_over, drawn)
