"""Commands about the file itself."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager

import click

from referee.files.writing import is_same_file, unwritable
from referee.framework.answer import Answer, said
from referee.framework.declaration import CommandGroup
from referee.framework.options import Options
from referee.framework.session import Session
from referee.framework.types import PATH
from referee.journal.copying import JOURNALS, image_of, write_database
from referee.journal.database import PATIENCE, StorageError, disk_full, is_disk_full
from referee.journal.snapshot import take_snapshot
from referee.maintenance.restore import replace_database
from referee.maintenance.salvage import Salvage
from referee.maintenance.verify import Verification
from referee.text.language import _, render
from rulesets.errors import N_, InputError

commands = CommandGroup(topic="files")


def _taken(path: str) -> InputError:
    return InputError("bad_file", "{path} exists already, and nothing is written over. Choose a new name.", path=path)


def _check_committed(session: Session) -> None:
    if session.database.writing:
        raise InputError(
            "usage", "A script's changes are stored only at its end. Copy the file before them, or after it."
        )


def _check_on_disk(session: Session) -> None:
    if not session.database.is_on_disk:
        raise InputError("usage", "This command is for a file on disk, and this one is in memory.")


def _check_new(session: Session, path: str) -> None:
    """The name of the file's own journal counts as taken, since SQLite would delete a copy that had it."""
    journals = (os.path.realpath(session.database.path) + ending for ending in JOURNALS)
    if os.path.lexists(path) or any(is_same_file(path, journal) for journal in journals):
        raise _taken(path)


@contextmanager
def _writing(path: str) -> Iterator[None]:
    """A failure is put down to the file that is being written."""
    try:
        yield
    except FileExistsError:
        raise _taken(path) from None
    except OSError as error:
        raise (disk_full(path) if is_disk_full(error) else unwritable(path, error)) from None


def _whole_image(session: Session, path: str) -> tuple[bytearray, int]:
    """Return the bytes of a file that passes every checksum, and its number of games. No writer waits for the check."""
    if not session.database.is_on_disk and path == session.database.path:
        return image_of(session.database.begin()), len(session.games.headers.listed())
    with closing(take_snapshot(path, PATIENCE)) as snapshot:
        verification = Verification(Session(Options(file=path), session.kinds, snapshot), replays=False)
        verification.run()
        return image_of(snapshot.begin()), verification.games


@commands.answer("verify", N_("Check the whole file for damage, and replay every game."), "verify", chinese="驗證 验证")
def verify(session: Session) -> Answer:
    verification = Verification(session)
    verification.run()
    path = session.database.path
    games = verification.games
    return said(lambda: _("{path} is whole: {n:game|games} checked.", path=path, n=games), games=games)


@commands.answer(
    "backup",
    N_("Make a whole copy of the file, safely while others write.\nIt writes over nothing."),
    "backup round2.db",
    chinese="備份 备份",
)
@click.argument("file", type=PATH)
def backup(session: Session, file: str) -> Answer:
    session.check_not_dry_run()
    _check_committed(session)
    session.database.begin()  # This rolls back a write that a crash cut short.
    session.database.release()
    _check_new(session, file)
    image, _games = _whole_image(session, session.database.path)
    with _writing(file):
        write_database(file, image)
    return said(lambda: _("Wrote {file}.", file=file), file=file)


@commands.answer(
    "restore",
    N_("Go back to a backup.\nThe backup is checked first, and the file that it replaces is kept under another name."),
    "restore round2.db",
    chinese="還原 还原",
)
@click.argument("file", type=PATH, metavar="BACKUP")
def restore(session: Session, file: str) -> Answer:
    session.check_not_dry_run()
    path = session.database.path
    _check_on_disk(session)
    if session.source == "script" or session.database.writing:
        raise InputError("usage", "A script is stored whole or not at all, so it cannot `restore`. Do that first.")
    if session.line.if_revision is not None:
        raise InputError("usage", "`restore` replaces the whole file, so --if-revision cannot guard it.")
    if not os.path.exists(file):
        raise StorageError("missing", "There is no file {path}. Nothing was changed.", path=file)
    if is_same_file(file, path):
        raise InputError("usage", "{path} is the file in use. Name the backup that is to replace it.", path=file)
    session.rollback()
    try:
        image, games = _whole_image(session, file)
    except StorageError as problem:
        if problem.code not in ("damaged", "foreign", "missing"):
            raise
        refusal = StorageError(problem.code, "{path} is not a whole backup, so nothing was changed.", path=file)
        refusal.faults = problem.faults or ([(None, problem.text)] if problem.code == "damaged" else [])
        raise refusal from None
    with _writing(path):
        kept = replace_database(session.database, image)
    session.using = session.options.game

    def text() -> str:
        lines = [_("Restored {path} from {backup}, with {n:game|games}.", path=path, backup=file, n=games)]
        if kept:
            lines.append(_("The file that was there is kept as {kept}.", kept=kept))
        return "\n".join(lines)

    return said(text, file=path, backup=file, kept=kept, games=games)


@commands.answer(
    "salvage",
    N_("Copy all that is still whole into a new file, and list what is not.\nThe damaged file is not changed."),
    "salvage saved.db",
    chinese="搶救 抢救",
)
@click.argument("file", type=PATH)
def salvage(session: Session, file: str) -> Answer:
    session.check_not_dry_run()
    _check_on_disk(session)
    _check_committed(session)
    _check_new(session, file)
    target = Session(Options(file=file), session.kinds)
    saving = Salvage(session.database, target)
    with closing(target.database):
        image = saving.run()
    session.database.rollback()
    with _writing(file):
        write_database(file, image)

    def text() -> str:
        lines = [
            _(
                "Saved {games:game|games} and {cards:card|cards} in {file}.",
                games=len(saving.saved),
                cards=saving.cards,
                file=file,
            )
        ]
        if saving.is_tournament_whole:
            lines.append(_("The tournament's own record is whole."))
        for heading, is_certain in ((_("Lost:"), True), (_("Perhaps lost:"), False)):
            if losses := [f"  {render(loss.what)}" for loss in saving.lost if loss.is_certain == is_certain]:
                lines += [heading, *losses]
        if not saving.lost:
            lines.append(_("Nothing was lost."))
        return "\n".join([*lines, _("Go on with `-f {file:q}`.", file=file)])

    return Answer(
        lambda: {
            "file": file,
            "saved": saving.saved,
            "cards": saving.cards,
            "tournament": saving.has_tournament,
            "lost": [
                {"game": loss.game, "message": render(loss.what), "certain": loss.is_certain} for loss in saving.lost
            ],
        },
        text,
    )
