"""Reading the files that people give us."""

import codecs
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Protocol

from referee.files.locks import open_binary
from rulesets.errors import N_, InputError, RefereeError, Text

LARGEST_FILE = 20 * 2**20
LONGEST_LINE = 10_000

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16")
# Each older codec has a usual name, and a word for --encoding.
_OLDER = {"cp950": ("Big5", "big5"), "gb18030": ("GB 18030", "gb18030"), "cp1252": ("Windows-1252", "cp1252")}
# Windows writes each of these with a few more characters than the standard has.
_AS_WINDOWS_WRITES = {"big5": "cp950", "gb2312": "gb18030", "gbk": "gb18030"}


class Reader(Protocol):
    """Whoever reads a file supplies its encoding, and receives remarks on how it was read."""

    @property
    def encoding(self) -> str | None:
        """Return the value of --encoding."""

    def remark(self, text: Text) -> None:
        """Receive a remark on how the file was read, or on what was passed over in it."""


class _Notes:
    def __init__(self, encoding: str | None) -> None:
        self.encoding = encoding
        self.remarks: list[Text] = []

    def remark(self, text: Text) -> None:
        self.remarks.append(text)


@contextmanager
def collecting_remarks(reader: Reader) -> Iterator[Reader]:
    """Collect the remarks on a file, and add them to any error, since how it was read may be the cause."""
    notes = _Notes(reader.encoding)
    try:
        yield notes
    except RefereeError as problem:
        problem.lines += notes.remarks
        raise
    for text in notes.remarks:
        reader.remark(text)


@cache  # A command that lost the race to create the file runs twice.
def _standard_input() -> bytes:
    return sys.stdin.buffer.read(LARGEST_FILE + 1) if sys.stdin else b""


def read_bytes(path: str) -> bytes:
    try:
        if path == "-":
            data = _standard_input()
        else:
            with open_binary(path) as file:
                data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError("bad_file", "{path} cannot be read: {cause}.", path=path, cause=error.strerror) from None
    if len(data) > LARGEST_FILE:
        raise InputError("too_large", "{path} is larger than the limit of 20 MB.", path=path)
    return data


def _not_text(path: str) -> InputError:
    return InputError(
        "bad_file",
        "{path} is not text in an encoding that we can tell. Save it as UTF-8, or name its encoding with --encoding.",
        path=path,
    )


def _codec(encoding: str) -> str:
    name = codecs.lookup(encoding).name
    return _AS_WINDOWS_WRITES.get(name, name)


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _sample(data: bytes, codec: str) -> str:
    """Return the first few words that are not ASCII, as this codec reads them."""
    words = re.split(r"[\s,;\"']+", data.decode(codec, "replace"))
    sample = " ".join([word[:20] for word in words if not word.isascii()][:3])
    return "".join(letter if letter.isprintable() else "\N{REPLACEMENT CHARACTER}" for letter in sample)


def _ambiguous(data: bytes, path: str, close: list[str]) -> InputError:
    problem = InputError("which_encoding", "{path} can be read in more than one way.", path=path)
    for codec in close:
        name, word = _OLDER.get(codec, (codec.upper(), codec))
        template = N_("As {encoding} it has '{sample}'. If that is right, add --encoding {word}")
        problem.lines.append(Text(template, encoding=name, sample=_sample(data, codec), word=word))
    return problem


def _detected(data: bytes, path: str) -> str:
    """Return the file's codec. A file that another codec fits over half as well is refused."""
    import chardet

    # Lines of ASCII read the same in every encoding, and in a long script they would outweigh its few names.
    evidence = b"".join(line + b"\n" for line in data.splitlines() if not line.isascii())
    guesses = chardet.detect_all(
        evidence,
        include_encodings=[*_UNICODE, "big5", "gb18030", "cp1252"],
        ignore_threshold=True,
        no_match_encoding=None,
    )
    close = [
        _codec(guess["encoding"].removesuffix("hkscs"))  # Big5 may be reported under the name of Hong Kong's extension.
        for guess in guesses
        if guess["encoding"] and 2 * guess["confidence"] > guesses[0]["confidence"]
    ]
    if not close:
        raise _not_text(path)
    if close[0] in _OLDER and len(close) > 1:
        raise _ambiguous(evidence, path, close)
    return close[0]


def _bad_character(path: str, codec: str, before: str, is_notation: bool) -> InputError:
    """Return the error for a character that cannot be decoded. `before` is the text up to it."""
    problem = InputError(
        "bad_file",
        "{path} has a character here that is not standard {encoding}. Retype it, save the file as UTF-8, "
        "or name another encoding with --encoding.",
        path=path,
        encoding=_OLDER[codec][0] if codec in _OLDER else codec.upper().removesuffix("-SIG"),
    )
    n = _with_plain_line_ends(before).count("\n") + 1
    if is_notation:
        return problem.inside(N_("Line {line}: {cause}"), line=n)
    return problem.inside(N_("Row {row}: {cause}"), row=n)


def decode(data: bytes, path: str, reader: Reader, *, is_notation: bool) -> str:
    """Return a file's text. A refusal names a line of notation, such as a script, and a row of anything else."""
    codec = _codec(reader.encoding) if reader.encoding else _detected(data, path)
    try:
        text = data.decode(codec)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(codec, "replace")
        raise _bad_character(path, codec, before, is_notation) from None
    except ValueError:
        raise _not_text(path) from None
    if "\0" in text:
        raise _not_text(path)
    if codec in _OLDER and not reader.encoding:
        # A user-defined character means something else on every computer, and is the usual sign of a wrong guess.
        if private := [text.index(letter) for letter in set(text) if unicodedata.category(letter) == "Co"]:
            raise _bad_character(path, codec, text[: min(private)], is_notation)
        reader.remark(Text("{path} was read as {encoding}.", path=path, encoding=_OLDER[codec][0]))
    return _with_plain_line_ends(text.lstrip("\ufeff"))


def read_lines(path: str, reader: Reader) -> list[str]:
    return decode(read_bytes(path), path, reader, is_notation=True).split("\n")


def check_length(length: int) -> None:
    if length > LONGEST_LINE:
        raise InputError("too_large", "A line has at most 10,000 characters; this one has {n}.", n=length)
