"""Putting a backup in the place of the file, and keeping the file that was there."""

import os
import shutil
from contextlib import closing, suppress

from referee.files.writing import drafted
from referee.journal.copying import JOURNALS, free_name
from referee.journal.database import FAULTS, Database, connect


def replace_database(database: Database, image: bytearray) -> str | None:
    """Replace the file by the image. Return the name under which the old file is kept, if there was one."""
    path = os.path.realpath(database.path)
    kept = free_name(f"{database.path}.replaced")
    database.forget_file()
    database.check_not_read_only()
    if not os.path.exists(path):
        with drafted(path, image) as draft:
            _move_journals(path, kept)
            os.replace(draft, path)
        return None
    if not os.path.isfile(path):
        raise database.cannot_open()
    with drafted(path, image) as draft, closing(connect(path)) as old:
        shutil.copymode(path, draft)
        try:
            old.execute("PRAGMA journal_mode = DELETE")  # This folds any journal into the file.
            old.execute("BEGIN EXCLUSIVE")
        except FAULTS as error:
            if database.fault(error).code not in ("damaged", "foreign"):
                raise
        if os.name == "nt":  # Windows cannot replace an open file, which keeps other referees out just as well.
            old.close()
        _swap(path, draft, kept)
    return kept


def _swap(path: str, draft: str, kept: str) -> None:
    try:
        os.link(path, kept)  # With a link, the path is never without a file.
    except OSError:  # Some disks have no links.
        os.rename(path, kept)
    try:
        _move_journals(path, kept)
        os.replace(draft, path)
    except OSError:
        _move_journals(kept, path)
        if os.path.exists(path):
            os.remove(kept)
        else:
            os.rename(kept, path)
        raise


def _move_journals(path: str, other: str) -> None:
    for ending in JOURNALS:
        with suppress(FileNotFoundError):
            os.rename(path + ending, other + ending)
