"""Reading the files that people give us."""

import sys
from functools import cache
from typing import Any

from rulesets.errors import Unreadable

LARGEST_FILE = 20 * 2**20
LONGEST_LINE = 10_000


@cache  # a command that lost the race to create the file runs twice
def _standard_input() -> bytes:
    return sys.stdin.buffer.read(LARGEST_FILE + 1) if sys.stdin else b""


def read_bytes(path: str) -> bytes:
    try:
        if path == "-":
            data = _standard_input()
        else:
            with open(path, "rb") as file:
                data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Unreadable("bad_file", "{path} cannot be read: {cause}.", path=path, cause=error.strerror) from None
    if len(data) > LARGEST_FILE:
        raise Unreadable("too_large", "{path} is larger than the limit of 20 MB.", path=path)
    return data


def decode(data: bytes, path: str, *, is_prose: bool = True) -> str:
    from charset_normalizer import from_bytes

    # Notation with a few names in it is not prose. Judged as prose, one Big5 script in fifteen was misread.
    sampling: dict[str, Any] = {} if is_prose else {"threshold": 9.0, "chunk_size": 8, "steps": 1}
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp950", "gb18030", "cp1252"], **sampling).best()
    if match is None:
        raise Unreadable("bad_file", "{path} is not text in an encoding that we read. Save it as UTF-8.", path=path)
    return str(match).replace("\r\n", "\n").replace("\r", "\n")


def read_lines(path: str) -> list[str]:
    return decode(read_bytes(path), path, is_prose=False).split("\n")


def check_length(length: int) -> None:
    if length > LONGEST_LINE:
        raise Unreadable("too_large", "A line has at most 10,000 characters; this one has {n}.", n=length)
