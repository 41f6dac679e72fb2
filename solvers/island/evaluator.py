"""The expert judges a state, once its turn is over, by a rough chance of winning.

    for blue, green and a tie:   each player's worth at the end  ->  my chance against them all
    weighed by how likely each result is, given the votes cast and the interests of those still to vote

These are estimates, and no ruling depends on them. They use only arithmetic and square roots, added up in a fixed
order, since those alone come out the same on every machine.
"""

from functools import lru_cache
from math import fsum, sqrt
from typing import NamedTuple

from rulesets.game import Action
from rulesets.island import physical
from rulesets.island.cards import GOODS
from rulesets.island.events import Result
from rulesets.island.settlement import election_table
from rulesets.island.state import MOST_EVENTS, MOST_GOODS, ROUNDS, Player, State
from solvers.island.foresight import foreseen

_RESULTS: tuple[Result, ...] = ("blue", "green", "tie")
INTEREST = 0.1  # Cash earns this rate in a round, once it is spent on goods.
UNSEEN_CARD = 1.5  # An event card is worth this before it is seen.

_STOCK_PRICES = (20, 23, 25, 28)  # A good stock may cost any of these in a later round.
_STOCK = GOODS["finance"]
_UPKEEP = 2  # A role costs this, beyond the cash that cards and skills bring in.
_BAN = 1.5  # A ban costs this to a player who has yet to trade.
_RIVALS_CARD = 0.75  # A rival's card is worth less than an unseen one, since players keep what they had no use for.
_LUCK = 9.0  # One round may move a lead this far.
_VOTE_LUCK = 0.8  # One player may move the count this far, beside what their interest suggests.
_VOTE_ZEAL = 0.2  # A player whose stake equals the price of a vote buys this share of their votes.


class Worth(NamedTuple):
    """A player's worth at the end of the game, for each result of this round's election."""

    blue: float
    green: float
    tie: float


