"""Following a file that may go missing, be held by another program, or be replaced."""

import time
from collections.abc import Callable

from referee.journal.database import StorageError
from referee.journal.snapshot import Snapshot, take_snapshot
from rulesets.errors import Text

PATIENCE = 0.5  # A reader waits this many seconds for a commit.
NEWS_LASTS = 30  # Pages say for this many seconds that the file was replaced.


def waiting(trouble: StorageError) -> Text:
    return Text("{cause} The pages wait meanwhile.", cause=trouble.text)


class Follower:
    """A follower keeps a snapshot of a file current. It tells the referee once of each trouble, and of its end."""

    def __init__(self, path: str, tell: Callable[[Text], None]) -> None:
        self.path = path
        self._tell = tell
        self._snapshot: Snapshot | None = None
        self._trouble: str | None = None  # This is the code of the last error.
        self._replaced_at: float | None = None

    @property
    def is_just_replaced(self) -> bool:
        return self._replaced_at is not None and time.monotonic() - self._replaced_at < NEWS_LASTS

    def current(self) -> Snapshot:
        last = self._snapshot
        # Otherwise every phone in turn would wait for a busy file.
        patience = 0 if self._trouble == "busy" else PATIENCE
        try:
            snapshot = take_snapshot(self.path, patience, last)
        except StorageError as trouble:
            if trouble.code != self._trouble:
                self._tell(waiting(trouble))
            self._trouble = trouble.code
            raise
        if last and snapshot is not last:
            last.close()
        if last and self._is_another_file(snapshot, last):
            self._replaced_at = time.monotonic()
            self._tell(Text("{path} was replaced. The pages now show the new file.", path=self.path))
        elif self._trouble:
            self._tell(Text("The pages now show {path}.", path=self.path))
        self._snapshot = snapshot
        self._trouble = None
        return snapshot

    def _is_another_file(self, snapshot: Snapshot, last: Snapshot) -> bool:
        is_made_again = self._trouble == "missing" and snapshot is not last  # A new file may have the old inode.
        return is_made_again or not snapshot.stamp.follows(last.stamp)
