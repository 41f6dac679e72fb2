"""The commands of a tournament."""

import click

from referee.games import kinds
from referee.command.answer import Answer, said
from referee.cards.library import SAMPLE
from referee.command.declaration import (
    Family,
    choice,
    deal_option,
    fresh_seed,
    many,
    number,
    rule_option,
    seed_option,
    winner_option,
)
from referee.cli.dispatch import play
from referee.journal.position import Entry
from referee.text.language import _
from referee.text.layout import clip
from referee.games.reports import parse_report
from referee.command.session import Session
from referee.tournament import record
from referee.tournament.changes import Tournament
from referee.tournament.standings import standings
from referee.views import tournament as view
from rulesets.errors import N_, Illegal, Text, Unreadable
from rulesets.game import check_table_size
from rulesets.words import fold, parse_name, parse_number, parse_players, pick, spellings

commands = Family("tournament")


def _entrant(tournament: Tournament, word: str) -> str:
    return pick(word, Text("player"), tournament.names, prefix=False)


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
    metavar="election|island",
    callback=choice(*kinds.TABLE_KINDS),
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
@click.option("--pack", metavar="NAME|FILE", help=N_("A pack whose cards are known by name; `sample` is built in."))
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
    rules = kinds.table_ruleset(kind)
    parse_number(str(table_size), Text("{option}", option="--table-size"), rules.PLAYERS[0], rules.PLAYERS[-1])
    settings = record.New(kind, rounds, table_size, seating, fresh_seed(seed), rules.parse_switches(switches))
    if pack is not None or deal:
        from referee.games.playing import secret_seed

        cards = session.library.find_pack(kind, pack or SAMPLE).cards
        session.database.begin(write=True, create=True)
        shuffling = (secret_seed() if seed is None else str(seed)) if deal else None
        settings = settings._replace(pack=pack or SAMPLE, frozen=session.library.freeze(cards), shuffling=shuffling)
        session.tournament.opening(settings, "trial", tuple(map(str, range(table_size))))  # refuse a poor pack now
    return view.new_answer(session.tournament.create(settings))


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
    from referee.tournament.roster import LARGEST_ROSTER, Roster, read_roster

    if bool(players) == (path is not None) or (players and column):
        raise Unreadable("usage", "Give either players' names, or --from ROSTER.")
    roster = (
        Roster(dict.fromkeys(parse_players(players), 0), None, 0, []) if path is None else read_roster(path, column)
    )
    tournament = session.tournament.load(write=True)
    names = tuple(tournament.names.get(fold(name), name) for name in roster.rows)
    back = [name for name in names if name in tournament.dropped]
    if entered := [
        Text("{name} (row {row})", name=name, row=row) if row else name
        for name, row in zip(names, roster.rows.values(), strict=True)
        if fold(name) in tournament.names and name not in tournament.dropped
    ]:
        raise Unreadable("duplicate", "Entered already: {players}. Nobody was added.", players=view.some(entered))
    if len(tournament.names) + len(names) - len(back) > LARGEST_ROSTER:
        raise Unreadable("too_large", "A tournament has at most 10,000 players.")
    session.tournament.change(record.Add(names))
    return view.added_answer(tournament, names, back, roster, session.games.table_states())


@commands.answer(
    "drop",
    N_("Take players out of the rounds to come.\nTheir results stand, and `tournament add` brings them back."),
    "tournament drop Bob",
)
@many("players", "PLAYER")
def drop(session: Session, players: tuple[str, ...]) -> Answer:
    tournament = session.tournament.load(write=True)
    names = parse_players(_entrant(tournament, word) for word in players)
    if gone := [name for name in names if name in tournament.dropped]:
        raise Illegal("has_left", None, "Dropped already: {players}.", players=gone)
    session.tournament.change(record.Drop(names))
    states = session.games.table_states()
    seated = {name: game for name in names if (game := tournament.table_of(name)) and states[game] == "open"}
    return view.dropped_answer(
        names, {name: (game, session.tournament.has_started(game)) for name, game in seated.items()}
    )


@commands.answer("rename", N_("Mend a player's name, in the roster and at every table."), "tournament rename Bbo Bob")
@click.argument("player")
@click.argument("name")
def rename(session: Session, player: str, name: str) -> Answer:
    tournament = session.tournament.load(write=True)
    old, name = _entrant(tournament, player), parse_name(name)
    if (other := tournament.names.get(fold(name), old)) != old:
        parse_players([other, name])
    session.tournament.change(record.Rename(old, name))
    return said(lambda: _("{old} is now {new}, in every entry.", old=old, new=name), old=old, new=name)


