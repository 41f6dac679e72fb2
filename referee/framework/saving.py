"""The files that commands write: an answer given to -o, and pages. None may take the place of games or of an input."""

import os
from contextlib import suppress

from referee.files.locks import open_binary
from referee.files.writing import check_writable, is_same_file, write_whole
from referee.framework.answer import Answer
from referee.framework.session import Session
from referee.text.language import _
from rulesets.errors import InputError

_DATABASE_AND_JOURNALS = ("", "-journal", "-wal", "-shm")
_SQLITE = b"SQLite format 3\0"  # Every SQLite database starts with these bytes.


def _holds_games(session: Session, path: str) -> bool:
    """Tell whether the path is this file of games, its journal, or any other database."""
    database = os.path.realpath(session.database.path)
    if any(is_same_file(path, database + ending) for ending in _DATABASE_AND_JOURNALS):
        return True
    if os.path.isfile(path):
        with suppress(OSError), open_binary(path) as file:
            return file.read(len(_SQLITE)) == _SQLITE
    return False


def _is_input(session: Session, path: str) -> bool:
    sources = ["/dev/stdin" if source == "-" else source for source in session.inputs]
    return any(is_same_file(path, source) for source in sources)


def check_output(session: Session, path: str) -> None:
    """Refuse a path that must not or cannot be written. A command with long work ahead calls this first."""
    session.check_not_dry_run()
    if _holds_games(session, path):
        raise InputError("bad_file", "{path} holds games, so it is never written over. Choose another name.", path=path)
    if _is_input(session, path):
        raise InputError(
            "bad_file", "This command reads {path}, so it will not write over it. Choose another name.", path=path
        )
    check_writable(path)


def check_page(session: Session, path: str) -> None:
    if not path.lower().endswith((".html", ".htm")):
        raise InputError("usage", "The name of a page must end in .html, so that no other file is written over.")
    check_output(session, path)


def write_page(session: Session, path: str, html: str) -> None:
    check_page(session, path)
    write_whole(path, html)


def saved(session: Session, answer: Answer, path: str | None) -> Answer:
    """Write the text of a verbatim answer to the path, if there is one, and return an answer that says so."""
    if path is None:
        return answer
    assert answer.verbatim
    session.database.release()
    check_output(session, path)
    write_whole(path, answer.text() + "\n")
    return Answer(lambda: {**answer.data(), "file": path}, lambda: _("Wrote {file}.", file=path))
