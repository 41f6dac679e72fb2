"""The dealer shuffles when the rules ask, and plays for the bots, in real games and simulations alike."""

from collections.abc import Sequence
from importlib import import_module
from random import Random
from typing import Any, NamedTuple

from rulesets.dealing import Dealer, NeedsShuffle, Pile, Shuffle, Stock
from rulesets.errors import Illegal, Unreadable
from rulesets.game import Action, Event
from rulesets.packs import Printed
from rulesets.words import line

_LINE = 9000  # characters of stock in one entry, so that it exports as a line that a script may have
_MOST_CARDS = 1500  # and so does a shuffle


class Move(NamedTuple):
    action: Action
    events: list[Event]
    state: Any


def stock(cards: Sequence[Printed]) -> list[Stock]:
    if sum(getattr(card, "copies", 1) for card in cards) > _MOST_CARDS:
        raise Unreadable("too_large", "A dealt game has at most 1,500 cards.")
    chunks: list[list[Printed]] = [[]]
    length = 0
    for card in cards:
        size = len(line(Stock((card,)).words()))
        if length + size > _LINE:
            chunks.append([])
            length = 0
        chunks[-1].append(card)
        length += size
    return [Stock(tuple(chunk)) for chunk in chunks]


class Croupier:
    """For one kind of game, whose ruleset has a `dealt` module and whose bots are in `solvers.bots`."""

    def __init__(self, kind: str) -> None:
        self.step = import_module(f"rulesets.{kind}.rules").step
        self.dealt = import_module(f"rulesets.{kind}.dealt")
        self.bots = import_module(f"solvers.bots.{kind}").BOTS

    def _shuffle(self, state: Any, seed: str, pile: Pile) -> Shuffle:
        """It follows from the seed and from how many came before, so an undo brings the same one again."""
        draw = Random(f"{seed}/{state.dealt.shuffled}").random
        places = [draw() for _ in state.dealt.cards]
        return Shuffle(tuple(sorted(pile, key=places.__getitem__)), 0 if pile else 1 + int(6 * draw()))

    def apply(self, state: Any, action: Action, strict: bool = True) -> list[Move]:
        """The action, after the shuffles that it turns out to need."""
        moves: list[Move] = []
        while True:
            try:
                after, events = self.step(state, action, strict)
            except NeedsShuffle as need:
                if len(moves) > 20:  # an edited script has left a shuffle of other cards waiting
                    raise
                dealer = action if isinstance(action, Dealer) else state.dealt.dealer
                shuffle = self._shuffle(state, dealer.seed, need.pile)
                state, events = self.step(state, shuffle, True)
                moves.append(Move(shuffle, events, state))
            else:
                moves.append(Move(action, events, after))
                return moves

    def play_bots(self, state: Any, chance: Random) -> list[Move]:
        """Until a person must decide, or the game is over."""
        bots = {player: self.bots[kind] for player, kind in state.dealt.dealer.bots}
        waiting, sight, apply = self.dealt.waiting, self.dealt.sight, self.apply
        moves: list[Move] = []
        while True:
            for player in waiting(state):
                if player in bots:
                    break
            else:
                return moves
            moves += apply(state, bots[player](sight(state, player), chance))
            state = moves[-1].state

    def play(self, before: Any, action: Action | None, strict: bool, chance: Random) -> list[Move]:
        """A person's action, with the passes that it implies and the bots' turns around it.

        If passing has done what it asked, or led to someone else's decision, the action itself is left out.
        """
        moves: list[Move] = []

        def now() -> Any:
            return moves[-1].state if moves else before

        def make(next_action: Action | None, is_strict: bool = True) -> None:
            moves.extend(self.apply(now(), next_action, is_strict) if next_action else ())
            moves.extend(self.play_bots(now(), chance))

        if isinstance(action, Dealer) or action is None:
            make(action)
            return moves
        player = self.dealt.actor(before, action)
        if player in dict(before.dealt.dealer.bots):
            raise Illegal(
                "dealt_game",
                None,
                "{player} is a bot, and plays by itself. If it is waiting, type `autoplay`.",
                player=player,
            )
        make(None)
        caught_up = len(moves)
        while passing := self.dealt.ahead(before, now(), action):
            make(passing)
        if len(moves) == caught_up or (player and player in self.dealt.waiting(now())):
            make(action, strict)
        return moves
