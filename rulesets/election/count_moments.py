"""E10 and E11 while effects wait for the count or for an election. Every count starts from before those effects."""

from functools import partial

from rulesets.effects.values import BlankKind, Question, ask
from rulesets.effects.waiting import Waiting
from rulesets.election.cards import DISTRICTS, Moment, Target
from rulesets.election.effects.playing import reach
from rulesets.election.events import in_race
from rulesets.election.race import elect, take_council
from rulesets.election.state import Bearer, Race, State, Step
from rulesets.errors import RuleError


def has_count_moments(state: State) -> bool:
    return bool(state.uncounted) or any(waiting.when.moment in ("count", "elected") for waiting in state.waiting)


def before_count(state: State) -> State:
    """Take back what the `count` and `elected` effects did. Their values stay on record."""
    before = state.uncounted
    if not before:
        return state
    return state._replace(lines=before.lines, extra_votes=before.extra_votes, waiting=before.waiting, uncounted=None)


class _Record:
    """The values that each waiting effect has had in this game's counts. One count uses each at most once."""

    def __init__(self, state: State) -> None:
        self.values = list(state.count_values)
        self.unused = list(state.count_values)

    def reach(self, state: State, moment: Moment, place: Target | None = None) -> Step:
        return reach(state, moment, place, lambda waiting: partial(self._ask, waiting, place))

    def _ask(self, waiting: Waiting[Bearer], place: Target | None, question: Question) -> str:
        blank: tuple[object, Target | None, BlankKind] = waiting, place, question.kind
        for known in self.unused:
            if known[0] == blank:
                self.unused.remove(known)
                return known[1]
        value = ask(question)
        self.values.append((blank, value))
        return value


def counted(state: State, *, may_refuse: bool, looks_ahead: bool = False) -> State:
    """Count as far as the dice and values on record go, or with `looks_ahead` past a district that lacks one.

    A missing value is a refusal if `may_refuse`. Otherwise the count stops and waits for it.
    """
    state = before_count(state)
    state = state._replace(uncounted=state.snapshot(), races=())
    record = _Record(state)
    try:
        state, opening = record.reach(state, "count")
    except RuleError:
        if may_refuse:
            raise
        return state._replace(races=(Race(needs_value=True),), count_values=tuple(record.values))
    races: list[Race] = []
    for district in DISTRICTS:
        state, race = _race(state, district, record, may_refuse=may_refuse and not looks_ahead)
        races.append(race if races else race._replace(opening=tuple(opening)))
        if not race.is_decided and not looks_ahead:
            break
    return state._replace(races=tuple(races), count_values=tuple(record.values))


def _race(state: State, district: int, record: _Record, *, may_refuse: bool) -> tuple[State, Race]:
    """The winner's `elected` effects come between the seat and the council card."""
    race = elect(state.contenders(district), state.rules)
    needs_value = False
    if race.winner:
        try:
            state, events = record.reach(state, "elected", Target(race.winner, district))
            race = race._replace(events=(*race.events, *map(in_race, events)))
        except RuleError:
            if may_refuse:
                raise
            needs_value = True
    whole = take_council(race, state.field(district), state.council(district), state.dice.get(district), state.rules)
    return state, race._replace(needs_value=True, needs_die=whole.needs_die) if needs_value else whole
