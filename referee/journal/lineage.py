"""Telling whether one copy of a log continues another.

Each change gives the log a new id, made from the one before. A settlement is a change that lists the ids of the copy
that lost, so the winner goes on from both:

    new ── report 5 ── merge [report 6]      goes on from the copy below
       └── report 6
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from referee.journal.log import TOUCH, Change


class Lineage(NamedTuple):
    head: str  # The log has this id after its last change.
    known: frozenset[str]  # The log continues from each of these ids, which include its head.
    revision: int

    def continues(self, other: "Lineage") -> bool:
        return other.head in self.known


def _next_id(before: str, change: Change) -> str:
    return sha256(repr((before, *change)).encode()).hexdigest()[:16]


def with_ids(changes: Iterable[Change]) -> Iterator[tuple[str, Change]]:
    """Yield each change but `TOUCH`, with the id that the log has after it."""
    head = ""
    for change in changes:
        if change != TOUCH:
            head = _next_id(head, change)
            yield head, change


def lineage_of(changes: Sequence[Change]) -> Lineage:
    head = ""
    known = set()
    for head, change in with_ids(changes):
        known.add(head)
        if change.verb == "merge":
            known.update(json.loads(change.entries))
    return Lineage(head, frozenset(known), sum(change.revisions for change in changes))


def settlement(winner: Lineage, loser: Lineage, places: Mapping[str, int] | None = None) -> Change:
    """Return the change after which the winner also continues the loser, at a revision past both.

    Where the entries of both were joined, `places` says which entry the change with each id has become.
    """
    overruled = sorted(loser.known - winner.known)
    settled = json.dumps({**dict.fromkeys(overruled), **places}, sort_keys=True) if places else json.dumps(overruled)
    return Change("merge", 0, max(0, loser.revision - winner.revision), settled)
