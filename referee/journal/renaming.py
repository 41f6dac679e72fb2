"""Mending a player's name in the entries that have it."""

from referee.journal.codec import fields_of
from referee.journal.entries import Entry

# A stored field that names a player has one of these names, in every game.
PLAYER_FIELDS = ("player", "players", "youngest", "winner")


def renamed(entry: Entry, old: str, new: str) -> Entry:
    def mended(value: object, field: str) -> object:
        if (fields := fields_of(value)) is not None:
            return type(value)(**{name: mended(item, name) for name, item in fields.items()})
        if isinstance(value, tuple):
            return tuple(mended(item, field) for item in value)
        return new if field in PLAYER_FIELDS and value == old else value

    result = mended(entry, "")
    assert isinstance(result, Entry)
    return result
