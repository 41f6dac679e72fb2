"""Character cards, places on the board, and what a news card can do to them."""

from typing import Literal, NamedTuple, assert_never

import attrs

from rulesets.game import changed
from rulesets.packs import Record, join_effects
from rulesets.words import fold

Colour = Literal["red", "blue", "yellow", "green"]
OptionalKey = Literal["level", "party", "share"]  # a printed value that may be left out until it matters
Key = Literal["power", OptionalKey]
CardEffect = Literal[Key, "withdraw", "return", "swap"]
EffectWord = Literal[CardEffect, "draw", "boom", "none"]

COUNCIL = "council"  # the council cards lie in a line of their own, under a name no player may have
INDEPENDENT = "none"
DISTRICTS = range(1, 7)
DIE = range(1, 7)
HAND: dict[Colour, int] = {"red": 1, "blue": 2, "yellow": 3}  # E2


@attrs.frozen(slots=False)
class Card:
    """A character card as printed. None is a value that nobody has typed. A green card's name is its city."""

    colour: Colour
    power: int
    level: int | None = None
    party: str | None = None
    share: str | None = None  # decimal digits, so that it stays exact
    name: str | None = None

    def __str__(self) -> str:
        if self.is_council:
            return _with_colons(self.name, self.power, self.level)
        return _with_colons(self.colour, self.power, self.level, self.party, self.share, self.name)

    @property
    def is_council(self) -> bool:
        return self.colour == "green"

    @property
    def key(self) -> str:
        card_type = "council" if self.is_council else "character"
        return f"{card_type}:{fold(self.name or '')}"

    @property
    def copies(self) -> int:
        return 1

    def record(self) -> Record:
        record: Record
        if self.is_council:
            record = {"type": "council", "city": self.name, "power": self.power, "level": self.level}
        else:
            record = {
                "type": "character",
                "name": self.name,
                "colour": self.colour,
                "power": self.power,
                "level": self.level,
                "party": self.party,
                "share": self.share,
            }
        return {key: value for key, value in record.items() if value is not None}

    def could_be(self, other: "Card") -> bool:
        """Whether the two agree on every value that both have."""
        if self.colour != other.colour or self.power != other.power:
            return False
        pairs = (self.level, other.level), (self.party, other.party), (self.share, other.share), (self.name, other.name)
        return all(mine is None or theirs is None or is_same(mine, theirs) for mine, theirs in pairs)

    def printed(self, key: OptionalKey) -> int | str | None:
        return {"level": self.level, "party": self.party, "share": self.share}[key]

    def with_printed(self, value: "Effect") -> "Card":
        key = value.filled_key
        match key:
            case "level":
                return changed(self, level=value.number)
            case "party":
                return changed(self, party=value.text)
            case "share":
                return changed(self, share=value.text)
        assert_never(key)


def _with_colons(*values: int | str | None) -> str:
    typed = ["" if value is None else str(value) for value in values]
    while not typed[-1]:
        typed.pop()
    return ":".join(typed)


class Target(NamedTuple):
    """A place on the board: a player's line, or the council's, and a district."""

    player: str
    district: int  # 0, on a news card, is the district of the card's target

    def __str__(self) -> str:
        return f"{self.player}/{self.district}" if self.district else self.player


class Effect(NamedTuple):
    """`what` is the effect's word. Power and level change by `by`, or are set `to` a value."""

    what: EffectWord
    by: int = 0
    to: int | str | Target | None = None
    at: Target | None = None  # where it acts, if not on the card's target

    def __str__(self) -> str:
        word: str = self.what
        if self.to is not None:
            word += f"={self.to}"
        elif self.what in ("power", "level", "draw"):
            word += f"{self.by:+}"
        return f"{word}@{self.at}" if self.at else word

    @property
    def number(self) -> int:
        """What a power or level is set to."""
        assert isinstance(self.to, int)
        return self.to

    @property
    def text(self) -> str:
        """What a party or share is set to."""
        assert isinstance(self.to, str)
        return self.to

    @property
    def other(self) -> Target:
        """The other place of a swap."""
        assert isinstance(self.to, Target)
        return self.to

    @property
    def filled_key(self) -> OptionalKey:
        """Which value it gives, in a `fill`."""
        assert self.what == "level" or self.what == "party" or self.what == "share"
        return self.what


class NewsCard(NamedTuple):
    name: str
    effects: tuple[Effect, ...]
    die: int | None = None  # only a dealt game needs it
    copies: int = 1

    def __str__(self) -> str:
        return f"{self.name}:{self.die or ''}:{join_effects(self.effects)}"

    @property
    def key(self) -> str:
        return f"news:{fold(self.name)}"

    def record(self) -> Record:
        record: Record = {"type": "news", "name": self.name}
        if self.die:
            record["die"] = self.die
        record["effects"] = join_effects(self.effects)
        if self.copies > 1:
            record["copies"] = self.copies
        return record

    def one_copy(self) -> "NewsCard":
        return self._replace(copies=1)


AnyCard = Card | NewsCard
STORED: dict[str, type] = {"Card": Card, "NewsCard": NewsCard, "Effect": Effect, "Target": Target}


def is_same(one: object, other: object) -> bool:
    """Whether two printed values are equal, however they were spelt."""
    return fold(str(one)) == fold(str(other))
