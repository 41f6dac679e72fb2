"""Mending mistakes. None of these removes anything from the file."""

from collections.abc import Iterator, Sequence

import click

from referee.command.answer import Answer
from referee.cli import catalogue
from referee.command.declaration import Command, Family, many, number
from referee.cli.dispatch import build_entry
from referee.journal.position import Entry, Played, Position, fold_entries, replay
from referee.journal.games import Game
from referee.journal.history import Splice
from referee.text.language import _
from referee.journal.amending import judge_again, renamed
from referee.command.options import take_options
from referee.cli.script import split_line
from referee.command.session import Session
from referee.games.telling import command_of, entry_data, entry_text, next_step, progress, public, shown
from rulesets.dealing import not_by_hand
from rulesets.errors import N_, Illegal, Text, Unreadable
from rulesets.words import fold, parse_number, parse_players, pick_player, split

commands = Family()


def _differences(splice: Splice[Entry]) -> Iterator[tuple[str, int, Entry]]:
    """The entries that went and came, without those that a splice only carried along."""
    gone, come = list(splice.gone), list(splice.come)
    while gone and come and gone[-1] == come[-1]:
        del gone[-1], come[-1]
    for verb, entries, others in (("removed", gone, come), ("added", come, gone)):
        for n, entry in enumerate(entries):
            if len(gone) != len(come) or entry != others[n]:
                yield verb, splice.start + n + 1, entry


def _travel(session: Session, verb: str, changes: int) -> Answer:
    game = session.game(write=True)
    splices = session.games.travel(game, verb, changes)
    name, position = game.row.name, game.position
    moved = [
        (what, n, command_of(position.kind, public(entry, position)))
        for splice in splices
        for what, n, entry in _differences(splice)
    ]
    told = {"removed": N_("Taken back: #{n} {command}"), "added": N_("Put back: #{n} {command}")}
    lists = {key: [{"n": n, "command": command} for what, n, command in moved if what == key] for key in told}
    return Answer(
        lambda: progress(name, position) | lists,
        lambda: "\n".join([*(_(told[what], n=n, command=command) for what, n, command in moved), next_step(position)]),
    )


@commands.answer(
    "undo",
    N_("Take back the last change, or the last N.\nAn `amend` is one change. It works after the game has ended too."),
    "undo",
    "undo 3",
)
@click.argument("n", default="1", callback=number(1))
def undo(session: Session, n: int) -> Answer:
    return _travel(session, "undo", n)


@commands.answer("redo", N_("Put back what `undo` took."), "redo")
@click.argument("n", default="1", callback=number(1))
def redo(session: Session, n: int) -> Answer:
    return _travel(session, "redo", n)


def _parse_span(word: str, entries: int) -> tuple[int, int]:
    ends = [
        parse_number(end, Text("an entry of this game"), 1, entries) for end in split(fold(word).lstrip("#"), "-", 1)
    ]
    if ends[0] > ends[-1]:
        raise Unreadable("usage", "Put the earlier entry first: {last}-{first}.", first=ends[0], last=ends[-1])
    return ends[0] - 1, ends[-1]


def _replacement(session: Session, game: Game, position: Position, words: Sequence[str]) -> Entry:
    typed = take_options(split_line(words[0]))[1] if len(words) == 1 else list(words)  # it may come in quotes
    command, rest = catalogue.resolve(session, typed or [""])
    if not isinstance(command, Command) or command.role == "answer" or command.family not in ("", position.kind):
        raise Unreadable(
            "usage", "`amend` takes a command that makes an entry in this game, such as one from its `log`."
        )
    if (command.role == "new") != (position.state is None):
        raise _new_stays()
    params = command.read(rest)
    if fold(params.pop("name", None) or game.row.name) != fold(game.row.name):
        raise Unreadable("usage", "The name of a game cannot be amended.")
    if [key for key in ("deal", "bots", "deal_seed") if params.pop(key, None)]:
        raise not_by_hand()
    if (pack := params.pop("pack", None)) is not None:
        session.games.give_pack(game, session.library.freeze(session.library.find_pack(position.kind, pack).cards))
    return build_entry(session, command, params, position)


