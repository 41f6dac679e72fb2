"""One copy of a file, as a merge compares it with another."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from referee.framework.options import Options
from referee.framework.session import Session
from referee.journal.database import FAULTS, Database
from referee.journal.entries import Entry, Report
from referee.journal.games import StoredGame
from referee.journal.headers import DamagedGameError
from referee.journal.lineage import Lineage, lineage_of
from referee.journal.log import TOUCH, Change
from referee.journal.renaming import renamed_all
from referee.tournament.merging.identity import OriginalNames
from referee.tournament.store import Store
from rulesets.errors import Text


class FileCopy:
    """This is one side of a merge. All that it holds is checked against its checksums as it is read."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.path = session.database.path
        self.store = Store(session)
        self.tournament = self.store.find()
        self.steps = self.store.entries
        self.step_changes = self.store.changes()
        self.original_names = OriginalNames(self.steps)
        self.records: dict[str, StoredGame] = {}
        self._last_change = 0
        self.catch_up()

    def catch_up(self) -> None:
        """Read the games that have changed since the last call."""
        games = self.session.games
        self.records |= {record.header.key: record for record in games.records(after=self._last_change)}
        self._last_change = games.last_change()

    def players_at(self, record: StoredGame) -> tuple[str, ...]:
        """Return the keys of a game's players, in the order of their seats."""
        return tuple(map(self.original_names.key, record.players))

    def changes_of(self, record: StoredGame, names: Mapping[str, str]) -> list[Change]:
        """Return a game's changes, with some players under other names."""
        if all(names.get(player, player) == player for player in record.players):
            return record.changes
        return self._edited(record, partial(renamed_all, names=names))

    def _edited(self, record: StoredGame, edit: Callable[[Entry], Entry]) -> list[Change]:
        return self.session.load(record.header).log.edited(record.changes, edit)

    def lineage(self, record: StoredGame, *, is_table: bool) -> Lineage:
        """Return a game's lineage.

        A table's players go by their original names, so that a rename does not make it another game.
        """
        return lineage_of(self.changes_of(record, self.original_names if is_table else {}))

    def _normalized(self, entry: Entry, is_table: bool) -> Entry:
        """Return the entry as any laptop would have it, whoever typed it and in whatever order of scores."""
        entry = entry._replace(by=None)
        entry = renamed_all(entry, self.original_names) if is_table else entry
        if isinstance(report := entry.action, Report):
            return entry._replace(action=report._replace(scores=tuple(sorted(report.scores))))
        return entry

    def normalized_changes(self, record: StoredGame, *, is_table: bool) -> list[Change]:
        changes = self._edited(record, partial(self._normalized, is_table=is_table))
        return [change for change in changes if change != TOUCH]

    def net_entries(self, record: StoredGame, *, is_table: bool) -> str:
        """Return a game's entries as JSON, without the undos and the results that were corrected at once."""
        game = self.session.load(record.header)
        entries: list[Entry] = []
        for entry in game.entries:
            if isinstance(entry.action, Report) and isinstance(entries[-1].action, Report):
                entries.pop()
            entries.append(self._normalized(entry, is_table))
        return game.log.codec.encode(entries)

    def names_in(self, other: "FileCopy") -> dict[str, str]:
        """Map the names of this copy's players to their names in the other copy."""
        called = {other.original_names.key(name): name for name in other.original_names}
        return {name: called.get(self.original_names.key(name), name) for name in self.original_names}

    def has_started(self, record: StoredGame) -> bool:
        return self.session.load(record.header).has_started


def _check_pages(database: Database) -> None:
    """Refuse a file with a broken page, which can hide rows and leave no checksum to fail."""
    if database.read("PRAGMA integrity_check(1)") != [("ok",)]:
        raise database.damaged(Text("some of its rows are lost"))


@contextmanager
def other_copy(path: str, ours: Session) -> Iterator[FileCopy]:
    """Open another file for a merge. It is only read, and all in one transaction."""
    session = Session(Options(file=path), ours.kinds)
    try:
        try:
            _check_pages(session.database)
            copy = FileCopy(session)
            session.library.rows()  # The cards are read now, so that a fault in them is put down to this file.
        except DamagedGameError as damage:
            raise session.database.damaged(Text("{game} cannot be read", game=damage.game)) from None
        except FAULTS as error:
            raise session.database.fault(error) from error
        yield copy
    finally:
        session.database.close()
