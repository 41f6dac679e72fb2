"""The referee's own entries: `adjust` changes a card, and `fill` gives a printed value that was left out."""

from typing import assert_never

from rulesets.election.actions import Adjust, Fill
from rulesets.election.cards import COUNCIL, Effect, Target, is_same
from rulesets.election.effects.cancel import past_cancelling
from rulesets.election.effects.groups import Aim
from rulesets.election.effects.playing import correct
from rulesets.election.events import ElectionEvent
from rulesets.election.state import Candidate, State, Step
from rulesets.errors import RuleError


def adjust(state: State, action: Adjust) -> Step:
    state.at(action.target)  # This refuses a place with no card, whatever the effects are.
    player = state.order[state.turn.seat] if state.phase == "campaign" else None
    return correct(past_cancelling(state), Aim(player, action.target), action.effects)


def fill(state: State, action: Fill) -> Step:
    events: list[ElectionEvent] = []
    for place, values in action.by_place().items():
        state, filled = _fill_card(state, place, values)
        events += filled
    return state, events


def _fill_card(state: State, place: Target, values: list[Effect]) -> Step:
    candidate = state.at(place)
    about = state.identify(place)
    events: list[ElectionEvent] = []
    for value in values:
        _check_fill(candidate, place, value)
        candidate = _filled(candidate, value)
        state = _filled_before_last_card(state, candidate.laid or place, value)
        key = value.filled_key
        printed = candidate.card.printed(key)
        now = candidate.value(key)
        events.append({"kind": "filled", "rule": None, **about, "key": key, "printed": printed, "now": now})
    return state.with_candidate(place, candidate), events


def _filled_before_last_card(state: State, laid: Target, value: Effect) -> State:
    """A printed value was always on its card, so `cancel` must not take it back."""
    last = state.last_card
    if not last or not last.before:
        return state
    lines = {
        owner: tuple(
            _filled(candidate, value) if (candidate.laid or Target(owner, district)) == laid else candidate
            for district, candidate in enumerate(line, 1)
        )
        for owner, line in last.before.lines.items()
    }
    return state._replace(last_card=last._replace(before=last.before._replace(lines=lines)))


def _check_fill(candidate: Candidate, target: Target, value: Effect) -> None:
    key = value.filled_key
    if target.player == COUNCIL and key != "level":
        raise RuleError("bad_target", "E1", "A council card has no party or vote share.")
    printed = candidate.card.printed(key)
    if printed is not None and not is_same(printed, value.to):
        raise RuleError(
            "already_entered",
            None,
            "{target} has {key}={printed} already. To change it, `amend` that entry, or use `adjust`.",
            target=str(target),
            key=key,
            printed=printed,
        )


def _filled(candidate: Candidate, value: Effect) -> Candidate:
    key = value.filled_key
    candidate = candidate._replace(card=candidate.card.with_printed(value))
    if candidate.value(key) is not None:  # A value that an effect has set since then stands.
        return candidate
    match key:
        case "level":
            return candidate._replace(level=value.number + candidate.level_shift)
        case "party":
            return candidate._replace(party=value.text)
        case "share":
            return candidate._replace(share=value.text)
    assert_never(key)
