"""Mending mistakes. None of these removes anything from the file."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import click

from referee.commands import permissions, registry
from referee.commands.dispatch import build_entry
from referee.commands.splitting import split_line
from referee.framework.answer import Answer, Data
from referee.framework.callers import DESK
from referee.framework.declaration import Command, CommandGroup, Values
from referee.framework.options import take_options
from referee.framework.parameters import many
from referee.framework.session import Session
from referee.framework.types import PLAYER, Number
from referee.games.common.amendments import amended_answer, blocked
from referee.games.common.differences import moved_between, public_command, renumbering_data, renumbering_lines
from referee.games.common.marks import check_marks
from referee.games.common.opening import named_pack, take_opening
from referee.games.common.render import command_of, next_step, progress_data
from referee.journal import amending
from referee.journal.amending import Amendment, AmendOptions, cards_would_move, new_stays
from referee.journal.entries import Entry
from referee.journal.games import Game
from referee.journal.history import Splice
from referee.journal.position import Position
from referee.journal.renaming import renamed
from referee.text.language import _
from rulesets.dealing import not_by_hand
from rulesets.errors import N_, InputError, Text
from rulesets.words import fold, parse_number, parse_players, pick_player, split

commands = CommandGroup(topic="mending")

_DIFFERENCES = {"removed": N_("Taken back: #{n} {command}"), "added": N_("Put back: #{n} {command}")}


class _Difference(NamedTuple):
    what: Literal["removed", "added"]
    n: int
    command: str


def _differences(splice: Splice[Entry], now: Position) -> Iterator[_Difference]:
    """Yield the entries that went and came, without those that a splice only carried along."""
    gone = list(splice.gone)
    come = list(splice.come)
    while gone and come and gone[-1] == come[-1]:
        del gone[-1], come[-1]

    def missing_from(entries: list[Entry], others: list[Entry]) -> Iterator[tuple[int, str]]:
        for offset, entry in enumerate(entries):
            if len(entries) != len(others) or entry != others[offset]:
                yield splice.start + offset + 1, public_command(entry, now)

    yield from (_Difference("removed", n, command) for n, command in missing_from(gone, come))
    yield from (_Difference("added", n, command) for n, command in missing_from(come, gone))


def _travel(session: Session, verb: Literal["undo", "redo"], changes: int) -> Answer:
    game = session.game(write=True)
    permissions.check_undoing(session, game.position)
    before = game.entries
    splices = session.games.travel(game, verb, changes)
    moved = moved_between(before, game.entries)
    position = game.position
    differences = [difference for splice in splices for difference in _differences(splice, position)]

    def data() -> Data:
        fields = progress_data(game.header.name, position)
        for key in _DIFFERENCES:
            fields[key] = [{"n": n, "command": command} for what, n, command in differences if what == key]
        fields["renumbered"] = renumbering_data(moved)
        return fields

    def text() -> str:
        lines = [_(_DIFFERENCES[what], n=n, command=command) for what, n, command in differences]
        return "\n".join([*lines, *renumbering_lines(moved), next_step(position)])

    return Answer(data, text)


@commands.answer(
    "undo",
    N_("Take back the last change, or the last N.\nAn `amend` is one change. It works after the game has ended too."),
    "undo",
    "undo 3",
    chinese="復原 复原 撤销",
    is_public=True,
    at=DESK,
)
@click.argument("n", default="1", type=Number(1))
def undo(session: Session, n: int) -> Answer:
    return _travel(session, "undo", n)


@commands.answer("redo", N_("Put back what `undo` took."), "redo", chinese="重做", is_public=True, at=DESK)
@click.argument("n", default="1", type=Number(1))
def redo(session: Session, n: int) -> Answer:
    return _travel(session, "redo", n)


def _parse_span(word: str, entries: int) -> range:
    """Read `7` or `7-8` as indexes into the entries."""
    ends = [
        parse_number(end, Text("an entry of this game"), 1, entries) for end in split(fold(word).lstrip("#"), "-", 1)
    ]
    first, last = ends[0], ends[-1]
    if first > last:
        raise InputError("usage", "Put the earlier entry first: {last}-{first}.", first=first, last=last)
    return range(first - 1, last)


def _replacement(session: Session, game: Game, before: Position | None, words: Sequence[str]) -> Entry:
    """Return the entry that the words make, at a position or at the very start."""
    typed = list(words)
    if len(words) == 1 or words[1] == "--with":  # it may come in quotes
        options, typed = take_options([*split_line(words[0]), *words[1:]])
        permissions.check_options(session, options)
    command, rest = registry.resolve(session, typed or [""])
    permissions.check_command(session, command)
    if not isinstance(command, Command) or command.role == "answer" or command.group not in ("", game.header.kind):
        raise InputError(
            "usage", "`amend` takes a command that makes an entry in this game, such as one from its `log`."
        )
    if (command.role == "new") != (before is None):
        raise new_stays()
    return _entry_at(session, game, before, command, command.read(rest))


def _with_options(session: Session, game: Game, before: Position | None, old: Entry, options: Sequence[str]) -> Entry:
    """Return an entry with some of its options changed. The switches that are not named stay as they are."""
    command, rest = registry.resolve(session, split_line(command_of(game.position, old)))
    permissions.check_command(session, command)
    assert isinstance(command, Command)
    end = rest.index("--") if "--" in rest else len(rest)
    was = command.read(list(rest))
    values = command.read([*rest[:end], *options, *rest[end:]])
    for name in (str(option.name) for option in command.options if option.multiple):
        typed = values[name][len(was[name]) :]
        if name == "switches":
            named = set(map(_switch_key, typed))
            values[name] = (*(switch for switch in was[name] if _switch_key(switch) not in named), *typed)
        elif typed:
            values[name] = typed
    return _entry_at(session, game, before, command, values)


def _switch_key(switch: str) -> str:
    return fold(switch).partition("=")[0]


def _entry_at(session: Session, game: Game, before: Position | None, command: Command, values: Values) -> Entry:
    permissions.check_values(session, command, values)
    if before is None:
        return _another_new(session, game, command, values)
    return build_entry(session, command, values, before.state)


def _another_new(session: Session, game: Game, command: Command, values: Values) -> Entry:
    opening = take_opening(values)
    if opening.name and fold(opening.name) != fold(game.header.name):
        raise InputError("usage", "The name of a game cannot be amended.")
    if opening.rules_version not in (None, game.header.version):
        raise InputError("usage", "A game keeps the version of the rules that it started with.")
    if opening.deal or opening.bots or opening.deal_seed:
        raise not_by_hand()
    pack = game.entries[0].pack
    if opening.pack is not None:
        pack = tuple(named_pack(session, game.header.kind, opening.pack))
    return build_entry(session, command, values, None)._replace(pack=pack)


@commands.answer(
    "amend",
    N_(
        "Replace, remove or insert entries, and judge all later ones again.\n"
        "`log` gives the numbers. If later entries would no longer hold, it lists them and changes nothing, unless "
        "you add --drop or --keep. Options with no command change those options of the entry."
    ),
    "amend 7 news Ann Bob 5 2 power-2",
    "amend 7-8 --delete",
    "amend 1 --rule targets=any",
    "amend 7 --before news Ann Cy 1",
    "amend 7 news Ann Bob 6 1 withdraw --drop",
    chinese="修改",
    raw=True,
    at=DESK,
)
@click.argument("numbers", metavar="N[-M]")
@many("words", "COMMAND", required=False)
@click.option("--delete", is_flag=True, help=N_("Remove the entries."))
@click.option("--before", is_flag=True, help=N_("Insert the command before entry N."))
@click.option("--drop", is_flag=True, help=N_("Remove the later entries that no longer hold."))
@click.option("--keep", is_flag=True, help=N_("Keep them as forced, and make up any cash that they lack."))
def amend(
    session: Session, numbers: str, words: tuple[str, ...], delete: bool, before: bool, drop: bool, keep: bool
) -> Answer:
    game = session.game(write=True)
    permissions.check_amending(session, game)
    span = _parse_span(numbers, len(game.entries))
    if delete == bool(words) or (before and (delete or len(span) > 1)):
        raise InputError("usage", "Type `amend N[-M] COMMAND`, `amend N[-M] --delete` or `amend N --before COMMAND`.")
    if span.start == 0 and (delete or before):
        raise new_stays()
    if span.start == 0 and game.position.is_dealt:
        raise cards_would_move()
    if before:
        span = range(span.start, span.start)

    old = game.replay()
    position = old[span.start - 1].position if span.start else None
    if not words:
        replacement = None
    elif not words[0].startswith("-"):
        replacement = _replacement(session, game, position, words)
    elif len(span) == 1 and not game.position.is_dealt:
        replacement = _with_options(session, game, position, game.entries[span.start], words)
    else:
        raise InputError("usage", "Options alone change one entry of a physical game. Type the whole command.")

    def attempt(ways: AmendOptions) -> Amendment:
        return amending.amend(game, old, span, replacement, ways)

    ways = AmendOptions(drop, keep)
    amendment = attempt(ways)
    if amendment.blockers and not drop:
        raise blocked(amendment, ways, attempt)
    if position and replacement:
        check_marks(session, game.position, amendment.added[0])
    amendment.store(session.games, game)
    return amended_answer(game.header.name, amendment)


@commands.answer(
    "rename", N_("Mend a player's name throughout the game."), "rename Bbo Bob", chinese="改名", is_public=True, at=DESK
)
@click.argument("player", type=PLAYER)
@click.argument("name")
def rename(session: Session, player: str, name: str) -> Answer:
    game = session.game(write=True)
    seats = game.position.state.seats
    old = pick_player(player, seats)
    others = [other for other in seats if other != old]
    new = parse_players([*others, name])[-1]
    entries = [renamed(entry, old, new) for entry in game.entries]
    position = game.position_after(entries)
    session.games.splice(game, 0, len(entries), entries, position)
    return Answer(
        lambda: progress_data(game.header.name, position) | {"old": old, "new": new},
        lambda: _("{old} is now {new}, in every entry.", old=old, new=new) + "\n" + next_step(position),
    )
