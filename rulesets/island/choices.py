"""The legal actions of the player in turn in a dealt game, from what that seat can see."""

from rulesets.dealing import Pass
from rulesets.game import Action
from rulesets.island import actions
from rulesets.island.cards import GOODS, Effect, aimed, needs_aim
from rulesets.island.dealt import Sight, fee_of
from rulesets.island.hiring import price_of, to_raise
from rulesets.island.state import MOST_EVENTS, MOST_GOODS


def buyable(sight: Sight) -> dict[str, int]:
    """The most of each good that one purchase may take, at the start or in a turn."""
    table, me = sight.table, sight.table.players[sight.player]
    is_start = sight.task == "start"
    room = MOST_GOODS - table.taken[me.name] if is_start else 0 if me.sold else MOST_GOODS - me.bought
    most = {}
    for name, good in GOODS.items() if room > 0 else ():
        price = good.start if is_start else table.prices[name]
        if price <= me.cash and table.supply[name] and (is_start or not (me.banned and good.is_stock)):
            most[name] = min(room, table.supply[name], me.cash // price if price else room)
    return most


def sellable(sight: Sight) -> dict[str, int]:
    me = sight.table.players[sight.player]
    return {} if me.bought else {good: n for good, n in me.goods.items() if not (me.banned and GOODS[good].is_stock)}


def votable(sight: Sight) -> dict[str, int]:
    table, me = sight.table, sight.table.players[sight.player]
    most = min(me.acting.politics - me.votes, me.cash // table.vote_price)
    camps = (me.camp,) if me.camp and table.rules["split-votes"] == "off" else ("blue", "green")
    return dict.fromkeys(camps, most) if most > 0 else {}


def _aims(sight: Sight, effects: tuple[Effect, ...]) -> list[tuple[Effect, ...]]:
    return [aimed(effects, name) for name in sight.table.order] if needs_aim(effects) else [effects]


def event_plays(sight: Sight) -> list[actions.PlayEvent]:
    table, me = sight.table, sight.table.players[sight.player]
    cards = sight.events if me.events < MOST_EVENTS else ()
    fees = ((card, fee) for card in cards if (fee := fee_of(table, me.name, card)) <= me.cash)
    return [
        actions.PlayEvent(me.name, effects, fee, card.name)
        for card, fee in fees
        for effects in _aims(sight, card.effects)
    ]


def skill_uses(sight: Sight) -> list[actions.Skill]:
    is_open = sight.skill and not sight.table.players[sight.player].used_skill
    return [actions.Skill(sight.player, effects) for effects in _aims(sight, sight.skill)] if is_open else []


def endings(sight: Sight) -> list[Action]:
    """The ways to end the turn with one role or none bought (G9, G10)."""
    table, me = sight.table, sight.table.players[sight.player]
    if not table.must_hire:
        return [Pass(me.name)]
    ways: list[Action] = [actions.Hire(me.name, (role,)) for role in table.market if price_of(role) <= me.cash]
    ways += [actions.Hire(me.name, (), role.number) for role in me.spares]
    if not ways and table.market:
        cheapest = min(table.market, key=price_of)
        return [actions.Hire(me.name, (cheapest,), None, to_raise(table, me, price_of(cheapest)))]
    return ways or [Pass(me.name)]
