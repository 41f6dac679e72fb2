"""The greedy bot's estimates of goods, cards, votes and roles."""

from collections.abc import Mapping
from functools import lru_cache

from rulesets.island.cards import GOODS, Effect, Effects, Lots, RoleCard, aimed
from rulesets.island.effects.apply import moved
from rulesets.island.effects.reading import try_card
from rulesets.island.settlement import election_table
from rulesets.island.state import ROUNDS, Player, State
from solvers.island.foresight import foreseen, guessing

_SWING = 0.15  # One vote moves the chance of a result by this much.
_POINT = 0.3  # A point of politics, management or conscience is worth this much cash.
_ONE_VOTE = {"blue": 1, "green": -1}  # One vote adds this to blue's margin.
_DECREED_MARGINS = {"blue": 4, "green": -4, "tie": 0}  # A decided election is as sure as one with this margin.


@lru_cache(maxsize=1024)
def _expected_gains(round_: int, margin: int, green: str) -> dict[str, float]:
    """Estimate what each good gains by the end, if this election goes as the votes lean and later ones even out."""
    settlements = ROUNDS - max(round_, 1) + 1
    gains: dict[str, float] = {name: settlements * (good.income + good.drift) for name, good in GOODS.items()}
    moves, _source = election_table("blue" if margin > 0 else "green", {"green": green})
    certainty = min(2 * _SWING * abs(margin), 1)
    for good, spaces in moves:
        gains[good] += certainty * spaces
    return gains


def gains_of_goods(state: State, swing: int = 0) -> dict[str, float]:
    margin = state.votes["blue"] - state.votes["green"] + swing
    if state.decrees:
        margin = _DECREED_MARGINS.get(state.decrees[-1].word, -margin)
    return _expected_gains(state.round, margin, state.rules["green"])


class Lead:
    """The bot's lead is its final worth less the others' mean. A play is valued by what it changes of that."""

    def __init__(self, state: State, me: str) -> None:
        self.state = state
        self.me = me
        self.rival = next((name for name in state.present if name != me), me)
        self.gains = gains_of_goods(state)
        names = state.order or state.seats
        self.weights = dict.fromkeys(names, -1 / (len(names) - 1 or 1))
        self.weights[me] = 1
        self.stakes: dict[str, float] = {}  # The lead grows by this when a good's value rises by 1.
        for name, weight in self.weights.items():
            for good, n in state.players[name].goods.items():
                self.stakes[good] = self.stakes.get(good, 0) + weight * n

    def gain_by_vote(self, camp: str) -> float:
        return self._revalued(self.gains, gains_of_goods(self.state, swing=_ONE_VOTE[camp]))

    def gain_by_role(self, card: RoleCard) -> float:
        """Value a role, before its price is taken off."""
        skill = max(self.gain_by_card(_aimed(card.skill, self.rival)), 0)
        role = card.role
        return skill + _POINT * (role.management + role.politics + role.conscience)

    def gain_by_card(self, effects: Effects) -> float:
        """Most cards only move prices, which is seen at a glance. Any other is tried out."""
        moves = _price_moves(effects)
        if moves is None:
            return self._gain_by_trial(effects)
        gain = 0.0
        for good, spaces in moves:
            if stake := self.stakes.get(good):
                price = self.state.prices[good]
                gain += stake * (moved(price, spaces, self.state.rules) - price)
        return gain

    def _gain_by_trial(self, effects: Effects) -> float:
        state = self.state
        with guessing():
            after = try_card(state, self.me, effects)
            if after.waiting != state.waiting:
                laid = tuple(one for one in after.waiting if one not in state.waiting)
                after = foreseen(after._replace(waiting=laid))
        gains = self.gains if after.votes is state.votes and after.decrees is state.decrees else gains_of_goods(after)
        gain = self._revalued(state.prices, after.prices) + self._revalued(self.gains, gains)
        if after.players is not state.players:
            for name, weight in self.weights.items():
                old, new = state.players[name], after.players[name]
                if new is not old:
                    gain += weight * (_worth(new, after, gains) - _worth(old, after, gains))
        return gain

    def _revalued(self, old: Mapping[str, float], new: Mapping[str, float]) -> float:
        """Return what the lead gains on the goods now held, if their values change so."""
        gain = 0.0
        if new is not old:
            for good, stake in self.stakes.items():
                gain += stake * (new[good] - old[good])
        return gain


def _worth(player: Player, state: State, gains: Mapping[str, float]) -> float:
    """Estimate a player's final worth. An event card counts 1 until the last round, and a ban -1."""
    worth: float = player.cash - player.banned
    if state.round < ROUNDS:
        worth += player.hand
    for good, n in player.goods.items():
        extra_income = GOODS[good].income * (player.dividends - 1)
        worth += n * (state.prices[good] + gains[good] + extra_income)
    return worth


@lru_cache(maxsize=4096)
def _price_moves(effects: Effects) -> Lots | None:
    """Return how far a card moves each price, or None unless all that it does is to move named goods, once each."""
    moves = {}
    for effect in effects:
        if not (isinstance(effect, Effect) and effect.what == "price" and effect.is_basic):
            return None
        assert effect.good
        moves[effect.good] = effect.amount
    return tuple(moves.items()) if len(moves) == len(effects) else None


_aimed = lru_cache(maxsize=4096)(aimed)
