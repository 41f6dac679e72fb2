"""One player's account: each table, opponent and penalty behind their row of the standings."""

from collections.abc import Sequence
from copy import copy
from fractions import Fraction
from operator import itemgetter
from typing import NamedTuple

from referee.framework.answer import Answer, Data
from referee.journal.headers import TableResult
from referee.text.language import _
from referee.text.layout import table
from referee.tournament.model.changes import Adjust, New
from referee.tournament.model.tournament import TableStates, Tournament
from referee.tournament.scoring import keys
from referee.tournament.scoring.standings import Standing, rank_players
from referee.tournament.scoring.tallies import SUMMED, Ledger, PlayerResult, Tally, gains
from referee.tournament.views.standings import figures, notes, plain_number, standing_data, standings_table
from rulesets.errors import N_

_UNCOUNTED = {
    "open": N_("{game} is still open."),
    "abandoned": N_("{game} was abandoned, and counts for nobody."),
    "damaged": N_("{game} is damaged."),
}


class _AccountLine(NamedTuple):
    """This is one line of a player's account."""

    label: str
    place: int | None
    numbers: dict[str, Fraction]


class Sum(NamedTuple):
    headings: list[str]
    rows: list[list[str]]


class Account:
    def __init__(self, settings: New, ledger: Ledger, standing: Standing) -> None:
        self.ledger = ledger
        self.standing = standing
        self.player = standing.player
        self.sittings = ledger.sittings[self.player]
        self.misses = ledger.misses[self.player]
        self.adjustments = ledger.adjustments[self.player]
        self.keys = keys.with_parts(keys.in_use(settings))

    def opponents(self, sitting: PlayerResult) -> dict[str, float]:
        """Return the opponents at a table, each with their points a game."""
        others = [other for other in sitting.table.outcome.scores if other != self.player]
        return {other: self.ledger.points_a_game(other, sitting.stage) for other in others}

    def table_data(self, sitting: PlayerResult) -> Data:
        scores = sitting.table.outcome.scores
        return {
            "game": sitting.table.game,
            "round": sitting.table.round,
            "after_cuts": sitting.stage,
            "place": sitting.place,
            **{key.replace("-", "_"): plain_number(gain) for key, gain in gains([sitting]).items()},
            "opponents": [
                {"player": other, "score": scores[other], "points_a_game": strength}
                for other, strength in self.opponents(sitting).items()
            ],
        }

    def _lines(self, stages: range) -> list[_AccountLine]:
        played = []
        for sitting in self.sittings:
            if sitting.stage in stages:
                played.append((sitting.table.round, _AccountLine(sitting.table.game, sitting.place, gains([sitting]))))
        for miss in self.misses:
            if miss.stage in stages:
                played.append((miss.round, _AccountLine(_("Missed round {n}", n=miss.round), None, dict(miss.numbers))))
        lines = [line for _round, line in sorted(played, key=itemgetter(0))]
        for stage, step in self.adjustments:
            if stage in stages:
                amount = Fraction(step.amount)
                lines.append(_AccountLine(_("Bonus") if amount > 0 else _("Penalty"), None, {step.key: amount}))
        return lines

    def sum(self) -> Sum | None:
        """Return a row for each table, missed round and penalty, and their total, or None if there is none."""
        if not self.sittings and not self.misses and not self.adjustments:
            return None
        stages = self.ledger.stages
        lines = [*self._lines(stages), _total_line(_("Total"), self.standing.tally)]
        if cut := self.standing.cut:
            since = _total_line(_("Since the cut"), self.standing.since_cut)
            lines = [
                *self._lines(stages[:cut]),
                _AccountLine(_("(cut)"), None, {}),
                *self._lines(stages[cut:]),
                lines[-1],
                since,
            ]
        wanted = {"score", *self.keys, *(step.key for _stage, step in self.adjustments)}
        shown = [key for key in SUMMED if key in wanted]
        down = [_cells(lines, key) for key in shown]
        rows = [[line.label, str(line.place or ""), *cells] for line, *cells in zip(lines, *down, strict=True)]
        headings = [_("Game"), _("Place"), *(_(keys.HEADINGS[key]) for key in shown)]
        return Sum(headings, rows)

    def adjustment_amounts(self) -> list[str]:
        """List the penalties and bonuses for the public, who are not told the reasons."""
        return [f"{_(keys.HEADINGS[step.key])} {step.amount}" for _stage, step in self.adjustments]

    def adjustment_lines(self) -> list[str]:
        return [
            _("{key} {amount}: {why}", key=_(keys.HEADINGS[step.key]), amount=step.amount, why=step.why)
            for _stage, step in self.adjustments
        ]

    def opponent_lines(self) -> list[str]:
        if not self.sittings:
            return []
        with_points = "opponents" in self.keys
        lines = [_("Opponents, each with their points a game:") if with_points else _("Opponents:")]
        for sitting in self.sittings:
            met = self.opponents(sitting).items()
            names = [f"{other} ({strength:.4f})" if with_points else other for other, strength in met]
            lines.append("  " + _("{game}: {names}", game=sitting.table.game, names=names))
        return lines


def _total_line(label: str, tally: Tally) -> _AccountLine:
    return _AccountLine(label, None, dict(tally.numbers))


def _cells(lines: Sequence[_AccountLine], key: str) -> list[str]:
    cells = figures(key, [float(line.numbers.get(key, 0)) for line in lines])
    return [cell if key in line.numbers else "" for line, cell in zip(lines, cells, strict=True)]


def adjustment_data(step: Adjust) -> Data:
    return {"key": step.key, "amount": plain_number(Fraction(step.amount)), "why": step.why}


def account_answer(tournament: Tournament, results: Sequence[TableResult], states: TableStates, player: str) -> Answer:
    ledger = Ledger(tournament, results)
    (standing,) = [row for row in rank_players(tournament, ledger) if row.player == player]
    account = Account(tournament.settings, ledger, standing)
    row = standing_data(tournament, standing)
    seats = [game for tables in tournament.rounds for game, players in tables.items() if player in players]
    uncounted = [game for game in seats if states[game] != "over"]
    shown = copy(tournament)  # A script may go on to change the tournament.
    settings = tournament.settings

    def text() -> str:
        lines = [standings_table(shown, [row]), ""]
        if added := account.sum():
            lines += [table(added.headings, added.rows, right=range(1, len(added.headings))), ""]
        if row["tags"]:
            lines.append(_("Tags: {groups}", groups=[f"{name}={value}" for name, value in row["tags"].items()]))
        lines += account.adjustment_lines()
        lines += account.opponent_lines()
        lines += [_(_UNCOUNTED[states[game]], game=game) for game in uncounted]
        return "\n".join([*lines, *notes(settings, [row])])

    def data() -> Data:
        return {
            **row,
            "tables": [account.table_data(sitting) for sitting in account.sittings],
            "adjustments": [{**adjustment_data(step), "after_cuts": stage} for stage, step in account.adjustments],
            "uncounted": uncounted,
        }

    return Answer(data, text)
