"""Writing a file whole or not at all."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rulesets.errors import Unreadable


def is_same_file(one: str, other: str) -> bool:
    """By any path or link, and whether or not it exists yet."""
    with suppress(OSError):
        return os.path.samefile(one, other)
    return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


@contextmanager
def _draft_of(path: str) -> Iterator[str]:
    """A name beside the file that the path leads to, so that a link is written through."""
    draft = os.path.join(os.path.dirname(os.path.realpath(path)), f".referee-{os.urandom(6).hex()}.tmp")
    try:
        yield draft
    except OSError as error:
        raise Unreadable("bad_file", "{path} cannot be written: {cause}.", path=path, cause=error.strerror) from None
    finally:
        with suppress(OSError):
            os.remove(draft)


def _permissions(path: str) -> int | None:
    """Of the file that is to be replaced, if there is one."""
    try:
        mode = os.stat(path).st_mode
    except FileNotFoundError:
        if not os.path.basename(path):
            raise
        return None
    if not stat.S_ISREG(mode):
        raise Unreadable("bad_file", "{path} is a folder or a device. Name a file.", path=path)
    if not mode & 0o222:
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    return stat.S_IMODE(mode)


def check_writable(path: str) -> None:
    with _draft_of(path) as draft:
        _permissions(path)
        with open(draft, "xb"):
            pass


def write_whole(path: str, text: str) -> None:
    """In UTF-8. Whoever reads it meanwhile, such as a browser, finds the old file or the new."""
    with _draft_of(path) as draft:
        permissions = _permissions(path)
        with open(draft, "xb") as file:
            if permissions is not None:
                os.chmod(draft, permissions)
            file.write(text.encode(errors="backslashreplace"))
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, os.path.realpath(path))
