"""Dealt games: the tool holds the cards. Where each card lies is in `Dealt`, which no view or bot is given.

A ruleset never shuffles. When it must, it raises `NeedsShuffle`; the dealer records a `Shuffle` and tries again.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from attrs import frozen

from rulesets.errors import N_, RuleError, Text
from rulesets.packs import Card
from rulesets.seats import check_seated

Pile = tuple[int, ...]  # A pile lists cards, by their places in `Dealt.cards`.
C_co = TypeVar("C_co", bound=Card, covariant=True)
C = TypeVar("C", bound=Card)
T = TypeVar("T")


class Stock(NamedTuple):
    """This action stores the game's own copy of its pack, or a line's worth of it."""

    cards: tuple[Card, ...]

    def words(self) -> list[str]:
        return ["stock", *(json.dumps(card.record(), ensure_ascii=False, separators=(",", ":")) for card in self.cards)]


class Shuffle(NamedTuple):
    order: Pile
    die: int = 0  # This die is for a judgment with no card left to turn up (E5).

    def words(self) -> list[str]:
        die = ["--die", str(self.die)] if self.die else []
        return ["shuffle", *map(str, self.order), *die]


class Bot(NamedTuple):
    player: str
    kind: str


class DealOut(NamedTuple):
    """This action deals the stock out."""

    seed: str  # The seed decides the shuffles and bots' choices to come. Those already made are in the journal.
    bots: tuple[Bot, ...] = ()

    def words(self) -> list[str]:
        words = ["dealer", "--seed", self.seed]
        for bot in self.bots:
            words += ["--bot", f"{bot.player}={bot.kind}"]
        return words


@frozen
class Pass:
    player: str

    def words(self) -> list[str]:
        return ["pass", self.player]


STORED: dict[str, type] = {"Stock": Stock, "Shuffle": Shuffle, "Bot": Bot, "Dealer": DealOut, "Pass": Pass}


class NeedsShuffle(RuleError):
    def __init__(self, pile: Pile) -> None:
        super().__init__("missing_value", None, N_("This needs a shuffle that is not on record."))
        self.pile = pile


class Dealt(NamedTuple, Generic[C_co]):
    """The cards of a dealt game, and the pile in which each one lies."""

    cards: tuple[C_co, ...]  # Each copy of a card is listed.
    piles: dict[str, Pile]  # Each card is in exactly one.
    deal_out: DealOut | None = None  # This is None while the cards are being stocked.
    shuffles: tuple[Shuffle, ...] = ()  # These are recorded, and not used yet.
    shuffled: int = 0  # This counts how many have been recorded.

    @property
    def bots(self) -> tuple[Bot, ...]:
        return self.deal_out.bots if self.deal_out else ()

    def held(self, pile: str) -> list[C_co]:
        return [self.cards[n] for n in self.piles.get(pile, ())]

    def held_of(self, card_type: type[C], pile: str) -> list[C]:
        return cards_of(card_type, self.cards, self.piles.get(pile, ()))

    def move(self, cards: Sequence[int], source: str, target: str) -> "Dealt[C_co]":
        if not cards:
            return self
        left = list(self.piles[source])
        for n in cards:
            left.remove(n)
        piles = self.piles.copy()
        piles[source] = tuple(left)
        piles[target] = piles.get(target, ()) + tuple(cards)
        return Dealt(self.cards, piles, self.deal_out, self.shuffles, self.shuffled)

    def move_all(self, source: str, target: str) -> "Dealt[C_co]":
        cards = self.piles.get(source)
        if not cards:
            return self
        piles = {**self.piles, source: (), target: self.piles.get(target, ()) + cards}
        return Dealt(self.cards, piles, self.deal_out, self.shuffles, self.shuffled)

    def take_shuffle(self, pile: Pile) -> tuple["Dealt[C_co]", Shuffle]:
        if not self.shuffles:
            raise NeedsShuffle(pile)
        shuffle = self.shuffles[0]
        if len(shuffle.order) != len(pile) or not set(shuffle.order).issuperset(pile):
            raise NeedsShuffle(pile)
        return self._replace(shuffles=self.shuffles[1:]), shuffle

    def draw(self, n: int, deck: str, used: str, target: str) -> "Dealt[C_co]":
        """E5 and G4: an empty deck is refilled by shuffling the used cards. With none, one draws what there is."""
        if n <= 0:
            return self
        piles = self.piles.copy()
        shuffles = self.shuffles
        cards = piles.get(deck, ())
        if n > len(cards) and piles.get(used):
            after, shuffle = self.take_shuffle(piles[used])
            shuffles = after.shuffles
            cards += shuffle.order
            piles[used] = ()
        piles[deck] = cards[n:]
        piles[target] = piles.get(target, ()) + cards[:n]
        return Dealt(self.cards, piles, self.deal_out, shuffles, self.shuffled)

    def find(self, pile: str, names: Sequence[str | None], player: str, rule: str) -> list[int]:
        """Find the named cards in a pile. A refusal does not say what else is there."""
        cards = self.cards
        held = self.piles.get(pile, ())
        found: list[int] = []
        for name in names:
            for n in held:
                if cards[n].name == name and n not in found:
                    found.append(n)
                    break
            else:
                asked = names.count(name)
                raise not_held(player, f"{name} × {asked}" if asked > 1 else name or "?", rule)
        return found


def cards_of(card_type: type[C], cards: Sequence[Card], pile: Pile) -> list[C]:
    """Return a pile's cards of one type, in order."""
    return [card for n in pile if isinstance(card := cards[n], card_type)]


