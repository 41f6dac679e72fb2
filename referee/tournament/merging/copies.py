"""One copy of a file, as a merge compares it with another."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from referee.command.options import Options
from referee.command.session import Session
from referee.journal.database import FAULTS
from referee.journal.games import Record
from referee.journal.headers import Damaged
from referee.journal.lineage import Lineage, lineage_of
from referee.journal.log import Change
from referee.journal.renaming import renamed_all
from referee.tournament.changes import Add, Rename, Step
from referee.tournament.store import Store
from rulesets.errors import Text


def _first_names(steps: Iterable[Step]) -> dict[str, str]:
    """Each player's name, and the one that they were added with, which is the same in every copy."""
    first_names: dict[str, str] = {}
    taken = set()
    for step in steps:
        if isinstance(step, Rename):
            first_names[step.new] = first_names.pop(step.old)
        elif isinstance(step, Add):
            for name in step.players:
                if name not in first_names:
                    first = name
                    while first in taken:  # by someone who has been renamed since
                        first += "/"
                    first_names[name] = first
                    taken.add(first)
    return first_names


class Copy:
    """All that it holds is checked against its checksums as it is read."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.path = session.database.path
        self.store = Store(session)
        self.tournament = self.store.find()
        self.steps = self.store.entries
        self.step_changes = self.store.changes()
        self.first_names = _first_names(self.steps)
        self.records: dict[str, Record] = {}
        self._last_change = 0
        self.catch_up()

    def catch_up(self) -> None:
        """Read the games that have changed since."""
        games = self.session.games
        self.records |= {record.header.key: record for record in games.records(after=self._last_change)}
        self._last_change = games.last_change()

    def players_at(self, record: Record) -> frozenset[str]:
        """By their first names."""
        return frozenset(self.first_names.get(name, name) for name in record.players)

    def changes_of(self, record: Record, names: Mapping[str, str]) -> list[Change]:
        """A game's changes, with some players under other names."""
        if all(names.get(player, player) == player for player in record.players):
            return record.changes
        codec = self.session.load(record.header).log.codec
        changes = []
        for change in record.changes:
            if change.verb == "do":
                entries = [renamed_all(entry, names) for entry in codec.decode(change.entries)]
                change = change._replace(entries=codec.encode(entries))
            changes.append(change)
        return changes

    def lineage(self, record: Record, *, is_table: bool) -> Lineage:
        """`tournament rename` rewrites a table's record, and must not make it another game."""
        return lineage_of(self.changes_of(record, self.first_names if is_table else {}))

    def names_in(self, other: "Copy") -> dict[str, str]:
        """What the other copy calls this one's players."""
        called = {first: name for name, first in other.first_names.items()}
        return {name: called.get(first, name) for name, first in self.first_names.items()}

    def has_started(self, record: Record) -> bool:
        return self.session.load(record.header).log.history.changes > 1


@contextmanager
def other_copy(path: str, ours: Session) -> Iterator[Copy]:
    """It is only read, and all in one transaction."""
    session = Session(Options(file=path), ours.kinds)
    try:
        try:
            copy = Copy(session)
            session.library.rows()  # so that a fault in them is put down to this file
        except Damaged as damage:
            raise session.database.damaged(Text("{game} cannot be read", game=damage.game)) from None
        except FAULTS as error:
            raise session.database.fault(error) from error
        yield copy
    finally:
        session.database.close()
