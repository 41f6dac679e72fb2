"""The commands for who has turned up."""

import click

from referee.files.reading import collecting_remarks
from referee.framework.answer import Answer, said
from referee.framework.callers import DESK
from referee.framework.parameters import many
from referee.framework.session import Session
from referee.framework.types import PATH
from referee.text.language import _, render
from referee.text.lists import first_few
from referee.tournament import checks
from referee.tournament.commands.group import ENTRANT, column_option, commands, find_player
from referee.tournament.model.changes import CheckIn, Players, Remove
from referee.tournament.model.tournament import Tournament
from referee.tournament.store import store_of
from rulesets.errors import N_, InputError, RuleError, Text
from rulesets.words import fold, parse_players


def _names_in_file(session: Session, tournament: Tournament, path: str, columns: tuple[str, ...]) -> list[str]:
    from referee.tournament.importing.roster_sheet import Columns, read_roster

    session.inputs.append(path)
    with collecting_remarks(session) as reader:
        entrants = read_roster(path, Columns(columns), reader).entrants
    if strangers := [entrant for entrant in entrants if fold(entrant.name) not in tournament.names]:
        error = InputError(
            "unknown_name",
            "{path} has names that are not entered, so nothing was changed. Mend them, or use `tournament add`.",
            path=path,
        )
        error.details = [(entrant.row, Text("{name} is not entered.", name=entrant.name)) for entrant in strangers]
        raise error
    return [tournament.names[fold(entrant.name)] for entrant in entrants]


def _attendance(tournament: Tournament, lines: list[Text], changed: Players = ()) -> Answer:
    present = [name for name in tournament.names.values() if name in tournament.checked_in]
    absent = tournament.absent
    if not tournament.has_check_in:
        lines.append(Text("Check-in is off, so everyone is seated. `tournament checkin PLAYER ...` starts it."))
    elif absent:
        lines.append(
            Text("{n} to be seated. Not checked in: {names}", n=len(tournament.active), names=first_few(absent))
        )
    else:
        lines.append(Text("Everyone has checked in."))
    return said(
        lambda: "\n".join(map(render, lines)),
        players=changed,
        check_in=tournament.has_check_in,
        checked_in=present if tournament.has_check_in else [],
        absent=absent,
    )


@commands.answer(
    "checkin",
    N_(
        "Check players in, or list who has not come.\nAfter the first check-in, only those who are checked in are "
        "seated. It lasts for the event."
    ),
    "tournament checkin Ann Bob",
    "tournament checkin --from door.csv",
    "tournament checkin Bob --off",
    chinese="報到 报到 簽到 签到",
    at=DESK,
    shows="cut",
)
@many("players", "PLAYER", type=ENTRANT, required=False)
@click.option("--from", "path", type=PATH, metavar="FILE", help=N_("A file to read the names from."))
@column_option
@click.option("--off", is_flag=True, help=N_("Take their check-in back. With no names, turn check-in off."))
def checkin(
    session: Session, players: tuple[str, ...], path: str | None, columns: tuple[str, ...], off: bool
) -> Answer:
    if columns and path is None:
        raise InputError("usage", "Give either players' names, or --from ROSTER.")
    store = store_of(session)
    if not players and path is None and not off:
        return _attendance(store.load(), [])
    tournament = store.load(write=True)
    if off and not tournament.has_check_in:
        raise RuleError("wrong_phase", None, "Check-in is off. To leave a player out, use `tournament drop`.")
    if not players and path is None:
        store.change(CheckIn((), is_present=False))
        return _attendance(tournament, [])

    names = [find_player(tournament, word) for word in players]
    if path is not None:
        names += _names_in_file(session, tournament, path, columns)
    if not off and (gone := [name for name in names if name in tournament.dropped]):
        raise RuleError("has_left", None, "{cause}", cause=checks.why_out(tournament, gone[0]))
    was_in = tournament.checked_in if tournament.has_check_in else set()
    changed = tuple(name for name in dict.fromkeys(names) if (name in was_in) == off)
    if not changed:
        return _attendance(tournament, [Text("That is on record already, so nothing was changed.")])
    store.change(CheckIn(changed, is_present=not off))

    template = N_("No longer checked in: {names}") if off else N_("Checked in: {names}")
    lines = [Text(template, names=first_few(changed))]
    if "open" in store.table_states().values():
        seated = {player for table in tournament.tables.values() for player in table}
        if off and (staying := [name for name in changed if name in seated]):
            lines.append(
                Text("Still seated: {names}. `tournament move PLAYER none` frees a seat.", names=first_few(staying))
            )
        if not off and (waiting := [name for name in tournament.unseated if name in changed]):
            lines.append(
                Text(
                    "No seat in this round: {names}. `tournament move PLAYER GAME` gives one.", names=first_few(waiting)
                )
            )
    return _attendance(tournament, lines, changed)


@commands.answer(
    "remove",
    N_("Strike out players who have never been seated.\nThey leave the roster and the standings."),
    "tournament remove Zoe",
    chinese="除名",
)
@many("players", "PLAYER", type=ENTRANT)
def remove(session: Session, players: tuple[str, ...]) -> Answer:
    store = store_of(session)
    tournament = store.load(write=True)
    names = parse_players(find_player(tournament, word) for word in players)
    if seated := [name for name in names if tournament.has_been_seated(name)]:
        raise RuleError(
            "already_entered",
            None,
            "These have been seated, so nobody was removed: {names}. `tournament drop` takes them out of later rounds.",
            names=first_few(seated),
        )
    store.change(Remove(names))
    left = len(tournament.names)
    return said(
        lambda: _("Removed: {names}. The roster has {n:player|players}.", names=first_few(names), n=left), removed=names
    )
