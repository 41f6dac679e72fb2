"""Commands about the file itself."""

import os
from contextlib import closing

import click

from referee.command.answer import Answer, said
from referee.command.declaration import Family
from referee.command.options import Options
from referee.command.session import Session
from referee.journal.database import FAULTS, Unusable
from referee.text.language import _, render
from rulesets.errors import N_, Unreadable

commands = Family()


def _taken(path: str) -> Unreadable:
    return Unreadable("bad_file", "{path} exists already, and nothing is written over. Choose a new name.", path=path)


def _check_committed(session: Session) -> None:
    if session.database.writing:
        raise Unreadable(
            "usage", "A script's changes are stored only at its end. Copy the file before them, or after it."
        )


@commands.answer("verify", N_("Check the whole file for damage, and replay every game."), "verify")
def verify(session: Session) -> Answer:
    from referee.cli.upkeep.verify import Verification

    verification = Verification(session)
    verification.run()
    path = session.database.path
    if verification.faults:
        error = Unusable("damaged", "{path} has {n:fault|faults}:", path=path, n=len(verification.faults))
        error.faults = verification.faults
        raise error
    games = verification.games
    return said(lambda: _("{path} is whole: {n:game|games} checked.", path=path, n=games), games=games)


@commands.answer(
    "backup",
    N_("Make a whole copy of the file, safely while others write.\nIt writes over nothing."),
    "backup round2.db",
)
@click.argument("file")
def backup(session: Session, file: str) -> Answer:
    _check_committed(session)
    session.database.begin()  # to refuse a file that is not ours
    session.database.release()
    try:
        session.database.copy_to(file)
    except FileExistsError:
        raise _taken(file) from None
    except OSError as error:
        raise Unreadable("bad_file", "{path} cannot be written: {cause}.", path=file, cause=error.strerror) from None
    return said(lambda: _("Wrote {file}.", file=file), file=file)


@commands.answer(
    "salvage",
    N_("Copy all that is still whole into a new file, and list what is not.\nThe damaged file is not changed."),
    "salvage saved.db",
)
@click.argument("file")
def salvage(session: Session, file: str) -> Answer:
    from referee.cli.upkeep.salvage import Salvage

    _check_committed(session)
    if os.path.lexists(file):
        raise _taken(file)
    target = Session(Options(file=file), session.kinds)
    saving = Salvage(session.database, target)
    with closing(target.database):
        try:
            saving.run()
            target.database.commit()
        except FAULTS as error:
            raise target.database.fault(error) from error
    session.database.rollback()

    def text() -> str:
        lines = [
            _(
                "Saved {games:game|games} and {cards:card|cards} in {file}.",
                games=len(saving.saved),
                cards=saving.cards,
                file=file,
            )
        ]
        if saving.has_tournament:
            lines.append(_("The tournament's own record is whole."))
        lines.append(_("Lost:") if saving.lost else _("Nothing was lost."))
        lines += [f"  {render(what)}" for _game, what in saving.lost]
        return "\n".join([*lines, _("Go on with `-f {file:q}`.", file=file)])

    return Answer(
        lambda: {
            "file": file,
            "saved": saving.saved,
            "cards": saving.cards,
            "tournament": saving.has_tournament,
            "lost": [{"game": game, "message": render(what)} for game, what in saving.lost],
        },
        text,
    )
