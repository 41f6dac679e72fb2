"""Dealt games: the tool holds the cards. Where each card lies is in `Dealt`, which no view or bot is given.

A ruleset never shuffles. When it must, it raises `NeedsShuffle`; the dealer records a `Shuffle` and tries again.
"""

import json
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from rulesets.errors import N_, Illegal
from rulesets.game import Action, Event, changed, check_seated
from rulesets.packs import Printed

Pile = tuple[int, ...]  # cards, by their places in `Dealt.cards`


class Stock(NamedTuple):
    """The game's own copy of its pack, or a line's worth of it."""

    cards: tuple[Printed, ...]

    def words(self) -> list[str]:
        return ["stock", *(json.dumps(card.record(), ensure_ascii=False, separators=(",", ":")) for card in self.cards)]


class Shuffle(NamedTuple):
    order: Pile
    die: int = 0  # for a judgment with no card left to turn up (E5)

    def words(self) -> list[str]:
        return ["shuffle", *map(str, self.order), *(["--die", str(self.die)] if self.die else [])]


class Bot(NamedTuple):
    player: str
    kind: str


class Dealer(NamedTuple):
    """Deals the stock out."""

    seed: str  # for the shuffles and the bots' choices still to come; those made are in the journal
    bots: tuple[Bot, ...] = ()

    def words(self) -> list[str]:
        return [
            "dealer",
            "--seed",
            self.seed,
            *(word for player, kind in self.bots for word in ("--bot", f"{player}={kind}")),
        ]


class Pass(NamedTuple):
    player: str

    def words(self) -> list[str]:
        return ["pass", self.player]


STORED = (Stock, Shuffle, Bot, Dealer, Pass)


class NeedsShuffle(Illegal):
    def __init__(self, pile: Pile) -> None:
        super().__init__("missing_value", None, N_("This needs a shuffle that is not on record."))
        self.pile = pile


class Dealt(NamedTuple):
    cards: tuple[Any, ...]  # every copy
    piles: dict[str, Pile]  # each card is in exactly one
    dealer: Dealer | None = None
    shuffles: tuple[Shuffle, ...] = ()  # recorded, and not used yet
    shuffled: int = 0  # how many have been recorded

    def held(self, pile: str) -> list[Any]:
        cards = self.cards
        return [cards[n] for n in self.piles.get(pile, ())]

    def move(self, cards: Sequence[int], source: str, target: str) -> "Dealt":
        if not cards:
            return self
        piles = self.piles.copy()
        piles[source] = () if cards is piles[source] else tuple([n for n in piles[source] if n not in cards])
        piles[target] = piles.get(target, ()) + tuple(cards)
        return Dealt(self.cards, piles, self.dealer, self.shuffles, self.shuffled)

    def move_all(self, source: str, target: str) -> "Dealt":
        return self.move(self.piles.get(source, ()), source, target)

    def take_shuffle(self, pile: Pile) -> tuple["Dealt", Shuffle]:
        if not self.shuffles or sorted(self.shuffles[0].order) != sorted(pile):
            raise NeedsShuffle(pile)
        return Dealt(self.cards, self.piles, self.dealer, self.shuffles[1:], self.shuffled), self.shuffles[0]

    def draw(self, n: int, deck: str, used: str, target: str) -> "Dealt":
        """E5 and G4: an empty deck is refilled by shuffling the used cards. With none, one draws what there is."""
        if n <= 0:
            return self
        dealt, piles = self, self.piles.copy()
        cards = piles.get(deck, ())
        if n > len(cards) and piles.get(used):
            dealt, shuffle = self.take_shuffle(piles[used])
            cards, piles[used] = cards + shuffle.order, ()
        piles[deck], piles[target] = cards[n:], piles.get(target, ()) + cards[:n]
        return Dealt(self.cards, piles, self.dealer, dealt.shuffles, self.shuffled)

    def find(self, pile: str, names: Sequence[str | None], player: str, rule: str) -> list[int]:
        """These cards in a pile. The refusal does not say what else is there."""
        left, found = list(self.piles.get(pile, ())), []
        for name in names:
            for n in left:
                if self.cards[n].name == name:
                    left.remove(n)
                    found.append(n)
                    break
            else:
                raise not_held(player, f"{name} × {names.count(name)}" if names.count(name) > 1 else name or "?", rule)
        return found


def _too_late() -> Illegal:
    return Illegal("wrong_phase", None, "Cards are stocked only at the start, by `new --deal`.")


def prepare(state: Any, action: Stock | Shuffle) -> tuple[Any, list[Event]]:
    dealt: Dealt = state.dealt or Dealt((), {})
    if isinstance(action, Shuffle):
        return changed(state, dealt=dealt._replace(shuffles=(*dealt.shuffles, action), shuffled=dealt.shuffled + 1)), []
    if dealt.dealer or state.round:
        raise _too_late()
    copies = [card for card in action.cards for _ in range(getattr(card, "copies", 1))]
    return changed(state, dealt=dealt._replace(cards=(*dealt.cards, *copies))), []


def check_dealer(state: Any, dealer: Dealer, fresh: Any) -> None:
    """`fresh` is the game as `new` left it."""
    if state.dealt.dealer or changed(state, dealt=None) != fresh:
        raise _too_late()
    for player, _kind in dealer.bots:
        check_seated(player, state.seats)


def not_held(player: str, card: str, rule: str) -> Illegal:
    return Illegal(
        "not_dealt",
        rule,
        "{player} does not hold {card}. `hand {player:q}` shows their cards.",
        player=player,
        card=card,
    )


def too_few(needed: object) -> Illegal:
    return Illegal("pack_too_small", None, "This pack cannot be dealt. It needs {needed}.", needed=needed)


def not_by_hand() -> Illegal:
    return Illegal("dealt_game", None, "In a dealt game the dealer does that, when its time comes.")


def not_dealt() -> Illegal:
    return Illegal(
        "dealt_game",
        None,
        "That is for a dealt game, started with `new --deal`. With physical cards, nobody types a pass.",
    )


def route(state: Any, action: Action, strict: bool, kind: str) -> tuple[Any, list[Event]]:
    """The step of a dealt game. Its rules are imported only now, since a physical game has no use for them."""
    if type(action) is Stock or (type(action) is Shuffle and state.dealt):
        return prepare(state, action)
    if not state.dealt:
        raise not_dealt()
    if type(action) is Dealer:
        result: tuple[Any, list[Event]] = _rules(kind).deal_out(state, action)
    elif state.dealt.dealer:
        result = _rules(kind).step(state, action, strict)
    else:
        raise not_by_hand()
    return result


@cache
def _rules(kind: str) -> ModuleType:
    return import_module(f"rulesets.{kind}.dealt")
