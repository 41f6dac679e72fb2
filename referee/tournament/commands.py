"""The commands of a tournament."""

import click

from referee.cards.library import SAMPLE
from referee.command.answer import Answer, said
from referee.command.declaration import Family
from referee.command.parameters import (
    choice,
    choice_from,
    csv_option,
    deal_option,
    fresh_seed,
    many,
    number,
    pack_option,
    rule_option,
    seed_option,
    winner_option,
)
from referee.command.session import Session
from referee.games import kinds
from referee.games.playing import play, secret_seed
from referee.games.reports import parse_report
from referee.journal.entries import Entry
from referee.text.language import _
from referee.tournament import checks, views
from referee.tournament.changes import Add, Drop, MovePlayer, New, Rename, Unseat
from referee.tournament.store import store_of
from referee.tournament.tournament import Tournament
from rulesets.errors import N_, Illegal, Text, Unreadable
from rulesets.words import fold, parse_name, parse_number, parse_players, pick, spellings

commands = Family("tournament")
commands.also_called(
    {
        "new": "開賽 开赛",
        "add": "報名 报名",
        "drop": "退賽 退赛",
        "rename": "改名",
        "seat": "排桌",
        "unseat": "撤桌",
        "move": "換桌 换桌",
        "report": "回報 回报",
        "status": "狀態 状态",
        "standings": "排名",
        "log": "紀錄 記錄 纪录 记录",
        "undo": "復原 复原 撤销",
    }
)


def _entrant(tournament: Tournament, word: str) -> str:
    return pick(word, Text("player"), tournament.names, prefix=False)


def _with_pack(session: Session, settings: New, pack: str) -> New:
    """The settings, with a copy of the pack that all the tables will share."""
    from referee.cards.finding import find_pack

    packs = kinds.pack_format(settings.kind)
    if not packs:
        title = Text(kinds.title(settings.kind))
        raise Unreadable("usage", "{kind} has no cards. Leave out --pack and --deal.", kind=title)
    cards = find_pack(session.library, packs, pack).cards
    session.database.begin(write=True, create=True)
    settings = settings._replace(pack=pack, frozen=session.library.freeze(packs, cards))
    stand_ins = tuple(map(str, range(settings.table_size)))
    store_of(session).opening(settings, "trial", stand_ins)  # so that a poor pack is refused before anyone is seated
    return settings


@commands.answer(
    "new",
    N_("Start a tournament; a file holds one."),
    "tournament new --game election --rounds 4",
    "tournament new --game island --rounds 3 --table-size 5 --seating swiss",
)
@click.option(
    "--game",
    "kind",
    required=True,
    metavar="|".join(kinds.for_tables()),
    callback=choice_from(kinds.for_tables),
    help=N_("The game."),
)
@click.option("--rounds", required=True, metavar="N", callback=number(1, 100), help=N_("How many rounds."))
@click.option(
    "--table-size", default="4", metavar="N", callback=number(), help=N_("The most players at a table (default 4).")
)
@click.option(
    "--seating",
    default="mix",
    metavar="mix|swiss",
    callback=choice("mix", "swiss"),
    help=N_("mix avoids repeat meetings (the default); swiss seats by standing."),
)
@pack_option
@deal_option
@seed_option
@rule_option
def new(
    session: Session,
    kind: str,
    rounds: int,
    table_size: int,
    seating: str,
    seed: int | None,
    pack: str | None,
    deal: bool,
    switches: tuple[str, ...],
) -> Answer:
    table = kinds.table_rules(kind)
    parse_number(str(table_size), Text("{option}", option="--table-size"), table.players[0], table.players[-1])
    settings = New(kind, rounds, table_size, seating, fresh_seed(seed), table.parse_switches(switches))
    if deal:
        settings = settings._replace(shuffling=secret_seed() if seed is None else str(seed))
    if deal or pack is not None:
        settings = _with_pack(session, settings, pack or SAMPLE)
    return views.new_answer(store_of(session).create(settings))


@commands.answer(
    "add",
    N_(
        "Enter players, also late, or bring back ones who dropped.\nA roster is a list of names, CSV, TSV or .xlsx, "
        "with or without a header."
    ),
    "tournament add Ann Bob",
    "tournament add --from signups.xlsx --column 姓名",
)
@many("players", "PLAYER", required=False)
@click.option("--from", "path", metavar="ROSTER", help=N_("A file to read the names from."))
@click.option("--column", metavar="NAME", help=N_("The heading or number of the column of names."))
def add(session: Session, players: tuple[str, ...], path: str | None, column: str | None) -> Answer:
    from referee.tournament.roster import Roster, read_roster

    if players and path is None and not column:
        roster = Roster(dict.fromkeys(parse_players(players), 0))
    elif path is not None and not players:
        roster = read_roster(path, column)
    else:
        raise Unreadable("usage", "Give either players' names, or --from ROSTER.")
    store = store_of(session)
    tournament = store.load(write=True)
    checks.check_may_add(tournament, roster.rows)
    names = tuple(tournament.names.get(fold(name), name) for name in roster.rows)
    back = [name for name in names if name in tournament.dropped]
    store.change(Add(names))
    return views.added_answer(tournament, names, back, roster, store.table_states())


