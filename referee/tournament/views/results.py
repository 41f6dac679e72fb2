"""Every table's result, as text, JSON and CSV."""

from collections.abc import Sequence
from typing import TypedDict

from referee.files.sheets import write_csv
from referee.framework.answer import Answer, Data, said
from referee.journal.headers import TableResult
from referee.text.language import _, render
from referee.text.layout import clip, table
from referee.text.lists import first_few
from referee.tournament.model.tournament import Adjustment, TableStates, Tournament, table_number
from referee.tournament.scoring import keys
from referee.tournament.views.account import adjustment_data
from rulesets.errors import Text
from rulesets.game import Outcome


class SeatData(TypedDict):
    """The score, the place and `won` are None unless the table is over."""

    seat: int
    player: str
    score: float | None
    place: int | None
    won: bool | None


class TableData(TypedDict):
    game: str
    round: int
    table: int
    status: str
    players: list[SeatData]


def _seat_data(seat: int, player: str, outcome: Outcome | None) -> SeatData:
    if not outcome:
        return SeatData(seat=seat, player=player, score=None, place=None, won=None)
    place = 1
    for tied in outcome.places:
        if player in tied:
            break
        place += len(tied)
    return SeatData(seat=seat, player=player, score=outcome.scores[player], place=place, won=player in outcome.winners)


def tables_data(tournament: Tournament, results: Sequence[TableResult], states: TableStates) -> list[TableData]:
    outcomes = {result.game: result.outcome for result in results if result.outcome.scores}
    return [
        TableData(
            game=game,
            round=round_number,
            table=table_number(game),
            status=states[game],
            players=[_seat_data(seat, player, outcomes.get(game)) for seat, player in enumerate(players, 1)],
        )
        for round_number, tables in enumerate(tournament.rounds, 1)
        for game, players in tables.items()
    ]


def _csv(tables: Sequence[TableData]) -> str:
    rows: list[list[object]] = [["game", "round", "table", "status", "seat", "player", "score", "place", "won"]]
    for played in tables:
        where = [played["game"], played["round"], played["table"], played["status"]]
        for seat in played["players"]:
            won = None if seat["won"] is None else int(seat["won"])
            rows.append([*where, seat["seat"], seat["player"], seat["score"], seat["place"], won])
    return write_csv(rows)


def _text(tables: Sequence[TableData]) -> str:
    if not tables:
        return _("No round has been seated.")
    without_result = {"open": _("unfinished"), "abandoned": _("abandoned"), "damaged": _("damaged")}
    rows = []
    for played in tables:
        game = played["game"]
        remark = without_result.get(played["status"], "")
        for seat in sorted(played["players"], key=lambda seat: seat["place"] or 0):
            name = clip(seat["player"], 36)
            rows.append([game, seat["place"], name, seat["score"], _("won") if seat["won"] else remark])
            game = remark = ""  # These are shown once for each table.
    return table([_("Game"), _("Place"), _("Player"), _("Score"), ""], rows, right=(1, 3))


def _adjustments_table(adjustments: Sequence[Adjustment]) -> str:
    rows = [
        [
            f"#{number}",
            round_number or "-",
            clip(step.player, 36),
            f"{_(keys.HEADINGS[step.key])} {step.amount}",
            step.why,
        ]
        for round_number, _after_cuts, step, number in adjustments
    ]
    return table(["", _("Round"), _("Player"), _("Penalty or bonus"), ""], rows, right=(1,))


def results_answer(tables: Sequence[TableData], adjustments: Sequence[Adjustment], as_csv: bool) -> Answer:
    def text() -> str:
        if as_csv:
            return _csv(tables)
        if not adjustments:
            return _text(tables)
        advice = _("`tournament adjust --remove N` strikes one out.")
        return "\n".join([_text(tables), "", _adjustments_table(adjustments), advice])

    def data() -> Data:
        listed = [
            {"n": made.number, "round": made.round, "player": made.step.player, **adjustment_data(made.step)}
            for made in adjustments
        ]
        return {"tables": tables, "adjustments": listed}

    return Answer(data, text, verbatim=as_csv)


def sheet_answer(
    reported: Sequence[str], unchanged: Sequence[str], blank: Sequence[str], still_open: Sequence[str], step: Text
) -> Answer:
    """Answer a `report --from`. Each list is of tables, and `step` says what to do once none is open."""

    def text() -> str:
        lines = []
        if reported:
            lines.append(_("Reported {n:table|tables}: {games}", n=len(reported), games=first_few(reported)))
            lines.append(_("`undo -t GAME` takes one back, and a mended sheet can be read again."))
        if unchanged:
            lines.append(_("Passed over, as they have that result already: {games}", games=first_few(unchanged)))
        if blank:
            lines.append(_("Passed over, with no scores: {games}", games=first_few(blank)))
        if still_open:
            lines.append(_("Still open: {games}", games=first_few(still_open)))
        else:
            lines.append(render(step))
        return "\n".join(lines)

    return said(text, reported=reported, unchanged=unchanged, blank=blank, open=still_open)
