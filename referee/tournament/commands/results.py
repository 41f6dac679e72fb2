"""The commands for the results of a tournament's tables."""

import click

from referee.files.reading import collecting_remarks
from referee.framework.answer import Answer, said
from referee.framework.callers import DESK_AND_TABLE
from referee.framework.parameters import csv_option, many, output_option, winner_option
from referee.framework.saving import saved, write_page
from referee.framework.session import Session
from referee.framework.types import GAME, PATH, OneOf
from referee.games.common.playing import play
from referee.games.common.reports import parse_report, result_text, warn_of_doubts, with_left_last
from referee.journal.entries import Entry
from referee.text.language import _
from referee.tournament import checks
from referee.tournament.claims import make_claim
from referee.tournament.commands.group import ENTRANT, commands
from referee.tournament.commands.tags import best_option, by_option, only_option
from referee.tournament.importing.results import SheetOfResults
from referee.tournament.importing.results_sheet import read_result_rows
from referee.tournament.model.tournament import open_tables
from referee.tournament.scoring.selection import Selection, find_selection
from referee.tournament.store import store_of
from referee.tournament.views.corrections import check_reported_scores, remark_on_replaced_result
from referee.tournament.views.results import results_answer, sheet_answer, tables_data
from referee.tournament.views.summary import next_step
from rulesets.errors import N_, InputError, Text
from rulesets.words import parse_remark, pick, spellings

_PRINTOUTS = {"seats": "座位 座位表", "slips": "計分單 计分单", "standings": "排名"}


def _report_sheet(session: Session, path: str, force: str | None) -> Answer:
    session.inputs.append(path)
    store = store_of(session)
    with collecting_remarks(session) as reader:
        rows = read_result_rows(path, reader)
        tournament = store.load(write=True)
        checks.check_has_round(tournament)
        sheet = SheetOfResults(tournament, store.table_to_end, force)
        sheet.read(rows, path)
    with store.watching_cut():
        for table, result, played in sheet.reports:
            game = table.header.name
            if old := table.position.outcome:
                session.remark(Text("{game} had this result before: {result}", game=game, result=result_text(old)))
            assert table.ruleset.TABLE
            for doubt in table.ruleset.TABLE.doubts(dict(result.scores)):
                session.remark(Text("{game}: {cause}", game=game, cause=doubt))
            session.games.append(table, [played])
    reported = [made.table.header.name for made in sheet.reports]
    states = store.table_states()
    return sheet_answer(reported, sheet.unchanged, sheet.blank, open_tables(states), next_step(tournament, states))


@commands.answer(
    "report",
    N_(
        "Enter a table's result, in place of any that it has.\nIt is an entry in that game's log, so `undo -t GAME` "
        "takes it back."
    ),
    "tournament report r1t2 Ann=5 Bob=3 Cy=3 Di=1",
    "tournament report --from results.csv",
    chinese="回報 回报",
    is_public=True,
    at=DESK_AND_TABLE,
)
@click.argument("game", type=GAME, required=False)
@many("scores", "PLAYER=SCORE", type=ENTRANT, required=False)
@winner_option
@click.option(
    "--from",
    "path",
    type=PATH,
    metavar="FILE",
    help=N_("A sheet with the columns Table, Player and Score, or those of `results --csv`."),
)
@click.option("--force", metavar="REASON", help=N_("Take scores that --scores or --table-total would refuse."))
def report(
    session: Session, game: str | None, scores: tuple[str, ...], winner: str | None, path: str | None, force: str | None
) -> Answer:
    reason = None if force is None else parse_remark([force])
    if path is not None and game is None and winner is None:
        return _report_sheet(session, path, reason)
    if path is not None or game is None or not scores:
        raise InputError("usage", "Give either a table and its scores, as in `r1t2 Ann=5 Bob=3`, or --from FILE.")
    if session.is_claiming:
        return make_claim(session, scores, winner)
    table = session.about(store_of(session).table_to_end(game), write=True)
    header = table.header
    if header.round is None:
        raise InputError("wrong_kind", "{game} is not a table of the tournament.", game=header.name)
    seats = spellings(table.position.state.seats)

    def find_player(word: str) -> str:
        return pick(word, Text("player at {game} called", game=header.name), seats, prefix=False)

    result = parse_report(table.ruleset.TABLE, scores, winner, find_player)
    result = with_left_last(table.position, result)
    check_reported_scores(session, table, Entry(result, reason))
    warn_of_doubts(session, table.ruleset.TABLE, result)
    remark_on_replaced_result(session, table, result)
    return play(session, table, Entry(result, reason, by=session.author))


@commands.answer(
    "results",
    N_("List every table of every round, with its scores and places."),
    "tournament results",
    "tournament results --csv -o results.csv",
    chinese="成績 成绩",
)
@csv_option
@output_option
def results(session: Session, as_csv: bool, output: str | None) -> Answer:
    store = store_of(session)
    tournament = store.load()
    tables = tables_data(tournament, store.table_results(), store.table_states())
    return saved(session, results_answer(tables, tournament.adjustments.copy(), as_csv or output is not None), output)


@commands.answer(
    "print",
    N_("Write seats, score slips or standings as A4 pages.\nOpen the file in a browser, and print it from there."),
    "tournament print seats.html",
    "tournament print slips.html --what slips",
    "tournament print teams.html --what standings --by Team",
    chinese="列印 打印",
)
@click.argument("file", type=PATH, metavar="FILE.html")
@click.option(
    "--what",
    metavar="|".join(_PRINTOUTS),
    default="seats",
    type=OneOf(_PRINTOUTS),
    help=N_("This round's seats by name (the default), a score slip for each of its tables, or the standings."),
)
@by_option
@best_option
@only_option
def print_out(session: Session, file: str, what: str, by: str | None, best: int | None, only: str | None) -> Answer:
    from referee.tournament.views.printouts import printout

    store = store_of(session)
    selection = find_selection(store.load(), by, best, only)
    if what != "standings" and selection != Selection():
        raise InputError("usage", "--by and --only are for `--what standings`.")
    write_page(session, file, printout(store, what, selection))
    return said(lambda: _("Wrote {file}. Open it in a browser, and print it on A4.", file=file), file=file, what=what)
