"""G3 and G4: rounds, and whose turn it is."""

from rulesets.errors import LateError, RuleError
from rulesets.game import game_over
from rulesets.island.actions import Order
from rulesets.island.events import Reordered, RoundBegan
from rulesets.island.state import EVENTS_DRAWN, Player, State, Step
from rulesets.seats import check_present


def _in_new_round(player: Player) -> Player:
    """G9: the hired role takes over. G4's draw is counted here, as nobody can use it before their turn."""
    return Player(
        name=player.name,
        cash=player.cash,
        goods=player.goods,
        role=player.hired or player.role,
        spares=player.spares,
        hand=player.hand + EVENTS_DRAWN,
        banned=player.banned,
        marks=player.marks,
        changes=player.changes,
        multipliers=player.multipliers,
        trading=player.trading,
    )


def start_round(state: State) -> Step:
    """G3: turns go from the lowest role number up. G8: the votes are cleared."""
    playing = {name: _in_new_round(state.players[name]) for name in state.present}
    order = tuple(sorted(playing, key=lambda name: playing[name].acting.number))
    state = state._replace(
        players={**state.players, **playing},
        order=order,
        round=state.round + 1,
        opening=state.prices,
        votes={"blue": 0, "green": 0},
    )
    return state, [RoundBegan(kind="round", rule="G3", round=state.round, players=order, vote_price=state.vote_price)]


def without_role(state: State) -> list[str]:
    return [name for name in state.present if not state.players[name].role]


def check_playing(state: State) -> None:
    if state.over:
        raise game_over()
    if not state.round:
        raise RuleError(
            "wrong_phase",
            "G1",
            "Round 1 has not started: `role` is awaited for {players}.",
            players=without_role(state),
        )


def must_hire_first(name: str) -> RuleError:
    return RuleError("out_of_turn", "G9", "It is {player}'s turn, which ends with `hire {player:q} ROLE`.", player=name)


def take_turn(state: State, name: str, strict: bool) -> State:
    """Check that the player may act, and return the state in which they do."""
    if name != state.in_turn:
        check_playing(state)
        check_present(name, state.seats, state.left, "G15")
        state = _out_of_turn(state, name, strict)
    return state if state.begun else state._replace(begun=True)


def _out_of_turn(state: State, name: str, strict: bool) -> State:
    """Where nobody hires, a later player's action ends the turns before. Anything else is refused."""
    if state.players[name].done:
        if strict:
            raise LateError(
                "out_of_turn",
                "G3",
                "{player}'s turn in round {n} is over.",
                player=name,
                n=state.round,
            )
    elif state.must_hire:
        if strict:
            raise must_hire_first(str(state.in_turn))
    else:
        while (earlier := state.in_turn) and earlier != name:
            state = end_turn(state, earlier)
    return state


def after_turn(player: Player) -> Player:
    """G7: a ban lasts until the banned player's turn next ends."""
    return player._replace(done=True, banned=False)


def end_turn(state: State, name: str) -> State:
    return state.with_player(after_turn(state.players[name]))


def set_order(state: State, action: Order, strict: bool) -> Step:
    """G3: a card may skip a turn, move one or give another."""
    check_playing(state)
    for name in action.players:
        check_present(name, state.seats, state.left, "G15")
    if strict:
        raise RuleError("out_of_turn", "G3", "Turns go by role number. If a card changes that, add `--force REASON`.")
    passed_over = [name for name in state.order if name not in action.players]
    skipped = [name for name in passed_over if not state.players[name].done]
    again = [name for name in action.players if state.players[name].done]
    players = dict(state.players)
    current = state.in_turn
    if current and current in action.players[1:] and not state.starting:
        players[current] = players[current]._replace(is_put_off=True)
    for name in skipped:
        hand = max(players[name].hand - state.undrawn(name), 0)
        players[name] = players[name]._replace(done=True, hand=hand)
    for name in again:
        players[name] = _in_another_turn(players[name])
    state = state._replace(players=players, order=(*passed_over, *action.players))
    return state, [Reordered(kind="order", rule="G3", players=action.players, skipped=skipped, again=again)]


def _in_another_turn(player: Player) -> Player:
    """An extra turn has its own draw and its own limits, in the same role."""
    return _in_new_round(player)._replace(
        role=player.role, hired=player.hired, dividends=player.dividends, backed=player.backed
    )


def deciding(state: State) -> str | None:
    """Return the player in turn, or before that in a dealt game, the next to take starting goods (G2)."""
    if not state.starting:
        return state.in_turn
    return next((name for name in state.order if name in state.starting), None)


def waiting(state: State) -> list[str]:
    """Return the players who have a decision to make."""
    if not state.round:
        return without_role(state)
    player = deciding(state)
    return [player] if player else []
