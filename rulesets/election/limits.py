"""E5, E6 and E9: when a news card may be played, and on whom. The refusals and the list of choices both ask here."""

from collections.abc import Sequence
from functools import lru_cache

from rulesets.election.cards import COUNCIL, DISTRICTS, Target
from rulesets.election.state import State, Turn
from rulesets.errors import RuleError


def check_plays_left(turn: Turn, player: str) -> None:
    if turn.has_plays_left:
        return
    if turn.boom:
        raise RuleError(
            "boom", "E9", "{player}'s boom card has ended their plays. A later player may go on.", player=player
        )
    raise RuleError(
        "turn_limit",
        "E5",
        "{player} has played all {n} cards of this turn. A later player may go on.",
        player=player,
        n=turn.plays,
    )


def open_districts(state: State) -> Sequence[int]:
    """E6: only this round's district is open, unless `targets=any`."""
    return DISTRICTS if state.rules["targets"] == "any" else (state.round,)


def _only_target(state: State, turn: Turn) -> Target | None:
    """E6: with `targets=one`, a turn's first card settles where the rest go."""
    return turn.target if state.rules["targets"] == "one" else None


@lru_cache(maxsize=256)
def _places(owners: tuple[str, ...], districts: Sequence[int]) -> list[Target]:
    return [Target(owner, district) for owner in owners if owner != COUNCIL for district in districts]


def open_targets(state: State) -> list[Target]:
    """E6: list the candidates on whom a card may be played in this turn."""
    lines = state.lines
    standing = []
    for place in _places(tuple(lines), open_districts(state)):
        candidate = lines[place.player][place.district - 1]
        if not (candidate.withdrawn or (candidate.bends and candidate.has("immune"))):
            standing.append(place)
    only = _only_target(state, state.turn)
    return [target for target in standing if target == only] if only else standing


def objection_to(target: Target, state: State, turn: Turn) -> RuleError | None:
    """E6: return the reason why this candidate is no target in this turn, or None if it is one."""
    if target.district not in open_districts(state):
        return RuleError(
            "bad_target",
            "E6",
            "Round {n} is played in district {n}, so {target} is no target.",
            n=state.round,
            target=str(target),
        )
    only = _only_target(state, turn)
    if only and only != target:
        return RuleError(
            "bad_target", "E6", "With targets=one, this turn's cards all go on {target}.", target=str(only)
        )
    candidate = state.at(target)
    if candidate.withdrawn:
        return RuleError(
            "bad_target", "E6", "{target} has withdrawn. Play on a candidate still standing.", target=str(target)
        )
    if candidate.has("immune"):
        return RuleError("bad_target", "E6", "{target} is immune, so no card can be aimed at them.", target=str(target))
    return None
