"""Everything that can happen in Ghost Island, as data. The keys are those of the JSON, so they must not change."""

from collections.abc import Mapping
from typing import Literal, NotRequired, TypedDict

from rulesets.effects.grammar import StandingMark
from rulesets.island.cards import Role, Trait

Cause = Literal["G5", "G6", None]  # An effect is caused by an event card, a skill or the referee's correction.
Result = Literal["blue", "green", "tie"]
TableSource = Literal["rulebook", "house", "own", "typed"]  # This says whose table moves the prices after an election.
TieBreak = Literal["conscience", "number", None]


class _Ruled(TypedDict):
    rule: str


class _Caused(TypedDict):
    rule: Cause


class _Paid(TypedDict):
    player: str
    amount: int  # This is paid to the player, or from them if it is negative.
    balance: int


# Setting up and taking turns


class Capital(_Paid):
    kind: Literal["capital"]
    rule: str | None  # This is None where a house rule sets it.


class DealtOut(_Ruled):
    kind: Literal["dealt_out"]


class RoleKept(_Ruled):
    kind: Literal["role"]
    player: str
    role: Role


class NoStart(_Ruled):
    kind: Literal["no_start"]
    player: str


class RoundBegan(_Ruled):
    kind: Literal["round"]
    round: int
    players: tuple[str, ...]
    vote_price: int


class Reordered(_Ruled):
    kind: Literal["order"]
    players: tuple[str, ...]  # These players have yet to play.
    skipped: list[str]
    again: list[str]


class TurnEnded(_Ruled):
    kind: Literal["turn_ended"]
    player: str


class Left(_Ruled):
    kind: Literal["left"]
    player: str


# Trade


class Bought(_Ruled, _Paid):
    kind: Literal["bought"]
    good: str
    n: int
    price: int  # This is the price paid.
    discount: NotRequired[int]  # This much was taken off the board's price.


class Sold(_Ruled, _Paid):
    kind: Literal["sold"]
    good: str
    n: int
    price: int
    management: int
    is_typed_price: NotRequired[bool]


class Voted(_Ruled, _Paid):
    kind: Literal["voted"]
    camp: str
    n: int
    price: int
    blue: int
    green: int


# Event cards, skills and their effects


class Fee(_Ruled, _Paid):
    kind: Literal["fee"]


class NoFee(_Ruled):
    kind: Literal["no_fee"]
    player: str


class PriceMoved(_Caused):
    kind: Literal["moved"]
    good: str
    spaces: int
    old: int
    new: int


class VotesChanged(_Caused):
    kind: Literal["votes"]
    blue: int
    green: int


class NoEffect(_Caused):
    kind: Literal["no_effect"]


class CashChanged(_Caused, _Paid):
    kind: Literal["cash"]
    asked: int


class GoodsChanged(_Caused):
    kind: Literal["held"]
    player: str
    good: str
    n: int
    asked: int


class Drew(_Caused):
    kind: Literal["drew"]
    player: str
    n: int


class Discarded(_Caused):
    kind: Literal["discarded"]
    player: str
    n: int
    asked: int


class Transferred(_Caused):
    kind: Literal["transfer"]
    giver: str
    taker: str
    good: str | None  # None means cash, and `events` means event cards.
    n: int
    asked: int
    giver_has: int  # This is what the giver has afterwards of what was moved.
    taker_has: int


class TraitChanged(_Caused):
    kind: Literal["trait"]
    player: str
    trait: Trait
    change: int
    value: int | None  # This is None before the player has a role.
    until: int
    good: NotRequired[str]
    is_percent: NotRequired[bool]


class TraitRestored(TypedDict):
    kind: Literal["trait_ended"]
    rule: None
    player: str
    trait: Trait
    change: int
    good: NotRequired[str]
    is_percent: NotRequired[bool]


class TradeBent(_Caused):
    kind: Literal["trade"]
    player: str
    trade: str  # This is `both` or `none`.
    until: int
    good: NotRequired[str]


class Decreed(_Caused):
    kind: Literal["decreed"]
    result: str  # This is a result, or `reverse`.
    until: int


class Marked(_Caused):
    kind: Literal["marked"]
    player: str
    mark: str
    until: int | None


class Unmarked(_Caused):
    kind: Literal["unmarked"]
    player: str
    marks: list[str]  # These marks were removed.


class Nobody(_Caused):
    kind: Literal["nobody"]
    effect: str


class Dividends(_Ruled):
    kind: Literal["dividends"]
    player: str
    times: int
    good: NotRequired[str | None]
    until: NotRequired[int]


class Banned(_Ruled):
    kind: Literal["banned"]
    player: str


class Laid(_Caused):
    kind: Literal["laid"]
    bearer: str | None
    moment: str
    card: str | None
    effects: list[str]  # These are the `when` and its words, as they are typed.
    until: int | None


class SetOff(TypedDict):
    kind: Literal["set_off"]
    rule: None
    bearer: str | None
    moment: str
    card: str | None
    entry: int | None


class Repeated(_Caused):
    kind: Literal["copied"]
    effects: list[str]


class Cancelled(_Caused):
    kind: Literal["cancelled"]


# The change of role


class MarketShown(_Ruled):
    kind: Literal["market"]
    roles: tuple[Role, ...]
    cheapest: int


class Short(_Ruled):
    kind: Literal["short"]
    player: str
    cash: int
    price: int


class Hired(_Ruled, _Paid):
    kind: Literal["hired"]
    role: Role
    price: int


class HiredSpare(_Ruled, _Paid):
    kind: Literal["hired_spare"]
    price: int


class NextRole(_Ruled):
    kind: Literal["next_role"]
    player: str
    role: Role
    spares: int


# The settlement


class IncomePart(TypedDict):
    good: str
    n: int
    income: int
    times: int


class Income(_Ruled, _Paid):
    kind: Literal["income"]
    parts: list[IncomePart]


class Election(_Ruled):
    kind: Literal["election"]
    blue: int
    green: int
    result: Result
    table: TableSource
    decree: NotRequired[str]  # A card decided the result, with this word after `result=`.


class Prices(_Ruled):
    kind: Literal["prices"]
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


class Finished(_Ruled):
    kind: Literal["finished"]
    round: int


class Valuation(_Ruled):
    kind: Literal["result"]
    players: list[Worth]  # The winner comes first.
    winner: str
    tie_break: TieBreak
    marks: list[StandingMark]


# A payment is made to or by the bank.
Payment = Capital | Bought | Sold | Voted | Fee | CashChanged | Hired | HiredSpare | Income
TurnEvent = DealtOut | RoleKept | NoStart | RoundBegan | Reordered | TurnEnded | Left
EffectEvent = (
    NoFee | PriceMoved | VotesChanged | NoEffect | GoodsChanged | Drew | Discarded | Dividends | Banned | Nobody
)
LastingEvent = (
    TraitChanged | TraitRestored | Marked | Unmarked | TradeBent | Decreed | Laid | SetOff | Repeated | Cancelled
)
HiringEvent = MarketShown | Short | NextRole
SettlementEvent = Election | Prices | Finished | Valuation
GameEvent = Payment | Transferred | TurnEvent | EffectEvent | LastingEvent | HiringEvent | SettlementEvent
