"""The game in the file. Each choice is a typed command in a transaction of its own, so nothing is locked between."""

import os
from collections.abc import Sequence
from contextlib import suppress

from referee.api import File
from referee.commands.splitting import split_line
from referee.framework.answer import Answer, refusal
from referee.framework.options import Options
from referee.games.common.render import command_of
from referee.journal.database import FAULTS
from referee.journal.entries import Entry, Note
from referee.journal.position import Played, Position
from referee.text.language import _, render
from rulesets.effects.values import MissingValueError, Question
from rulesets.errors import RefereeError
from rulesets.game import Action


def run_command(file: File, line: Options, words: Sequence[str]) -> Answer:
    """Return the command's answer, which may be its refusal."""
    try:
        return next(file.replies_to_parsed(line, list(words))).answer
    except RefereeError as problem:
        return refusal(problem)


def remarks_of(answer: Answer) -> list[str]:
    remarks = answer.data().get("remarks")
    return [remark["message"] for remark in remarks] if isinstance(remarks, list) else []


def _not_entered() -> str:
    return _("This game was changed from another terminal, so your choice was not entered.")


class Record:
    def __init__(self, file: File, name: str) -> None:
        self.file = file
        self.session = file.session
        self.name = name
        self.played: list[Played] = []
        self.notice = ""  # The next screen shows this refusal, or news of the file.
        self.question: Question | None = None  # The last command was refused for want of this value.
        self._revision = 0
        self._checksum: int | None = None
        self._starts: list[int] = []  # These count the entries before each change that `undo` can take back.
        self._written = 0  # This is when the file was last written.
        self._elsewhere = 0  # The game had this many entries when another terminal last changed it.
        self._load()

    @property
    def position(self) -> Position:
        return self.played[-1].position

    def _load(self) -> None:
        session = self.session
        session.line = Options(game=self.name)
        try:
            game = session.game()
        finally:
            session.database.rollback()
        if game.log.checksum != self._checksum:
            self._checksum = game.log.checksum
            self.played = game.replay()
            self._revision = game.log.revision
            self._starts = [splice.start for splice in game.log.history.standing[1:]]

    def _catch_up(self, expected: int) -> bool:
        """Say whether the game has changed unexpectedly. A file that cannot be read is tried again later."""
        with suppress(RefereeError, OSError, *FAULTS):
            written = os.stat(self.session.database.path).st_mtime_ns
            self._load()
            self._written = written
        is_unexpected = self._revision > expected
        self._elsewhere = len(self.played) if is_unexpected else min(self._elsewhere, len(self.played))
        return is_unexpected

    def has_changed(self) -> bool:
        """Catch up with other terminals. An untouched file is not read, so that a lock on it freezes no screen."""
        with suppress(OSError):
            if os.stat(self.session.database.path).st_mtime_ns == self._written:
                return False
        shown = self._checksum
        self._catch_up(self._revision)
        if replacement := self.session.database.take_replacement():
            self.notice = render(replacement)
            return True
        if self._checksum != shown:
            self.notice = _("This game was changed from another terminal. Here is how it stands now.")
        return self._checksum != shown

    def ask(self, *words: str) -> Answer:
        """Run a command that changes nothing."""
        return run_command(self.file, Options(game=self.name), words)

    def enter(self, *words: str) -> bool:
        """Run a command and say whether it was stored. It is not if the game differs from the one on the screen."""
        self.question = None
        revision = self._revision
        shown = self._checksum
        self._catch_up(revision)  # A game in another file can have the same revision.
        if self._checksum != shown:
            replacement = self.session.database.take_replacement()
            self.notice = f"{render(replacement)} {_not_entered()}" if replacement else _not_entered()
            return False
        answer = run_command(self.file, Options(game=self.name, if_revision=revision), words)
        if not answer.problem:
            self._catch_up(revision + 1)
            return True
        if self._catch_up(revision):
            self.notice = _not_entered()
        elif isinstance(answer.problem, MissingValueError) and answer.problem.question.answers:
            self.question = answer.problem.question
        else:
            self.notice = answer.text()
        return False

    def words_of(self, action: Action) -> list[str]:
        return split_line(command_of(self.position, Entry(action)))

    def make(self, action: Action) -> bool:
        return self.enter(*self.words_of(action))

    def also_undone(self, n: int) -> str:
        """Warn if going back before entry n takes with it something that was not chosen on this screen."""
        has_notes = any(isinstance(made.entry.action, Note) for made in self.played if made.n > n)
        if has_notes or self._elsewhere > n:
            return _(" So is what was entered after it from another terminal.")
        return ""

    def undo_to(self, n: int) -> bool:
        """Take back the change that made entry n, and all that came after it."""
        later = 0
        for start in reversed(self._starts):
            if start < n:
                break
            later += 1
        return self.enter("undo", str(later + 1))
