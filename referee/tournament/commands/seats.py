"""The commands for a tournament's seats, and its log."""

import click

from referee.files.reading import collecting_remarks
from referee.framework.answer import Answer, said
from referee.framework.callers import DESK
from referee.framework.parameters import many
from referee.framework.session import Session
from referee.framework.types import GAME, PATH, OneOf
from referee.games import kinds
from referee.text.language import _
from referee.tournament import checks
from referee.tournament.claims import with_claims
from referee.tournament.commands.group import ENTRANT, commands, find_player
from referee.tournament.model.changes import AddTable, MovePlayer, Swap, Unseat
from referee.tournament.scoring import keys
from referee.tournament.scoring.cuts import follow_standings
from referee.tournament.scoring.planned_cuts import before_seating
from referee.tournament.store import store_of
from referee.tournament.views import seats
from referee.tournament.views.log import log_answer, undone_answer
from rulesets.errors import N_, InputError, RuleError, Text
from rulesets.words import fold, parse_number, parse_players


def _check_game_fits(kind: str, table_size: int) -> None:
    allowed = kinds.table_rules(kind).players
    if table_size not in allowed:
        raise RuleError(
            "player_count",
            None,
            "{kind} is for {fewest} to {most} players, and the tables are of {n}. Use `tournament set --table-size`.",
            kind=Text(kinds.title(kind)),
            fewest=allowed[0],
            most=allowed[-1],
            n=table_size,
        )


@commands.answer(
    "seat",
    N_(
        "Seat the next round, and open its games r1t1, r1t2 and so on.\nA file of your own has a table to a row, or "
        "columns of names and table numbers."
    ),
    "tournament seat",
    "tournament seat --from round2.csv",
    "tournament seat --game island --hold",
    chinese="排桌",
)
@click.option("--from", "path", type=PATH, metavar="FILE", help=N_("A file that gives the round."))
@click.option("--lots", is_flag=True, help=N_("Settle a tie across the line by lot, drawn from the seed."))
@click.option(
    "--game",
    "kind",
    metavar="|".join(kinds.for_tables()),
    type=OneOf(kinds.for_tables),
    help=N_("Play this round with another game, by its usual rules."),
)
@click.option("--hold", is_flag=True, help=N_("Keep the round off the pages until `tournament publish`."))
def seat(session: Session, path: str | None, lots: bool, kind: str | None, hold: bool) -> Answer:
    if path:
        session.inputs.append(path)
    store = store_of(session)
    tournament = store.load(write=True)
    states = store.table_states()
    kind = kind or tournament.settings.kind
    if lots:
        follow_standings(tournament, store.table_results(), lots=True)
    checks.check_may_seat(tournament, states, kind)
    results = store.table_results()
    ready, cut = before_seating(tournament, results, kind, lots)
    if path is None:
        from referee.tournament.seating.next_round import seat_next

        _check_game_fits(kind, tournament.settings.table_size)
        seating = seat_next(ready, results, states)
    else:
        from referee.tournament.importing.seating import seat_from

        with collecting_remarks(session) as reader:
            seating = seat_from(path, ready, states, reader)
    step = seating.step._replace(
        qualified=tuple(waiting.players for waiting in ready.waiting_cuts),
        kind=None if kind == tournament.settings.kind else kind,
        is_held=hold,
        cut=tournament.due_cut,
        lots=lots and cut is not None,
    )
    store.change(step)
    if kind != tournament.kind_of(tournament.round - 1) and "score" in keys.with_parts(tournament.settings.rank):
        session.remark(
            Text("Players are ranked by score, but the games score differently. Consider `share` or `place-points`.")
        )
    return seats.seated_answer(tournament, store.table_states(), seating, cut)


@commands.answer(
    "unseat", N_("Take back a round in which nothing has been entered."), "tournament unseat", chinese="撤桌"
)
def unseat(session: Session) -> Answer:
    store = store_of(session)
    tournament = store.load(write=True)
    checks.check_has_round(tournament)
    n = tournament.round
    store.change(Unseat())
    return said(lambda: _("Round {n} is taken back. `tournament seat` seats it again.", n=n), round=n - 1)


