"""The steps that make a tournament. Their tags in `STORED`, their field names and defaults are the stored format."""

from typing import NamedTuple

from referee.games import kinds
from rulesets.switches import Rules, rule_words

Players = tuple[str, ...]
Tables = dict[str, Players]  # one round's, by the name of each game


def _options(**values: int | str | None) -> list[str]:
    """Those that have a value."""
    words = []
    for name, value in values.items():
        if value:
            words += ["--" + name.replace("_", "-"), str(value)]
    return words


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
    title: str | None = None
    rank: tuple[str, ...] = ()  # the keys, each perhaps a sum such as score+place-points; none for the usual ones
    place_points: tuple[str, ...] = ()  # decimal digits, so that they stay exact
    rotate_seats: bool = False

    def words(self) -> list[str]:
        words = ["new", "--game", self.kind, "--rounds", str(self.rounds), "--table-size", str(self.table_size)]
        words += ["--seating", self.seating, "--seed", str(self.seed)]
        if self.pack:
            words += ["--pack", self.pack]
        if self.shuffling:
            words.append("--deal")
        words += _options(title=self.title, rank=",".join(self.rank), place_points=",".join(self.place_points))
        if self.rotate_seats:
            words.append("--rotate-seats")
        return words + rule_words(self.rules, kinds.ruleset(self.kind).SWITCHES)


class Set(NamedTuple):
    """Settings in place of those of `New`. None leaves one as it is."""

    rounds: int | None = None
    title: str | None = None
    rank: tuple[str, ...] | None = None
    place_points: tuple[str, ...] | None = None
    seating: str | None = None
    table_size: int | None = None

    def words(self) -> list[str]:
        options = _options(
            rounds=self.rounds,
            title=self.title,
            rank=",".join(self.rank or ()),
            place_points=",".join(self.place_points or ()),
            seating=self.seating,
            table_size=self.table_size,
        )
        return ["set", *options]


class Add(NamedTuple):
    players: Players
    clubs: tuple[tuple[str, str], ...] = ()  # a player and a label, such as Club=Tainan; those with one are kept apart
    left: tuple[tuple[str, str], ...] = ()  # a player and the label of a club that they are no longer in

    def words(self) -> list[str]:
        return ["add", *self.players]


class Drop(NamedTuple):
    players: Players
    unfinished: tuple[str, ...] = ()  # after a cut, the tables that they leave before there is a result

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
    file: str | None = None  # that gave the round. There, a table number that is not used has no players
    qualified: tuple[Players, ...] = ()  # who made each cut that was waiting for this round, best first

    def words(self) -> list[str]:
        return ["seat", "--from", self.file] if self.file else ["seat"]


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


class Swap(NamedTuple):
    players: tuple[str, str]

    def words(self) -> list[str]:
        return ["swap", *self.players]


class AddTable(NamedTuple):
    players: Players

    def words(self) -> list[str]:
        return ["table", *self.players]


class Apart(NamedTuple):
    players: Players

    def words(self) -> list[str]:
        return ["apart", *self.players]


class Pin(NamedTuple):
    player: str
    table: int | None

    def words(self) -> list[str]:
        return ["pin", self.player, str(self.table or "none")]


class Guest(NamedTuple):
    player: str
    is_guest: bool = True

    def words(self) -> list[str]:
        return ["guest", self.player] if self.is_guest else ["guest", self.player, "--off"]


class Adjust(NamedTuple):
    player: str
    key: str
    amount: str  # decimal digits after a sign
    why: str

    def words(self) -> list[str]:
        return ["adjust", self.player, f"{self.key}{self.amount}", "--why", self.why]


class Cut(NamedTuple):
    players: Players  # who led when it was made, best first; `Seat.qualified` has who went on
    lots: bool = False

    def words(self) -> list[str]:
        lots = ["--lots"] if self.lots else []
        return ["cut", str(len(self.players)), *lots]


Step = (
    New | Set | Add | Drop | Rename | Apart | Pin | Guest | Adjust | Cut | Seat | Unseat | MovePlayer | Swap | AddTable
)

STORED: dict[str, type] = {
    "New": New,
    "Set": Set,
    "Add": Add,
    "Drop": Drop,
    "Rename": Rename,
    "Apart": Apart,
    "Pin": Pin,
    "Guest": Guest,
    "Adjust": Adjust,
    "Cut": Cut,
    "Seat": Seat,
    "Unseat": Unseat,
    "Move": MovePlayer,
    "Swap": Swap,
    "Table": AddTable,
}
