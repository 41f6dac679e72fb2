"""The steps that make a tournament. Their tags in `STORED`, their field names and defaults are the stored format."""

from typing import NamedTuple

from referee.games import kinds
from rulesets.switches import Rules, rule_words

Players = tuple[str, ...]
Tables = dict[str, Players]  # These are one round's tables, by the name of each game.


def _options(**values: int | str | None) -> list[str]:
    """Return the words of the options that have a value."""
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
    frozen: int | None = None  # This is the id of the pack's copy in the file.
    shuffling: str | None = None  # In a dealt tournament, each table's seed comes from this secret.
    title: str | None = None
    rank: tuple[str, ...] = ()  # A key may be a sum such as score+place-points. No keys mean the usual ones.
    place_points: tuple[str, ...] = ()  # These are decimal digits, so that they stay exact.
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
    """This step replaces settings of `New`. None leaves a setting as it is."""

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
    clubs: tuple[tuple[str, str], ...] = ()  # Each pair is a player and a club's label, such as Club=Tainan.
    left: tuple[tuple[str, str], ...] = ()  # Each pair is a player and the label of a club that they have left.

    def words(self) -> list[str]:
        return ["add", *self.players]


class Drop(NamedTuple):
    players: Players
    unfinished: tuple[str, ...] = ()  # After a cut, these are the tables that the players leave without a result.

    def words(self) -> list[str]:
        return ["drop", *self.players]


class Rename(NamedTuple):
    old: str
    new: str

    def words(self) -> list[str]:
        return ["rename", self.old, self.new]


class Seat(NamedTuple):
    tables: tuple[Players, ...]
    plan: tuple[tuple[Players, ...], ...] = ()  # The next `seat` starts from this plan of the later rounds.
    file: str | None = None  # The round was read from this file. A table number that it skips has no players.
    qualified: tuple[Players, ...] = ()  # These players made each cut that was waiting, best first.

    def words(self) -> list[str]:
        return ["seat", "--from", self.file] if self.file else ["seat"]


class Unseat(NamedTuple):
    def words(self) -> list[str]:
        return ["unseat"]


class MovePlayer(NamedTuple):
    player: str
    game: str | None
    dissolve: bool = False  # If this is set, the table that the player leaves is closed.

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
    amount: str  # The amount is a sign and decimal digits.
    why: str

    def words(self) -> list[str]:
        return ["adjust", self.player, f"{self.key}{self.amount}", "--why", self.why]


class Cut(NamedTuple):
    players: Players  # These led when the cut was made, best first. `Seat.qualified` has those who went on.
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
