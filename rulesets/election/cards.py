"""Character cards, places on the board, and what a news card can do to them."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple, assert_never

from attrs import evolve, frozen

from rulesets.effects import structure
from rulesets.effects.grammar import Group, join_effect
from rulesets.effects.ranges import Range
from rulesets.effects.structure import Control, If, Unfilled, When
from rulesets.packs import Record, join_effects, record_of
from rulesets.words import aliases, fold

Colour = Literal["red", "blue", "yellow", "green"]
OptionalKey = Literal["level", "party", "share"]  # These printed values may be left out until they matter.
Key = Literal["power", OptionalKey]
NumberKey = Literal["power", "level"]
Bend = Literal["immune", "silent", "tiebreak", "popular"]  # These bend E6, E8 and E10 for one candidate.
CardEffect = Literal[Key, Bend, "colour", "withdraw", "return", "swap", "mark", "unmark"]
EffectWord = Literal[CardEffect, "draw", "votes", "boom", "none", "copy", "cancel"]
Figure = Literal["power", "level", "share"]  # A range of one of these is a group.
GroupWord = Literal["self", "owner", "all", "others", "party", "colour", "most", "least", "chosen", "them", Figure]
Moment = Literal["round", "withdrawn", "count", "elected"]

FORMAT_2_WORDS = ("immune", "silent", "tiebreak", "popular", "colour", "votes", "copy", "cancel")

GROUPS = aliases(
    {
        "self": "自己",
        "owner": "持有者 對方 对方",
        "all": "全部 所有人 全體 全体",
        "others": "其他人 其他 對手 对手",
        "party": "政黨 政党",
        "colour": "color 顏色 颜色",
        "most": "最高 最多",
        "least": "最低 最少",
        "chosen": "? 指定",
        "them": "當事人 当事人",
    }
)

COUNCIL = "council"  # The council cards lie in a line of their own, under a name no player may have.
INDEPENDENT = "none"
OF_TARGET = ":target"  # The colon keeps the target's party apart from a party named "target".
DISTRICTS = range(1, 7)
EVERY_DISTRICT = -1  # This stands in place of a district, for `/all`.
DIE = range(1, 7)
HAND: dict[Colour, int] = {"red": 1, "blue": 2, "yellow": 3}  # E2 deals each player these cards.


@frozen(cache_hash=True)
class Character:
    """A character card as printed. None is a value that nobody has typed. A green card's name is its city."""

    colour: Colour
    power: int
    level: int | None = None
    party: str | None = None
    share: str | None = None  # A share is kept as decimal digits, so that it stays exact.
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
        if self.is_council:
            return record_of(type="council", city=self.name, power=self.power, level=self.level)
        return record_of(
            type="character",
            name=self.name,
            colour=self.colour,
            power=self.power,
            level=self.level,
            party=self.party,
            share=self.share,
        )

    def could_be(self, other: "Character") -> bool:
        """Whether the two agree on every value that both have."""
        if self.colour != other.colour or self.power != other.power:
            return False
        pairs = (self.level, other.level), (self.party, other.party), (self.share, other.share), (self.name, other.name)
        return all(mine is None or theirs is None or is_same(mine, theirs) for mine, theirs in pairs)

    def printed(self, key: OptionalKey) -> int | str | None:
        return {"level": self.level, "party": self.party, "share": self.share}[key]

    def with_printed(self, value: "Effect") -> "Character":
        key = value.filled_key
        match key:
            case "level":
                return evolve(self, level=value.number)
            case "party":
                return evolve(self, party=value.text)
            case "share":
                return evolve(self, share=value.text)
        assert_never(key)


def _with_colons(*values: int | str | None) -> str:
    typed = ["" if value is None else str(value) for value in values]
    while not typed[-1]:
        typed.pop()
    return ":".join(typed)


class Target(NamedTuple):
    """A place on the board: a player's line, or the council's, and a district."""

    player: str
    district: int  # On a news card, 0 means the district of the card's target.

    def __str__(self) -> str:
        return _in_district(self.player, self.district)


class Crowd(NamedTuple):
    """A group of candidates, and where they stand."""

    group: Group[GroupWord]
    district: int = 0  # Here 0 means the district of the card's target.
    of_target: bool = False  # This says whether the party of the group is the target's.
    within: Range | None = None  # This is the range, if the group's word is a figure.

    def __str__(self) -> str:
        value = OF_TARGET if self.of_target else self.within
        whom = f"{self.group}={value}" if value else str(self.group)
        return _in_district(whom, self.district)


