"""E9: the end of changes, marks and bent rules that last some rounds."""

from rulesets.effects.grammar import ending_marks
from rulesets.effects.waiting import outlasting
from rulesets.election.cards import Target
from rulesets.election.events import ElectionEvent
from rulesets.election.state import ROUNDS, Lapse, State, Step


def end_round(state: State, ended: int) -> Step:
    """Take back all that does not outlast this round."""
    if state.waiting:
        state = state._replace(waiting=outlasting(state.waiting, ended))
    places = [
        Target(owner, district)
        for owner, line in state.lines.items()
        for district, candidate in enumerate(line, 1)
        if candidate.lapses or candidate.marks or candidate.bends
    ]
    events: list[ElectionEvent] = []
    for place in places:
        for lapse in state.at(place).lapses:
            if lapse.until <= ended:
                state, event = _take_back(state, place, lapse)
                events.append(event)
        for mark in ending_marks(state.at(place).marks, ended):
            candidate = state.at(place)
            kept = tuple(other for other in candidate.marks if other != mark)
            state = state.with_candidate(place, candidate._replace(marks=kept))
            events.append({"kind": "mark_ended", "rule": "E9", **state.identify(place), "mark": mark.text})
        for bend, until in state.at(place).bends:
            if until <= ended:
                candidate = state.at(place)
                others = tuple(pair for pair in candidate.bends if pair[0] != bend)
                state = state.with_candidate(place, candidate._replace(bends=others))
                events.append({"kind": "bend_ended", "rule": "E9", **state.identify(place), "bend": bend})
    return state, events


def as_counted(state: State) -> State:
    """Return the state as the count finds it, with round 6 ended."""
    state, _events = end_round(state, ROUNDS)
    return state


def _take_back(state: State, place: Target, lapse: Lapse) -> tuple[State, ElectionEvent]:
    before = state.at(place)
    lapses = list(before.lapses)
    lapses.remove(lapse)
    after = before.shifted(lapse.key, -lapse.by)._replace(lapses=tuple(lapses))
    return state.with_candidate(place, after), {
        "kind": "change_ended",
        "rule": "E9",
        **state.identify(place),
        "key": lapse.key,
        "by": lapse.by,
        "old": before.value(lapse.key),
        "new": after.value(lapse.key),
    }
