"""What can be entered in a game of War of Election. Each action writes itself back as a command."""

from collections.abc import Iterable

from attrs import frozen

from rulesets.dealing import Pass
from rulesets.effects.structure import card_words
from rulesets.election.cards import DISTRICTS, EVERY_DISTRICT, CardWord, Character, Effect, NewsCard, Target
from rulesets.election.switches import SWITCHES, ElectionRules
from rulesets.finishing import Finish
from rulesets.seats import Leave
from rulesets.switches import rule_words

NO_CONFERENCE = 0  # This stands in place of a press conference's die.
TURN_UP = -1  # This stands in place of any die in a dealt game, where the dealer turns one up.


@frozen
class New:
    players: tuple[str, ...]
    youngest: str
    rules: ElectionRules

    def words(self) -> list[str]:
        return ["new", *self.players, "--youngest", self.youngest, *rule_words(self.rules, SWITCHES)]


@frozen
class Order:
    players: tuple[str, ...]

    def words(self) -> list[str]:
        return ["order", *self.players]


@frozen
class Districts:
    cards: tuple[Character, ...]

    def words(self) -> list[str]:
        return ["districts", *map(str, self.cards)]


@frozen
class Deal:
    player: str
    cards: tuple[Character, ...]

    def words(self) -> list[str]:
        return ["deal", self.player, *map(str, self.cards)]


@frozen
class Place:
    player: str
    cards: tuple[Character, ...]

    def words(self) -> list[str]:
        return ["place", self.player, *map(str, self.cards)]


@frozen
class Draw:
    player: str

    def words(self) -> list[str]:
        return ["draw", self.player]


def _conference(die: int) -> str:
    return {NO_CONFERENCE: "no", TURN_UP: "yes"}.get(die, str(die))


def _says(text: str | None) -> list[str]:
    return ["--says", text] if text else []


def _at(chosen: Target | None) -> list[str]:
    return ["--at", str(chosen)] if chosen else []


@frozen
class News:
    """A play, with as much of it as was typed on one line."""

    player: str
    target: Target
    die: int
    conference: int | None = None
    effects: tuple[CardWord, ...] = ()
    card: NewsCard | None = None  # A known card's effects follow without being typed.
    chosen: Target | None = None  # This comes from `--at`. Its district is 0 if only a player was named.
    react: bool = False  # This says that the card is played out of turn.
    says: str | None = None  # This is the printed text of a card that has no name.

    def words(self) -> list[str]:
        if self.die == TURN_UP and self.card:
            return ["news", self.player, str(self.target), "--card", self.card.name, *_at(self.chosen)]
        words = ["news", self.player, str(self.target), str(self.die)]
        effects_imply_it = self.conference == NO_CONFERENCE and self.effects
        if self.conference is not None and not effects_imply_it:
            words.append(_conference(self.conference))
        words += card_words(self.effects)
        if self.card:
            words += ["--card", str(self.card)]
        words += _says(self.card.says if self.card else self.says)
        if self.react:
            words.append("--react")
        return words + _at(self.chosen)


@frozen
class Clarify:
    die: int
    effects: tuple[CardWord, ...] = ()
    chosen: Target | None = None

    def words(self) -> list[str]:
        return ["clarify", _conference(self.die), *card_words(self.effects), *_at(self.chosen)]


@frozen
class Effects:
    effects: tuple[CardWord, ...]
    chosen: Target | None = None
    name: str | None = None  # A card that asks or waits is kept with its name.
    says: str | None = None

    def words(self) -> list[str]:
        name = ["--save", self.name] if self.name else []
        return ["effect", *card_words(self.effects), *name, *_says(self.says), *_at(self.chosen)]


@frozen
class Discard:
    player: str
    names: tuple[str, ...]

    def words(self) -> list[str]:
        return ["discard", self.player, *self.names]


@frozen
class Round:
    number: int

    def words(self) -> list[str]:
        return ["round", str(self.number)]


@frozen
class Count:
    dice: tuple[tuple[int, int], ...] = ()  # Each pair is a district and its die.
    bare: tuple[int, ...] = ()  # These go to the next districts that need one, once waiting effects have happened.

    def words(self) -> list[str]:
        return ["count", *(f"{district}={die}" for district, die in self.dice), *map(str, self.bare)]


@frozen
class Fill:
    target: Target
    values: tuple[Effect, ...]  # If the target is a whole line, each value's `at` is its place.

    def by_place(self) -> dict[Target, list[Effect]]:
        places: dict[Target, list[Effect]] = {}
        for value in self.values:
            place = value.at if isinstance(value.at, Target) else self.target
            places.setdefault(place, []).append(value)
        return places

    def words(self) -> list[str]:
        if self.target.district != EVERY_DISTRICT:
            return ["fill", str(self.target), *map(str, self.values)]
        cells = [
            (place, value.filled_key, str(value.to)) for place, values in self.by_place().items() for value in values
        ]
        return ["fill", str(self.target), *along_line(cells)]


def along_line(cells: Iterable[tuple[Target, str, str]]) -> list[str]:
    """Write values, each with its place and key, as `fill PLAYER/all` takes them."""
    rows: dict[str, list[str]] = {}
    for place, key, value in cells:
        row = rows.setdefault(key, [""] * len(DISTRICTS))
        row[place.district - 1] = value
    return [f"{key}={','.join(row)}" for key, row in rows.items()]


@frozen
class Adjust:
    target: Target
    effects: tuple[CardWord, ...]
    why: str
    draws_now: bool = False  # In a dealt game, this makes a `draw` take cards although a play is half done.

    def words(self) -> list[str]:
        draws = ["--draw-now"] if self.draws_now else []
        return ["adjust", str(self.target), *card_words(self.effects), "--why", self.why, *draws]


# These are the actions that follow `New` with physical cards, and those that follow the deal in a dealt game.
_InEitherGame = News | Clarify | Place | Draw | Round | Count | Order | Adjust | Leave
PhysicalAction = _InEitherGame | Effects | Districts | Deal | Fill | Finish
DealtAction = Discard | Pass | _InEitherGame

STORED: dict[str, type] = {
    "New": New,
    "Order": Order,
    "Districts": Districts,
    "Deal": Deal,
    "Place": Place,
    "Draw": Draw,
    "News": News,
    "Clarify": Clarify,
    "Effects": Effects,
    "Discard": Discard,
    "Round": Round,
    "Count": Count,
    "Fill": Fill,
    "Adjust": Adjust,
    "Finish": Finish,
}
