"""G3 and G4: rounds, and whose turn it is."""

from rulesets.errors import Illegal
from rulesets.game import Event, changed, check_present, game_over
from rulesets.island.state import EVENTS_DRAWN, Player, State, Step


def start_round(state: State) -> Step:
    """G3: from the lowest role number up. G4's draw is counted now, as nobody can use it before their turn."""
    players = dict(state.players)
    for name in state.present:
        old = players[name]
        players[name] = Player(
            name, old.cash, old.goods, old.hired or old.role, None, old.spares, old.hand + EVENTS_DRAWN, old.banned
        )
    order = tuple(sorted(state.present, key=lambda name: players[name].acting.number))
    state = changed(
        state, players=players, order=order, round=state.round + 1, opening=state.prices, votes={"blue": 0, "green": 0}
    )
    return state, [Event("round", "G3", {"round": state.round, "players": order, "vote_price": state.vote_price})]


def without_role(state: State) -> list[str]:
    return [name for name in state.present if not state.players[name].role]


def check_playing(state: State) -> None:
    if state.over:
        raise game_over()
    if not state.round:
        raise Illegal(
            "wrong_phase",
            "G1",
            "Round 1 has not started: `role` is awaited for {players}.",
            players=without_role(state),
        )


def must_hire_first(name: str) -> Illegal:
    return Illegal("out_of_turn", "G9", "It is {player}'s turn, which ends with `hire {player:q} ROLE`.", player=name)


def take_turn(state: State, name: str, strict: bool) -> State:
    """The state in which this player acts. Where nobody hires, a later player's action ends the turns before."""
    check_playing(state)
    check_present(name, state.seats, state.left, "G15")
    current = state.in_turn
    if current != name:
        if state.players[name].done:
            if strict:
                raise Illegal(
                    "out_of_turn",
                    "G3",
                    "{player}'s turn in round {n} is over. Put in a forgotten action with `amend N --before`.",
                    player=name,
                    n=state.round,
                )
        elif not state.must_hire:
            for earlier in state.order[: state.order.index(name)]:
                state = state if state.players[earlier].done else end_turn(state, earlier)
        elif strict:
            raise must_hire_first(str(current))
    return state if state.begun else changed(state, begun=True)


def end_turn(state: State, name: str, **fields: object) -> State:
    """G7: a ban lasts until the banned player's turn next ends."""
    return state.with_player(name, done=True, banned=False, **fields)
