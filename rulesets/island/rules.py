"""Ghost Island as the journal sees it: `start`, `step` and `outcome`."""

from collections.abc import Callable
from typing import Any

from rulesets import dealing
from rulesets.game import Action, Event, Leave, changed, check_may_leave, game_over
from rulesets.island import actions, effects, hiring, settlement, setup, trade
from rulesets.island.cards import Effect, EventCard, Role, RoleCard
from rulesets.island.settlement import outcome, reported
from rulesets.island.setup import start
from rulesets.island.state import PLAYERS, State, Step
from rulesets.island.switches import parse_switches

__all__ = ["PLAYERS", "STORED", "VERSION", "new_game", "outcome", "parse_switches", "reported", "start", "step"]

VERSION = 1
new_game = actions.New


def leave(state: State, action: Leave, strict: bool) -> Step:
    """G15: no more turns, and the player's goods return to the supply."""
    name = action.player
    if state.over:
        raise game_over()
    check_may_leave(name, state.seats, state.left, "G15")
    for good, n in state.players[name].goods.items():
        state = state.with_goods(name, good, -n)
    state = state.with_player(name, role=None, hired=None, spares=(), hand=0, banned=False)
    state = changed(state, left=(*state.left, name), order=tuple(other for other in state.order if other != name))
    return setup.begin_when_ready(state, [Event("left", "G15", {"player": name})])


def adjust(state: State, action: actions.Adjust, strict: bool) -> Step:
    state, events = effects.apply_effects(state, None, action.effects, None)
    return state, [*events, settlement.valuation(state)] if state.over else events


_STEPS: dict[type, Callable[[State, Any, bool], Step]] = {
    actions.FirstRole: setup.keep_role,
    actions.Start: setup.take_goods,
    actions.Market: hiring.show_market,
    actions.Buy: trade.buy,
    actions.Sell: trade.sell,
    actions.Vote: trade.vote,
    actions.PlayEvent: effects.play_event,
    actions.Skill: effects.use_skill,
    actions.Hire: hiring.hire,
    actions.Settle: settlement.settle,
    actions.Adjust: adjust,
    Leave: leave,
}
STORED = (actions.New, *_STEPS, *dealing.STORED, RoleCard, EventCard, Role, Effect)


def physical_step(state: State, action: Action, strict: bool) -> Step:
    return _STEPS[type(action)](state, action, strict)


def step(state: State, action: Action, strict: bool) -> Step:
    if state.dealt or type(action) not in _STEPS:
        return dealing.route(state, action, strict, "island")
    return physical_step(state, action, strict)
