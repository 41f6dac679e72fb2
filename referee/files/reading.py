"""Reading the files that people give us."""

import codecs
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Protocol

from rulesets.errors import Problem, Text, Unreadable

LARGEST_FILE = 20 * 2**20
LONGEST_LINE = 10_000

_UNICODE = ("utf_8", "utf_16")
_OLDER = {"cp950": "Big5", "gb18030": "GB 18030", "cp1252": "Windows-1252"}  # with the names that people know
_AS_WINDOWS_WRITES = {"big5": "cp950", "gb2312": "gb18030", "gbk": "gb18030"}  # each has a few more characters


class Reader(Protocol):
    """Whoever a file is read for."""

    @property
    def encoding(self) -> str | None:
        """What --encoding says."""

    def remark(self, text: Text) -> None:
        """Be told how the file was read, or what was passed over in it."""


class _Notes:
    def __init__(self, encoding: str | None) -> None:
        self.encoding = encoding
        self.remarks: list[Text] = []

    def remark(self, text: Text) -> None:
        self.remarks.append(text)


@contextmanager
def explaining(reader: Reader) -> Iterator[Reader]:
    """A refusal tells how the file was read too, since that may be its cause."""
    notes = _Notes(reader.encoding)
    try:
        yield notes
    except Problem as problem:
        problem.lines += notes.remarks
        raise
    for text in notes.remarks:
        reader.remark(text)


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


def _not_text(path: str) -> Unreadable:
    return Unreadable(
        "bad_file",
        "{path} is not text in an encoding that we can tell. Save it as UTF-8, or name its encoding with --encoding.",
        path=path,
    )


def _as_told(data: bytes, path: str, encoding: str) -> str:
    codec = codecs.lookup(encoding).name
    try:
        return data.decode(_AS_WINDOWS_WRITES.get(codec, codec))
    except ValueError:
        raise Unreadable(
            "bad_file",
            "{path} is not {encoding} text. Leave out --encoding, or name another.",
            path=path,
            encoding=encoding,
        ) from None


def _as_detected(data: bytes, path: str, reader: Reader, is_notation: bool) -> str:
    from charset_normalizer import from_bytes

    # A few names are not prose, so no reading is ruled out for looking like a mess.
    matches = from_bytes(data, cp_isolation=[*_UNICODE, *_OLDER], threshold=9.0)
    best = matches.best()
    if best is None:
        raise _not_text(path)
    possible = {encoding for match in matches for encoding in match.could_be_from_charset}
    preferred = ["utf_8", "cp950"] if is_notation else ["utf_8"]
    encoding = next((encoding for encoding in preferred if encoding in possible), best.encoding)
    if encoding in _OLDER and not data.isascii():
        reader.remark(
            Text(
                "{path} was read as {encoding}. If its names look wrong, --encoding overrules that: {others}.",
                path=path,
                encoding=_OLDER[encoding],
                others=[
                    f"--encoding {name.lower().replace(' ', '')}" for key, name in _OLDER.items() if key != encoding
                ],
            )
        )
    return str(matches[encoding])


def decode(data: bytes, path: str, reader: Reader, *, is_notation: bool) -> str:
    """Notation, such as a script, has too few names to judge by, so it is taken for Big5 if it can be that."""
    text = _as_told(data, path, reader.encoding) if reader.encoding else _as_detected(data, path, reader, is_notation)
    if "\0" in text:
        raise _not_text(path)
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_lines(path: str, reader: Reader) -> list[str]:
    return decode(read_bytes(path), path, reader, is_notation=True).split("\n")


def check_length(length: int) -> None:
    if length > LONGEST_LINE:
        raise Unreadable("too_large", "A line has at most 10,000 characters; this one has {n}.", n=length)
