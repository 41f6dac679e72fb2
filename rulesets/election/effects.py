"""E9: what effects do. They last until the game ends, and put no bounds on power or level."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, assert_never

from rulesets.election.cards import COUNCIL, Effect, Key, Target
from rulesets.election.state import Candidate, State, Step, Turn
from rulesets.errors import Illegal
from rulesets.game import changed
from rulesets.seats import check_present

if TYPE_CHECKING:
    from rulesets.election.events import EffectEvent, ElectionEvent

    Affected = tuple[State, EffectEvent]


def apply_effects(
    state: State, player: str | None, target: Target, effects: Sequence[Effect], rule: str | None
) -> Step:
    """`player` is the one whose turn a boom or a draw acts on."""
    events: list[ElectionEvent] = []
    for effect in effects:
        place = target
        if effect.at:
            place = Target(effect.at.player, effect.at.district or target.district)
        state, event = _apply(state, player, place, effect, rule)
        events.append(event)
        if effect.what == "swap":  # the rest of the effects follow the card to its new place
            target = {place: effect.other, effect.other: place}.get(target, target)
    return state, events


def _apply(state: State, player: str | None, place: Target, effect: Effect, rule: str | None) -> Affected:
    match effect.what:
        case "power":
            return _change_power(state, place, effect, rule)
        case "level":
            return _change_level(state, place, effect, rule)
        case "party":
            after = changed(_candidate_at(state, place), party=effect.text)
            return _with_value(state, place, after, "party", effect.text, rule)
        case "share":
            after = changed(_candidate_at(state, place), share=effect.text)
            return _with_value(state, place, after, "share", effect.text, rule)
        case "withdraw":
            after = changed(_candidate_at(state, place), withdrawn=True)
            return state.with_candidate(place, after), {"kind": "withdrew", "rule": rule, **state.identify(place)}
        case "return":
            after = changed(_candidate_at(state, place), withdrawn=False)
            return state.with_candidate(place, after), {"kind": "returned", "rule": rule, **state.identify(place)}
        case "swap":
            state = _swap(state, place, effect.other)
            return state, {"kind": "swapped", "rule": rule, "target": place, "other": effect.other}
        case "boom":
            player = _someone(player, effect)
            state = _with_turn(state, player, changed(state.turn, boom=True))
            return state, {"kind": "boom", "rule": rule, "player": player}
        case "draw":
            player = _someone(player, effect)
            state = _with_turn(state, player, changed(state.turn, allowed=state.turn.allowed + effect.by))
            return state, {"kind": "extra_draw", "rule": "E5", "player": player, "cards": effect.by}
        case "none":
            return state, {"kind": "no_effect", "rule": rule}
    assert_never(effect.what)


def _change_power(state: State, place: Target, effect: Effect, rule: str | None) -> Affected:
    candidate = state.at(place)
    power = candidate.power + effect.by if effect.to is None else effect.number
    return _with_value(state, place, changed(candidate, power=power), "power", power, rule)


def _change_level(state: State, place: Target, effect: Effect, rule: str | None) -> Affected:
    candidate = state.at(place)
    if effect.to is not None:
        level = effect.number
    elif candidate.level is not None:
        level = candidate.level + effect.by
    else:  # the change is kept until the printed level is typed
        state = state.with_candidate(place, changed(candidate, level_shift=candidate.level_shift + effect.by))
        return state, {"kind": "level_shifted", "rule": rule, **state.identify(place), "by": effect.by}
    return _with_value(state, place, changed(candidate, level=level), "level", level, rule)


def _with_value(state: State, place: Target, after: Candidate, key: Key, new: int | str, rule: str | None) -> Affected:
    old = state.at(place).value(key)
    state = state.with_candidate(place, after)
    return state, {"kind": "changed", "rule": rule, **state.identify(place), "key": key, "old": old, "new": new}


def _swap(state: State, one: Target, other: Target) -> State:
    _check_is_players(state, one)
    _check_is_players(state, other)
    if one == other:
        raise Illegal("bad_target", "E9", "{target} cannot change places with itself.", target=str(one))
    first = _picked_up(state, one)
    second = _picked_up(state, other)
    return state.with_candidate(one, second).with_candidate(other, first)


def _picked_up(state: State, place: Target) -> Candidate:
    candidate = state.at(place)
    return changed(candidate, laid=candidate.laid or place)


def _candidate_at(state: State, place: Target) -> Candidate:
    """For an effect that cannot act on a council card."""
    candidate = state.at(place)
    _check_is_players(state, place)
    return candidate


def _check_is_players(state: State, place: Target) -> None:
    if place.player == COUNCIL:
        raise Illegal("bad_target", "E6", "Only the power and level of a council card can change.")
    check_present(place.player, state.seats, state.left, "E13")


def _someone(player: str | None, effect: Effect) -> str:
    if player is None:
        raise Illegal("wrong_phase", "E5", "Nobody is in turn, so `{effect}` has nobody to act on.", effect=str(effect))
    return player


def _with_turn(state: State, player: str, turn: Turn) -> State:
    """A play that was forced out of turn leaves the turn of whoever is playing as it is."""
    return changed(state, turn=turn) if state.order[turn.seat] == player else state
