"""E10 and E11: the count goes through the districts from the top, and stops where it needs a die or a value."""

from collections.abc import Mapping, Sequence

from rulesets.election.actions import Count
from rulesets.election.campaign import check_campaign
from rulesets.election.cards import DISTRICTS
from rulesets.election.count_moments import before_count, counted, has_count_moments
from rulesets.election.effects.lapses import as_counted, end_round
from rulesets.election.events import ElectionEvent
from rulesets.election.race import elect, take_council
from rulesets.election.state import ROUNDS, Race, State, Step
from rulesets.election.titles import result, scores
from rulesets.election.wind import missing_values
from rulesets.errors import RuleError


def count_district(state: State, district: int) -> Race:
    field = state.contenders(district)
    race = elect(field, state.rules)
    return take_council(race, field, state.council(district), state.dice.get(district), state.rules)


def look_ahead(state: State) -> tuple[State, Sequence[Race]]:
    """Return all six races as far as each can go, and the state with any values that this took put on record."""
    if not has_count_moments(state):
        return state, [count_district(state, district) for district in DISTRICTS]
    ahead = counted(state, may_refuse=True, looks_ahead=True)
    return state._replace(count_values=ahead.count_values), ahead.races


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
    state, events = end_round(before_count(state), ROUNDS)
    ahead: Sequence[Race] = ()
    if action.bare or (action.dice and (strict or has_count_moments(state))):
        state, ahead = look_ahead(state)
    dice = _with_districts(state, ahead, action) if action.bare else action.dice
    for district, die in dice:
        _check_die(state, district, ahead[district - 1] if strict else None)
        state = state._replace(dice={**state.dice, district: die})
    told = state.races if dice else ()  # A bare `count` tells the whole story again.
    after = counted(state, may_refuse=True) if has_count_moments(state) else _counted(state, so_far)
    events += _changes(after, told, is_correction=False)
    if after.phase == "over":
        events.append(result(after))
    return after, events


def after_correction(state: State, scores_before: Mapping[str, int]) -> Step:
    """Count again with the dice on record, and tell what comes out differently."""
    after = counted(state, may_refuse=False) if has_count_moments(state) else _counted(state)
    events = _changes(after, state.races, is_correction=True)
    was_over = state.phase == "over"
    if after.phase != "over":
        if was_over:
            events.append({"kind": "reopened", "rule": None})
    elif was_over and not events and scores(after) == scores_before:
        events.append({"kind": "count_stands", "rule": None})
    else:
        events.append(result(after))
    return after, events


def as_stored(state: State, action: Count) -> Count:
    """Give each bare die its district, unless that depends on waiting effects and so on the entry's values."""
    if not state.races:
        check_campaign(state)
    if not action.bare or has_count_moments(state):
        return action
    _state, races = look_ahead(as_counted(state))
    return Count(_with_districts(state, races, action))


def _with_districts(state: State, races: Sequence[Race], action: Count) -> tuple[tuple[int, int], ...]:
    """Return all the action's dice with their districts. A bare die goes to the next district that needs one."""
    dice = list(action.dice)
    bare = list(action.bare)
    have_dice = {*state.dice, *dict(dice)}
    for district, race in enumerate(races, 1):
        if bare and district not in have_dice and _needs_die(race, district):
            dice.append((district, bare.pop(0)))
    if bare:
        raise RuleError(
            "die_not_needed", "E11", "No district needs the die {die}. `status` says what is awaited.", die=bare[0]
        )
    return tuple(sorted(dice))


def _check_die(state: State, district: int, race: Race | None) -> None:
    if district in state.dice:
        raise RuleError(
            "already_entered",
            "E11",
            "District {n} has its die already, a {die}. Find the entry in `log`, and `amend` it.",
            n=district,
            die=state.dice[district],
        )
    if race and not _needs_die(race, district):
        raise RuleError(
            "die_not_needed", "E11", "District {n} needs no die. `status` says what is awaited.", n=district
        )


def _needs_die(race: Race, district: int) -> bool:
    """Whether the district's council needs a die. This refuses if the answer depends on a value not yet typed."""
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
        events += race.opening
        events.append({"kind": "district", "rule": "E10", "district": district, "city": state.city(district)})
        events += race.events
        if is_correction and old and old.is_decided and (old.winner, old.council) != (race.winner, race.council):
            events.append({"kind": "was", "rule": None, "player": old.winner, "council": bool(old.council)})
    return events