def _in_district(whom: str, district: int) -> str:
    if district == EVERY_DISTRICT:
        return f"{whom}/all"
    return f"{whom}/{district}" if district else whom


class Effect(NamedTuple):
    """`what` is the effect's word. Power and level change by `by`, or are set `to` a value."""

    what: EffectWord
    by: int = 0
    to: int | str | Target | Crowd | None = None
    at: Target | Crowd | None = None  # This is where it acts, if not on the card's target.
    percent: bool = False  # This says whether `by` is a per cent of the present power.
    points: str | None = None  # This is what a share changes by: a sign and decimal digits.
    rounds: int | None = None  # This is how long it lasts, if not for good.
    of_target: bool = False  # This says whether the new party is the target's.
    per: Crowd | None = None  # The amount counts once for each member of this group.

    def __str__(self) -> str:
        word: str = self.what
        if self.of_target:
            word += f"={OF_TARGET}"
        elif self.to is not None:
            word += f"={self.to}"
        elif self.points:
            word += self.points
        elif self.what in ("power", "level", "draw", "votes"):
            word += f"{self.by:+}%" if self.percent else f"{self.by:+}"
        if self.per:
            word += f":{self.per}"
        return join_effect(word, self.at, self.rounds)

    @property
    def is_simple(self) -> bool:
        """Whether the effect is a plain, permanent amount on one named card."""
        if self.percent or self.points or self.rounds or self.of_target or isinstance(self.to, Crowd):
            return False
        if self.per or self.what in FORMAT_2_WORDS:
            return False
        if self.what == "draw" and (self.at or self.by < 0):
            return False
        return self.at is None or (isinstance(self.at, Target) and self.at.district != EVERY_DISTRICT)

    def names(self, word: GroupWord) -> bool:
        """Whether the effect acts on this group, swaps with it or counts it."""
        if self.at is None and self.to is None and self.per is None:
            return False
        return any(isinstance(whom, Crowd) and whom.group.word == word for whom in (self.at, self.to, self.per))

    @property
    def number(self) -> int:
        """The number to which a power or level is set."""
        assert isinstance(self.to, int)
        return self.to

    @property
    def text(self) -> str:
        """The text to which a party or share is set, or the words of a mark."""
        assert isinstance(self.to, str)
        return self.to

    @property
    def other(self) -> Target | Crowd:
        """The other place of a swap."""
        assert isinstance(self.to, Target | Crowd)
        return self.to

    @property
    def number_key(self) -> NumberKey:
        assert self.what == "power" or self.what == "level"
        return self.what

    @property
    def filled_key(self) -> OptionalKey:
        """The printed value that this effect gives in a `fill`."""
        assert self.what == "level" or self.what == "party" or self.what == "share"
        return self.what


CardWord = Effect | Control


def are_simple(words: Iterable[CardWord]) -> bool:
    return all(isinstance(word, Effect) and word.is_simple for word in words)


def names(word: CardWord, group: GroupWord) -> bool:
    """Whether this word of a card speaks of the group."""
    match word:
        case Effect():
            return word.names(group)
        case Unfilled():
            _what, *pieces = re.split("[@:=~]", fold(word.word))
            return any(GROUPS.get(piece.partition("/")[0]) == group for piece in pieces)
        case If(test=Crowd() as crowd) | When(whom=Crowd() as crowd):
            return crowd.group.word == group
    return False


class NewsCard(NamedTuple):
    name: str
    effects: tuple[CardWord, ...]
    die: int | None = None  # Only a dealt game needs it.
    copies: int = 1
    says: str | None = None  # This is the text printed on the card.

    def __str__(self) -> str:
        return f"{self.name}:{self.die or ''}:{join_effects(self.effects)}"

    @property
    def key(self) -> str:
        return f"news:{fold(self.name)}"

    def record(self) -> Record:
        copies = self.copies if self.copies > 1 else None
        effects = join_effects(self.effects)
        return record_of(type="news", name=self.name, die=self.die, effects=effects, copies=copies, says=self.says)

    @property
    def needs_chosen(self) -> bool:
        return any(names(effect, "chosen") for effect in self.effects)

    def one_copy(self) -> "NewsCard":
        return self._replace(copies=1)


AnyCard = Character | NewsCard
STORED: dict[str, type] = {
    "Card": Character,
    "NewsCard": NewsCard,
    "Effect": Effect,
    "Target": Target,
    "Crowd": Crowd,
    "Group": Group,
    **structure.STORED,
}


def is_same(one: object, other: object) -> bool:
    """Whether two printed values are equal, however they were spelt."""
    return fold(str(one)) == fold(str(other))
