"""A tournament's changes, and what they come to. Class and field names are the stored format."""

from collections.abc import Iterable
from typing import NamedTuple

from rulesets.switches import Rules, rule_words
from rulesets.words import fold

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
        options = {
            "--game": self.kind,
            "--rounds": self.rounds,
            "--table-size": self.table_size,
            "--seating": self.seating,
            "--seed": self.seed,
        }
        dealing = [*(["--pack", self.pack] if self.pack else []), *["--deal"] * bool(self.shuffling)]
        return ["new", *(str(word) for option in options.items() for word in option), *dealing, *rule_words(self.rules)]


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


class Move(NamedTuple):
    player: str
    game: str | None
    dissolve: bool = False  # the table that the player leaves

    def words(self) -> list[str]:
        return ["move", self.player, self.game or "none", *["--dissolve"] * self.dissolve]


Change = New | Add | Drop | Rename | Seat | Unseat | Move
STORED = (New, Add, Drop, Rename, Seat, Unseat, Move)


class Tournament:
    def __init__(self, settings: New, changes: Iterable[Change]) -> None:
        self.settings = settings
        self.names: dict[str, str] = {}  # everyone ever added, by their folded names
        self.dropped: set[str] = set()
        self.rounds: list[Tables] = []
        self.seatings: list[Seat] = []
        for change in changes:
            self.apply(change)

    @property
    def active(self) -> list[str]:
        return [name for name in self.names.values() if name not in self.dropped]

    @property
    def tables(self) -> Tables:
        """This round's."""
        return self.rounds[-1] if self.rounds else {}

    def table_of(self, player: str) -> str | None:
        return next((game for game, players in self.tables.items() if player in players), None)

    def apply(self, change: Change) -> None:
        match change:
            case Add(players):
                self.names |= {fold(name): name for name in players}
                self.dropped.difference_update(players)
            case Drop(players):
                self.dropped.update(players)
            case Rename(old, new):
                self._rename(old, new)
            case Seat(tables):
                self.rounds.append({f"r{len(self.rounds) + 1}t{n}": players for n, players in enumerate(tables, 1)})
                self.seatings.append(change)
            case Unseat():
                del self.rounds[-1], self.seatings[-1]
            case Move(player, game, dissolve):
                seats = self.rounds[-1] = dict(self.tables)
                if source := self.table_of(player):
                    seats[source] = tuple(other for other in seats[source] if other != player)
                    if dissolve:
                        del seats[source]
                if game:
                    seats[game] += (player,)

    def _rename(self, old: str, new: str) -> None:
        def mended(players: Iterable[str]) -> Players:
            return tuple(new if name == old else name for name in players)

        self.names = {fold(name): name for name in mended(self.names.values())}
        self.dropped = set(mended(self.dropped))
        self.rounds = [{game: mended(players) for game, players in tables.items()} for tables in self.rounds]
        self.seatings = [
            seat._replace(plan=tuple(tuple(map(mended, tables)) for tables in seat.plan)) for seat in self.seatings
        ]
