"""A game with physical cards: which rule judges each action. A dealt game comes here for its rulings too."""

from typing import assert_never

from rulesets.dealing import not_dealt
from rulesets.game import Action, game_over
from rulesets.island import actions, hiring, settlement, setup, trade, turns
from rulesets.island.effects import apply
from rulesets.island.events import Left
from rulesets.island.state import State, Step
from rulesets.seats import Leave, check_may_leave


def step(state: State, action: Action, strict: bool) -> Step:
    if not isinstance(action, actions.PhysicalAction):
        raise not_dealt()
    match action:
        case actions.Hire():
            return hiring.hire(state, action, strict)
        case actions.Buy():
            return trade.buy(state, action, strict)
        case actions.Sell():
            return trade.sell(state, action, strict)
        case actions.Vote():
            return trade.vote(state, action, strict)
        case actions.PlayEvent():
            return apply.play_event(state, action, strict)
        case actions.Skill():
            return apply.use_skill(state, action, strict)
        case actions.Settle():
            return settlement.settle(state, action, strict)
        case actions.Market():
            return hiring.show_market(state, action, strict)
        case actions.FirstRole():
            return setup.keep_role(state, action, strict)
        case actions.Start():
            return setup.take_goods(state, action, strict)
        case actions.Adjust():
            return adjust(state, action)
        case actions.Order():
            return turns.set_order(state, action, strict)
        case Leave():
            return leave(state, action.player)
    assert_never(action)


def leave(state: State, name: str) -> Step:
    """G15: the player takes no more turns, and their goods return to the supply."""
    if state.over:
        raise game_over()
    check_may_leave(name, state.seats, state.left, "G15")
    for good, n in state.players[name].goods.items():
        state = state.with_goods(name, good, -n)
    player = state.players[name]._replace(role=None, hired=None, spares=(), hand=0, banned=False, marks=(), changes=())
    state = state.with_player(player)
    order = tuple(other for other in state.order if other != name)
    state = state._replace(left=(*state.left, name), order=order)
    return setup.begin_when_ready(state, [Left(kind="left", rule="G15", player=name)])


def adjust(state: State, action: actions.Adjust) -> Step:
    """Apply the referee's own correction. After the end, it may change who won."""
    state, events = apply.apply_effects(state, None, action.effects, None)
    if state.over:
        events.append(settlement.valuation(state))
    return state, events
