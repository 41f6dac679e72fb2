"""The steps that make a tournament. Their tags in `STORED`, their field names and defaults are the stored format."""

from typing import Literal, NamedTuple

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


def _sizes(cuts: tuple[int, ...]) -> str:
    return ",".join(map(str, cuts))


def _scoring_words(step: "New | Set") -> list[str]:
    """Return the options for place points and for the checks on scores."""
    words = []
    for listed in (step.place_points, *step.shorter_place_points):
        words += _options(place_points=",".join(listed or ()))
    return words + _options(scores=step.scores, table_total=step.table_total)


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
    cuts: tuple[int, ...] = ()  # Each planned cut has one round, after the `rounds`.
    minutes: int | None = None  # A round lasts this long.
    shorter_place_points: tuple[tuple[str, ...], ...] = ()  # Each list is for the tables of its length.
    scores: str | None = None  # A reported score must be in this range, such as 0..200.
    table_total: str | None = None  # A table's reported scores must add up to this.

    def words(self) -> list[str]:
        words = ["new", "--game", self.kind, "--rounds", str(self.rounds), "--table-size", str(self.table_size)]
        words += ["--seating", self.seating, "--seed", str(self.seed)]
        if self.pack:
            words += ["--pack", self.pack]
        if self.shuffling:
            words.append("--deal")
        words += _options(title=self.title, rank=",".join(self.rank))
        words += _scoring_words(self)
        words += _options(cuts=_sizes(self.cuts), minutes=self.minutes)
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
    cuts: tuple[int, ...] | None = None
    minutes: int | None = None
    shorter_place_points: tuple[tuple[str, ...], ...] = ()  # These are replaced whenever `place_points` is.
    scores: str | None = None  # Here and in `table_total`, the word `none` ends the check.
    table_total: str | None = None

    def words(self) -> list[str]:
        options = _options(
            rounds=self.rounds,
            title=self.title,
            rank=",".join(self.rank or ()),
            seating=self.seating,
            table_size=self.table_size,
            cuts=None if self.cuts is None else _sizes(self.cuts) or "none",
            minutes=self.minutes,
        )
        return ["set", *options, *_scoring_words(self)]


class Add(NamedTuple):
    players: Players
    clubs: tuple[tuple[str, str], ...] = ()  # Older files have these in place of `tags`, and all are kept apart.
    left: tuple[tuple[str, str], ...] = ()  # Older files have these for the tags that are taken off.
    checks_in: bool = False  # The players were added by name while check-in was on.
    tags: tuple[tuple[str, str], ...] = ()  # Each pair is a player and a label: Club=Tainan, or Club= to take it off.
    apart: tuple[str, ...] = ()  # The groups of these tags are kept apart from now on.
    by: str | None = None

    def words(self) -> list[str]:
        return ["add", *self.players]

    @property
    def labels(self) -> list[tuple[str, str]]:
        """Return every change of a tag, in the form of `tags`."""
        taken_off = [(player, label.partition("=")[0] + "=") for player, label in self.left]
        return [*taken_off, *self.clubs, *self.tags]

    @property
    def apart_tags(self) -> list[str]:
        return list(dict.fromkeys([*self.apart, *(label.partition("=")[0] for _player, label in self.clubs)]))


class Tag(NamedTuple):
    players: Players
    name: str
    value: str  # An empty value takes the tag off.
    apart: bool = False

    def words(self) -> list[str]:
        apart = ["--apart"] if self.apart else []
        return ["tag", *self.players, f"{self.name}={self.value}", *apart]


class Drop(NamedTuple):
    players: Players
    unfinished: tuple[str, ...] = ()  # After a cut, these are the tables that the players leave without a result.
    by: str | None = None

    def words(self) -> list[str]:
        return ["drop", *self.players]


class Remove(NamedTuple):
    players: Players

    def words(self) -> list[str]:
        return ["remove", *self.players]


class CheckIn(NamedTuple):
    players: Players
    is_present: bool = True
    by: str | None = None

    def words(self) -> list[str]:
        off = [] if self.is_present else ["--off"]
        return ["checkin", *self.players, *off]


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
    kind: str | None = None  # The round is played with this game, in place of the tournament's own.
    is_held: bool = False
    cut: int | None = None  # This is the size of the planned cut that was made for the round.
    lots: bool = False

    def words(self) -> list[str]:
        words = ["seat", "--from", self.file] if self.file else ["seat"]
        words += _options(game=self.kind)
        if self.lots:
            words.append("--lots")
        if self.is_held:
            words.append("--hold")
        return words


class Unseat(NamedTuple):
    def words(self) -> list[str]:
        return ["unseat"]