@commands.answer(
    "move",
    N_("Seat a latecomer, or unseat a no-show, at tables that have not started."),
    "tournament move Zoe r1t6",
    "tournament move Bob none",
    chinese="換桌 换桌",
    at=DESK,
    shows="seats",
)
@click.argument("player", type=ENTRANT)
@click.argument("game", type=GAME, metavar="GAME|none")
@click.option(
    "--dissolve", is_flag=True, help=N_("Close the table that the player leaves; its other players wait to be moved.")
)
def move(session: Session, player: str, game: str, dissolve: bool) -> Answer:
    store = store_of(session)
    tournament = store.load(write=True)
    name = find_player(tournament, player)
    checks.check_has_round(tournament)
    source = tournament.table_of(name)
    target = None if fold(game) == "none" else session.games.find(game).name
    step = MovePlayer(name, target, dissolve)
    checks.check_may_move(store, tournament, step)
    store.change(step)
    return seats.moved_answer(tournament, store.table_states(), [name], source)


@commands.answer(
    "swap",
    N_("Exchange two players, between tables that have not started."),
    "tournament swap Ann Bob",
    chinese="對調 对调",
    at=DESK,
    shows="seats",
)
@click.argument("one", type=ENTRANT, metavar="PLAYER")
@click.argument("other", type=ENTRANT, metavar="PLAYER")
def swap(session: Session, one: str, other: str) -> Answer:
    store = store_of(session)
    tournament = store.load(write=True)
    names = (find_player(tournament, one), find_player(tournament, other))
    checks.check_has_round(tournament)
    checks.check_may_swap(tournament, parse_players(names))
    store.change(Swap(names))
    return seats.moved_answer(tournament, store.table_states(), names)


@commands.answer(
    "table",
    N_("Open one more table in this round, for players who have no seat."),
    "tournament table Xia Yan Zoe",
    chinese="加桌",
    at=DESK,
    shows="seats",
)
@many("players", "PLAYER", type=ENTRANT)
def table(session: Session, players: tuple[str, ...]) -> Answer:
    store = store_of(session)
    tournament = store.load(write=True)
    names = parse_players(find_player(tournament, word) for word in players)
    checks.check_has_round(tournament)
    checks.check_may_add_table(tournament, names)
    store.change(AddTable(names))
    return seats.moved_answer(tournament, store.table_states(), names)


@commands.answer(
    "status",
    N_("Show this round's seats, and the tables still open."),
    "tournament status",
    "tournament status --round 1 --by-name",
    chinese="狀態 状态",
    at=DESK,
    shows="seats",
)
@click.option("--round", "asked", metavar="N", help=N_("Show the seats of this round instead."))
@click.option("--by-name", is_flag=True, help=N_("List the players in order of name, each with their table."))
@click.option(
    "--plain", is_flag=True, help=N_("For scripts: a table to a line, with tabs between its name, state and players.")
)
def status(session: Session, asked: str | None, by_name: bool, plain: bool) -> Answer:
    if plain and by_name:
        raise InputError("usage", "Give either --plain or --by-name.")
    store = store_of(session)
    tournament = store.load()
    shown = tournament.round
    if asked is not None:
        checks.check_has_round(tournament)
        shown = parse_number(asked, Text("{option}", option="--round"), 1, tournament.round)
    states = store.table_states()
    answer = with_claims(seats.status_answer(tournament, states, shown, by_name=by_name), store)
    if not plain:
        return answer
    lines = seats.plain_lines(tournament, states, shown)
    return answer._replace(text=lambda: lines, verbatim=True)


@commands.answer(
    "log", N_("List the changes to the roster and the seating."), "tournament log", chinese="紀錄 記錄 纪录 记录"
)
def log(session: Session) -> Answer:
    store = store_of(session)
    store.load()
    return log_answer(store.entries)


@commands.answer(
    "undo", N_("Take back the last change to the roster or the seating."), "tournament undo", chinese="復原 复原 撤销"
)
def undo(session: Session) -> Answer:
    store = store_of(session)
    step = store.undo()
    return undone_answer(len(store.entries) + 1, step)
