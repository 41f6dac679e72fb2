"""Changing a game's past: every later entry is judged again."""

from collections.abc import Sequence
from typing import Any

from referee.journal.position import Entry, Played, Position
from referee.journal.codec import fields
from referee.games.telling import command_of, public
from rulesets.errors import Illegal, Text

# A die that a correction has made idle stays on record, in case another correction needs it again.
_IDLE = ("die_not_needed",)
_PLAYER_FIELDS = ("player", "players", "youngest", "winner")


def judge_again(position: Position, entries: Sequence[Entry], first: int, shift: int) -> list[Played]:
    """Play on through stored entries. The first was number `first`, and all are now `shift` further on."""
    played = []
    for n, entry in enumerate(entries, first):
        try:
            position, events = position.after(entry, strict=True)
        except Illegal as error:
            if error.code not in _IDLE:
                raise _no_longer_holds(error, n, command_of(position.kind, public(entry, position))) from None
            entry = entry._replace(force="kept after an amend")
            position, events = position.after(entry, strict=True)
        played.append(Played(n + shift, entry, events, position))
    return played


def _no_longer_holds(error: Illegal, n: int, command: str) -> Illegal:
    error.text = Text(
        "Entry {n} (`{command}`) would no longer hold, so nothing was changed. {cause} "
        "Amend or delete that entry first. For a larger change, `export` the game, edit the script and `run` it.",
        n=n,
        command=command,
        cause=error.text,
    )
    error.where["entry"] = n
    return error


def renamed(value: Any, old: str, new: str, field: str = "") -> Any:
    """The value with a player's name changed wherever it names a player."""
    if (names := fields(value)) is not None:
        return type(value)(**{name: renamed(getattr(value, name), old, new, name) for name in names})
    if isinstance(value, tuple):
        return tuple(renamed(item, old, new, field) for item in value)
    return new if field in _PLAYER_FIELDS and value == old else value
