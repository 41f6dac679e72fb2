"""G5, G6 and G13: event cards, skills, and what their effects do."""

from collections.abc import Sequence

from rulesets.errors import Illegal
from rulesets.game import Event, changed, check_present
from rulesets.island.actions import PlayEvent, Skill
from rulesets.island.cards import CAMPS, CROOKS, PERSONAL, Effect
from rulesets.island.state import MOST_EVENTS, State, Step
from rulesets.island.turns import take_turn
from rulesets.switches import Rules


def moved(price: int, spaces: int, rules: Rules) -> int:
    """G13: each move is bounded on its own."""
    if not spaces:
        return price
    price = max(price + spaces, int(rules["floor"]))
    return price if rules["ceiling"] == "none" else min(price, int(rules["ceiling"]))


def play_event(state: State, action: PlayEvent, strict: bool) -> Step:
    """G5: up to three cards, each with its fee, which conscience 3 never pays."""
    state = take_turn(state, action.player, strict)
    player = state.players[action.player]
    if strict and player.events >= MOST_EVENTS:
        raise Illegal("turn_limit", "G5", "{player} has played 3 event cards, the most in a turn.", player=player.name)
    if strict and not player.hand:
        raise Illegal(
            "no_card", "G5", "{player} has played every event card drawn so far: a turn draws 2.", player=player.name
        )
    state = state.with_player(player.name, events=player.events + 1, hand=max(player.hand - 1, 0))
    events = []
    if action.fee and player.acting.conscience == 3:
        events.append(Event("no_fee", "G5", {"player": player.name}))
    elif action.fee > player.cash:
        raise Illegal(
            "no_cash",
            "G5",
            "The fee is {fee} and {player} has {cash}, so must sell first or keep the card.",
            fee=action.fee,
            player=player.name,
            cash=player.cash,
        )
    elif action.fee:
        state, event = state.pay(player.name, -action.fee, "fee", "G5")
        events.append(event)
    state, caused = apply_effects(state, player.name, action.effects, "G5")
    return state, events + caused


def use_skill(state: State, action: Skill, strict: bool) -> Step:
    """G6: once a turn."""
    state = take_turn(state, action.player, strict)
    if strict and state.players[action.player].used_skill:
        raise Illegal("turn_limit", "G6", "{player} has used the role's skill this turn already.", player=action.player)
    return apply_effects(state.with_player(action.player, used_skill=True), action.player, action.effects, "G6")


def apply_effects(state: State, actor: str | None, effects: Sequence[Effect], rule: str | None) -> Step:
    events = []
    for effect in effects:
        if effect.what in PERSONAL:
            for name in _concerned(state, actor, effect):
                state, event = _affect_player(state, name, effect, rule)
                events.append(event)
        else:
            state, event = _affect_board(state, effect, rule)
            events.append(event)
    return state, events


def _concerned(state: State, actor: str | None, effect: Effect) -> list[str]:
    if effect.player in ("all", "others"):
        return [name for name in state.present if effect.player == "all" or name != actor]
    if effect.player == CROOKS:
        return [name for name in state.order if name != actor and state.players[name].acting.conscience == 1]
    name = str(effect.player or actor)
    check_present(name, state.seats, state.left, "G15")
    return [name]


def _affect_board(state: State, effect: Effect, rule: str | None) -> tuple[State, Event]:
    if effect.good:
        old = state.prices[effect.good]
        new = moved(old, effect.amount, state.rules)
        event = Event("moved", rule, {"good": effect.good, "spaces": effect.amount, "old": old, "new": new})
        return changed(state, prices={**state.prices, effect.good: new}), event
    if effect.what in CAMPS:
        votes = {**state.votes, effect.what: max(state.votes[effect.what] + effect.amount, 0)}
        return changed(state, votes=votes), Event("votes", rule, votes)
    return state, Event("no_effect", rule, {})


def _affect_player(state: State, name: str, effect: Effect, rule: str | None) -> tuple[State, Event]:
    """An effect takes or gives no more than there is."""
    player, amount = state.players[name], effect.amount
    if effect.what == "cash":
        return state.pay(name, max(amount, -player.cash), "cash", rule, asked=amount)
    if effect.good:
        n = min(max(amount, -player.goods.get(effect.good, 0)), state.supply[effect.good])
        return state.with_goods(name, effect.good, n), Event(
            "held", rule, {"player": name, "good": effect.good, "n": n, "asked": amount}
        )
    if effect.what == "draw":
        return state.with_player(name, hand=player.hand + amount), Event("drew", rule, {"player": name, "n": amount})
    if effect.what == "dividends":
        return state.with_player(name, dividends=amount), Event("dividends", "G11", {"player": name, "times": amount})
    return state.with_player(name, banned=True), Event("banned", "G7", {"player": name})
