"""The goods, the roles, and what events and skills can do."""

from collections.abc import Iterable
from typing import NamedTuple

import attrs


class Good(NamedTuple):
    start: int
    supply: int
    income: int
    drift: int
    if_blue: int
    is_stock: bool


GOODS = {
    "usd": Good(21, 7, 2, 0, -2, False),
    "rmb": Good(21, 7, 2, 0, +3, False),
    "gold": Good(17, 8, 0, +1, -1, False),
    "oil": Good(17, 8, 0, +1, +3, False),
    "construction": Good(24, 10, 4, -1, +3, True),
    "consumer": Good(26, 10, 4, -1, -2, True),
    "tech": Good(20, 10, 2, -1, +1, True),
    "finance": Good(25, 10, 4, -1, +3, True),
    "traditional": Good(23, 10, 4, -1, -2, True),
}
CAPITAL = {3: 70, 4: 65, 5: 55, 6: 51, 7: 50}  # by the number of players
VOTE_PRICES = {3: (2, 2, 3, 3, 4), 4: (1, 2, 3, 3, 4), 5: (1, 2, 3, 4, 6), 6: (1, 2, 3, 5, 7), 7: (1, 2, 3, 5, 7)}
CAMPS = ("blue", "green")

Lots = tuple[tuple[str, int], ...]  # goods with a number each: cards, or spaces on the price track


def lot_words(lots: Iterable[tuple[str, int]]) -> list[str]:
    return [good if n == 1 else f"{good}:{n}" for good, n in lots]


def move_words(moves: Lots) -> list[str]:
    return [f"{good}{spaces:+}" for good, spaces in moves] or ["none"]


@attrs.frozen(slots=False)
class Role:
    number: int
    politics: int
    management: int
    conscience: int
    price: int | None = None  # a first role is free, so its price need not be typed
    name: str | None = None

    def __str__(self) -> str:
        text = f"{self.number}:{self.politics}:{self.management}:{self.conscience}"
        price = "" if self.price is None else self.price
        return f"{text}:{price}:{self.name}" if self.name else f"{text}:{price}".rstrip(":")


PERSONAL = ("cash", "hold", "draw", "dividends", "ban-stocks")  # the effects that concern a player


class Effect(NamedTuple):
    """`what` is `price` for a move, and otherwise the effect's word."""

    what: str
    amount: int = 0
    good: str | None = None
    player: str | None = None  # a name, `others` or `all`, if not the one who plays

    def __str__(self) -> str:
        match self.what:
            case "price":
                word = f"{self.good}{self.amount:+}"
            case "hold":
                word = f"hold.{self.good}{self.amount:+}"
            case "dividends":
                word = f"dividends={self.amount}"
            case "ban-stocks" | "none":
                word = self.what
            case _:
                word = f"{self.what}{self.amount:+}"
        return f"{word}@{self.player}" if self.player else word
