"""The steps that make a tournament. Their tags in `STORED`, their field names and defaults are the stored format."""

from typing import NamedTuple

from referee.games import kinds
from rulesets.switches import Rules, rule_words

Players = tuple[str, ...]
Tables = dict[str, Players]  # one round's, by the name of each game


class New(NamedTuple):
    kind: str
    rounds: int
    table_size: int
    seating: str
    seed: int
    rules: Rules
    pack: str | None = None
    frozen: int | None = None  # the pack's copy in the file
    shuffling: str | None = None  # in a dealt tournament, the secret from which each table's seed comes

    def words(self) -> list[str]:
        words = ["new", "--game", self.kind, "--rounds", str(self.rounds), "--table-size", str(self.table_size)]
        words += ["--seating", self.seating, "--seed", str(self.seed)]
        if self.pack:
            words += ["--pack", self.pack]
        if self.shuffling:
            words.append("--deal")
        return words + rule_words(self.rules, kinds.ruleset(self.kind).SWITCHES)


class Add(NamedTuple):
    players: Players

    def words(self) -> list[str]:
        return ["add", *self.players]


class Drop(NamedTuple):
    players: Players

    def words(self) -> list[str]:
        return ["drop", *self.players]


class Rename(NamedTuple):
    old: str
    new: str

    def words(self) -> list[str]:
        return ["rename", self.old, self.new]


class Seat(NamedTuple):
    tables: tuple[Players, ...]
    plan: tuple[tuple[Players, ...], ...] = ()  # the later rounds as they stand, for the next `seat` to start from

    def words(self) -> list[str]:
        return ["seat"]


class Unseat(NamedTuple):
    def words(self) -> list[str]:
        return ["unseat"]


class MovePlayer(NamedTuple):
    player: str
    game: str | None
    dissolve: bool = False  # the table that the player leaves

    def words(self) -> list[str]:
        dissolve = ["--dissolve"] if self.dissolve else []
        return ["move", self.player, self.game or "none", *dissolve]


Step = New | Add | Drop | Rename | Seat | Unseat | MovePlayer

STORED: dict[str, type] = {
    "New": New,
    "Add": Add,
    "Drop": Drop,
    "Rename": Rename,
    "Seat": Seat,
    "Unseat": Unseat,
    "Move": MovePlayer,
}