class Evaluator:
    """Judges states for one player in one round."""

    def __init__(self, state: State, me: str) -> None:
        self.me = me
        self.later_rounds = ROUNDS - max(state.round, 1)
        self.rivals = [name for name in state.present if name != me]
        self.players = (me, *self.rivals)
        self.to_play = [name for name in self.rivals if not state.players[name].done]
        rounds_to_play = self.later_rounds + len(self.to_play) / len(state.seats)
        self.luck = 1 + _LUCK * sqrt(rounds_to_play)
        blue, green, tie = (_moves(state, result) for result in _RESULTS)
        rounds = self.later_rounds + 1
        # `gains` has what a card gains by the end under each result, beside this round's income.
        self.gains: dict[str, Worth] = {}
        for name, good in GOODS.items():
            steady = rounds * good.drift + self.later_rounds * good.income
            self.gains[name] = Worth(steady + blue[name], steady + green[name], steady + tie[name])
        self._latest: dict[str, tuple[Player, Worth]] = {}

    def worth(self, state: State, player: Player) -> Worth:
        """Remember the part that no price affects, since most actions leave the rivals as they were."""
        latest = self._latest.get(player.name)
        if not latest or latest[0] is not player:
            latest = self._latest[player.name] = player, self._beyond_prices(state, player)
        blue, green, tie = latest[1]
        prices = state.prices
        goods = 0
        for name, n in player.goods.items():
            goods += n * prices[name]
        return Worth(blue + goods, green + goods, tie + goods)

    def _beyond_prices(self, state: State, player: Player) -> Worth:
        """Return a player's worth, less what their goods cost on the board now."""
        blue = green = tie = 0.0
        income = 0
        paid_now = 0
        is_multiplied = player.dividends != 1 or player.multipliers
        for name, n in player.goods.items():
            good = GOODS[name]
            if_blue, if_green, if_tie = self.gains[name]
            blue += n * if_blue
            green += n * if_green
            tie += n * if_tie
            income += n * good.income
            paid_now += n * good.income * (player.income_times(name, state.rules) if is_multiplied else 1)
        if player.done or player.name == self.me:
            rest = invested(player.cash + paid_now, income, self.later_rounds)
        else:
            rest = paid_now + invested(player.cash, income, self.later_rounds + 1)
        plays_again = self.later_rounds or not player.done
        if plays_again and (player.banned or (player.trade == "none" and not player.done)):
            rest -= _BAN
        if plays_again and player.name != self.me:
            rest += _RIVALS_CARD * min(player.hand, MOST_EVENTS)
        return Worth(blue + rest, green + rest, tie + rest)

    def lead(self, state: State) -> float:
        """Return my worth in cash less the mean of the others'. It leaves the election out, and so is cheap."""
        state = foreseen(state)
        lead = self.worth(state, state.players[self.me]).tie
        for name in self.rivals:
            lead -= self.worth(state, state.players[name]).tie / len(self.rivals)
        return lead

    def chance(self, state: State, in_hand: float) -> float:
        """Estimate my chance of winning. `in_hand` is what my event cards and roles are worth."""
        state = foreseen(state)
        worths = self._worths(state)
        chance = 0.0
        for result, likelihood in enumerate(self._likelihoods(state, worths)):
            if likelihood:
                chance += likelihood * self._chance_if(result, worths, in_hand)
        return chance

    def chances_by_result(self, state: State, in_hand: float) -> list[float]:
        """Estimate my chance of winning if blue takes this election, if green does, and if they tie."""
        worths = self._worths(foreseen(state))
        return [self._chance_if(result, worths, in_hand) for result in range(len(_RESULTS))]

    def _worths(self, state: State) -> dict[str, Worth]:
        return {name: self.worth(state, state.players[name]) for name in self.players}

    def _chance_if(self, result: int, worths: dict[str, Worth], in_hand: float) -> float:
        mine = worths[self.me][result] + in_hand
        against = 0.0
        for name in self.rivals:
            against += _odds((worths[name][result] - mine) / self.luck)
        return 1 / (1 + against)

    def _likelihoods(self, state: State, worths: dict[str, Worth]) -> tuple[float, float, float]:
        """Estimate the chances of blue, green and a tie. A player still to vote leans to the camp that favours them."""
        margin: float = state.votes["blue"] - state.votes["green"]
        decree = state.decree
        if not self.to_play or decree in _RESULTS:
            result = state.result
            return result == "blue", result == "green", result == "tie"
        if decree:
            margin = -margin
        stakes = {name: (blue - green) / 2 for name, (blue, green, _tie) in worths.items()}
        all_stakes = fsum(stakes.values())
        vote_price = state.vote_price
        for name in self.to_play:
            player = state.players[name]
            own = stakes[name]
            stake = own - (all_stakes - own) / len(self.rivals)
            zeal = max(-1, min(_VOTE_ZEAL * stake / vote_price, 1))
            if player.role:
                margin += zeal * player.politics
        doubt = _VOTE_LUCK * sqrt(len(self.to_play))
        blue = 1 / (1 + _odds((0.5 - margin) / doubt))
        green = 1 / (1 + _odds((0.5 + margin) / doubt))
        return blue, green, 1 - blue - green


def _moves(state: State, result: Result) -> dict[str, int]:
    moves = dict.fromkeys(GOODS, 0)
    for good, spaces in election_table(result, state.rules)[0]:
        moves[good] += spaces
    return moves


def _odds(lead: float) -> float:
    """Turn a lead into odds, which are even at 0 and rise much as an exponential does."""
    root = sqrt(1 + lead * lead) + abs(lead)
    return root * root if lead > 0 else 1 / (root * root)


@lru_cache(maxsize=1 << 14)
def invested(cash: int, income: int, rounds: int) -> float:
    """Estimate what cash becomes if it buys stocks each round. `income` helps to buy them, but is not counted."""
    gained = 0
    for price in _STOCK_PRICES:
        purse = cash
        stocks = 0
        for _round in range(rounds):
            bought = min(max(purse - _UPKEEP, 0) // price, MOST_GOODS)
            stocks += bought
            purse += income + stocks * _STOCK.income - bought * price - _UPKEEP
            gained += stocks * (_STOCK.income + _STOCK.drift)
    return cash + gained / len(_STOCK_PRICES)


def after_action(state: State, action: Action) -> State:
    """Apply an action that is known to be legal."""
    after, _events = physical.step(state, action, strict=False)
    return after
