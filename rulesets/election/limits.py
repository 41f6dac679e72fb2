"""E5, E6 and E9: when a news card may be played, and on whom. The refusals and the list of choices both ask here."""

from collections.abc import Sequence

from rulesets.election.cards import DISTRICTS, Target
from rulesets.election.state import State, Turn
from rulesets.errors import Illegal


def check_plays_left(turn: Turn, player: str) -> None:
    if turn.has_plays_left:
        return
    if turn.boom:
        raise Illegal(
            "boom", "E9", "{player}'s boom card has ended their plays. A later player may go on.", player=player
        )
    raise Illegal(
        "turn_limit",
        "E5",
        "{player} has played all {n} cards of this turn. A later player may go on.",
        player=player,
        n=turn.plays,
    )


def open_districts(state: State) -> Sequence[int]:
    """E6: this round's, unless `targets=any`."""
    return DISTRICTS if state.rules["targets"] == "any" else (state.round,)


def objection_to(target: Target, state: State, turn: Turn) -> Illegal | None:
    """E6: why this candidate is no target in this turn. None if it is one."""
    if target.district not in open_districts(state):
        return Illegal(
            "bad_target",
            "E6",
            "Round {n} is played in district {n}, so {target} is no target.",
            n=state.round,
            target=str(target),
        )
    if state.rules["targets"] == "one" and turn.target and turn.target != target:
        return Illegal(
            "bad_target", "E6", "With targets=one, this turn's cards all go on {target}.", target=str(turn.target)
        )
    if state.at(target).withdrawn:
        return Illegal(
            "bad_target", "E6", "{target} has withdrawn. Play on a candidate still standing.", target=str(target)
        )
    return None
