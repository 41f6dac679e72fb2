"""All that one seat can see in a dealt game. Bots and `hand` are given nothing else."""

from typing import Literal, NamedTuple

from rulesets.dealing import Pile, cards_of, stocked
from rulesets.island.cards import AnyCard, Effects, EventCard, RoleCard
from rulesets.island.dealt.piles import ON_SALE, roles_of, skill_of
from rulesets.island.state import State
from rulesets.island.turns import deciding, waiting

Task = Literal["role", "start", "turn", None]


class Observation(NamedTuple):
    """The cards are looked up only when they are asked for, since most decisions need few of them."""

    player: str
    state: State  # The dealer's cards and the other players' spare roles are left out.
    task: Task
    pack: tuple[AnyCard, ...]  # The pack is in its listed order, which says nothing of where a card lies.
    own_roles: Pile
    own_events: Pile
    on_sale: Pile

    @property
    def roles(self) -> list[RoleCard]:
        """The roles offered or held."""
        return cards_of(RoleCard, self.pack, self.own_roles)

    @property
    def events(self) -> list[EventCard]:
        return cards_of(EventCard, self.pack, self.own_events)

    @property
    def market(self) -> list[RoleCard]:
        return cards_of(RoleCard, self.pack, self.on_sale)

    @property
    def skill(self) -> Effects:
        return skill_of(self.state.players[self.player].role, self.roles)


def observe(state: State, player: str) -> Observation:
    dealt = stocked(state.dealt)
    piles = dealt.piles
    return Observation(
        player=player,
        state=_without_secrets(state, player),
        task=_task(state, player),
        pack=dealt.cards,
        own_roles=piles.get(roles_of(player), ()),
        own_events=piles.get(player, ()),
        on_sale=piles.get(ON_SALE, ()),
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
