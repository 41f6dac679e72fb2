"""Character cards, places on the board, and what a news card can do to them."""

from typing import NamedTuple

import attrs

from rulesets.packs import Record, join_effects
from rulesets.words import fold

COUNCIL = "council"  # the council cards lie in a line of their own, under a name no player may have
INDEPENDENT = "none"
DISTRICTS = range(1, 7)
DIE = range(1, 7)
HAND = {"red": 1, "blue": 2, "yellow": 3}  # E2


@attrs.frozen(slots=False)
class Card:
    """A character card as printed. None is a value that nobody has typed. A green card's name is its city."""

    colour: str
    power: int
    level: int | None = None
    party: str | None = None
    share: str | None = None  # decimal digits, so that it stays exact
    name: str | None = None

    def __str__(self) -> str:
        fields = (
            (self.name, self.power, self.level)
            if self.colour == "green"
            else (self.colour, self.power, self.level, self.party, self.share, self.name)
        )
        typed = ["" if field is None else str(field) for field in fields]
        while not typed[-1]:
            typed.pop()
        return ":".join(typed)

    @property
    def key(self) -> str:
        return f"{'council' if self.colour == 'green' else 'character'}:{fold(self.name or '')}"

    def record(self) -> Record:
        record = {"type": "character", "name": self.name, **vars(self)}
        if self.colour == "green":
            record = {"type": "council", "city": self.name, "power": self.power, "level": self.level}
        return {key: value for key, value in record.items() if value is not None}


class Target(NamedTuple):
    """A place on the board: a player's line, or the council's, and a district."""

    player: str
    district: int  # 0, on a news card, is the district of the card's target

    def __str__(self) -> str:
        return f"{self.player}/{self.district}" if self.district else self.player


class Effect(NamedTuple):
    """`what` is the effect's word. Power and level change by `by`, or are set `to` a value."""

    what: str
    by: int = 0
    to: int | str | Target | None = None
    at: Target | None = None  # where it acts, if not on the card's target

    def __str__(self) -> str:
        word = self.what
        if self.to is not None:
            word += f"={self.to}"
        elif self.what in ("power", "level", "draw"):
            word += f"{self.by:+}"
        return f"{word}@{self.at}" if self.at else word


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
        record = {
            "type": "news",
            "name": self.name,
            "die": self.die,
            "effects": join_effects(self.effects),
            "copies": self.copies > 1 and self.copies,
        }
        return {key: value for key, value in record.items() if value}


def is_same(one: object, other: object) -> bool:
    """Whether two printed values are equal, however they were spelt."""
    return fold(str(one)) == fold(str(other))
