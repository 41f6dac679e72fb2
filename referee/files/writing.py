"""Writing a file whole or not at all."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rulesets.errors import InputError


def is_same_file(one: str, other: str) -> bool:
    """Tell whether two paths lead to one file, through any link, and whether or not it exists yet."""
    with suppress(OSError):
        return os.path.samefile(one, other)
    return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


@contextmanager
def drafted(path: str, data: bytes | bytearray, permissions: int | None = None) -> Iterator[str]:
    """Write the data to a hidden file beside the path, and yield its name. It is then removed unless it was renamed."""
    draft = os.path.join(os.path.dirname(os.path.realpath(path)), f".referee-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if permissions is not None:
                os.chmod(draft, permissions)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        with suppress(OSError):
            os.remove(draft)


def unwritable(path: str, error: OSError) -> InputError:
    return InputError("bad_file", "{path} cannot be written: {cause}.", path=path, cause=error.strerror)


def _permissions(path: str) -> int | None:
    """Return the permissions of the file that is to be replaced, if there is one."""
    try:
        mode = os.stat(path).st_mode
    except FileNotFoundError:
        if not os.path.basename(path):
            raise
        return None
    if not stat.S_ISREG(mode):
        raise InputError("bad_file", "{path} is a folder or a device. Name a file.", path=path)
    if not mode & 0o222:
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    return stat.S_IMODE(mode)


def check_writable(path: str) -> None:
    try:
        with drafted(path, b"", _permissions(path)):
            pass
    except OSError as error:
        raise unwritable(path, error) from None


def write_whole(path: str, text: str) -> None:
    """Replace a file by this text in UTF-8, through any link. A reader meanwhile finds the old file or the new."""
    try:
        with drafted(path, text.encode(errors="backslashreplace"), _permissions(path)) as draft:
            os.replace(draft, os.path.realpath(path))
    except OSError as error:
        raise unwritable(path, error) from None


def write_new(path: str, data: bytes | bytearray) -> None:
    """Write a new file, which gets its name only once it is whole. If the name is taken, raise FileExistsError."""
    with drafted(path, data) as draft:
        try:
            os.link(draft, path)
        except OSError:
            if os.path.lexists(path):
                raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST)) from None
            os.rename(draft, path)  # Some disks have no links.
