"""The goods, the roles, and what events and skills can do."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, assert_never, get_args

from attrs import frozen

from rulesets.effects import structure
from rulesets.effects.grammar import Group, join_effect
from rulesets.effects.structure import Control, If, Unfilled, When
from rulesets.packs import Record, join_effects, record_of
from rulesets.words import fold


class Good(NamedTuple):
    start: int
    supply: int
    income: int
    drift: int
    if_blue: int
    is_stock: bool


GOODS = {
    "usd": Good(start=21, supply=7, income=2, drift=0, if_blue=-2, is_stock=False),
    "rmb": Good(start=21, supply=7, income=2, drift=0, if_blue=+3, is_stock=False),
    "gold": Good(start=17, supply=8, income=0, drift=+1, if_blue=-1, is_stock=False),
    "oil": Good(start=17, supply=8, income=0, drift=+1, if_blue=+3, is_stock=False),
    "construction": Good(start=24, supply=10, income=4, drift=-1, if_blue=+3, is_stock=True),
    "consumer": Good(start=26, supply=10, income=4, drift=-1, if_blue=-2, is_stock=True),
    "tech": Good(start=20, supply=10, income=2, drift=-1, if_blue=+1, is_stock=True),
    "finance": Good(start=25, supply=10, income=4, drift=-1, if_blue=+3, is_stock=True),
    "traditional": Good(start=23, supply=10, income=4, drift=-1, if_blue=-2, is_stock=True),
}
START_PRICES = {name: good.start for name, good in GOODS.items()}
SORTS = {
    "stocks": tuple(name for name, good in GOODS.items() if good.is_stock),
    "currencies": ("usd", "rmb"),
    "commodities": ("gold", "oil"),
    "goods": tuple(GOODS),
}
CAPITAL = {3: 70, 4: 65, 5: 55, 6: 51, 7: 50}  # The capital goes by the number of players.
VOTE_PRICES = {3: (2, 2, 3, 3, 4), 4: (1, 2, 3, 3, 4), 5: (1, 2, 3, 4, 6), 6: (1, 2, 3, 5, 7), 7: (1, 2, 3, 5, 7)}
CAMPS: tuple[Literal["blue", "green"], ...] = ("blue", "green")

Lots = tuple[tuple[str, int], ...]  # Each lot is a good with a number of cards, or of spaces on the price track.


def goods_of(word: str) -> tuple[str, ...]:
    """Return the goods that a word means: one good, or all of a sort."""
    return SORTS.get(word, (word,))


def cards_in(lots: Lots) -> int:
    return sum(n for _good, n in lots)


def lot_words(lots: Iterable[tuple[str, int]]) -> list[str]:
    return [good if n == 1 else f"{good}:{n}" for good, n in lots]


def move_words(moves: Lots) -> list[str]:
    return [f"{good}{spaces:+}" for good, spaces in moves] or ["none"]


@frozen
class Role:
    number: int
    politics: int
    management: int
    conscience: int
    price: int | None = None  # A first role is free, so its price need not be typed.
    name: str | None = None

    def __str__(self) -> str:
        values = f"{self.number}:{self.politics}:{self.management}:{self.conscience}"
        price = "" if self.price is None else self.price
        if self.name:
            return f"{values}:{price}:{self.name}"
        return f"{values}:{price}".rstrip(":")

    def is_like(self, other: "Role") -> bool:
        """Whether the two roles could be one card, ignoring the price and name, which may not have been typed."""
        return (
            self.number == other.number
            and self.politics == other.politics
            and self.management == other.management
            and self.conscience == other.conscience
        )


CHOSEN = "?"  # On a card, this stands for the player at whom it is aimed.
CROOKS = "conscience=1"  # This group is the other players whose roles have conscience 1.
GROUPS = ("all", "others", CROOKS)  # These are stored in place of a name, and the other groups as a `Group`.

EVENT_CARDS = "events"  # A transfer moves these in place of a good.
EXTREME_GOODS = ("cheapest", "dearest")  # These stand for goods, by their prices as the effect happens.

GroupWord = Literal[
    "self",
    "conscience",
    "holds",
    "most",
    "least",
    "next",
    "backed",
    "them",
    "cash",
    "worth",
    "politics",
    "management",
    "number",
    "events",
]
Trait = Literal["politics", "management", "conscience", "discount", "buys", "plays", "vote-price"]
TRAITS: tuple[Trait, ...] = get_args(Trait)
What = Literal[
    "price",
    "set-price",
    "blue",
    "green",
    "none",
    "cash",
    "set-cash",
    "hold",
    "draw",
    "dividends",
    "ban-stocks",
    "take",
    "give",
    "politics",
    "management",
    "conscience",
    "discount",
    "buys",
    "plays",
    "vote-price",
    "trade",
    "result",
    "mark",
    "unmark",
    "copy",
    "cancel",
]


class Effect(NamedTuple):
    """`what` is `price` for a move, `set-price` for GOOD=N, `set-cash` for cash=N, or else the effect's word."""

    what: What
    amount: int = 0
    # This may be a sort of goods. With `cash` it is the cards to count. A transfer with none moves cash.
    good: str | None = None
    player: str | None = None  # This is a name or one of `GROUPS`, if not the one who plays.
    group: Group[GroupWord] | None = None
    is_percent: bool = False
    rounds: int | None = None
    text: str | None = None  # This is a mark's text, or the word after `trade=` or `result=`.

    @property
    def is_personal(self) -> bool:
        """Whether the effect concerns a player, and not the board."""
        return self.what not in ("price", "set-price", "blue", "green", "none", "result", "copy", "cancel")

    @property
    def is_transfer(self) -> bool:
        return self.what in ("take", "give")

    @property
    def may_last(self) -> bool:
        """Whether the effect can be taken back, and so takes a ~."""
        return self.what in (*TRAITS, "mark", "dividends", "trade", "result")

    @property
    def is_basic(self) -> bool:
        """Whether the effect has just the amount that was typed, with nothing to work out or to remember."""
        if self.group or self.is_percent or self.rounds or self.good in SORTS or self.good in EXTREME_GOODS:
            return False
        if self.what in ("cash", "dividends"):
            return not self.good
        return self.what in ("price", "blue", "green", "none", "hold", "draw", "ban-stocks")

    def __str__(self) -> str:
        return join_effect(self._what_word(), self.group or self.player, self.rounds)

    def _what_word(self) -> str:
        unit = "%" if self.is_percent else ""
        only = f":{self.good}" if self.good else ""
        match self.what:
            case "price":
                return f"{self.good}{self.amount:+}{unit}"
            case "set-price":
                return f"{self.good}={self.amount}"
            case "cash":
                return f"cash{self.amount:+}{unit}{only}"
            case "set-cash":
                return f"cash={self.amount}"
            case "hold":
                return f"hold.{self.good}{self.amount:+}"
            case "take" | "give":
                return f"{self.what}.{self.good or 'cash'}={self.amount}{unit}"
            case "dividends":
                return f"dividends={self.amount}{only}"
            case "mark" | "unmark" | "trade" | "result":
                return f"{self.what}={self.text}{only}" if self.text else self.what
            case "ban-stocks" | "none" | "copy" | "cancel":
                return self.what
            case "blue" | "green" | "draw" | "politics" | "management" | "conscience":
                return f"{self.what}{self.amount:+}"
            case "discount" | "buys" | "plays" | "vote-price":
                return f"{self.what}{self.amount:+}{unit}{only}"
        assert_never(self.what)