@commands.answer(
    "drop",
    N_("Take players out of the rounds to come.\nTheir results stand, and `tournament add` brings them back."),
    "tournament drop Bob",
)
@many("players", "PLAYER")
def drop(session: Session, players: tuple[str, ...]) -> Answer:
    store = store_of(session)
    tournament = store.load(write=True)
    names = parse_players(_entrant(tournament, word) for word in players)
    if gone := [name for name in names if name in tournament.dropped]:
        raise Illegal("has_left", None, "Dropped already: {players}.", players=gone)
    store.change(Drop(names))
    states = store.table_states()
    held = []
    for name in names:
        game = tournament.table_of(name)
        if game and states[game] == "open":
            held.append(views.HeldSeat(name, game, store.has_started(game)))
    return views.dropped_answer(names, held)


@commands.answer("rename", N_("Mend a player's name, in the roster and at every table."), "tournament rename Bbo Bob")
@click.argument("player")
@click.argument("name")
def rename(session: Session, player: str, name: str) -> Answer:
    store = store_of(session)
    tournament = store.load(write=True)
    old = _entrant(tournament, player)
    name = parse_name(name)
    namesake = tournament.names.get(fold(name))
    if namesake and namesake != old:
        parse_players([namesake, name])  # which refuses the two
    store.change(Rename(old, name))
    return said(lambda: _("{old} is now {new}, in every entry.", old=old, new=name), old=old, new=name)


@commands.answer("seat", N_("Seat the next round, and open its games r1t1, r1t2 and so on."), "tournament seat")
def seat(session: Session) -> Answer:
    from referee.tournament.seating import seat_next

    store = store_of(session)
    tournament = store.load(write=True)
    states = store.table_states()
    checks.check_may_seat(tournament, states)
    seating = seat_next(tournament, store.table_results(), states)
    store.change(seating.step)
    return views.seats_answer(tournament, store.table_states(), seating=seating)


@commands.answer("unseat", N_("Take back a round in which nothing has been entered."), "tournament unseat")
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
)
@click.argument("player")
@click.argument("game", metavar="GAME|none")
@click.option(
    "--dissolve", is_flag=True, help=N_("Close the table that the player leaves; its other players wait to be moved.")
)
def move(session: Session, player: str, game: str, dissolve: bool) -> Answer:
    store = store_of(session)
    tournament = store.load(write=True)
    name = _entrant(tournament, player)
    checks.check_has_round(tournament)
    source = tournament.table_of(name)
    target = None if fold(game) == "none" else session.games.find(game).name
    step = MovePlayer(name, target, dissolve)
    checks.check_may_move(store, tournament, step)
    store.change(step)
    return views.seats_answer(tournament, store.table_states(), only=(source, target))


@commands.answer(
    "report",
    N_(
        "Enter a table's result, in place of any that it has.\nIt is an entry in that game's log, so `undo -t GAME` "
        "takes it back."
    ),
    "tournament report r1t2 Ann=5 Bob=3 Cy=3 Di=1",
)
@click.argument("game")
@many("scores", "PLAYER=SCORE")
@winner_option
def report(session: Session, game: str, scores: tuple[str, ...], winner: str | None) -> Answer:
    store_of(session).load(write=True)
    header = session.games.find(game)
    if header.round is None:
        raise Unreadable("wrong_kind", "{game} is not a table of the tournament.", game=header.name)
    table = session.about(session.load(header), write=True)
    seats = spellings(table.position.state.seats)

    def find_player(word: str) -> str:
        return pick(word, Text("player at {game} called", game=header.name), seats, prefix=False)

    return play(session, table, Entry(parse_report(scores, winner, find_player)))


@commands.answer("status", N_("Show this round's seats, and the tables still open."), "tournament status")
def status(session: Session) -> Answer:
    store = store_of(session)
    return views.seats_answer(store.load(), store.table_states())


@commands.answer(
    "standings",
    N_("Show the standings, with every tie-break."),
    "tournament standings",
    "tournament standings --csv > final.csv",
)
@csv_option
def show_standings(session: Session, as_csv: bool) -> Answer:
    from referee.tournament.leaderboard import standings_answer

    store = store_of(session)
    return standings_answer(store.load(), store.table_results(), store.table_states(), as_csv)


@commands.answer("log", N_("List the changes to the roster and the seating."), "tournament log")
def log(session: Session) -> Answer:
    store = store_of(session)
    store.load()
    return views.log_answer(store.entries)


@commands.answer("undo", N_("Take back the last change to the roster or the seating."), "tournament undo")
def undo(session: Session) -> Answer:
    store = store_of(session)
    step = store.undo()
    return views.undone_answer(len(store.entries) + 1, step)
