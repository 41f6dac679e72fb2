"""Work on a file that is stored whole or not at all."""

from contextlib import suppress

from referee.framework.session import Session
from referee.journal.database import FAULTS


class Transaction:
    """One that is nested in another is a savepoint, so a refused command leaves the commands before it in place."""

    def __init__(self, session: Session, *, is_nested: bool) -> None:
        self._session = session
        self._is_nested = is_nested
        self._using = session.using
        if is_nested:
            session.database.set_savepoint()

    def commit(self) -> None:
        if self._is_nested:
            self._session.database.release_savepoint()
        else:
            self._session.database.commit()

    def rollback(self) -> None:
        session = self._session
        session.using = self._using
        session.games.forget()
        if self._is_nested:
            with suppress(*FAULTS):  # If SQLite has rolled everything back, the outer commit says so.
                session.database.rollback_to_savepoint()
        else:
            session.database.rollback()
