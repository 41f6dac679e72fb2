"""Tags say which club, team or category each player is in."""

from collections.abc import Iterable

from referee.files.rows import heading_key
from referee.tournament.model.changes import Add, Players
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
        # In an older file a player may be in several clubs of one column. The last is their value, and all of them
        # are kept apart until the tag is given again. The keys are a player and a tag.
        self._former: dict[tuple[str, str], list[str]] = {}

    def put(self, player: str, name: str, value: str) -> None:
        """Give a player a value, or take theirs off if it is empty."""
        key = tag_key(name)
        self.names.setdefault(key, name)
        self._former.pop((player, key), None)
        values = self.values.setdefault(key, {})
        if value:
            values[player] = self._spellings.setdefault((key, fold(value)), value)
        else:
            values.pop(player, None)

    def _put_club(self, player: str, label: str, *, is_member: bool) -> None:
        name, _equals, club = label.partition("=")
        key = tag_key(name)
        had = [*self._former.get((player, key), ()), self.value(player, name)]
        clubs = [other for other in had if other and fold(other) != fold(club)]
        if is_member:
            clubs.append(club)
        self.put(player, name, clubs.pop() if clubs else "")
        if clubs:
            self._former[player, key] = clubs

    def follow(self, step: Add) -> None:
        for player, label in step.left:
            self._put_club(player, label, is_member=False)
        for player, label in step.clubs:
            self._put_club(player, label, is_member=True)
        for player, label in step.tags:
            name, _equals, value = label.partition("=")
            self.put(player, name, value)
        self.keep_apart(step.apart_tags)

    def keep_apart(self, names: Iterable[str]) -> None:
        self.apart.update(map(tag_key, names))

    def rename(self, old: str, new: str) -> None:
        self._former = {(new if player == old else player, key): clubs for (player, key), clubs in self._former.items()}
        for key, values in self.values.items():
            self.values[key] = {new if player == old else player: value for player, value in values.items()}

    def forget(self, players: Iterable[str]) -> None:
        for player in players:
            for name in self.names.values():
                self.put(player, name, "")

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

    def apart_groups(self) -> dict[str, Players]:
        groups = self.labelled(filter(self.is_apart, self.in_use))
        for (player, key), clubs in self._former.items():
            for club in clubs:
                label = f"{self.names[key]}={club}"
                groups[label] = (*groups.get(label, ()), player)
        return groups

    def is_apart(self, name: str) -> bool:
        return tag_key(name) in self.apart
