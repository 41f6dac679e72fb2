"""The commands for a tournament's players."""

import click

from referee.files.reading import collecting_remarks
from referee.framework.answer import Answer, said
from referee.framework.callers import DESK
from referee.framework.parameters import many
from referee.framework.session import Session
from referee.framework.types import PATH, offering
from referee.text.language import _
from referee.text.lists import quoted_names
from referee.tournament import checks
from referee.tournament.commands.group import ENTRANT, column_option, commands, find_player
from referee.tournament.importing.roster import near_clubs, plan_additions
from referee.tournament.importing.roster_sheet import Columns, Entrant, Roster, check_no_repeats, read_roster
from referee.tournament.model.changes import Apart, Drop, Pin, Rename
from referee.tournament.store import store_of
from referee.tournament.views import roster as roster_views
from rulesets.errors import N_, InputError, RuleError, Text
from rulesets.words import fold, look_of, looking_alike, parse_name, parse_number, parse_players

_MOST_NEAR_CLUBS = 20


@commands.answer(
    "add",
    N_(
        "Enter players, also late, or bring back ones who dropped.\nA roster is a list of names, CSV, TSV or .xlsx, "
        "with or without a header."
    ),
    "tournament add Ann Bob",
    "tournament add --from signups.xlsx --column 姓名",
    "tournament add --from signups.csv --apart Club --tag Team --update",
    chinese="報名 报名",
    at=DESK,
    shows="cut",
)
@many("players", "PLAYER", type=ENTRANT, required=False)
@click.option("--from", "path", type=PATH, metavar="ROSTER", help=N_("A file to read the names from."))
@column_option
@click.option("--apart", multiple=True, metavar="COLUMN", help=N_("Keep apart those with one value in this column."))
@click.option(
    "--tag", "tags", multiple=True, metavar="COLUMN", help=N_("Read a club, team or category from this column.")
)
@click.option("--update", is_flag=True, help=N_("Pass over names that are already in, or are repeated."))
def add(
    session: Session,
    players: tuple[str, ...],
    path: str | None,
    columns: tuple[str, ...],
    apart: tuple[str, ...],
    tags: tuple[str, ...],
    update: bool,
) -> Answer:
    if players and path is None and not any(columns) and not apart and not tags:
        names = map(parse_name, players) if update else parse_players(players)
        roster = Roster([Entrant(name) for name in names])
    elif path is not None and not players:
        session.inputs.append(path)
        with collecting_remarks(session) as reader:
            roster = read_roster(path, Columns(columns, apart, tags), reader)
            if not update:
                check_no_repeats(roster, path)
    else:
        raise InputError("usage", "Give either players' names, or --from ROSTER.")
    store = store_of(session)
    tournament = store.load(write=True)
    additions = plan_additions(tournament, roster, update=update)
    if additions.step.players or additions.step.tags or additions.step.apart:
        store.change(additions.step._replace(checks_in=tournament.has_check_in and path is None))
    for one, other in near_clubs(tournament, additions.step)[:_MOST_NEAR_CLUBS]:
        template = N_(
            "'{one}' and '{other}' are taken as two clubs. If they are one, mend the sheet and add it with --update."
        )
        session.remark(Text(template, one=one, other=other))
    return roster_views.added_answer(tournament, additions, roster, store.table_states())


@commands.answer(
    "drop",
    N_("Take players out of the rounds to come.\nTheir results stand, and `tournament add` brings them back."),
    "tournament drop Bob",
    chinese="退賽 退赛",
    at=DESK,
    shows="cut",
)
@many("players", "PLAYER", type=ENTRANT)
def drop(session: Session, players: tuple[str, ...]) -> Answer:
    store = store_of(session)
    tournament = store.load(write=True)
    names = parse_players(find_player(tournament, word) for word in players)
    if gone := [name for name in names if name in tournament.dropped]:
        raise RuleError("has_left", None, "Dropped already: {players}.", players=quoted_names(gone))
    store.change(Drop(names))
    states = store.table_states()
    held = []
    for name in names:
        game = tournament.table_of(name)
        if game and states[game] == "open" and not store.hides_seats:
            held.append(roster_views.HeldSeat(name, game, store.has_started(game)))
    return roster_views.dropped_answer(names, held)


@commands.answer(
    "rename", N_("Mend a player's name, in the roster and at every table."), "tournament rename Bbo Bob", chinese="改名"
)
@click.argument("player", type=ENTRANT)
@click.argument("name")
def rename(session: Session, player: str, name: str) -> Answer:
    store = store_of(session)
    tournament = store.load(write=True)
    old = find_player(tournament, player)
    name = parse_name(name)
    namesake = tournament.names.get(fold(name))
    if namesake and namesake != old:
        parse_players([namesake, name])  # This refuses the two names as one.
    for other in tournament.names.values():
        if other != old and look_of(other) == look_of(name):
            raise looking_alike(name, other)
    store.change(Rename(old, name))
    return said(lambda: _("{old} is now {new}, in every entry.", old=old, new=name), old=old, new=name)


@commands.answer(
    "apart",
    N_("Keep players from sharing a table, if it can be helped.\nFor whole clubs, see `tournament add --apart`."),
    "tournament apart Ann Bob",
    chinese="分開 分开",
)
@many("players", "PLAYER", type=ENTRANT)
def apart(session: Session, players: tuple[str, ...]) -> Answer:
    store = store_of(session)
    tournament = store.load(write=True)
    names = parse_players(find_player(tournament, word) for word in players)
    if len(names) < 2:
        raise InputError("usage", "Name two or more players to keep apart.")
    store.change(Apart(names))
    heading = Text("Kept apart in the rounds to come: {names}.", names=quoted_names(names))
    return roster_views.constraint_answer(tournament, store.table_states(), heading, names, {"apart": names})


@commands.answer(
    "pin",
    N_("Seat a player at the same table in every round to come."),
    "tournament pin Ann 1",
    "tournament pin Ann none",
    chinese="固定",
)
@click.argument("player", type=ENTRANT)
@click.argument("table", type=offering("none"), metavar="N|none")
def pin(session: Session, player: str, table: str) -> Answer:
    store = store_of(session)
    tournament = store.load(write=True)
    name = find_player(tournament, player)
    if fold(table) in ("none", "無", "无"):
        number = None
        heading = Text("{player} may sit at any table.", player=name)
    else:
        number = parse_number(table, Text("a table's number"), 1, checks.MOST_TABLES)
        heading = Text("{player} sits at table {n} in the rounds to come.", player=name, n=number)
    store.change(Pin(name, number))
    data = {"player": name, "table": number}
    return roster_views.constraint_answer(tournament, store.table_states(), heading, [name], data)
