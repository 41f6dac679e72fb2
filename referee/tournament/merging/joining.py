"""Joining two records of a tournament that have diverged.

A step stands unless a copy that has seen it has taken it back. One copy's steps are the base, and the other's
changes are made in them. What cannot be made there is a contradiction.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from referee.journal.lineage import lineage_of
from referee.journal.log import Change
from referee.tournament.merging.conflicts import Side
from referee.tournament.merging.effects import ReplayedStep, as_made, replayed
from referee.tournament.merging.identity import IdentifiedStep, Ids, standing_steps
from referee.tournament.model.changes import Step


class Joined(NamedTuple):
    steps: list[IdentifiedStep]
    discarded: list[Step]  # The base contradicts these steps of the other copy.
    brought_back: list[Step]  # The other copy had taken these back, but the base needs them.

    @property
    def is_complete(self) -> bool:
        return not self.discarded and not self.brought_back


def _all_ids(steps: Sequence[IdentifiedStep | ReplayedStep]) -> Ids:
    return frozenset().union(*(step.ids for step in steps))


def missing_from(steps: Sequence[IdentifiedStep], others: Sequence[IdentifiedStep]) -> list[Step]:
    standing = _all_ids(others)
    return [step for ids, step in steps if not ids & standing]


class RecordPair:
    """This compares the two copies' records of a tournament."""

    def __init__(self, our_changes: Sequence[Change], their_changes: Sequence[Change]) -> None:
        ours = standing_steps(our_changes)
        theirs = standing_steps(their_changes)
        pairs = zip(ours[1:], theirs[1:], strict=False)
        shared = 1 + len(list(takewhile(lambda pair: pair[0].ids & pair[1].ids, pairs)))
        self._taken_back = (_all_ids(ours) & lineage_of(their_changes).known) - _all_ids(theirs)
        self._taken_back |= (_all_ids(theirs) & lineage_of(our_changes).known) - _all_ids(ours)
        our_steps = as_made(ours, shared)
        their_steps = as_made(theirs, shared)
        self._reopen_opposites(our_steps[shared:], their_steps[shared:])
        self.on_both: list[Step] = []  # Each copy made these changes for itself.
        self._pair(our_steps, their_steps)
        self._shared = our_steps[:shared]
        self._own: dict[Side, list[ReplayedStep]] = {"ours": our_steps[shared:], "theirs": their_steps[shared:]}

    def _is_taken_back(self, made: ReplayedStep) -> bool:
        return made.ids <= self._taken_back

    def _reopen_opposites(self, ours: Sequence[ReplayedStep], theirs: Sequence[ReplayedStep]) -> None:
        """Reopen each conflict that the two copies have settled in opposite ways."""
        their_losers = [made for made in theirs if self._is_taken_back(made)]
        for our_step in [made for made in ours if self._is_taken_back(made)]:
            for their_step in their_losers:
                if our_step.effect.after.keys() & their_step.effect.after.keys():
                    self._taken_back -= our_step.ids | their_step.ids

    def _pair(self, ours: list[ReplayedStep], theirs: list[ReplayedStep]) -> None:
        """Give the same ids to a step that both have, and to the same change made on both."""
        places = {step_id: n for n, made in enumerate(theirs) for step_id in made.ids}
        our_ids = _all_ids(ours)
        new: dict[object, list[int]] = {}
        for n, made in enumerate(theirs):
            if not made.ids & our_ids and not self._is_taken_back(made):
                new.setdefault(made.meaning, []).append(n)
        for n, made in enumerate(ours):
            if common := made.ids & places.keys():
                place = min(places[step_id] for step_id in common)
            elif not self._is_taken_back(made) and new.get(made.meaning):
                place = new[made.meaning].pop(0)
                self.on_both.append(made.typed)
            else:
                continue
            ids = (made.ids | theirs[place].ids) - self._taken_back
            ours[n] = made._replace(ids=ids)
            theirs[place] = theirs[place]._replace(ids=ids)

    def joined(self, winner: Side) -> Joined:
        """Return a record with all the winner's steps, and as many of the other's as can stand."""
        base = self._own[winner]
        other = self._own["theirs" if winner == "ours" else "ours"]
        standing = [made for made in base if not self._is_taken_back(made)]
        base_ids = _all_ids(base)
        new = [made for made in other if not made.ids & base_ids and not self._is_taken_back(made)]
        if whole := replayed(self._shared, _with_steps(standing, new, other)):
            return Joined(whole, [], [])
        return self._as_far_as_fits(base, new, other)

    def _as_far_as_fits(
        self, base: list[ReplayedStep], new: Sequence[ReplayedStep], other: Sequence[ReplayedStep]
    ) -> Joined:
        steps = base
        brought_back = []
        for made in reversed([made for made in base if self._is_taken_back(made)]):
            without = [step for step in steps if step is not made]
            if replayed(self._shared, without):
                steps = without
            else:
                brought_back.append(made.typed)
                steps = [step._replace(ids=frozenset()) if step is made else step for step in steps]
        discarded: list[ReplayedStep] = []
        steps = self._with_what_fits(steps, new, other, discarded)
        record = replayed(self._shared, steps)
        assert record
        return Joined(record, [made.typed for made in discarded], brought_back)

    def _with_what_fits(
        self,
        steps: list[ReplayedStep],
        new: Sequence[ReplayedStep],
        other: Sequence[ReplayedStep],
        discarded: list[ReplayedStep],
    ) -> list[ReplayedStep]:
        """Add the new steps, or else each half of them in turn. One that does not fit is added to `discarded`."""
        has_lost_its_start = any(made.moves_on for made in new) and any(lost.moves_on for lost in discarded)
        tried = _with_steps(steps, new, other)
        if not has_lost_its_start and replayed(self._shared, tried):
            return tried
        if len(new) == 1:
            discarded += new
            return steps
        half = len(new) // 2
        steps = self._with_what_fits(steps, new[:half], other, discarded)
        return self._with_what_fits(steps, new[half:], other, discarded)


def _with_steps(
    steps: list[ReplayedStep], new: Sequence[ReplayedStep], its_copy: Sequence[ReplayedStep]
) -> list[ReplayedStep]:
    for made in new:
        steps = _with_step(steps, made, its_copy)
    return steps


def _with_step(steps: list[ReplayedStep], new: ReplayedStep, its_copy: Sequence[ReplayedStep]) -> list[ReplayedStep]:
    """Insert a step.

    It keeps its order among those of its own copy, and comes last in the stage in which it was made.
    """
    place = next(n for n, made in enumerate(its_copy) if made is new)
    earlier = _all_ids(its_copy[:place])
    later = _all_ids(its_copy[place + 1 :])
    start = max((n + 1 for n, made in enumerate(steps) if made.ids & earlier), default=0)
    for n, made in enumerate(steps[start:], start):
        ends_its_stage = made.moves_on and made.stage == new.stage and not new.moves_on
        if ends_its_stage or made.ids & later:
            return [*steps[:n], new, *steps[n:]]
    return [*steps, new]
