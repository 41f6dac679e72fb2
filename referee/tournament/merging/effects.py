"""What each step of a tournament touches, and whether it still can among another copy's steps.

A step's effect is found by replaying it: it is the facts that differ afterwards. So a new kind of step needs nothing
here, as long as `Tournament` keeps what it sets in a set, a flat dict or a plain value. What is only added to a list,
as penalties are, contradicts nothing.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from referee.journal.codec import fields_of
from referee.tournament.merging.identity import IdentifiedStep, Ids, OriginalNames, with_names
from referee.tournament.model.changes import Add, Cut, New, Players, Remove, Rename, Step, Strike, with_author
from referee.tournament.model.tournament import Tournament
from rulesets.words import fold

Fact = tuple[object, object]  # A fact is a topic, such as "pins", and its subject, such as a player.
Facts = dict[object, Mapping[Any, object]]  # The keys are topics.
Stage = tuple[int, int]  # A stage counts the rounds seated and the cuts made.

_STAGE: Fact = ("stage", None)
_ROUNDS: Fact = ("settings", "rounds")


class Effect(NamedTuple):
    before: Mapping[Fact, object]
    after: Mapping[Fact, object]


_NO_EFFECT = Effect({}, {})


class ReplayedStep(NamedTuple):
    """This is a step as it was made in its own copy."""

    ids: Ids
    typed: Step
    step: Step  # This has each player's key in place of their name, so that no rename changes it.
    stage: Stage = (0, 0)
    effect: Effect = _NO_EFFECT

    @property
    def moves_on(self) -> bool:
        """Tell whether the step takes the tournament to another stage."""
        return _STAGE in self.effect.after

    @property
    def meaning(self) -> object:
        """Return a value that is equal for two steps that make the same change."""
        if self.effect.after:
            return frozenset(self.effect.after.items())
        rounds, _cuts = self.stage
        return type(self.step), with_author(self.step, None), rounds


def _facts_in(value: object) -> Mapping[Any, object]:
    if isinstance(value, set):
        return dict.fromkeys(value, True)
    if isinstance(value, dict):
        return value.copy()
    if isinstance(value, list):
        return {}
    return fields_of(value) or {None: value}


@lru_cache(maxsize=64)
def _seats(tables: tuple[tuple[str, Players], ...]) -> Mapping[str, str]:
    return {player: game for game, players in tables for player in players}


def _value(facts: Facts, fact: Fact) -> object:
    topic, subject = fact
    return facts.get(topic, {}).get(subject)


def _differences(old: Facts, new: Facts) -> Iterator[Fact]:
    for topic in old.keys() | new.keys():
        before = old.get(topic, {})
        after = new.get(topic, {})
        if before != after:
            yield from ((topic, key) for key in before.keys() | after.keys() if before.get(key) != after.get(key))


class Replay:
    """A replay is a tournament whose players go by their keys."""

    def __init__(self, shared: Sequence[ReplayedStep]) -> None:
        """Start after the steps that both copies begin with, which need no check."""
        settings = shared[0].step
        assert isinstance(settings, New)
        self._tournament = Tournament(settings, ())
        self._names: dict[str, str] = {}  # Each player's key maps to their name.
        for made in shared[1:]:
            self._apply(made)
        self._facts = self._find_facts()

    @property
    def stage(self) -> Stage:
        return self._tournament.round, len(self._tournament.cuts)

    def _find_facts(self) -> Facts:
        tournament = self._tournament
        facts: Facts = {topic: _facts_in(value) for topic, value in vars(tournament).items()}
        facts["stage"] = _facts_in(self.stage)
        del facts["published"]  # Publishing and unseating contradict nothing by moving this count.
        facts["called"] = self._names.copy()
        facts["tags"] = _facts_in(tournament.tags.apart)
        for key, values in tournament.tags.values.items():
            facts["tags", key] = {player: fold(value) for player, value in values.items()}
        del facts["log_length"]
        del facts["looks"]  # These only repeat the names.
        facts["cuts"] = {n: (cut.size, cut.lots) for n, cut in enumerate(tournament.cuts)}
        for n, tables in enumerate(tournament.rounds):
            facts["tables", n] = tables
            facts["seats", n] = _seats(tuple(tables.items()))
        return facts

    def _apply(self, made: ReplayedStep) -> None:
        step = made.step
        if isinstance(step, Rename):
            self._names[step.old] = step.new
            self._tournament.log_length += 1
            return
        if isinstance(step, Remove):
            for key in step.players:
                if self._tournament.has_been_seated(key):
                    raise LookupError(key)
                self._names.pop(key, None)
        if isinstance(step, Add) and isinstance(made.typed, Add):
            for key, name in zip(step.players, made.typed.players, strict=True):
                self._names.setdefault(key, name)
        self._tournament.apply(step)

    def effect_of(self, made: ReplayedStep) -> Effect:
        """Take a step, and tell what it has changed."""
        old = self._facts
        self._apply(made)
        new = self._facts = self._find_facts()
        touched = set(_differences(old, new))
        if isinstance(made.step, Cut):  # A cut adds a round only if none is left.
            touched.discard(_ROUNDS)
        if isinstance(made.step, Add):  # The first spelling of a name stays.
            touched = {fact for fact in touched if fact[0] != "called"}
        return Effect({fact: _value(old, fact) for fact in touched}, {fact: _value(new, fact) for fact in touched})

    def take(self, made: ReplayedStep) -> Step | None:
        """Apply a step, and return it with its players' current names, or None if it is contradicted.

        Each fact that it touches must be as it found it, or already as it left it, and it must touch no other.
        """
        before, after = made.effect
        if any(_value(self._facts, fact) not in (before[fact], after[fact]) for fact in after):
            return None
        names = self._names.copy()
        try:
            touched = self.effect_of(made).after
            step = with_names(made.step, (self._names if isinstance(made.step, Add) else names).__getitem__)
        except LookupError:  # The step names a player, a table or a round that is no longer as it was.
            return None
        if isinstance(step, Strike):
            step = step._replace(number=self._tournament.struck[-1])
        is_as_made = touched.keys() <= after.keys() and all(_value(self._facts, fact) == after[fact] for fact in after)
        has_namesakes = self._names != names and len(set(map(fold, self._names.values()))) < len(self._names)
        return step if is_as_made and not has_namesakes and self._tournament.rounds_left >= 0 else None


def as_made(steps: Iterable[IdentifiedStep], shared: int) -> list[ReplayedStep]:
    """Return one copy's steps, with the effect of each that follows the shared ones."""
    names = OriginalNames()
    made = []
    for ids, step in steps:
        if isinstance(step, Add):
            names.follow(step)
        made.append(ReplayedStep(ids, step, with_names(step, names.key)))
        if isinstance(step, Rename):
            names.follow(step)
    replay = Replay(made[:shared])
    return made[:shared] + [own._replace(stage=replay.stage, effect=replay.effect_of(own)) for own in made[shared:]]


def replayed(shared: Sequence[ReplayedStep], rest: Iterable[ReplayedStep]) -> list[IdentifiedStep] | None:
    """Return the steps as one record, or None if one of them is contradicted."""
    replay = Replay(shared)
    steps = [IdentifiedStep(made.ids, made.typed) for made in shared]
    for made in rest:
        step = replay.take(made)
        if step is None:
            return None
        steps.append(IdentifiedStep(made.ids, step))
    return steps
