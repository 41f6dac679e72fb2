"""Getting past a damaged game."""

from referee.framework.answer import Answer, said
from referee.framework.session import Session
from referee.journal.headers import DamagedGameError
from referee.text.language import _
from rulesets.errors import InputError


def recover_damaged_game(session: Session, command: str) -> Answer | None:
    """Prepare a damaged game for `abandon` or `report`.

    A table is opened afresh, and any other game can only be set aside.
    """
    session.database.begin(write=True)
    try:
        session.load(session.header())
    except (DamagedGameError, InputError) as problem:  # A table that `salvage` could not save has no game at all.
        from referee.tournament.store import store_of

        name = problem.game if isinstance(problem, DamagedGameError) else session.line.game or session.using
        if name and store_of(session).replace_damaged(name):
            return None
        if not name or not isinstance(problem, DamagedGameError) or command != "abandon":
            raise
        session.games.set_aside(name)
        return said(
            lambda: _(
                "{game} was damaged, and is set aside. Its rows stay in the file, and its name is free.", game=name
            ),
            game=name,
        )
    return None
