"""What a simulation of Ghost Island plays with, and what it counts."""

from collections.abc import Iterator, Sequence

from rulesets.island import dealt, rules
from rulesets.island.actions import PlayEvent
from rulesets.island.events import GameEvent
from rulesets.island.sight import sight
from rulesets.island.state import State
from solvers.dealer import Dealer, Made
from solvers.island.bots import BOTS
from solvers.island.expert import expert
from solvers.simulation import Playtest

Game = Sequence[Made[State, GameEvent]]
Counted = Iterator[tuple[str, str]]  # each player, with each row that they count towards


def _by_seat(game: Game) -> Counted:
    """Seats mean nothing in this game, so it is the place in round 1's order."""
    order = next(made.state.order for made in game if made.state.round)
    for place, name in enumerate(order, 1):
        yield name, str(place)


def _by_role(game: Game) -> Counted:
    rounds = {made.state.round: made.state for made in game if made.state.round}
    for state in rounds.values():
        for name, player in state.players.items():
            role = player.acting
            yield name, f"{role.number} {role.name or ''}".strip()


def _by_card(game: Game) -> Counted:
    for action, _events, _state in game:
        if isinstance(action, PlayEvent) and action.name:
            yield action.player, action.name


def _by_good(game: Game) -> Counted:
    """Those held at the end."""
    for name, player in game[-1].state.players.items():
        for good in player.goods:
            yield name, good


PLAYTEST: Playtest[State, GameEvent] = Playtest(
    ruleset=rules,
    dealer=Dealer(dealt, sight, BOTS, expert),
    groupings={"seat": _by_seat, "role": _by_role, "card": _by_card, "good": _by_good},
    final_prices=lambda state: state.prices,
)