def once_for_a_stock(work: Callable[[tuple[C, ...]], T]) -> Callable[[tuple[C, ...]], T]:
    """Cache a function's latest result, since a simulation deals one stock many times.

    `cache` would hash every card.
    """
    latest: tuple[tuple[C, ...], T] | None = None

    def remembered(cards: tuple[C, ...]) -> T:
        nonlocal latest
        known = latest
        if known is None or known[0] is not cards:
            known = latest = cards, work(cards)
        return known[1]

    return remembered


def stocked(dealt: Dealt[C] | None) -> Dealt[C]:
    """Return the cards of a game that is dealt, or is about to be."""
    if not dealt:
        raise not_dealt()
    return dealt


def dealt_out(dealt: Dealt[C] | None) -> Dealt[C]:
    """Return the cards of a dealt game in which play has begun."""
    if not dealt:
        raise not_dealt()
    if not dealt.deal_out:
        raise not_by_hand()
    return dealt


def with_stock(dealt: Dealt[C] | None, cards: Iterable[C], *, has_started: bool) -> Dealt[C]:
    dealt = dealt or Dealt((), {})
    if dealt.deal_out or has_started:
        raise _too_late()
    copies = [card for card in cards for _copy in range(card.copies)]
    return dealt._replace(cards=(*dealt.cards, *copies))


def with_shuffle(dealt: Dealt[C] | None, shuffle: Shuffle) -> Dealt[C]:
    dealt = stocked(dealt)
    return dealt._replace(shuffles=(*dealt.shuffles, shuffle), shuffled=dealt.shuffled + 1)


def check_deal_out(dealt: Dealt[Card], action: DealOut, seats: Sequence[str], *, is_fresh: bool) -> None:
    """A game is fresh while it is as `new` left it, but for its stock."""
    if dealt.deal_out or not is_fresh:
        raise _too_late()
    for bot in action.bots:
        check_seated(bot.player, seats)


def _too_late() -> RuleError:
    return RuleError("wrong_phase", None, "Cards are stocked only at the start, by `new --deal`.")


def not_held(player: str, card: str, rule: str) -> RuleError:
    return RuleError(
        "not_dealt",
        rule,
        "{player} does not hold {card}. `hand {player:q}` shows their cards.",
        player=player,
        card=card,
    )


def too_few(needed: Text) -> RuleError:
    return RuleError("pack_too_small", None, "This pack cannot be dealt. It needs {needed}.", needed=needed)


def not_by_hand() -> RuleError:
    return RuleError("dealt_game", None, "In a dealt game the dealer does that, when its time comes.")


def not_dealt() -> RuleError:
    return RuleError(
        "dealt_game",
        None,
        "That is for a dealt game, started with `new --deal`. With physical cards, nobody types a pass.",
    )
