"""Whether one copy of a log goes on from another.

Each change gives the log a new id, made from the one before. A settlement is a change that lists the ids of the copy
that lost, so the winner goes on from both:

    new ── report 5 ── merge [report 6]      goes on from the copy below
       └── report 6
"""

import json
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from referee.journal.log import TOUCH, Change


class Lineage(NamedTuple):
    root: str  # the id after its first change
    head: str  # and after its last
    known: frozenset[str]  # every id that it goes on from, its head too
    work: str  # an id of its changes without the settlements
    revision: int

    def goes_on_from(self, other: "Lineage") -> bool:
        return other.head in self.known


def _next_id(before: str, change: Change) -> str:
    return sha256(repr((before, *change)).encode()).hexdigest()[:16]


def lineage_of(changes: Iterable[Change]) -> Lineage:
    root = head = work = ""
    known = set()
    revision = 0
    for change in changes:
        revision += change.revisions
        if change == TOUCH:
            continue
        head = _next_id(head, change)
        root = root or head
        known.add(head)
        if change.verb == "merge":
            known.update(json.loads(change.entries))
        else:
            work = _next_id(work, change)
    return Lineage(root, head, frozenset(known), work, revision)


def settlement(winner: Lineage, loser: Lineage) -> Change:
    """The change after which the winner goes on from the loser too, at a revision past both."""
    overruled = sorted(loser.known - winner.known)
    return Change("merge", 0, loser.revision, json.dumps(overruled))
