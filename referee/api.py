"""`referee.open`, the one way in. Python programs, the terminal, `play` and the server all run commands through it."""

import json
import os
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any, Self

from referee.commands.dispatch import execute, execute_line
from referee.commands.paths import split_typed
from referee.files.reading import check_length
from referee.framework.answer import Reply, message_of
from referee.framework.options import Options
from referee.framework.session import Session
from referee.framework.transaction import Transaction
from referee.games import kinds
from referee.journal.database import FAULTS, Database, MemoryDatabase, Raced
from referee.text.language import in_language, parse_language
from rulesets.errors import RefereeError

Line = str | Sequence[str]  # a command as it is typed, or its words


class Answer(Mapping[str, Any]):
    """A command's answer. Its items are the fields that `--json` gives."""

    def __init__(self, reply: Reply) -> None:
        self._reply = reply
        self.exit_code: int = reply.answer.code

    @cached_property
    def text(self) -> str:
        """What the terminal prints."""
        with in_language(self._reply.language):
            return self._reply.answer.whole_text()

    @cached_property
    def _fields(self) -> dict[str, Any]:
        with in_language(self._reply.language):
            fields: dict[str, Any] = json.loads(self._reply.answer.as_json())
        return fields

    def __getitem__(self, key: str) -> Any:
        return self._fields[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Answer({self._fields!r})"


def _checked(line: object) -> Line:
    if isinstance(line, str):
        return line
    if isinstance(line, list | tuple) and all(isinstance(word, str) for word in line):
        return line
    raise TypeError(f"A command is a str or a list of str, not {line!r}.")


def _with_message(error: RefereeError) -> RefereeError:
    """Put the error's message, in the language in force, where `str` finds it."""
    error.args = (message_of(error),)
    return error


class File:
    """An open file of games. Threads that share one take turns."""

    def __init__(self, database: Database, language: str) -> None:
        self.session = Session(Options(file=database.path), kinds, database)
        self._language = language
        self._lock = threading.RLock()
        self._depth = 0  # how many `transaction` blocks are open
        self._is_closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self.session.database.discard()

    def run(self, line: Line, *, game: str | None = None, if_revision: int | None = None) -> Answer:
        """Run one command, and return its answer, or the last of several. A refusal raises `RefereeError`."""
        with self._turn():
            replies = list(self.replies_to(line, Options(game=game, if_revision=if_revision)))
            for reply in replies:
                if reply.answer.problem:
                    raise reply.answer.problem
            return Answer(replies[-1]) if replies else self.run("help")

    def run_all(self, line: Line, *, game: str | None = None, if_revision: int | None = None) -> list[Answer]:
        """Run a command that has several answers. A line of a batch that fails is an answer with its `error`."""
        with self._turn():
            return [Answer(reply) for reply in self.replies_to(line, Options(game=game, if_revision=if_revision))]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Store all the commands of the block, or none if an exception leaves it. Other writers wait meanwhile."""
        database = self.session.database
        with self._lock:
            with self._turn():
                transaction = Transaction(self.session, is_nested=self._depth > 0)
                with self._undone_on_failure(transaction):
                    database.set_savepoint()
            self._depth += 1
            try:
                yield
            except BaseException:
                with suppress(*FAULTS):
                    database.rollback_to_savepoint()
                transaction.rollback()
                raise
            finally:
                self._depth -= 1
            with self._turn(), self._undone_on_failure(transaction):
                database.release_savepoint()
                transaction.commit()

    def replies_to(self, line: Line, defaults: Options) -> Iterator[Reply]:
        """Run a line that may have options of its own. A batch's replies are worked out as they are taken."""
        line = _checked(line)
        session = self.session

        def work() -> Iterator[Reply]:
            session.line = defaults
            session.inputs.clear()
            words = split_typed(session, line) if isinstance(line, str) else list(line)
            check_length(len(" ".join(words)))
            return execute_line(session, words, defaults) if words else iter(())

        return self._stored(work)

    def replies_to_parsed(self, options: Options, words: list[str]) -> Iterator[Reply]:
        """Run a command whose global options have been taken out."""
        return self._stored(lambda: execute(self.session, options, words))

    def _stored(self, work: Callable[[], Iterator[Reply]]) -> Iterator[Reply]:
        """Do the work and store it. If another referee makes the file meanwhile, the work is done again on that."""
        transaction = Transaction(self.session, is_nested=self._depth > 0)
        try:
            with self._undone_on_failure(transaction):
                replies = work()
                transaction.commit()
        except Raced:
            return self._stored(work)
        return replies

    @contextmanager
    def _undone_on_failure(self, transaction: Transaction) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            transaction.rollback()
            if isinstance(error, FAULTS):
                raise self.session.database.fault(error) from None
            raise

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Hold the file against other threads, and speak its language."""
        with self._lock, in_language(self._language):
            if self._is_closed:
                raise ValueError("The file is closed.")
            try:
                yield
            except RefereeError as error:
                raise _with_message(error) from None


def open_file(path: str | os.PathLike[str] | None, lang: str) -> File:
    try:
        language = parse_language(lang)
    except RefereeError as error:
        raise _with_message(error) from None
    return File(MemoryDatabase() if path is None else Database(os.fspath(path)), language)
