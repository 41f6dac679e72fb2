"""E10 and E11: the count goes through the districts from the top, and stops where it needs a die or a value."""

from collections.abc import Sequence

from rulesets.election.actions import Count
from rulesets.election.campaign import check_campaign
from rulesets.election.cards import DISTRICTS
from rulesets.election.effects.lapses import end_round
from rulesets.election.events import ElectionEvent
from rulesets.election.race import elect, take_council
from rulesets.election.state import ROUNDS, Race, State, Step
from rulesets.election.titles import result
from rulesets.election.wind import missing_values
from rulesets.errors import RuleError


def count_district(state: State, district: int) -> Race:
    field = state.field(district)
    for player in state.left:
        field.pop(player, None)
    race = elect(field, state.rules)
    return take_council(race, field, state.council(district), state.dice.get(district), state.rules)


def count(state: State, action: Count, strict: bool, so_far: Sequence[Race] = ()) -> Step:
    """Count the districts with these dice. Races that are already decided in `so_far` are not counted again."""
    if not state.races:
        check_campaign(state)
        if strict and state.round < ROUNDS:
            raise RuleError(
                "wrong_phase",
                "E10",
                "The count comes after round 6, and this is round {n}. Type `round 6` first.",
                n=state.round,
            )
    state, events = end_round(state, ROUNDS)
    for district, die in action.dice:
        _check_die(state, district, strict)
        state = state._replace(dice={**state.dice, district: die})
    told = state.races if action.dice else ()  # A bare `count` tells the whole story again.
    after = _counted(state, so_far)
    events += _changes(after, told, is_correction=False)
    if after.phase == "over":
        events.append(result(after))
    return after, events


def after_correction(state: State) -> Step:
    """Count again with the dice on record, and tell what comes out differently."""
    after = _counted(state)
    events = _changes(after, state.races, is_correction=True)
    was_over = state.phase == "over"
    if after.phase != "over":
        if was_over:
            events.append({"kind": "reopened", "rule": None})
    elif was_over and not events:
        events.append({"kind": "count_stands", "rule": None})
    else:
        events.append(result(after))
    return after, events


def _check_die(state: State, district: int, strict: bool) -> None:
    if district in state.dice:
        raise RuleError(
            "already_entered",
            "E11",
            "District {n} has its die already, a {die}. Find the entry in `log`, and `amend` it.",
            n=district,
            die=state.dice[district],
        )
    if strict and not needs_die(state, district):
        raise RuleError(
            "die_not_needed", "E11", "District {n} needs no die. `status` says what is awaited.", n=district
        )


def needs_die(state: State, district: int) -> bool:
    """Whether the district's council needs a die. This refuses if the answer depends on a value not yet typed."""
    race = count_district(state, district)
    if race.missing and not race.needs_die:
        raise missing_values("E10", race.missing_at(district))
    return race.needs_die


def _counted(state: State, so_far: Sequence[Race] = ()) -> State:
    decided = {district: race for district, race in enumerate(so_far, 1) if race.is_decided}
    races = []
    for district in DISTRICTS:
        race = decided.get(district) or count_district(state, district)
        races.append(race)
        if not race.is_decided:
            break
    return state._replace(races=tuple(races))


def _changes(state: State, told: tuple[Race, ...], *, is_correction: bool) -> list[ElectionEvent]:
    """Return the events of each race that has changed since it was last told."""
    earlier = dict(enumerate(told, 1))
    events: list[ElectionEvent] = []
    for district, race in enumerate(state.races, 1):
        old = earlier.get(district)
        if race == old:
            continue
        events.append({"kind": "district", "rule": "E10", "district": district, "city": state.city(district)})
        events += race.events
        if is_correction and old and old.is_decided and (old.winner, old.council) != (race.winner, race.council):
            events.append({"kind": "was", "rule": None, "player": old.winner, "council": bool(old.council)})
    return events
