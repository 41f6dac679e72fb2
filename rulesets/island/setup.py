"""G1 and G2: capital, first roles and starting goods."""

from rulesets.errors import LateError, RuleError
from rulesets.island.actions import FirstRole, New, Start
from rulesets.island.cards import CAPITAL, GOODS, START_PRICES, cards_in
from rulesets.island.events import Capital, GameEvent, RoleKept
from rulesets.island.hiring import check_not_held
from rulesets.island.state import MOST_GOODS, PLAYERS, Player, State, Step
from rulesets.island.switches import SWITCHES
from rulesets.island.trade import purchase
from rulesets.island.turns import start_round, without_role
from rulesets.seats import check_present, check_table_size
from rulesets.switches import in_force


def set_table(new: New, version: int) -> Step:
    """G2: the capital goes by the number of players, unless a house rule sets it."""
    check_table_size(len(new.players), PLAYERS)
    capital = int(new.rules.get("capital", CAPITAL[len(new.players)]))
    rule = None if "capital" in new.rules else "G2"
    state = State(
        seats=new.players,
        rules=in_force(new.rules, SWITCHES),
        version=version,
        players={name: Player(name, capital, {}) for name in new.players},
        prices=START_PRICES,
        opening=START_PRICES,
        supply={name: good.supply for name, good in GOODS.items()},
        votes={"blue": 0, "green": 0},
        taken=dict.fromkeys(new.players, 0),
    )
    return state, [
        Capital(kind="capital", rule=rule, player=name, amount=capital, balance=capital) for name in new.players
    ]


def keep_role(state: State, action: FirstRole, strict: bool) -> Step:
    """G1: the first role is free."""
    check_present(action.player, state.seats, state.left, "G15")
    player = state.players[action.player]
    if player.role:
        raise RuleError(
            "already_entered",
            "G1",
            "{player} has a first role already. Later ones come with `hire`; to mend this one, `amend` its entry.",
            player=action.player,
        )
    if strict:
        check_not_held(state, [action.role], "G1")
    state = state.with_player(player._replace(role=action.role))
    return begin_when_ready(state, [RoleKept(kind="role", rule="G1", player=player.name, role=action.role)])


def begin_when_ready(state: State, events: list[GameEvent]) -> Step:
    """Round 1 starts once everyone has a role."""
    if state.round or without_role(state):
        return state, events
    state, started = start_round(state)
    return state, events + started


def take_goods(state: State, action: Start, strict: bool) -> Step:
    """G2: a player takes up to three goods, at their start prices."""
    name = action.player
    check_present(name, state.seats, state.left, "G15")
    if state.over or (strict and state.begun):
        raise LateError(
            "wrong_phase",
            "G2",
            "Starting goods come before the first turn's first action. Use `buy`.",
        )
    taken = state.taken[name] + cards_in(action.goods)
    if strict and taken > MOST_GOODS:
        raise RuleError(
            "turn_limit",
            "G2",
            "{player} starts with 3 goods at most, so may take {n} more.",
            player=name,
            n=max(MOST_GOODS - state.taken[name], 0),
        )
    state = state._replace(taken={**state.taken, name: taken})
    return purchase(state, name, action.goods, START_PRICES, "G2")
