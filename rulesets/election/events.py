"""Everything that can happen in War of Election. An event is a plain dictionary, whose keys are those of the JSON."""

from typing import Literal, NotRequired, TypedDict, cast

from rulesets.effects.grammar import StandingMark
from rulesets.election.cards import Bend, CardWord, Effect, Key, Moment, NumberKey, OptionalKey, Target

Title = Literal["king", "south", "north"]


class Ruled(TypedDict):
    rule: str | None  # This is None for a house rule, and for the referee's own corrections.


class AboutCard(TypedDict):
    target: Target
    laid: NotRequired[Target]  # This is its first place, once it has been swapped.
    tells_laid: NotRequired[bool]  # This is set on the first event about it after a swap.
    name: NotRequired[str]  # This is the politician's name.


class Judgment(AboutCard):
    player: str
    die: int
    level: int
    success: bool


class Powers(TypedDict):
    player: str
    power: int
    council: int


# E1 to E4: setting up, and rounds


class Ordered(Ruled):
    kind: Literal["order"]
    players: tuple[str, ...]


class DistrictsLaid(Ruled):
    kind: Literal["districts"]
    cities: list[str]


class DealtOut(Ruled):
    kind: Literal["dealt_out"]


class DealRecorded(Ruled):
    kind: Literal["dealt"]
    player: str


class Placed(Ruled):
    kind: Literal["placed"]
    player: str


class RoundStarted(Ruled):
    kind: Literal["round"]
    round: int
    city: str | None


SetupEvent = Ordered | DistrictsLaid | DealtOut | DealRecorded | Placed | RoundStarted


# E5 to E8 and E13: turns


class Drew(Ruled):
    kind: Literal["drew"]
    player: str
    hand: int


class Starts(Ruled):
    """This happens only under `first=rotate`."""

    kind: Literal["starts"]
    player: str


class CardPlayed(Ruled):
    kind: Literal["played"]
    player: str
    card: str
    effects: tuple[CardWord, ...]


class WindJudged(Ruled, Judgment):
    kind: Literal["wind"]


class ConferenceJudged(Ruled, Judgment):
    kind: Literal["conference"]


class NoConference(Ruled):
    kind: Literal["no_conference"]
    player: str
    silent: NotRequired[bool]  # This is set if the candidate was not allowed one.


class Ignored(Ruled):
    kind: Literal["ignored"]
    words: str


class TurnEnded(Ruled):
    kind: Literal["turn_ended"]
    player: str
    cards: tuple[str, ...]  # These cards were discarded.


class Left(Ruled):
    kind: Literal["left"]
    player: str


class PlayDropped(Ruled):
    kind: Literal["play_dropped"]


TurnEvent = (
    Starts | Drew | CardPlayed | WindJudged | ConferenceJudged | NoConference | Ignored | TurnEnded | Left | PlayDropped
)


# E9: effects, and the referee's own corrections


class NoEffect(Ruled):
    kind: Literal["no_effect"]


class Boom(Ruled):
    kind: Literal["boom"]
    player: str


class ExtraDraw(Ruled):
    kind: Literal["extra_draw"]
    player: str
    cards: int


class HandChanged(Ruled):
    """An effect makes a player draw out of turn, or discard."""

    kind: Literal["hand_changed"]
    player: str
    cards: int  # This is negative for a discard.


class VotesChanged(Ruled):
    kind: Literal["votes_changed"]
    player: str
    by: int


class Bent(Ruled, AboutCard):
    kind: Literal["bent"]
    bend: Bend
    until: int


class Recoloured(Ruled, AboutCard):
    kind: Literal["recoloured"]
    colour: str


class BendEnded(Ruled, AboutCard):
    kind: Literal["bend_ended"]
    bend: Bend


class Cancelled(Ruled):
    kind: Literal["cancelled"]
    player: str
    effects: tuple[Effect, ...]


class Copied(Ruled):
    kind: Literal["copied"]
    effects: tuple[Effect, ...]


class Says(Ruled):
    kind: Literal["says"]
    text: str


class LeftWaiting(Ruled, AboutCard):
    kind: Literal["waiting"]
    effects: tuple[CardWord, ...]  # The first is the `when`.


class MomentReached(Ruled, AboutCard):
    kind: Literal["moment"]
    moment: Moment
    card: str | None
    entry: int | None


class CardDie(Ruled):
    kind: Literal["card_die"]
    die: int


class Answered(Ruled):
    kind: Literal["answered"]
    yes: bool


class Swapped(Ruled):
    kind: Literal["swapped"]
    target: Target
    other: Target
    name: NotRequired[str]  # This names the politician who stood at `target`.
    other_name: NotRequired[str]