class Whom(NamedTuple):
    """The players of a test or a moment, named as an effect names them."""

    player: str | None = None
    group: Group[GroupWord] | None = None

    def __str__(self) -> str:
        return str(self.group or self.player)


class Figure(NamedTuple):
    """A test of the board: a range of a price, of a camp's votes or of the round, or else the election's result."""

    name: str
    value: str

    def __str__(self) -> str:
        return f"{self.name}={self.value}"


class Aimed(NamedTuple):
    """An effect with a blank that is aimed at one player. Its text has `@?`, so that the name is kept in one place."""

    effect: Unfilled
    player: str

    def __str__(self) -> str:
        return self.effect.word.replace(f"@{CHOSEN}", f"@{self.player}")


Effects = tuple[Effect | Aimed | Control, ...]  # These are the words of a card.
_Naming = Effect | Aimed | Whom


def spelled_out(effects: Effects) -> tuple[Effect | Control, ...]:
    """Return a card as `rulesets.effects` reads it, with the names put into the text of its unfilled effects."""
    return tuple(word.effect._replace(word=str(word)) if isinstance(word, Aimed) else word for word in effects)


def _player_of(word: object) -> str | None:
    if isinstance(word, _Naming):
        return word.player
    if isinstance(word, If):
        return _player_of(word.test)
    return _player_of(word.whom) if isinstance(word, When) else None


