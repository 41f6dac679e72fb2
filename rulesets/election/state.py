"""A game of War of Election at one moment."""

from collections.abc import Mapping
from typing import NamedTuple

import attrs

from rulesets.dealing import Dealt
from rulesets.election.cards import COUNCIL, Card, NewsCard, Target
from rulesets.errors import Illegal
from rulesets.game import Event, changed, check_seated
from rulesets.switches import Rules

PLAYERS = range(2, 16)
ROUNDS = 6
NEWS_HAND = 6  # E5


@attrs.frozen(slots=False)
class Candidate:
    """A card on the board, with its values after effects."""

    card: Card
    power: int
    level: int | None
    party: str | None
    share: str | None
    withdrawn: bool = False
    level_shift: int = 0  # effects on a level that has not been typed yet
    laid: Target | None = None  # its first place, once it has been swapped


def line(player: str) -> str:
    """In a dealt game, the pile of the cards that a player has laid."""
    return f"{player}/line"


def stand(card: Card) -> Candidate:
    return Candidate(card, card.power, card.level, card.party, card.share)


@attrs.frozen(slots=False)
class Turn:
    seat: int = 0  # an index into State.order
    plays: int = 0
    allowed: int = NEWS_HAND
    drew: bool = False
    boom: bool = False
    target: Target | None = None


class Play(NamedTuple):
    """A news card whose first judgment succeeded, and which awaits `clarify` or `effect`."""

    player: str
    target: Target
    awaiting: str
    card: NewsCard | None = None


class Race(NamedTuple):
    """One district's count, as far as it can go."""

    winner: str | None
    council: bool | None
    out: tuple[str, ...]  # whose candidates withdrew in the count
    missing: tuple[tuple[str, str], ...]  # whose card, and which of its values
    needs_die: bool  # the council turns on a wind judgment, whether or not it has been made
    events: tuple[Event, ...]


@attrs.frozen(slots=False)
class State:
    seats: tuple[str, ...]
    order: tuple[str, ...]  # the seats again, youngest first
    rules: Rules
    lines: Mapping[str, tuple[Candidate, ...]]
    deals: Mapping[str, tuple[Card, ...]]
    dice: Mapping[int, int]  # the count's dice, by district
    turn: Turn
    left: tuple[str, ...] = ()
    round: int = 0
    played: bool = False
    play: Play | None = None
    races: tuple[Race, ...] = ()  # empty until the count starts
    dealt: Dealt | None = None

    @property
    def phase(self) -> str:
        if self.races:
            return "count" if self.races[-1].council is None else "over"
        return "campaign" if self.round else "setup"

    @property
    def unplaced(self) -> list[str]:
        face_down = self.dealt.piles if self.dealt else ()
        return [p for p in self.seats if p not in self.lines and p not in self.left and line(p) not in face_down]

    @property
    def in_turn(self) -> str | None:
        """The first player who may still play in this round."""
        if self.play:
            return self.play.player
        if self.races or not self.round:
            return None
        is_spent = not self.dealt and (self.turn.boom or self.turn.plays >= self.turn.allowed)  # else they may discard
        for player in self.order[self.turn.seat + is_spent :]:
            if player not in self.left:
                return player
        return None

    def at(self, target: Target) -> Candidate:
        if target.player not in self.lines:
            if target.player != COUNCIL:
                check_seated(target.player, self.seats)
            raise Illegal("not_placed", "E3", "No card has been laid at {target}.", target=str(target))
        return self.lines[target.player][target.district - 1]

    def identify(self, target: Target) -> dict[str, Target]:
        """An event's facts about a card. After a swap its place is not enough, and an `amend` could go unnoticed."""
        laid = self.at(target).laid
        return {"target": target, "laid": laid} if laid else {"target": target}

    def with_candidate(self, target: Target, candidate: Candidate) -> "State":
        cards = list(self.lines[target.player])
        cards[target.district - 1] = candidate
        return changed(self, lines={**self.lines, target.player: tuple(cards)})

    def city(self, district: int) -> str | None:
        return self.lines[COUNCIL][district - 1].card.name if COUNCIL in self.lines else None


Step = tuple[State, list[Event]]
