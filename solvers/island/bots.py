"""The `random` and `greedy` bots for Ghost Island."""

from collections.abc import Mapping
from functools import lru_cache
from operator import itemgetter
from random import Random

from rulesets.dealing import Pass
from rulesets.game import Action
from rulesets.island import actions
from rulesets.island.cards import GOODS, START_PRICES, Effects, Lots, RoleCard, aimed
from rulesets.island.choices import LegalActions, Most, legal_actions
from rulesets.island.dealt.observation import Observation
from rulesets.island.effects.reading import try_card
from rulesets.island.hiring import price_of
from rulesets.island.settlement import election_table
from rulesets.island.state import ROUNDS, Player, State
from solvers.island.foresight import foreseen, guessing
from solvers.rng import one_of

_KINDS = ("buy", "sell", "vote", "event", "skill", "hire two")
_SWING = 0.15  # One vote moves the chance of a result by this much.
_POINT = 0.3  # A point of politics, management or conscience is worth this much cash.
_FIRST_RESERVE = 4  # This much cash is kept back from the starting goods, for the first change of role.
_ROUNDING = 1e-9
_ONE_VOTE = {"blue": 1, "green": -1}  # One vote adds this to blue's margin.
_DECREED_MARGINS = {"blue": 4, "green": -4, "tie": 0}  # A decided election is as sure as one with this margin.


def at_random(observation: Observation, rng: Random) -> Action:
    """Pick a kind of action, then its details. A kind that is not open ends the turn."""
    me = observation.player
    if observation.task == "role":
        return actions.FirstRole(me, one_of(rng, observation.roles).role)
    legal = legal_actions(observation.state, me)
    if observation.task == "start":
        most = legal.starting_goods()
        if most and rng.random() < 0.8:
            return actions.Start(me, (_some(most, rng),))
        return Pass(me)
    match one_of(rng, _KINDS):
        case "buy" if most := legal.purchases():
            return actions.Buy(me, (_some(most, rng),))
        case "sell" if most := legal.sales():
            return actions.Sell(me, (_some(most, rng),))
        case "vote" if most := legal.votes():
            return actions.Vote(me, *_some(most, rng))
        case "event" if plays := legal.event_plays(observation.events):
            return one_of(rng, plays)
        case "skill" if uses := legal.skill_uses(observation.skill):
            return one_of(rng, uses)
        case "hire two" if rng.random() < 0.2 and legal.may_hire(pair := observation.state.market[:2]):
            return actions.Hire(me, pair)
    return one_of(rng, legal.endings())


def _some(most: Most, rng: Random) -> tuple[str, int]:
    name = one_of(rng, list(most))
    return name, 1 + int(rng.random() * most[name])


def greedy(observation: Observation, rng: Random) -> Action:
    """Buy for income, then play whatever adds most to the bot's lead, for as long as something does."""
    with guessing():
        return _greediest(observation, rng)


def _greediest(observation: Observation, rng: Random) -> Action:
    state = observation.state
    me = observation.player
    if observation.task == "role":
        lead = _Lead(state, me)
        card = max(observation.roles, key=lambda card: _role_value(lead, card) + 2 * rng.random())
        return actions.FirstRole(me, card.role)
    legal = legal_actions(state, me)
    player = legal.player
    if observation.task == "start":
        lots = _best_buy(state, legal.starting_goods(), START_PRICES, player.cash - _FIRST_RESERVE, rng)
        return actions.Start(me, lots) if lots else Pass(me)

    gains = _gains(state)
    for good, n in legal.sales().items():
        if state.sale_price(player, good) > state.prices[good] + gains[good]:
            return actions.Sell(me, ((good, n),))
    budget = player.cash
    if state.must_hire and not player.spares:
        budget -= min(map(price_of, state.market), default=0)
    most = legal.purchases() if budget > 0 else None
    if most and (lots := _best_buy(state, most, state.buying_prices(player), budget, rng)):
        return actions.Buy(me, lots)
    lead = _Lead(state, me)
    return _best_play(observation, legal, max(budget, 0), lead) or _best_ending(observation, legal, lead)


