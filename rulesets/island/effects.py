"""G5, G6 and G13: event cards, skills, and what their effects do."""

from collections.abc import Callable, Sequence
from typing import assert_never

from rulesets.errors import Illegal
from rulesets.game import changed
from rulesets.island.actions import PlayEvent, Skill
from rulesets.island.cards import CROOKS, Effect
from rulesets.island.events import (
    Banned,
    CashChanged,
    Cause,
    Dividends,
    Drew,
    Fee,
    GameEvent,
    GoodsChanged,
    NoEffect,
    NoFee,
    PriceMoved,
    VotesChanged,
)
from rulesets.island.state import MOST_EVENTS, Player, State, Step
from rulesets.island.turns import take_turn
from rulesets.seats import check_present
from rulesets.switches import Rules

Change = tuple[State, GameEvent]


def play_event(state: State, action: PlayEvent, strict: bool) -> Step:
    """G5: up to three cards, each with its fee."""
    state = take_turn(state, action.player, strict)
    player = state.players[action.player]
    if strict and player.events >= MOST_EVENTS:
        raise Illegal("turn_limit", "G5", "{player} has played 3 event cards, the most in a turn.", player=player.name)
    if strict and not player.hand:
        raise Illegal(
            "no_card", "G5", "{player} has played every event card drawn so far: a turn draws 2.", player=player.name
        )
    state = state.with_player(changed(player, events=player.events + 1, hand=max(player.hand - 1, 0)))
    state, paid = _pay_fee(state, player.name, action.fee)
    state, caused = apply_effects(state, player.name, action.effects, "G5")
    return state, paid + caused


def _pay_fee(state: State, name: str, fee: int) -> Step:
    """G5: conscience 3 never pays, and nobody plays a card whose fee they cannot pay."""
    if not fee:
        return state, []
    player = state.players[name]
    if player.acting.conscience == 3:
        return state, [NoFee(kind="no_fee", rule="G5", player=name)]
    if fee > player.cash:
        raise Illegal(
            "no_cash",
            "G5",
            "The fee is {fee} and {player} has {cash}, so must sell first or keep the card.",
            fee=fee,
            player=name,
            cash=player.cash,
        )
    state = state.with_cash(name, -fee)
    return state, [Fee(kind="fee", rule="G5", player=name, amount=-fee, balance=state.cash(name))]


def use_skill(state: State, action: Skill, strict: bool) -> Step:
    """G6: once a turn."""
    state = take_turn(state, action.player, strict)
    player = state.players[action.player]
    if strict and player.used_skill:
        raise Illegal("turn_limit", "G6", "{player} has used the role's skill this turn already.", player=player.name)
    state = state.with_player(changed(player, used_skill=True))
    return apply_effects(state, player.name, action.effects, "G6")


def apply_effects(state: State, actor: str | None, effects: Sequence[Effect], cause: Cause) -> Step:
    """Each takes effect at once, in order. A correction has no actor."""
    events: list[GameEvent] = []
    for effect in effects:
        match effect.what:
            case "price":
                state, caused = _move_price(state, effect, cause)
            case "blue" | "green":
                state, caused = _change_votes(state, effect, cause)
            case "none":
                caused = [NoEffect(kind="no_effect", rule=cause)]
            case "cash":
                state, caused = _to_each(_change_cash, state, actor, effect, cause)
            case "hold":
                state, caused = _to_each(_change_goods, state, actor, effect, cause)
            case "draw":
                state, caused = _to_each(_draw, state, actor, effect, cause)
            case "dividends":
                state, caused = _to_each(_multiply_dividends, state, actor, effect, cause)
            case "ban-stocks":
                state, caused = _to_each(_ban, state, actor, effect, cause)
            case _:
                assert_never(effect.what)
        events += caused
    return state, events


# Effects on the board


def moved(price: int, spaces: int, rules: Rules) -> int:
    """G13: each move is bounded on its own."""
    if not spaces:
        return price
    price = max(price + spaces, int(rules["floor"]))
    return price if rules["ceiling"] == "none" else min(price, int(rules["ceiling"]))


def _move_price(state: State, effect: Effect, cause: Cause) -> Step:
    good = effect.good
    assert good
    old = state.prices[good]
    new = moved(old, effect.amount, state.rules)
    state = changed(state, prices={**state.prices, good: new})
    return state, [PriceMoved(kind="moved", rule=cause, good=good, spaces=effect.amount, old=old, new=new)]


def _change_votes(state: State, effect: Effect, cause: Cause) -> Step:
    camp = effect.what
    votes = {**state.votes, camp: max(state.votes[camp] + effect.amount, 0)}
    state = changed(state, votes=votes)
    return state, [VotesChanged(kind="votes", rule=cause, blue=votes["blue"], green=votes["green"])]


# Effects on players


def _concerned(state: State, actor: str | None, effect: Effect) -> list[str]:
    """Whom its @ names, or else the actor."""
    if effect.player == "all":
        return state.present
    if effect.player == "others":
        return [name for name in state.present if name != actor]
    if effect.player == CROOKS:
        return [name for name in state.order if name != actor and state.players[name].acting.conscience == 1]
    name = str(effect.player or actor)
    check_present(name, state.seats, state.left, "G15")
    return [name]


def _to_each(
    affect: Callable[[State, Player, Effect, Cause], Change],
    state: State,
    actor: str | None,
    effect: Effect,
    cause: Cause,
) -> Step:
    events = []
    for name in _concerned(state, actor, effect):
        state, event = affect(state, state.players[name], effect, cause)
        events.append(event)
    return state, events


def _change_cash(state: State, player: Player, effect: Effect, cause: Cause) -> Change:
    """G5: an effect that takes more cash than a player has takes all of it."""
    name = player.name
    amount = max(effect.amount, -player.cash)
    state = state.with_cash(name, amount)
    return state, CashChanged(
        kind="cash", rule=cause, player=name, asked=effect.amount, amount=amount, balance=state.cash(name)
    )


def _change_goods(state: State, player: Player, effect: Effect, cause: Cause) -> Change:
    """It takes no more than the player holds, and gives no more than the supply has."""
    good = effect.good
    assert good
    held = player.goods.get(good, 0)
    n = min(max(effect.amount, -held), state.supply[good])
    state = state.with_goods(player.name, good, n)
    return state, GoodsChanged(kind="held", rule=cause, player=player.name, good=good, n=n, asked=effect.amount)


def _draw(state: State, player: Player, effect: Effect, cause: Cause) -> Change:
    state = state.with_player(changed(player, hand=player.hand + effect.amount))
    return state, Drew(kind="drew", rule=cause, player=player.name, n=effect.amount)


def _multiply_dividends(state: State, player: Player, effect: Effect, cause: Cause) -> Change:
    state = state.with_player(changed(player, dividends=effect.amount))
    return state, Dividends(kind="dividends", rule="G11", player=player.name, times=effect.amount)


def _ban(state: State, player: Player, effect: Effect, cause: Cause) -> Change:
    state = state.with_player(changed(player, banned=True))
    return state, Banned(kind="banned", rule="G7", player=player.name)
