"""A game of War of Election at one moment."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from rulesets.dealing import Dealt
from rulesets.effects.grammar import Marks
from rulesets.effects.waiting import Waiting
from rulesets.election.cards import (
    COUNCIL,
    AnyCard,
    Bend,
    Character,
    Effect,
    Key,
    NewsCard,
    NumberKey,
    OptionalKey,
    Target,
)
from rulesets.election.events import AboutCard, ElectionEvent
from rulesets.election.switches import NEWS_HAND, ElectionRules
from rulesets.errors import RuleError
from rulesets.seats import check_seated

PLAYERS = range(2, 16)
ROUNDS = 6

Phase = Literal["setup", "campaign", "count", "over"]
Missing = tuple[tuple[str, OptionalKey], ...]  # Each pair is a card's owner and the value that it lacks.


class Lapse(NamedTuple):
    """A change that is to be taken back."""

    key: NumberKey
    by: int
    until: int  # This is its last round.


class Candidate(NamedTuple):
    """A card on the board, with its values after effects."""

    card: Character
    power: int
    level: int | None
    party: str | None
    share: str | None
    withdrawn: bool = False
    level_shift: int = 0  # This sums the effects on a level that has not been typed yet.
    laid: Target | None = None  # This is its first place, once it has been swapped.
    marks: Marks = ()
    lapses: tuple[Lapse, ...] = ()
    bends: tuple[tuple[Bend, int], ...] = ()  # Each pair is a bent rule and its last round.

    def has(self, bend: Bend) -> bool:
        return bool(self.bends) and bend in dict(self.bends)

    def value(self, key: Key) -> int | str | None:
        match key:
            case "power":
                return self.power
            case "level":
                return self.level
            case "party":
                return self.party
            case "share":
                return self.share

    def shifted(self, key: NumberKey, by: int) -> "Candidate":
        if key == "power":
            return self._replace(power=self.power + by)
        if self.level is None:  # The change is kept until the printed level is typed.
            return self._replace(level_shift=self.level_shift + by)
        return self._replace(level=self.level + by)

    def set_to(self, key: NumberKey, number: int) -> "Candidate":
        """A value that is set leaves no earlier change to take back."""
        lapses = tuple(lapse for lapse in self.lapses if lapse.key != key)
        if key == "power":
            return self._replace(power=number, lapses=lapses)
        return self._replace(level=number, lapses=lapses)


@lru_cache(maxsize=4096)
def stand(card: Character) -> Candidate:
    return Candidate(card, power=card.power, level=card.level, party=card.party, share=card.share)


def face_down(player: str) -> str:
    """Name the pile of the cards that a player has laid in a dealt game."""
    return f"{player}/line"


class Turn(NamedTuple):
    seat: int = 0  # This is an index into State.order.
    plays: int = 0
    allowed: int = NEWS_HAND
    drew: bool = False
    boom: bool = False
    target: Target | None = None

    @property
    def has_plays_left(self) -> bool:
        """E5 and E9: a turn has as many plays as a hand has cards, and none after a boom."""
        return self.plays < self.allowed and not self.boom


@cache
def _new_turn(seat: int, allowed: int, drew: bool) -> Turn:
    return Turn(seat=seat, allowed=allowed, drew=drew)


class Play(NamedTuple):
    """A news card whose first judgment succeeded."""

    player: str
    target: Target
    awaiting: Literal["clarify", "effect"]
    card: NewsCard | None = None
    chosen: Target | None = None
    values: tuple[str, ...] = ()  # These were typed with the play, for the card's blanks.


class Bearer(NamedTuple):
    """The card on which an effect waits."""

    laid: Target  # This is its first place, so that the effect goes with it through a swap.
    chosen: Target | None  # This is the `--at` of the play that left the effect.


class Snapshot(NamedTuple):
    """All that a card can change, as it was at one moment."""

    lines: Mapping[str, tuple[Candidate, ...]]
    extra_votes: Mapping[str, int]
    waiting: tuple[Waiting[Bearer], ...]
    turn: Turn


class LastCard(NamedTuple):
    """The last card that landed, for `copy` and `cancel`."""

    player: str
    effects: tuple[Effect, ...]  # These are the plain effects that it came to.
    chosen: Target | None
    before: Snapshot | None  # This is the table before it landed, for as long as it can be cancelled.


class Race(NamedTuple):
    """One district's count, as far as it can go."""

    winner: str | None = None
    # This says whether the winner takes the council card. It is None until the race is decided.
    council: bool | None = None
    out: tuple[str, ...] = ()  # These players' candidates withdrew in the count.
    missing: Missing = ()
    needs_die: bool = False  # The council turns on a wind judgment, whether or not it has been made.
    events: tuple[ElectionEvent, ...] = ()
    needs_value: bool = False  # A waiting effect has a blank that has not been filled.
    opening: tuple[ElectionEvent, ...] = ()  # In the first district, these are what the `count` effects did.

    @property
    def is_decided(self) -> bool:
        return self.council is not None

    def missing_at(self, district: int) -> list[tuple[Target, OptionalKey]]:
        return [(Target(owner, district), key) for owner, key in self.missing]


