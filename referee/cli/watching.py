"""`page --watch`: a file that follows one game or tournament, and says why when it cannot."""

import sys
import time
from contextlib import suppress

from referee.cli.output import write
from referee.commands.pages import page_of
from referee.framework.saving import write_page
from referee.framework.session import Session
from referee.journal.database import FAULTS, StorageError
from referee.journal.snapshot import Snapshot, take_snapshot
from referee.pages.frame import Live, html
from referee.text.language import _, render
from rulesets.errors import RefereeError

_PAUSE = 0.25  # The file of games is checked at this interval, in seconds.
_PATIENCE = 2  # The watcher waits this long for another program to release the file.
_BEAT = 2  # An unchanged page is written this often, since live.js takes silence for a dead watcher.


def _openings(session: Session, game: str | None) -> list[object]:
    """Return how each record under this name began, which tells it from a namesake in another file.

    A game has several records once `rename` or `merge` has replaced one by another.
    """
    if game is None:
        return session.database.read("SELECT changes FROM tournament ORDER BY id LIMIT 1")
    firsts = "SELECT min(id) FROM changes WHERE game IN (SELECT id FROM games WHERE ? IN (name, key)) GROUP BY game"
    return session.database.read(f"SELECT at, entries FROM changes WHERE id IN ({firsts})", (game,))


class Watcher:
    def __init__(self, session: Session, game: str | None, path: str) -> None:
        """Write the first page, or raise the reason why there is none."""
        self._session = session
        self._game = game
        self._path = path
        self._snapshot: Snapshot | None = None
        self._fault = ""  # This says why the page cannot show that snapshot.
        self._openings = _openings(session, game)
        self._page = page_of(session, game, is_live=True)
        session.database.close()  # Otherwise Windows would not let the file be replaced.
        self._updated = time.time()
        self._trouble = ""
        self._write()

    def run(self) -> None:
        while True:
            time.sleep(_PAUSE)
            self.step()

    def sign_off(self) -> None:
        self._trouble = _("This page is no longer kept current. `page --watch` starts that again.")
        with suppress(RefereeError):
            self._write()

    def step(self) -> None:
        old_page, old_trouble = self._page, self._trouble
        self._trouble = self._look()
        has_changed = self._page is not old_page or self._trouble != old_trouble
        if has_changed or abs(time.time() - self._written) >= _BEAT:
            try:
                self._write()
            except RefereeError as problem:
                self._trouble = render(problem.text)
        if self._trouble == old_trouble:
            return
        if self._trouble:
            news = _("{file} is not current. {cause}", file=self._path, cause=self._trouble)
        else:
            news = _("{file} is current again.", file=self._path)
        write(sys.stderr, news + "\n", flush=True)

    def _write(self) -> None:
        now = time.time()
        live = Live(is_served=False, trouble=self._trouble, updated=self._updated, beat=now)
        write_page(self._session, self._path, html(self._page, live))
        self._written = now

    def _look(self) -> str:
        """Bring the page up to date, or say why not."""
        path = self._session.database.path
        try:
            snapshot = take_snapshot(path, _PATIENCE, self._snapshot)
        except StorageError as problem:
            if problem.code == "missing":  # The usual advice for this error is to start a game.
                return _("{path} is missing or empty. This page goes on when it is back.", path=path)
            return render(problem.text)
        if snapshot is not self._snapshot:
            last = self._snapshot
            if last:
                last.close()
            self._snapshot = snapshot
            self._fault = self._read(snapshot)
            if last and not snapshot.stamp.follows(last.stamp) and not self._fault and not self._trouble:
                news = _("{path} was replaced. The pages now show the new file.", path=path)
                write(sys.stderr, news + "\n", flush=True)
        if not self._fault:
            self._updated = time.time()
        return self._fault

    def _read(self, snapshot: Snapshot) -> str:
        session = Session(self._session.options, self._session.kinds, snapshot)
        try:
            openings = _openings(session, self._game)
            if not any(opening in self._openings for opening in openings):
                return _(
                    "{path} was replaced by a file without {followed}. Put it back, or start `page --watch` again.",
                    path=snapshot.path,
                    followed=_("this game") if self._game else _("this tournament"),
                )
            self._page = page_of(session, self._game, is_live=True)
        except FAULTS as error:
            return render(snapshot.fault(error).text)
        except RefereeError as problem:
            return render(problem.text)
        self._openings = openings
        self._session.subject = session.subject  # The last answer gives this game's revision.
        return ""
