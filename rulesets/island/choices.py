"""A seat's legal actions. The bots, the prompt, `hand` and `status` all ask here, with physical cards too."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from rulesets.dealing import Pass
from rulesets.island.actions import Hire, PlayEvent, Skill
from rulesets.island.cards import START_PRICES, Effects, EventCard, Role, aimed, needs_aim
from rulesets.island.hiring import price_of, to_raise
from rulesets.island.state import MOST_GOODS, Player, State
from rulesets.island.trade import open_camps

Most = dict[str, int]  # This maps each open good or camp to the most that one action may take.


def legal_actions(state: State, name: str) -> "LegalActions":
    """Return what a player may do when the turn is theirs, from what everyone can see and their own spare roles."""
    return LegalActions(state, state.players[name])


class LegalActions:
    """Each kind of action is worked out only when it is asked for, since a bot's decision needs few of them."""

    def __init__(self, state: State, player: Player) -> None:
        self.state = state
        self.player = player

    # These say what the turn still allows, whatever it would cost.

    @property
    def goods_left(self) -> int:
        """G7: a turn buys three goods at most, and none after a sale."""
        return max(self.player.most_goods - self.player.bought, 0) if self.player.may_buy else 0

    @property
    def events_left(self) -> int:
        """G5: a turn plays three event cards at most, of those in hand."""
        allowed = max(self.player.most_events - self.player.events, 0)
        return min(allowed, self.state.events_held(self.player.name))

    @property
    def votes_left(self) -> int:
        return self.player.votes_left

    @property
    def vote_price(self) -> int:
        return self.player.vote_price(self.state.vote_price)

    @property
    def has_skill_left(self) -> bool:
        return not self.player.used_skill

    @property
    def may_trade_stocks(self) -> bool:
        return not self.player.banned and self.player.trade != "none"

    # These say what can be done as things stand.

    def starting_goods(self) -> Most:
        """G2: starting goods are bought at the start prices."""
        return self._within_reach(START_PRICES, MOST_GOODS - self.state.taken[self.player.name])

    def purchases(self) -> Most:
        """G7: a purchase is limited by the turn, the cash, the supply and any ban."""
        room = self.goods_left
        return self._without_banned(self._within_reach(self.state.buying_prices(self.player), room)) if room else {}

    def sales(self) -> Most:
        """G7: any number of goods may be sold, but none after a purchase."""
        return self._without_banned(self.player.goods) if self.player.may_sell else {}

    def votes(self) -> Most:
        """G8: votes are limited by the role's politics and the cash."""
        most = self.player.votes_left
        if most and (price := self.vote_price):
            most = min(most, self.player.cash // price)
        return dict.fromkeys(open_camps(self.state, self.player), most) if most else {}

    def event_plays(self, hand: Sequence[EventCard]) -> list[PlayEvent]:
        """G5: list each card whose fee can be paid, once for each player at whom it can be aimed."""
        if not hand or not self.events_left:
            return []
        player = self.player
        plays = []
        for card in hand:
            fee = player.fee_for(card)
            if fee <= player.cash:
                for effects in _ways_to_aim(card.effects, self.state.order):
                    plays.append(PlayEvent(player.name, effects, fee, card.name))
        return plays

    def skill_uses(self, skill: Effects) -> list[Skill]:
        """G6: list the uses of a known skill, once for each player at whom it can be aimed."""
        if not skill or not self.has_skill_left:
            return []
        return [Skill(self.player.name, effects) for effects in _ways_to_aim(skill, self.state.order)]

    def may_hire(self, roles: Sequence[Role]) -> bool:
        """G9: whether these roles from the market can all be bought with the cash in hand."""
        return bool(roles) and self.state.must_hire and sum(map(price_of, roles)) <= self.player.cash

    def endings(self) -> Sequence[Hire | Pass]:
        """G9 and G10: list the ways to end the turn with one role or none bought, given a known market."""
        state = self.state
        player = self.player
        if not state.must_hire:
            return [Pass(player.name)]
        ways = [Hire(player.name, (role,)) for role in state.market if price_of(role) <= player.cash]
        ways += [Hire(player.name, (), use=role.number) for role in player.spares]
        if ways:
            return ways
        if not state.market:  # With no role to be had, the old one stays.
            return [Pass(player.name)]
        cheapest = min(state.market, key=price_of)
        return [Hire(player.name, (cheapest,), sell=to_raise(state, player, price_of(cheapest)))]

    def _within_reach(self, prices: Mapping[str, int], room: int) -> Most:
        if room <= 0:
            return {}
        cash = self.player.cash
        supply = self.state.supply
        most = {}
        for good, price in prices.items():
            if price <= cash and supply[good]:
                affordable = cash // price if price else room
                most[good] = min(room, supply[good], affordable)
        return most

    def _without_banned(self, goods: Mapping[str, int]) -> Most:
        if not (self.player.banned or self.player.trading):
            return dict(goods)
        return {good: n for good, n in goods.items() if self.player.may_trade(good)}


@lru_cache(maxsize=4096)
def _ways_to_aim(effects: Effects, players: tuple[str, ...]) -> Sequence[Effects]:
    return [aimed(effects, name) for name in players] if needs_aim(effects) else [effects]
