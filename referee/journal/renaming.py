"""Players' names in entries: mending one, and keeping them apart from the groups that effects name."""

from collections.abc import Callable, Mapping, Sequence

from referee.journal.codec import fields_of
from referee.journal.entries import Entry
from rulesets.grammar import Group, names_player

# A stored field that names a player has one of these names, in every game.
PLAYER_FIELDS = ("player", "players", "youngest", "winner")


def _mended(entry: Entry, mend: Callable[[object, str], object]) -> Entry:
    """The entry with every value in it, however deep, put through `mend` with the name of its field."""

    def walk(value: object, field: str) -> object:
        if (fields := fields_of(value)) is not None:
            value = type(value)(**{name: walk(item, name) for name, item in fields.items()})
        elif isinstance(value, tuple):
            return tuple(walk(item, field) for item in value)
        return mend(value, field)

    result = walk(entry, "")
    assert isinstance(result, Entry)
    return result


def renamed(entry: Entry, old: str, new: str) -> Entry:
    return renamed_all(entry, {old: new})


def renamed_all(entry: Entry, names: Mapping[str, str]) -> Entry:
    def mend(value: object, field: str) -> object:
        return names.get(value, value) if field in PLAYER_FIELDS and isinstance(value, str) else value

    return _mended(entry, mend)


def with_colons(entry: Entry, seats: Sequence[str]) -> Entry:
    """The entry as it must be printed at this table: `@:self` where `@self` would be a player."""

    def mend(value: object, field: str) -> object:
        if isinstance(value, Group) and names_player(str(value), seats):
            return value._replace(colon=True)
        return value

    return _mended(entry, mend)
