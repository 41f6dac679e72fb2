"""E9: two cards change places."""

from rulesets.election.cards import Target
from rulesets.election.events import ElectionEvent, Swapped
from rulesets.election.state import Candidate, State, Step
from rulesets.errors import RuleError


def swap(state: State, one: Target, other: Target, rule: str | None) -> tuple[State, Swapped]:
    if one == other:
        raise RuleError("bad_target", "E9", "{target} cannot change places with itself.", target=str(one))
    first = _picked_up(state, one)
    second = _picked_up(state, other)
    state = state.with_candidate(one, second).with_candidate(other, first)
    state = state._replace(untold=state.untold | {first.laid or one, second.laid or other})
    event: Swapped = {"kind": "swapped", "rule": rule, "target": one, "other": other}
    if first.card.name:
        event["name"] = first.card.name
    if second.card.name:
        event["other_name"] = second.card.name
    return state, event


def _picked_up(state: State, place: Target) -> Candidate:
    candidate = state.at(place)
    return candidate._replace(laid=candidate.laid or place)


def tell_once(state: State, events: list[ElectionEvent]) -> Step:
    """Flag the first event about each swapped card, so that only that event says where it was laid."""
    if not state.untold:
        return state, events
    untold = set(state.untold)
    for event in events:
        match event["kind"]:
            case "wind" | "conference" | "withdrew" | "returned" | "level_shifted" | "changed" | "filled":
                if "laid" in event and event["laid"] in untold:
                    untold.remove(event["laid"])
                    event["tells_laid"] = True
    return state._replace(untold=frozenset(untold)), events
