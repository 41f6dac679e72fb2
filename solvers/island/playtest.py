"""Ghost Island between bots: its dealer, and what a simulation can count wins by."""

from collections.abc import Iterator, Sequence

from rulesets.dealing import stocked
from rulesets.island import rules
from rulesets.island.actions import PlayEvent
from rulesets.island.cards import Role
from rulesets.island.dealt import rules as dealt
from rulesets.island.dealt.observation import observe
from rulesets.island.dealt.piles import event_cards, role_cards, roles_of
from rulesets.island.events import GameEvent
from rulesets.island.state import EVENTS_DRAWN, State
from solvers.dealer import AppliedAction, Dealer
from solvers.island.bots import BOTS
from solvers.island.expert import expert, expert_bot
from solvers.simulation import Playtest

Game = Sequence[AppliedAction[State, GameEvent]]
Counted = Iterator[tuple[str, str]]  # Each player is paired with each row that they count towards.


def _by_seat(game: Game) -> Counted:
    """Yield each player's place in round 1's order, since seats mean nothing in this game."""
    order = next(applied.state.order for applied in game if applied.state.round)
    for place, name in enumerate(order, 1):
        yield name, str(place)


def _role_key(role: Role) -> str:
    return f"{role.number} {role.name or ''}".strip()


def _by_role(game: Game) -> Counted:
    rounds = {applied.state.round: applied.state for applied in game if applied.state.round}
    for state in rounds.values():
        for name, player in state.players.items():
            yield name, _role_key(player.acting)


def _by_card(game: Game) -> Counted:
    for action, _events, _state, _values in game:
        if isinstance(action, PlayEvent) and action.name:
            yield action.player, action.name


def _by_drawn(game: Game) -> Counted:
    """Yield the three roles that each player was offered, and the event cards of their first turn, used or not."""
    offered = next(applied.state.dealt for applied in game if applied.state.dealt and applied.state.dealt.deal_out)
    for name in game[-1].state.seats:
        for card in role_cards(offered, roles_of(name)):
            yield name, _role_key(card.role)
        first_turn = next(
            applied.state for applied in game if applied.state.in_turn == name and not applied.state.starting
        )
        for event in event_cards(stocked(first_turn.dealt), name)[-EVENTS_DRAWN:]:
            yield name, event.name


def _by_good(game: Game) -> Counted:
    """Yield the goods that each player holds at the end."""
    for name, player in game[-1].state.players.items():
        for good in player.goods:
            yield name, good


PLAYTEST: Playtest[State, GameEvent] = Playtest(
    ruleset=rules,
    dealer=Dealer(dealt, observe, BOTS, expert, expert_bot),
    groupings={"seat": _by_seat, "role": _by_role, "card": _by_card, "drawn": _by_drawn, "good": _by_good},
    final_prices=lambda state: state.prices,
)
