"""G1 and G2: capital, first roles and starting goods."""

from rulesets.errors import Illegal
from rulesets.game import Event, changed, check_present, check_table_size
from rulesets.island.actions import FirstRole, New, Start
from rulesets.island.cards import CAPITAL, GOODS
from rulesets.island.hiring import check_not_held
from rulesets.island.state import MOST_GOODS, PLAYERS, Player, State, Step
from rulesets.island.trade import purchase
from rulesets.island.turns import start_round, without_role

START_PRICES = {name: good.start for name, good in GOODS.items()}


def start(new: New) -> Step:
    check_table_size(len(new.players), PLAYERS)
    state = State(
        new.players,
        new.rules,
        players={name: Player(name, 0, {}) for name in new.players},
        prices=START_PRICES,
        opening=START_PRICES,
        supply={name: good.supply for name, good in GOODS.items()},
        votes={"blue": 0, "green": 0},
        taken=dict.fromkeys(new.players, 0),
    )
    events = []
    for name in new.players:
        state, event = state.pay(name, CAPITAL[len(new.players)], "capital", "G2")
        events.append(event)
    return state, events


def keep_role(state: State, action: FirstRole, strict: bool) -> Step:
    """G1: the first role is free."""
    check_present(action.player, state.seats, state.left, "G15")
    if state.players[action.player].role:
        raise Illegal(
            "already_entered",
            "G1",
            "{player} has a first role already. Later ones come with `hire`; to mend this one, `amend` its entry.",
            player=action.player,
        )
    if strict:
        check_not_held(state, [action.role], "G1")
    state = state.with_player(action.player, role=action.role)
    return begin_when_ready(state, [Event("role", "G1", {"player": action.player, "role": action.role})])


def begin_when_ready(state: State, events: list[Event]) -> Step:
    if state.round or without_role(state):
        return state, events
    state, started = start_round(state)
    return state, events + started


def take_goods(state: State, action: Start, strict: bool) -> Step:
    """G2: up to three goods, at their start prices."""
    name = action.player
    check_present(name, state.seats, state.left, "G15")
    if state.over or (strict and state.begun):
        raise Illegal(
            "wrong_phase",
            "G2",
            "Starting goods come before the first turn's first action. Use `buy`, or `amend N --before`.",
        )
    taken = state.taken[name] + sum(n for _good, n in action.goods)
    if strict and taken > MOST_GOODS:
        raise Illegal(
            "turn_limit",
            "G2",
            "{player} starts with 3 goods at most, so may take {n} more.",
            player=name,
            n=max(MOST_GOODS - state.taken[name], 0),
        )
    return purchase(changed(state, taken={**state.taken, name: taken}), name, action.goods, START_PRICES, "G2")
