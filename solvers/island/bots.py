"""The `random` and `greedy` bots for Ghost Island."""

from collections.abc import Mapping
from operator import itemgetter
from random import Random

from rulesets.dealing import Pass
from rulesets.game import Action
from rulesets.island import actions
from rulesets.island.cards import START_PRICES, Lots
from rulesets.island.choices import LegalActions, Most, legal_actions
from rulesets.island.dealt.observation import Observation
from rulesets.island.hiring import price_of
from rulesets.island.state import State
from solvers.island.prospects import Lead, gains_of_goods
from solvers.rng import one_of

_KINDS = ("buy", "sell", "vote", "event", "skill", "hire two")
_FIRST_RESERVE = 4  # This much cash is kept back from the starting goods, for the first change of role.
_ROUNDING = 1e-9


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
    state = observation.state
    me = observation.player
    if observation.task == "role":
        lead = Lead(state, me)
        card = max(observation.roles, key=lambda card: lead.gain_by_role(card) + 2 * rng.random())
        return actions.FirstRole(me, card.role)
    legal = legal_actions(state, me)
    player = legal.player
    if observation.task == "start":
        lots = _best_buy(state, legal.starting_goods(), START_PRICES, player.cash - _FIRST_RESERVE, rng)
        return actions.Start(me, lots) if lots else Pass(me)

    gains = gains_of_goods(state)
    for good, n in legal.sales().items():
        if state.sale_price(player, good) > state.prices[good] + gains[good]:
            return actions.Sell(me, ((good, n),))
    budget = player.cash
    if state.must_hire and not player.spares:
        budget -= min(map(price_of, state.market), default=0)
    most = legal.purchases() if budget > 0 else None
    if most and (lots := _best_buy(state, most, state.buying_prices(player), budget, rng)):
        return actions.Buy(me, lots)
    lead = Lead(state, me)
    return _best_play(observation, legal, max(budget, 0), lead) or _best_ending(observation, legal, lead)


def _best_buy(state: State, most: Most, prices: Mapping[str, int], budget: int, rng: Random) -> Lots:
    """Choose the good that returns most on its price. A little noise varies the games."""
    gains = gains_of_goods(state)
    returns: dict[Lots, float] = {}
    for good, limit in most.items():
        price = max(prices[good], 1)
        value = state.prices[good] + gains[good]
        if price <= budget and value > price:
            n = min(limit, budget // price)
            lots = ((good, n),)
            returns[lots] = n * (value - price) * (1 + 0.1 * rng.random())
    return max(returns, key=returns.__getitem__, default=())


def _best_play(observation: Observation, legal: LegalActions, budget: int, lead: Lead) -> Action | None:
    """Choose the skill, event card or vote that gains most beyond its cost, if any does."""
    options: list[tuple[float, Action]] = []
    for use in legal.skill_uses(observation.skill):
        options.append((lead.gain_by_card(use.effects), use))
    for play in legal.event_plays(observation.events):
        if play.fee <= budget:
            options.append((lead.gain_by_card(play.effects) - play.fee, play))
    price = legal.vote_price
    if price <= budget:
        for camp in legal.votes():
            if (gain := lead.gain_by_vote(camp) - price) > 0:
                options.append((gain, actions.Vote(observation.player, camp, 1)))
    gain, best = max(options, key=itemgetter(0), default=(0, None))
    return best if gain > _ROUNDING else None


def _best_ending(observation: Observation, legal: LegalActions, lead: Lead) -> Action:
    """End the turn with the role that is worth most beyond its price."""
    ways = legal.endings()
    if len(ways) == 1:
        return ways[0]
    cards = {card.role.number: card for card in (*observation.market, *observation.roles)}

    def worth(way: actions.Hire | Pass) -> float:
        if isinstance(way, Pass):
            return 0
        card = cards[way.use or way.roles[0].number]
        return lead.gain_by_role(card) - sum(map(price_of, way.roles))

    return max(ways, key=worth)


BOTS = {"greedy": greedy, "random": at_random}
