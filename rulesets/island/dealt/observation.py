"""All that one seat can see in a dealt game. Bots and `hand` are given nothing else."""

from typing import Literal, NamedTuple

from rulesets.dealing import stocked
from rulesets.island.cards import Effects, EventCard, RoleCard
from rulesets.island.dealt.piles import ON_SALE, roles_of, skill_of
from rulesets.island.state import State
from rulesets.island.turns import deciding, waiting

Task = Literal["role", "start", "turn", None]


class Observation(NamedTuple):
    player: str
    state: State  # The dealer's cards and the other players' spare roles are left out.
    roles: list[RoleCard]  # These are the roles offered or held.
    events: list[EventCard]
    market: list[RoleCard]
    skill: Effects
    task: Task


def observe(state: State, player: str) -> Observation:
    dealt = stocked(state.dealt)
    roles = dealt.held_of(RoleCard, roles_of(player))
    return Observation(
        player=player,
        state=_without_secrets(state, player),
        roles=roles,
        events=dealt.held_of(EventCard, player),
        market=dealt.held_of(RoleCard, ON_SALE),
        skill=skill_of(state.players[player].role, roles),
        task=_task(state, player),
    )


def _without_secrets(state: State, player: str) -> State:
    players = state.players
    for name, other in state.players.items():
        if other.spares and name != player:
            players = {**players, name: other._replace(spares=())}
    return state._replace(dealt=None, players=players)


def _task(state: State, player: str) -> Task:
    if not state.round:
        return "role" if player in waiting(state) else None
    if player != deciding(state):
        return None
    return "start" if state.starting else "turn"
