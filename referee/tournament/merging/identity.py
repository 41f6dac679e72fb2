"""Matching the steps and the players of one copy with those of another.

A step is known by the id of the change that made it (see `journal/lineage.py`). A merge writes steps again in a new
order, so its settlement says which ids stand at which place. A step that was typed on two laptops has two ids.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, cast

from referee.journal.codec import Codec, fields_of
from referee.journal.history import History
from referee.journal.lineage import Lineage, lineage_of, settlement, with_ids
from referee.journal.log import Change
from referee.tournament.model.changes import STORED, Add, Rename, Step
from rulesets.words import fold

Ids = frozenset[str]

# A stored field of a step that names players has one of these names.
_PLAYER_FIELDS = ("player", "players", "old", "tables", "plan", "qualified")
_PAIR_FIELDS = ("clubs", "left", "tags")  # Each pair is a player and a label.
_CODEC = Codec[Sequence[Step]](STORED)


class IdentifiedStep(NamedTuple):
    ids: Ids  # A step with no ids counts as new.
    step: Step


def standing_steps(changes: Iterable[Change]) -> list[IdentifiedStep]:
    history = History[IdentifiedStep]()
    for change_id, change in with_ids(changes):
        if change.verb == "do":
            steps = _CODEC.decode(change.entries)
            history.splice(change.start, change.size, [IdentifiedStep(frozenset([change_id]), step) for step in steps])
        elif change.verb == "undo":
            history.undo(change.size)
        elif change.verb == "merge":
            for place, ids in _ids_by_place(change).items():
                history.entries[place] = history.entries[place]._replace(ids=frozenset(ids))
    return history.entries


def _ids_by_place(merge: Change) -> dict[int, list[str]]:
    places = json.loads(merge.entries)
    found = defaultdict(list)
    if isinstance(places, dict):  # A plain list names no step that stands.
        for step_id, place in places.items():
            if place is not None:
                found[place].append(step_id)
    return found


def changes_towards(changes: Sequence[Change], steps: Sequence[IdentifiedStep], theirs: Lineage) -> list[Change]:
    """Return the changes that give a log these steps and make it continue theirs.

    Each step is one change, for `undo`.
    """
    before = standing_steps(changes)
    kept = 0
    for old, new in zip(before, steps, strict=False):
        if old.step != new.step or not new.ids or type(old.step) is not type(new.step):
            break
        kept += 1
    added = [Change("undo", 0, len(before) - kept, "[]")] if kept < len(before) else []
    added += [Change("do", n, 0, _CODEC.encode([step])) for n, (_ids, step) in enumerate(steps[kept:], kept)]
    places = {
        step_id: n for n, (ids, _step) in enumerate(steps) if n >= kept or ids != before[n].ids for step_id in ids
    }
    return [*added, settlement(lineage_of([*changes, *added]), theirs, places)]


def with_names(step: Step, name_of: Callable[[str], str]) -> Step:
    """Return the step with each of its players under another name."""

    def renamed(value: Any) -> Any:
        return name_of(value) if isinstance(value, str) else tuple(map(renamed, value))

    fields = cast(dict[str, Any], fields_of(step))
    changed = {name: renamed(value) for name, value in fields.items() if name in _PLAYER_FIELDS}
    for name in fields.keys() & _PAIR_FIELDS:
        changed[name] = tuple((name_of(player), label) for player, label in fields[name])
    return step._replace(**changed)


class OriginalNames(dict[str, str]):
    """This maps each player's name to the one that they were added with, which is the same in every copy."""

    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self._taken: set[str] = set()
        for step in steps:
            self.follow(step)

    def follow(self, step: Step) -> None:
        if isinstance(step, Rename):
            self[step.new] = self.pop(step.old)
        elif isinstance(step, Add):
            for name in step.players:
                if name not in self:
                    first = name
                    while fold(first) in self._taken:  # The name may be taken by someone who has been renamed since.
                        first += "/"
                    self[name] = first
                    self._taken.add(fold(first))

    def key(self, name: str) -> str:
        """Return the key that a player is known by, in whichever case each laptop typed the name."""
        return fold(self.get(name, name))
