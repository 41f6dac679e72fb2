"""G5, G6 and G13: what each plain effect does."""

from collections.abc import Callable, Sequence
from typing import assert_never

from rulesets.effects.grammar import check_limit, extremes, percent_of
from rulesets.island.cards import CROOKS, EVENT_CARDS, EXTREME_GOODS, Effect, goods_of
from rulesets.island.effects import lasting
from rulesets.island.effects.groups import concerned
from rulesets.island.events import (
    Banned,
    Cause,
    Discarded,
    Drew,
    GameEvent,
    GoodsChanged,
    Nobody,
    NoEffect,
    Transferred,
)
from rulesets.island.state import Player, State, Step
from rulesets.island.switches import IslandRules
from rulesets.words import LARGEST_NUMBER

Change = tuple[State, GameEvent]


def apply_effects(state: State, actor: str | None, effects: Sequence[Effect], cause: Cause) -> Step:
    """Apply each effect at once, in order. A correction has no actor."""
    events: list[GameEvent] = []
    for effect in effects:
        match effect.what:
            case "price" | "set-price":
                state, caused = _move_prices(state, effect, cause)
            case "blue" | "green":
                state, caused = _change_votes(state, effect, cause)
            case "none" | "copy" | "cancel":  # The last two are left to `reading`, which knows the card before.
                caused = [NoEffect(kind="no_effect", rule=cause)]
            case "cash" | "set-cash":
                state, caused = _to_each(_change_cash, state, actor, effect, cause)
            case "hold":
                state, caused = _to_each(_change_goods, state, actor, effect, cause)
            case "draw":
                state, caused = _to_each(_draw if effect.amount >= 0 else _discard, state, actor, effect, cause)
            case "dividends":
                state, caused = _to_each(lasting.multiply_dividends, state, actor, effect, cause)
            case "ban-stocks":
                state, caused = _to_each(_ban, state, actor, effect, cause)
            case "take" | "give":
                state, caused = _transfer(state, actor, effect, cause)
            case "trade":
                state, caused = _to_each(lasting.bend_trade, state, actor, effect, cause)
            case "result":
                state, caused = lasting.decide_election(state, effect, cause)
            case "politics" | "management" | "conscience" | "discount" | "buys" | "plays" | "vote-price":
                state, caused = _to_each(lasting.change_trait, state, actor, effect, cause)
            case "mark":
                state, caused = _to_each(lasting.mark, state, actor, effect, cause)
            case "unmark":
                state, caused = _to_each(lasting.unmark, state, actor, effect, cause)
            case _:
                assert_never(effect.what)
        if not caused and (effect.group or effect.player == CROOKS or effect.is_transfer):
            caused = [Nobody(kind="nobody", rule=cause, effect=str(effect))]
        events += caused
    return state, events


def _check_rise(old: int, new: int, effect: Effect) -> None:
    """An amount that is worked out could grow without end. One that is typed has had its limit."""
    if new > old and new > LARGEST_NUMBER and not effect.is_basic:
        check_limit(new, effect)


def _amount(effect: Effect, present_value: int) -> int:
    return percent_of(present_value, effect.amount) if effect.is_percent else effect.amount


# Effects on the board


def moved(price: int, spaces: int, rules: IslandRules) -> int:
    """G13: each move is bounded on its own."""
    if not spaces:
        return price
    price = max(price + spaces, int(rules["floor"]))
    return price if rules["ceiling"] == "none" else min(price, int(rules["ceiling"]))


def _move_prices(state: State, effect: Effect, cause: Cause) -> Step:
    assert effect.good
    prices = dict(state.prices)
    events: list[GameEvent] = []
    is_by_price = effect.good in EXTREME_GOODS
    goods = extremes(prices, is_most=effect.good == "dearest") if is_by_price else goods_of(effect.good)
    for good in goods:
        old = prices[good]
        spaces = effect.amount - old if effect.what == "set-price" else _amount(effect, old)
        new = moved(old, spaces, state.rules)
        _check_rise(old, new, effect)
        prices[good] = new
        events.append({"kind": "moved", "rule": cause, "good": good, "spaces": spaces, "old": old, "new": new})
    return state._replace(prices=prices), events