def _best_buy(state: State, most: Most, prices: Mapping[str, int], budget: int, rng: Random) -> Lots:
    """Choose the good that returns most on its price. A little noise varies the games."""
    gains = _gains(state)
    returns: dict[Lots, float] = {}
    for good, limit in most.items():
        price = max(prices[good], 1)
        value = state.prices[good] + gains[good]
        if price <= budget and value > price:
            n = min(limit, budget // price)
            lots = ((good, n),)
            returns[lots] = n * (value - price) * (1 + 0.1 * rng.random())
    return max(returns, key=returns.__getitem__, default=())


def _best_play(observation: Observation, legal: LegalActions, budget: int, lead: "_Lead") -> Action | None:
    """Choose the skill, event card or vote that gains most beyond its cost, if any does."""
    me = observation.player
    options: list[tuple[float, Action]] = []
    for use in legal.skill_uses(observation.skill):
        options.append((lead.gain_by_card(use.effects), use))
    for play in legal.event_plays(observation.events):
        if play.fee <= budget:
            options.append((lead.gain_by_card(play.effects) - play.fee, play))
    price = legal.vote_price
    if price <= budget:
        for camp in legal.votes():
            options.append((lead.gain_by_vote(camp) - price, actions.Vote(me, camp, 1)))
    if not options:
        return None
    gain, best = max(options, key=itemgetter(0))
    return best if gain > _ROUNDING else None


def _best_ending(observation: Observation, legal: LegalActions, lead: "_Lead") -> Action:
    """End the turn with the role that is worth most beyond its price."""
    ways = legal.endings()
    if len(ways) == 1:
        return ways[0]
    cards = {card.role.number: card for card in (*observation.market, *observation.roles)}

    def worth(way: actions.Hire | Pass) -> float:
        if isinstance(way, Pass):
            return 0
        card = cards[way.use or way.roles[0].number]
        return _role_value(lead, card) - sum(map(price_of, way.roles))

    return max(ways, key=worth)


# The greedy bot values a state with the functions below.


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


def _gains(state: State, swing: int = 0) -> dict[str, float]:
    margin = state.votes["blue"] - state.votes["green"] + swing
    if state.decrees:
        margin = _DECREED_MARGINS.get(state.decrees[-1].word, -margin)
    return _expected_gains(state.round, margin, state.rules["green"])


class _Lead:
    """The bot's lead is its final worth less the others' mean. A play is valued by what it changes of that."""

    def __init__(self, state: State, me: str) -> None:
        self.state = state
        self.me = me
        self.rival = next((name for name in state.present if name != me), me)
        self.gains = _gains(state)
        names = state.order or state.seats
        self.weights = dict.fromkeys(names, -1 / (len(names) - 1 or 1))
        self.weights[me] = 1
        self.stakes: dict[str, float] = {}  # The lead grows by this when a good's value rises by 1.
        for name, weight in self.weights.items():
            for good, n in state.players[name].goods.items():
                self.stakes[good] = self.stakes.get(good, 0) + weight * n

    def gain_by_vote(self, camp: str) -> float:
        return self._revalued(self.gains, _gains(self.state, swing=_ONE_VOTE[camp]))

    def gain_by_card(self, effects: Effects) -> float:
        state = self.state
        after = try_card(state, self.me, effects)
        if after.waiting != state.waiting:
            after = foreseen(after._replace(waiting=tuple(one for one in after.waiting if one not in state.waiting)))
        gains = self.gains if after.votes is state.votes and after.decrees is state.decrees else _gains(after)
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


_aimed = lru_cache(maxsize=4096)(aimed)


def _role_value(lead: _Lead, card: RoleCard) -> float:
    skill = max(lead.gain_by_card(_aimed(card.skill, lead.rival)), 0)
    role = card.role
    return skill + _POINT * role.management + _POINT * role.politics + _POINT * role.conscience


BOTS = {"greedy": greedy, "random": at_random}
