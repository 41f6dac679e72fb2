"""Players' names in entries: mending one, and keeping them apart from the groups that effects name."""

from collections.abc import Mapping, Sequence

from referee.journal.codec import map_fields
from referee.journal.entries import Entry
from rulesets.effects.grammar import Group, names_player
from rulesets.effects.structure import Unfilled

# A stored field that names a player has one of these names, in every game.
PLAYER_FIELDS = ("player", "players", "youngest", "winner")


def renamed(entry: Entry, old: str, new: str) -> Entry:
    return renamed_all(entry, {old: new})


def renamed_all(entry: Entry, names: Mapping[str, str]) -> Entry:
    def edit(value: object, field: str) -> object:
        if field == "values" and isinstance(value, str) and not value.isdecimal():
            player, slash, district = value.partition("/")
            return names.get(player, player) + slash + district
        if isinstance(value, Unfilled):
            return value.renamed(names)
        return names.get(value, value) if field in (*PLAYER_FIELDS, "by") and isinstance(value, str) else value

    return map_fields(entry, edit)


def with_colons(entry: Entry, seats: Sequence[str]) -> Entry:
    """Return the entry as it must be printed at this table, with `@:self` where `@self` would name a player."""

    def edit(value: object, field: str) -> object:
        if isinstance(value, Group) and names_player(str(value), seats):
            return value._replace(colon=True)
        return value

    return map_fields(entry, edit)