class MovePlayer(NamedTuple):
    player: str
    game: str | None
    dissolve: bool = False  # If this is set, the table that the player leaves is closed.
    by: str | None = None

    def words(self) -> list[str]:
        dissolve = ["--dissolve"] if self.dissolve else []
        return ["move", self.player, self.game or "none", *dissolve]


class Swap(NamedTuple):
    players: tuple[str, str]
    by: str | None = None

    def words(self) -> list[str]:
        return ["swap", *self.players]


class AddTable(NamedTuple):
    players: Players
    by: str | None = None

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
    round: int | None = None  # It counts with this round, or else with the round in which it was made.
    by: str | None = None

    def words(self) -> list[str]:
        return ["adjust", self.player, f"{self.key}{self.amount}", "--why", self.why, *_options(round=self.round)]


class Strike(NamedTuple):
    """This step strikes out a penalty or bonus. It describes it in full, since a merge may renumber the log."""

    number: int
    player: str
    key: str
    amount: str
    why: str
    round: int
    by: str | None = None

    def words(self) -> list[str]:
        return ["adjust", "--remove", str(self.number)]


class Cut(NamedTuple):
    players: Players  # These led when the cut was made, best first. `Seat.qualified` has those who went on.
    lots: bool = False

    def words(self) -> list[str]:
        lots = ["--lots"] if self.lots else []
        return ["cut", str(len(self.players)), *lots]


class ShownResult(NamedTuple):
    """This is a table's result as it stood at a hold. Players go by their seats, from 0, so no rename changes it."""

    game: str
    scores: tuple[float, ...] = ()  # An abandoned table has none.
    places: tuple[tuple[int, ...], ...] = ()
    winners: tuple[int, ...] = ()
    left: tuple[int, ...] = ()


class Hold(NamedTuple):
    shown: tuple[ShownResult, ...]  # The public goes on seeing these results, even if they are corrected.

    def words(self) -> list[str]:
        return ["hold", "standings"]


class Publish(NamedTuple):
    rounds: bool = True
    standings: bool = True

    def words(self) -> list[str]:
        if self.rounds and self.standings:
            return ["publish"]
        return ["publish", "round" if self.rounds else "standings"]


class Clock(NamedTuple):
    action: Literal["start", "pause", "stop", "add"]
    round: int
    at: float  # This is the time of day, in seconds since 1970 in UTC.
    minutes: int = 0  # A start has the length of the round, and an addition has the time that it adds.
    game: str | None = None  # Only this table gets the addition.
    by: str | None = None

    def words(self) -> list[str]:
        table = ["-t", self.game] if self.game else []
        return ["clock", f"+{self.minutes}" if self.action == "add" else self.action, *table]


class Claim(NamedTuple):
    """A table has entered its own result. A result here is each seat's score, followed by the seats that won."""

    game: str
    players: Players
    result: tuple[float, ...]
    found: tuple[float, ...] = ()  # The table had this result when the claim was made.
    winning_seat: int | None = None  # The claim named this winner.
    by: str | None = None

    @property
    def scores(self) -> dict[str, float]:
        return dict(zip(self.players, self.result, strict=False))

    @property
    def winner(self) -> str | None:
        return None if self.winning_seat is None else self.players[self.winning_seat]

    def words(self) -> list[str]:
        scores = [f"{player}={points}" for player, points in self.scores.items()]
        return ["claim", self.game, *scores, *_options(winner=self.winner)]


# These steps can be made at an address of the server, and `by` names its desk or table.
Signed = Add | Drop | CheckIn | MovePlayer | Swap | AddTable | Adjust | Strike | Clock | Claim

Step = (
    New
    | Set
    | Add
    | Drop
    | Remove
    | CheckIn
    | Rename
    | Apart
    | Pin
    | Guest
    | Adjust
    | Strike
    | Tag
    | Cut
    | Seat
    | Unseat
    | MovePlayer
    | Swap
    | AddTable
    | Hold
    | Publish
    | Clock
    | Claim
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
    "Strike": Strike,
    "Tag": Tag,
    "Cut": Cut,
    "Seat": Seat,
    "Unseat": Unseat,
    "Move": MovePlayer,
    "Swap": Swap,
    "Table": AddTable,
    "Remove": Remove,
    "CheckIn": CheckIn,
    "Hold": Hold,
    "ShownResult": ShownResult,
    "Publish": Publish,
    "Clock": Clock,
    "Claim": Claim,
}


def author_of(step: Step) -> str | None:
    return step.by if isinstance(step, Signed) else None


def with_author(step: Step, by: str | None) -> Step:
    return step._replace(by=by) if isinstance(step, Signed) else step
