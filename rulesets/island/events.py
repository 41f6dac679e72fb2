"""Everything that can happen in Ghost Island, as data. The keys are those of the JSON, so they must not change."""

from collections.abc import Mapping
from typing import Literal, NotRequired, TypedDict

from rulesets.effects.grammar import StandingMark
from rulesets.island.cards import Role, Trait

Cause = Literal["G5", "G6", None]  # of an effect: an event card, a skill, or the referee's correction
Result = Literal["blue", "green", "tie"]
TableSource = Literal["rulebook", "house", "own", "typed"]  # whose table moves the prices after an election
TieBreak = Literal["conscience", "number", None]


class _Paid(TypedDict):
    player: str
    amount: int  # to the player, or from them if it is negative
    balance: int


# Setting up and taking turns


class Capital(_Paid):
    kind: Literal["capital"]
    rule: str | None  # None where a house rule sets it


class DealtOut(TypedDict):
    kind: Literal["dealt_out"]
    rule: str


class RoleKept(TypedDict):
    kind: Literal["role"]
    rule: str
    player: str
    role: Role


class NoStart(TypedDict):
    kind: Literal["no_start"]
    rule: str
    player: str


class RoundBegan(TypedDict):
    kind: Literal["round"]
    rule: str
    round: int
    players: tuple[str, ...]
    vote_price: int


class Reordered(TypedDict):
    kind: Literal["order"]
    rule: str
    players: tuple[str, ...]  # who has yet to play
    skipped: list[str]
    again: list[str]


class TurnEnded(TypedDict):
    kind: Literal["turn_ended"]
    rule: str
    player: str


class Left(TypedDict):
    kind: Literal["left"]
    rule: str
    player: str


# Trade


class Bought(_Paid):
    kind: Literal["bought"]
    rule: str
    good: str
    n: int
    price: int  # as paid
    discount: NotRequired[int]  # what was taken off to make it


class Sold(_Paid):
    kind: Literal["sold"]
    rule: str
    good: str
    n: int
    price: int
    management: int
    is_typed_price: NotRequired[bool]


class Voted(_Paid):
    kind: Literal["voted"]
    rule: str
    camp: str
    n: int
    price: int
    blue: int
    green: int


# Event cards, skills and their effects


class Fee(_Paid):
    kind: Literal["fee"]
    rule: str


class NoFee(TypedDict):
    kind: Literal["no_fee"]
    rule: str
    player: str


class PriceMoved(TypedDict):
    kind: Literal["moved"]
    rule: Cause
    good: str
    spaces: int
    old: int
    new: int


class VotesChanged(TypedDict):
    kind: Literal["votes"]
    rule: Cause
    blue: int
    green: int


class NoEffect(TypedDict):
    kind: Literal["no_effect"]
    rule: Cause


class CashChanged(_Paid):
    kind: Literal["cash"]
    rule: Cause
    asked: int


class GoodsChanged(TypedDict):
    kind: Literal["held"]
    rule: Cause
    player: str
    good: str
    n: int
    asked: int


class Drew(TypedDict):
    kind: Literal["drew"]
    rule: Cause
    player: str
    n: int


class Discarded(TypedDict):
    kind: Literal["discarded"]
    rule: Cause
    player: str
    n: int
    asked: int


class Transferred(TypedDict):
    kind: Literal["transfer"]
    rule: Cause
    giver: str
    taker: str
    good: str | None  # None for cash
    n: int
    asked: int
    giver_has: int  # of what moved, afterwards
    taker_has: int


class TraitChanged(TypedDict):
    kind: Literal["trait"]
    rule: Cause
    player: str
    trait: Trait
    change: int
    value: int | None  # None before the player has a role
    until: int


class TraitRestored(TypedDict):
    kind: Literal["trait_ended"]
    rule: None
    player: str
    trait: Trait
    change: int


class Marked(TypedDict):
    kind: Literal["marked"]
    rule: Cause
    player: str
    mark: str
    until: int | None


class Unmarked(TypedDict):
    kind: Literal["unmarked"]
    rule: Cause
    player: str
    marks: list[str]  # those that went


class Nobody(TypedDict):
    kind: Literal["nobody"]
    rule: Cause
    effect: str


class Dividends(TypedDict):
    kind: Literal["dividends"]
    rule: str
    player: str
    times: int


class Banned(TypedDict):
    kind: Literal["banned"]
    rule: str
    player: str


# The change of role


class MarketShown(TypedDict):
    kind: Literal["market"]
    rule: str
    roles: tuple[Role, ...]
    cheapest: int


class Short(TypedDict):
    kind: Literal["short"]
    rule: str
    player: str
    cash: int
    price: int


class Hired(_Paid):
    kind: Literal["hired"]
    rule: str
    role: Role
    price: int


class HiredSpare(_Paid):
    kind: Literal["hired_spare"]
    rule: str
    price: int


class NextRole(TypedDict):
    kind: Literal["next_role"]
    rule: str
    player: str
    role: Role
    spares: int


# The settlement


class IncomePart(TypedDict):
    good: str
    n: int
    income: int
    times: int


class Income(_Paid):
    kind: Literal["income"]
    rule: str
    parts: list[IncomePart]


class Election(TypedDict):
    kind: Literal["election"]
    rule: str
    blue: int
    green: int
    result: Result
    table: TableSource


class Prices(TypedDict):
    kind: Literal["prices"]
    rule: str
    before: Mapping[str, int]
    drifted: Mapping[str, int]
    after: Mapping[str, int]


class Holding(TypedDict):
    good: str
    n: int
    price: int


class Worth(TypedDict):
    player: str
    cash: int
    goods: list[Holding]
    worth: int
    conscience: int
    number: int


class Valuation(TypedDict):
    kind: Literal["result"]
    rule: str
    players: list[Worth]  # the winner first
    winner: str
    tie_break: TieBreak
    marks: list[StandingMark]


Payment = Capital | Bought | Sold | Voted | Fee | CashChanged | Hired | HiredSpare | Income  # with the bank
TurnEvent = DealtOut | RoleKept | NoStart | RoundBegan | Reordered | TurnEnded | Left
EffectEvent = (
    NoFee | PriceMoved | VotesChanged | NoEffect | GoodsChanged | Drew | Discarded | Dividends | Banned | Nobody
)
LastingEvent = TraitChanged | TraitRestored | Marked | Unmarked
HiringEvent = MarketShown | Short | NextRole
SettlementEvent = Election | Prices | Valuation
GameEvent = Payment | Transferred | TurnEvent | EffectEvent | LastingEvent | HiringEvent | SettlementEvent