class Stayed(Ruled, AboutCard):
    """A group's swap would have exchanged a card with itself."""

    kind: Literal["stayed"]


class NobodyAffected(Ruled):
    kind: Literal["nobody"]
    effect: Effect


class Withdrew(Ruled, AboutCard):
    kind: Literal["withdrew"]


class Returned(Ruled, AboutCard):
    kind: Literal["returned"]


class LevelShifted(Ruled, AboutCard):
    kind: Literal["level_shifted"]
    by: int
    until: int | None  # This is its last round.


class Changed(Ruled, AboutCard):
    kind: Literal["changed"]
    key: Key
    old: int | str | None
    new: int | str | None
    until: int | None  # This is its last round.


class ChangeEnded(Ruled, AboutCard):
    kind: Literal["change_ended"]
    key: NumberKey
    by: int
    old: int | str | None
    new: int | str | None


class Marked(Ruled, AboutCard):
    kind: Literal["marked"]
    mark: str
    until: int | None


class Unmarked(Ruled, AboutCard):
    kind: Literal["unmarked"]
    marks: list[str]


class MarkEnded(Ruled, AboutCard):
    kind: Literal["mark_ended"]
    mark: str


class Filled(Ruled, AboutCard):
    kind: Literal["filled"]
    key: OptionalKey
    printed: int | str | None
    now: int | str | None


EffectEvent = (
    NoEffect
    | Boom
    | ExtraDraw
    | HandChanged
    | VotesChanged
    | Bent
    | Says
    | CardDie
    | Answered
    | LeftWaiting
    | MomentReached
    | Cancelled
    | Copied
    | BendEnded
    | Recoloured
    | Swapped
    | Withdrew
    | Returned
    | LevelShifted
    | Changed
    | Filled
    | Stayed
    | NobodyAffected
    | ChangeEnded
    | Marked
    | Unmarked
    | MarkEnded
)


# E10 and E11: one district's race


class OutBefore(Ruled):
    kind: Literal["out_before"]
    player: str


class Highest(Ruled):
    kind: Literal["highest"]
    power: int
    players: tuple[str, ...]


class HighestShare(Ruled):
    kind: Literal["highest_share"]
    share: str | None
    players: tuple[str, ...]


class TieWon(Ruled):
    kind: Literal["tie_won"]
    players: tuple[str, ...]


class Infighting(Ruled):
    kind: Literal["infighting"]
    party: str | None
    players: tuple[str, ...]


class ShareTied(Ruled):
    kind: Literal["share_tied"]
    share: str | None
    tied: tuple[str, ...]
    players: tuple[str, ...]  # All these players withdraw.


class Outvoted(Ruled):
    kind: Literal["outvoted"]
    player: str
    share: str | None
    leader: str
    best: str | None


class Elected(Ruled):
    kind: Literal["elected"]
    player: str
    name: str | None


class SeatEmpty(Ruled):
    kind: Literal["seat_empty"]


class CouncilByPower(Ruled, Powers):
    kind: Literal["council_by_power"]


class CouncilStronger(Ruled, Powers):
    kind: Literal["council_stronger"]


class CouncilJudged(Ruled):
    kind: Literal["council_wind"]
    player: str
    die: int
    level: int
    success: bool


RaceEvent = (
    OutBefore
    | Highest
    | HighestShare
    | TieWon
    | Infighting
    | ShareTied
    | Outvoted
    | Elected
    | SeatEmpty
    | CouncilByPower
    | CouncilStronger
    | CouncilJudged
)


# E10 and E12: the whole count


class Finished(Ruled):
    kind: Literal["finished"]
    round: int


class DistrictCounted(Ruled):
    kind: Literal["district"]
    district: int
    city: str | None


class EarlierResult(Ruled):
    kind: Literal["was"]
    player: str | None
    council: bool


class Reopened(Ruled):
    kind: Literal["reopened"]


class CountStands(Ruled):
    kind: Literal["count_stands"]


class Result(Ruled):
    kind: Literal["result"]
    scores: dict[str, int]
    titles: dict[str, Title]
    tied: list[str]  # These players have the most votes.
    marks: list[StandingMark]


CountEvent = Finished | DistrictCounted | EarlierResult | Reopened | CountStands | Result

ElectionEvent = SetupEvent | TurnEvent | EffectEvent | RaceEvent | CountEvent


def in_race(event: ElectionEvent) -> ElectionEvent:
    """Flag an event of any kind as one that an `elected` effect caused while its district was counted."""
    return cast(ElectionEvent, {**event, "in_race": True})