class State(NamedTuple):
    version: int  # This is the version of the rules that the game started with.
    seats: tuple[str, ...]
    order: tuple[str, ...]  # These are the seats again, in this round's order of play.
    rules: ElectionRules
    lines: Mapping[str, tuple[Candidate, ...]]
    deals: Mapping[str, tuple[Character, ...]]
    dice: Mapping[int, int]  # These are the count's dice, by district.
    turn: Turn
    left: tuple[str, ...] = ()
    round: int = 0
    played: bool = False
    play: Play | None = None
    races: tuple[Race, ...] = ()  # This is empty until the count starts.
    dealt: Dealt[AnyCard] | None = None
    # These are the places where swapped cards were laid, until an answer has said so.
    untold: frozenset[Target] = frozenset()
    extra_votes: Mapping[str, int] = {}  # Effects have given these votes to each player, or taken them.
    last_card: LastCard | None = None
    waiting: tuple[Waiting[Bearer], ...] = ()
    uncounted: Snapshot | None = None  # This is the table before the `count` and `elected` effects.
    count_values: tuple[tuple[object, str], ...] = ()  # Each pair is a blank of those effects and its value.

    @property
    def phase(self) -> Phase:
        if self.races:
            return "over" if self.races[-1].is_decided else "count"
        return "campaign" if self.round else "setup"

    @property
    def unplaced(self) -> list[str]:
        piles = self.dealt.piles if self.dealt else {}
        return [
            player
            for player in self.seats
            if player not in self.lines and player not in self.left and face_down(player) not in piles
        ]

    @property
    def in_turn(self) -> str | None:
        """The first player who may still play in this round."""
        if self.play:
            return self.play.player
        if self.races or not self.round:
            return None
        seat = self.turn.seat
        if self.dealt is None and not self.turn.has_plays_left:  # In a dealt game they may still discard.
            seat += 1
        for player in self.order[seat:]:
            if player not in self.left:
                return player
        return None

    @property
    def hand_size(self) -> int:
        """E5: a hand has six news cards, unless the house rule `hand` says otherwise."""
        return int(self.rules.get("hand", NEWS_HAND))

    @property
    def rotates(self) -> bool:
        """Whether, by the house rule `first`, each round starts one seat on."""
        return self.rules.get("first") == "rotate"

    @property
    def youngest_first(self) -> tuple[str, ...]:
        return self.order_in(1)

    def order_in(self, round: int) -> tuple[str, ...]:
        """E4: return the order of play in any round."""
        if not self.rotates:
            return self.order
        first = (round - max(self.round, 1)) % len(self.order)
        return self.order[first:] + self.order[:first]

    def new_turn(self, seat: int = 0, drew: bool = False) -> Turn:
        return _new_turn(seat, self.hand_size, drew)

    def at(self, target: Target) -> Candidate:
        owner = target.player
        if owner not in self.lines:
            if owner != COUNCIL:
                check_seated(owner, self.seats)
            raise RuleError("not_placed", "E3", "No card has been laid at {target}.", target=str(target))
        return self.lines[owner][target.district - 1]

    def place_of(self, laid: Target) -> Target:
        """Return the present place of the card that was laid here."""
        for owner, line in self.lines.items():
            for district, candidate in enumerate(line, 1):
                if candidate.laid == laid:
                    return Target(owner, district)
        return laid

    def snapshot(self) -> Snapshot:
        return Snapshot(self.lines, self.extra_votes, self.waiting, self.turn)

    def identify(self, target: Target) -> AboutCard:
        """Return the facts that identify a card in an event. After a swap, its place alone could hide an `amend`."""
        candidate = self.at(target)
        about: AboutCard = {"target": target}
        if candidate.laid:
            about["laid"] = candidate.laid
        if candidate.card.name and target.player != COUNCIL:
            about["name"] = candidate.card.name
        return about

    def with_line(self, owner: str, line: tuple[Candidate, ...]) -> "State":
        return self._replace(lines={**self.lines, owner: line})

    def with_candidate(self, target: Target, candidate: Candidate) -> "State":
        line = list(self.lines[target.player])
        line[target.district - 1] = candidate
        return self._replace(lines={**self.lines, target.player: tuple(line)})

    def field(self, district: int) -> dict[str, Candidate]:
        """Return one district's candidates, by their players."""
        return {player: self.lines[player][district - 1] for player in self.seats if player in self.lines}

    def contenders(self, district: int) -> dict[str, Candidate]:
        """E13: return the district's field without the players who have left."""
        field = self.field(district)
        for player in self.left:
            field.pop(player, None)
        return field

    def council(self, district: int) -> Candidate:
        return self.lines[COUNCIL][district - 1]

    def city(self, district: int) -> str | None:
        return self.council(district).card.name if COUNCIL in self.lines else None


Step = tuple[State, list[ElectionEvent]]
