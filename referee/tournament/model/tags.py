"""Tags say which club, team or category each player is in."""

from collections.abc import Iterable

from referee.files.rows import heading_key
from referee.tournament.model.changes import Players
from rulesets.words import fold


def tag_key(name: str) -> str:
    """Return the form in which two spellings of a tag's name are equal."""
    return heading_key(name) or fold(name)


class Tags:
    """A player has one value at most for each tag. Names and values keep their first spelling."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}  # The keys, here and below, are those of `tag_key`.
        self.values: dict[str, dict[str, str]] = {}  # Each tag maps its players to their values.
        self.apart: set[str] = set()  # Players with the same value of one of these tags are kept apart.
        self._spellings: dict[tuple[str, str], str] = {}

    def put(self, player: str, name: str, value: str) -> None:
        """Give a player a value, or take theirs off if it is empty."""
        key = tag_key(name)
        self.names.setdefault(key, name)
        values = self.values.setdefault(key, {})
        if value:
            values[player] = self._spellings.setdefault((key, fold(value)), value)
        else:
            values.pop(player, None)

    def put_labels(self, labels: Iterable[tuple[str, str]]) -> None:
        """Apply pairs of a player and a label such as Club=Tainan."""
        for player, label in labels:
            name, _equals, value = label.partition("=")
            self.put(player, name, value)

    def keep_apart(self, names: Iterable[str]) -> None:
        self.apart.update(map(tag_key, names))

    def rename(self, old: str, new: str) -> None:
        for key, values in self.values.items():
            self.values[key] = {new if player == old else player: value for player, value in values.items()}

    def forget(self, players: Iterable[str]) -> None:
        for player in players:
            for values in self.values.values():
                values.pop(player, None)

    @property
    def in_use(self) -> list[str]:
        """Return the names of the tags that someone has."""
        return [self.names[key] for key, values in self.values.items() if values]

    def value(self, player: str, name: str) -> str:
        return self.values.get(tag_key(name), {}).get(player, "")

    def of(self, player: str) -> dict[str, str]:
        return {self.names[key]: values[player] for key, values in self.values.items() if player in values}

    def groups(self, name: str) -> dict[str, Players]:
        """Return the players who have each value of a tag."""
        members: dict[str, list[str]] = {}
        for player, value in self.values.get(tag_key(name), {}).items():
            members.setdefault(value, []).append(player)
        return {value: tuple(players) for value, players in members.items()}

    def labelled(self, names: Iterable[str]) -> dict[str, Players]:
        """Return the groups of these tags, by labels such as Club=Tainan."""
        return {f"{name}={value}": players for name in names for value, players in self.groups(name).items()}

    def is_apart(self, name: str) -> bool:
        return tag_key(name) in self.apart