def _cards_would_move() -> Illegal:
    return Illegal(
        "dealt_game", None, "That would change who drew which card, and so the dice. In a dealt game, use `undo`."
    )


def _new_stays() -> Illegal:
    return Illegal("new_stays", None, "A game has one `new`, at entry 1. It can only be replaced by another `new`.")


@commands.answer(
    "amend",
    N_(
        "Replace, remove or insert entries, and judge all later ones again.\n"
        "`log` gives the numbers. If a later entry would no longer hold, nothing changes."
    ),
    "amend 7 news Ann Bob 5 2 power-2",
    "amend 7-8 --delete",
    "amend 7 --before news Ann Cy 1",
    raw=True,
)
@click.argument("span", metavar="N[-M]")
@many("words", "COMMAND", required=False)
@click.option("--delete", is_flag=True, help=N_("Remove the entries."))
@click.option("--before", is_flag=True, help=N_("Insert the command before entry N."))
def amend(session: Session, span: str, words: tuple[str, ...], delete: bool, before: bool) -> Answer:
    game = session.game(write=True)
    name, kind, entries = game.row.name, game.row.kind, game.entries
    start, stop = _parse_span(span, len(entries))
    if delete == bool(words) or (before and (delete or stop > start + 1)):
        raise Unreadable("usage", "Type `amend N[-M] COMMAND`, `amend N[-M] --delete` or `amend N --before COMMAND`.")
    if not start and (delete or before):
        raise _new_stays()
    if game.position.is_dealt and not start:
        raise _cards_would_move()
    stop -= before
    old = list(replay(kind, entries))
    position = old[start - 1].position if start else Position(kind)
    put = []
    if words:
        put.append(position.played(_replacement(session, game, position, words), start + 1))
        position = put[0].position
    if game.position.is_dealt and position.state.dealt != old[stop - 1].position.state.dealt:
        raise _cards_would_move()
    later = judge_again(position, entries[stop:], stop + 1, start + len(put) - stop)
    position = later[-1].position if later else position
    if position.is_dealt and position.state.dealt.shuffles:
        raise _cards_would_move()
    is_carried = [played.entry for played in later] == list(entries[stop:])
    come = [played.entry for played in (put if is_carried else put + later)]
    session.games.change(game, start, (stop if is_carried else len(entries)) - start, come, position)
    differing = [now for now, was in zip(later, old[stop:], strict=True) if now.events != was.events]
    return _amended(name, position, *(shown(played, position) for played in (old[start:stop], put, differing)))


def _amended(game: str, position: Position, gone: list[Played], put: list[Played], differing: list[Played]) -> Answer:
    def text() -> str:
        lines = [_("Taken back: #{n} {command}", n=was.n, command=command_of(position.kind, was.entry)) for was in gone]
        lines += map(entry_text, put)
        if differing:
            lines += [_("These later entries still hold, but now read otherwise:"), *map(entry_text, differing)]
        return "\n".join([*lines, next_step(position)])

    lists = {"removed": gone, "added": put, "changed": differing}
    return Answer(
        lambda: progress(game, position) | {key: [*map(entry_data, played)] for key, played in lists.items()}, text
    )


@commands.answer("rename", N_("Mend a player's name throughout the game."), "rename Bbo Bob")
@click.argument("player")
@click.argument("name")
def rename(session: Session, player: str, name: str) -> Answer:
    game = session.game(write=True)
    seats = game.position.state.seats
    old = pick_player(player, seats)
    new = parse_players([*(other for other in seats if other != old), name])[-1]
    entries = renamed(game.entries, old, new)
    position = fold_entries(game.row.kind, entries)
    session.games.change(game, 0, len(entries), entries, position)
    return Answer(
        lambda: progress(game.row.name, position) | {"old": old, "new": new},
        lambda: _("{old} is now {new}, in every entry.", old=old, new=new) + "\n" + next_step(position),
    )
