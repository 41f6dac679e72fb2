"""`page --watch`: a file that follows one game or tournament, and says why when it cannot."""

import os
import sys
import time
from contextlib import closing, suppress

from referee.cli.output import write
from referee.command.saving import write_page
from referee.command.session import Session
from referee.games.page import game_page
from referee.journal.database import FAULTS, Unusable
from referee.pages.frame import Live, Page, html
from referee.text.language import _, render
from referee.tournament.page import tournament_page
from referee.tournament.store import store_of
from rulesets.errors import Problem, Text

_PAUSE = 0.25  # seconds between two looks at the file of games
_PATIENCE = 2  # for another program to let go of it
_BEAT = 2  # between two writings of a page that has not changed; live.js takes silence for a dead watcher


def page_of(session: Session, game: str | None, is_live: bool) -> Page:
    """Of the game with this name, or else of the tournament."""
    if game is None:
        return tournament_page(store_of(session))
    loaded = session.about(session.load(session.games.find(game)))
    session.database.release()
    return game_page(loaded, is_live)


def _version(session: Session) -> object:
    """It differs once anything is entered, or the file is written in some other way."""
    last_rows = session.database.read("SELECT (SELECT max(id) FROM changes), (SELECT max(id) FROM tournament)")
    with suppress(OSError):
        file = os.stat(session.database.path)
        return last_rows, file.st_ino, file.st_size, file.st_mtime_ns
    raise session.database.missing()


def _openings(session: Session, game: str | None) -> list[object]:
    """How each record under this name began. That tells it from a namesake in another file.

    A game has several records once `rename` or `merge` has replaced one by another.
    """
    if game is None:
        return session.database.read("SELECT changes FROM tournament ORDER BY id LIMIT 1")
    firsts = "SELECT min(id) FROM changes WHERE game IN (SELECT id FROM games WHERE ? IN (name, key)) GROUP BY game"
    return session.database.read(f"SELECT at, entries FROM changes WHERE id IN ({firsts})", (game,))


class Watcher:
    def __init__(self, session: Session, game: str | None, path: str) -> None:
        """Writes the first page, or raises why there is none."""
        self._session = session
        self._game = game
        self._path = path
        self._version = _version(session)
        self._openings = _openings(session, game)
        self._page = page_of(session, game, is_live=True)
        session.database.close()  # or Windows would not let the file be replaced
        self._updated = time.time()
        self._trouble = ""
        self._write()

    def run(self) -> None:
        while True:
            time.sleep(_PAUSE)
            self.step()

    def sign_off(self) -> None:
        self._trouble = _("This page is no longer kept current. `page --watch` starts that again.")
        with suppress(Problem):
            self._write()

    def step(self) -> None:
        old_page, old_trouble = self._page, self._trouble
        self._trouble = self._look()
        has_changed = self._page is not old_page or self._trouble != old_trouble
        if has_changed or abs(time.time() - self._written) >= _BEAT:
            try:
                self._write()
            except Problem as problem:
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
        """Bring the page up to date, or say why not. The file is opened afresh, since it may be another by now."""
        session = Session(self._session.options, self._session.kinds)
        session.database.patience = _PATIENCE
        try:
            with closing(session.database):
                self._read(session)
        except FAULTS as error:
            return render(_plainly(session.database.fault(error), session.database.path))
        except Problem as problem:
            return render(_plainly(problem, session.database.path))
        self._updated = time.time()
        return ""

    def _read(self, session: Session) -> None:
        version = _version(session)
        if version == self._version:
            return
        openings = _openings(session, self._game)
        if not any(opening in self._openings for opening in openings):
            raise Unusable(
                "replaced",
                "{path} was replaced by a file without {followed}. Put it back, or start `page --watch` again.",
                path=session.database.path,
                followed=Text("this game") if self._game else Text("this tournament"),
            )
        self._page = page_of(session, self._game, is_live=True)
        self._version = version
        self._openings = openings
        self._session.subject = session.subject  # whose revision the last answer gives


def _plainly(problem: Problem, path: str) -> Text:
    """The usual advice for these two is meant for one who has just typed a command."""
    if problem.code == "missing":
        return Text("{path} is missing or empty. This page goes on when it is back.", path=path)
    if problem.code == "busy":
        return Text("Another program is holding {path}. This page goes on when it lets go.", path=path)
    return problem.text