@commands.answer("seat", N_("Seat the next round, and open its games r1t1, r1t2 and so on."), "tournament seat")
def seat(session: Session) -> Answer:
    from referee.tournament.seating import seat_next

    tournament, states = session.tournament.load(write=True), session.games.table_states()
    settings, active = tournament.settings, len(tournament.active)
    if unfinished := [game for game, state in states.items() if state == "open"]:
        raise Illegal(
            "tables_open",
            None,
            "These tables are still open: {games}. Finish each, or use `tournament report` or `abandon`.",
            games=view.some(unfinished),
        )
    if len(tournament.rounds) == settings.rounds:
        raise Illegal("game_over", None, "The last round has been played. See `tournament standings`.")
    if active < (fewest := kinds.table_ruleset(settings.kind).PLAYERS[0]):
        raise Illegal(
            "player_count",
            None,
            "A table needs {fewest} players, and the tournament has {n}. Use `tournament add`.",
            fewest=fewest,
            n=active,
        )
    abandoned = {game for game, state in states.items() if state == "abandoned"}
    seating, repeats, later = seat_next(tournament, session.games.table_results(), abandoned)
    session.tournament.change(seating)
    return view.seats_answer(tournament, session.games.table_states(), (repeats, later))


@commands.answer("unseat", N_("Take back a round in which nothing has been entered."), "tournament unseat")
def unseat(session: Session) -> Answer:
    tournament = session.tournament.load(write=True)
    if not (n := len(tournament.rounds)):
        raise Illegal("wrong_phase", None, "No round has been seated.")
    session.tournament.change(record.Unseat())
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
    tournament = session.tournament.load(write=True)
    name, tables, sizes = (
        _entrant(tournament, player),
        tournament.tables,
        kinds.table_ruleset(tournament.settings.kind).PLAYERS,
    )
    if not tournament.rounds:
        raise Illegal("wrong_phase", None, "No round has been seated.")
    source, target = tournament.table_of(name), None if fold(game) == "none" else session.games.find(game).name
    if target and target not in tables:
        raise Illegal("table_started", None, "{game} is not a table of this round.", game=target)
    if source == target:
        raise Illegal("already_entered", None, "That is where {player} is already.", player=name)
    if target and name in tournament.dropped:
        raise Illegal(
            "has_left", None, "{player} has dropped. `tournament add {player:q}` brings them back.", player=name
        )
    if target:
        check_table_size(len(tables[target]) + 1, sizes)
    if source and len(tables[source]) == sizes[0] and not dissolve and not session.tournament.has_started(source):
        raise Illegal(
            "player_count",
            None,
            "{game} needs {n} players. Move another player there first, or add --dissolve to close it.",
            game=source,
            n=sizes[0],
        )
    session.tournament.change(record.Move(name, target, dissolve))
    return view.seats_answer(tournament, session.games.table_states(), only=(source, target))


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
    session.tournament.load(write=True)
    row = session.games.find(game)
    if row.round is None:
        raise Unreadable("wrong_kind", "{game} is not a table of the tournament.", game=row.name)
    table = session.games.load(row)
    seats = spellings(table.position.state.seats)
    what = Text("player at {game} called", game=row.name)
    return play(session, table, Entry(parse_report(scores, winner, lambda word: pick(word, what, seats, prefix=False))))


@commands.answer("status", N_("Show this round's seats, and the tables still open."), "tournament status")
def status(session: Session) -> Answer:
    return view.seats_answer(session.tournament.load(), session.games.table_states())


@commands.answer(
    "standings",
    N_("Show the standings, with every tie-break."),
    "tournament standings",
    "tournament standings --csv > final.csv",
)
@click.option("--csv", "as_csv", is_flag=True, help=N_("Print CSV that a spreadsheet opens."))
def show_standings(session: Session, as_csv: bool) -> Answer:
    tournament = session.tournament.load()
    return view.standings_answer(
        tournament,
        standings(tournament.names.values(), session.games.table_results()),
        session.games.table_states(),
        as_csv,
    )


@commands.answer("log", N_("List the changes to the roster and the seating."), "tournament log")
def log(session: Session) -> Answer:
    session.tournament.load()
    return view.log_answer(session.tournament.history.entries.copy())


@commands.answer("undo", N_("Take back the last change to the roster or the seating."), "tournament undo")
def undo(session: Session) -> Answer:
    command = view.command_of(session.tournament.undo())
    n = len(session.tournament.history.entries) + 1
    return said(
        lambda: _("Taken back: #{n} {command}", n=n, command=clip(command, 200)), removed=[{"n": n, "command": command}]
    )