def _change_votes(state: State, effect: Effect, cause: Cause) -> Step:
    camp = effect.what
    votes = {**state.votes, camp: max(state.votes[camp] + effect.amount, 0)}
    state = state._replace(votes=votes)
    return state, [{"kind": "votes", "rule": cause, "blue": votes["blue"], "green": votes["green"]}]


# Effects on players


def _to_each(
    affect: Callable[[State, Player, Effect, Cause], Change],
    state: State,
    actor: str | None,
    effect: Effect,
    cause: Cause,
) -> Step:
    events = []
    for name in concerned(state, actor, effect):
        state, event = affect(state, state.players[name], effect, cause)
        events.append(event)
    return state, events


def _change_cash(state: State, player: Player, effect: Effect, cause: Cause) -> Change:
    """G5: an effect that takes more cash than a player has takes all of it."""
    name = player.name
    asked = effect.amount - player.cash if effect.what == "set-cash" else _amount(effect, player.cash)
    if effect.good:
        asked *= player.held(effect.good)
    amount = max(asked, -player.cash)
    balance = player.cash + amount
    _check_rise(player.cash, balance, effect)
    state = state.with_cash(name, amount)
    return state, {"kind": "cash", "rule": cause, "player": name, "asked": asked, "amount": amount, "balance": balance}


def _change_goods(state: State, player: Player, effect: Effect, cause: Cause) -> Change:
    """An effect takes no more goods than the player holds, and gives no more than the supply has."""
    good = effect.good
    assert good
    held = player.goods.get(good, 0)
    n = min(max(effect.amount, -held), state.supply[good])
    state = state.with_goods(player.name, good, n)
    return state, GoodsChanged(kind="held", rule=cause, player=player.name, good=good, n=n, asked=effect.amount)


def _draw(state: State, player: Player, effect: Effect, cause: Cause) -> Change:
    _check_rise(player.hand, player.hand + effect.amount, effect)
    state = state.with_player(player._replace(hand=player.hand + effect.amount))
    return state, Drew(kind="drew", rule=cause, player=player.name, n=effect.amount)


def _discard(state: State, player: Player, effect: Effect, cause: Cause) -> Change:
    asked = -effect.amount
    n = min(asked, state.events_drawn(player.name))
    state = state.with_player(player._replace(hand=player.hand - n))
    return state, Discarded(kind="discarded", rule=cause, player=player.name, n=n, asked=asked)


def _ban(state: State, player: Player, effect: Effect, cause: Cause) -> Change:
    state = state.with_player(player._replace(banned=True))
    return state, Banned(kind="banned", rule="G7", player=player.name)


# Transfers between players


def _transfer(state: State, actor: str | None, effect: Effect, cause: Cause) -> Step:
    """Transfer to or from each of the others in seat order, for as long as the giver has anything."""
    assert actor
    names = concerned(state, actor, effect)
    events = []
    for other in state.seats:
        if other in names and other != actor:
            giver, taker = (other, actor) if effect.what == "take" else (actor, other)
            state, event = _hand_over(state, giver, taker, effect, cause)
            events.append(event)
    return state, events


def _hand_over(state: State, giver: str, taker: str, effect: Effect, cause: Cause) -> Change:
    good = effect.good

    def has(name: str) -> int:
        if good == EVENT_CARDS:
            return state.events_drawn(name)
        return state.players[name].held(good) if good else state.cash(name)

    asked = _amount(effect, has(giver))
    n = min(asked, has(giver))
    _check_rise(has(taker), has(taker) + n, effect)
    if good == EVENT_CARDS:
        state = state.with_events(giver, -n).with_events(taker, n)
    elif good:
        state = state.with_goods(giver, good, -n).with_goods(taker, good, n)
    else:
        state = state.with_cash(giver, -n).with_cash(taker, n)
    return state, Transferred(
        kind="transfer",
        rule=cause,
        giver=giver,
        taker=taker,
        good=good,
        n=n,
        asked=asked,
        giver_has=has(giver),
        taker_has=has(taker),
    )
