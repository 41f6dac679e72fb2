"""A game with physical cards: which rule judges each action. A dealt game comes here for its rulings too."""

from typing import assert_never

from rulesets.dealing import not_dealt
from rulesets.finishing import Finish
from rulesets.game import Action, game_over
from rulesets.island import actions, finishing, hiring, settlement, setup, trade, turns
from rulesets.island.effects import moments, playing
from rulesets.island.effects.reading import CardReader
from rulesets.island.events import GameEvent, Left
from rulesets.island.state import State, Step
from rulesets.seats import Leave, check_may_leave


def step(state: State, action: Action, strict: bool) -> Step:
    if not state.waiting:
        return judge(state, action, strict)
    state, passed = _pass_turns(state, action)
    after, events = moments.after_trades(*judge(state, action, strict))
    after, opening = moments.at_new_turn(state, after)
    return after, passed + events + opening


def _pass_turns(state: State, action: Action) -> Step:
    """Where nobody hires, a later player or `settle` ends the turns before, and each new turn has its moment."""
    events: list[GameEvent] = []
    is_reaction = isinstance(action, actions.PlayEvent | actions.Skill) and action.is_reaction
    player = action.player if isinstance(action, actions.InTurn) and not is_reaction else ""
    is_later = player in state.order and not state.players[player].done
    if state.must_hire or not (is_later or isinstance(action, actions.Settle)):
        return state, events
    while (name := state.in_turn) and name != player:
        state, opening = moments.at_new_turn(state, turns.end_turn(state, name))
        events += opening
    return state, events


def judge(state: State, action: Action, strict: bool) -> Step:
    """Apply an action by its own rule, without the moments of a trade or a new turn."""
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
            return playing.play_event(state, action, strict)
        case actions.Skill():
            return playing.use_skill(state, action, strict)
        case actions.Settle():
            return settlement.settle(state, action, strict)
        case Finish():
            return finishing.finish(state)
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
    player = state.players[name]._replace(
        role=None, hired=None, spares=(), hand=0, banned=False, marks=(), changes=(), multipliers=(), trading=()
    )
    state = state.with_player(player)
    waiting = tuple(one for one in state.waiting if one.bearer != name)
    order = tuple(other for other in state.order if other != name)
    state = state._replace(left=(*state.left, name), order=order, waiting=waiting)
    return setup.begin_when_ready(state, [Left(kind="left", rule="G15", player=name)])


def adjust(state: State, action: actions.Adjust) -> Step:
    """Apply the referee's own correction. After the end, it may change who won."""
    state, events = CardReader(state, None, None).read(action.effects)
    if state.over:
        events.append(settlement.valuation(state))
    return state, events