def named_in(effects: Effects) -> list[str]:
    """List the players whom a card names, with `CHOSEN` for one who is yet to be chosen."""
    return [player for word in effects if (player := _player_of(word)) and player not in GROUPS]


def _pointed_at(effects: Effects, player: str, is_replaced: Callable[[str | None], bool]) -> Effects:
    words = []
    for word in effects:
        if is_replaced(_player_of(word)):
            if isinstance(word, If):
                word = If(Whom(player))
            elif isinstance(word, When):
                word = word._replace(whom=Whom(player))
            elif isinstance(word, Effect | Aimed):
                word = word._replace(player=player)
        words.append(word)
    return tuple(words)


def aimed(effects: Effects, player: str) -> Effects:
    return _pointed_at(effects, player, lambda old: old == CHOSEN)


def unaimed(effects: Effects) -> Effects:
    """Return effects as their card prints them, with each named player turned back into one to be chosen."""
    return _pointed_at(effects, CHOSEN, lambda old: old not in (None, *GROUPS))


def needs_aim(effects: Effects) -> bool:
    return CHOSEN in named_in(effects)


def has_blanks(effects: Effects) -> bool:
    """Whether a card may ask for a value."""
    return any(isinstance(word, Unfilled | Aimed) or (isinstance(word, If) and not word.test) for word in effects)


class RoleCard(NamedTuple):
    role: Role
    skill: Effects = ()  # This is empty where it is not known.
    says: str | None = None

    def __str__(self) -> str:
        return f"{self.role}  {join_effects(self.skill)}".rstrip()

    @property
    def name(self) -> str | None:
        return self.role.name

    @property
    def key(self) -> str:
        return f"role:{self.role.number}"

    @property
    def copies(self) -> int:
        return 1

    def record(self) -> Record:
        role = self.role
        return record_of(
            type="role",
            number=role.number,
            name=role.name,
            politics=role.politics,
            management=role.management,
            conscience=role.conscience,
            price=role.price,
            skill=join_effects(self.skill) or None,
            says=self.says,
        )


class EventCard(NamedTuple):
    name: str
    effects: Effects
    fee1: int | None = None  # This is the fee at conscience 1, or None where it is not known.
    fee2: int | None = None
    copies: int = 1
    says: str | None = None

    def __str__(self) -> str:
        fee1, fee2 = ("?" if fee is None else fee for fee in (self.fee1, self.fee2))
        return f"{self.name}  {join_effects(self.effects)}  fee1={fee1} fee2={fee2}"

    def fee(self, conscience: int) -> int | None:
        """G5: conscience 3 never pays."""
        return (self.fee1, self.fee2, 0)[conscience - 1]

    def with_fee(self, conscience: int, fee: int) -> "EventCard":
        if conscience == 1:
            return self._replace(fee1=fee)
        if conscience == 2:
            return self._replace(fee2=fee)
        return self

    @property
    def key(self) -> str:
        return f"event:{fold(self.name)}"

    def record(self) -> Record:
        return record_of(
            type="event",
            name=self.name,
            effects=join_effects(self.effects),
            fee1=self.fee1,
            fee2=self.fee2,
            copies=self.copies if self.copies > 1 else None,
            says=self.says,
        )


AnyCard = RoleCard | EventCard
STORED: dict[str, type] = {
    "Role": Role,
    "RoleCard": RoleCard,
    "EventCard": EventCard,
    "Effect": Effect,
    "Group": Group,
    "Whom": Whom,
    "Figure": Figure,
    "Aimed": Aimed,
    **structure.STORED,
}
