"""The options that every command takes, wherever on the line they stand."""

import os
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from rulesets.errors import N_, InputError, Text
from rulesets.words import fold, parse_number


class GlobalOption(NamedTuple):
    names: tuple[str, ...]
    field: str  # of `Options`
    metavar: str  # A flag has none.
    help: str


GLOBAL_OPTIONS = (
    GlobalOption(("-f", "--file"), "file", "FILE", N_("The file of games (REFEREE_FILE; default referee.db).")),
    GlobalOption(("-t", "--table"), "game", "GAME", N_("The game to use (REFEREE_GAME).")),
    GlobalOption(("--json",), "json", "", N_("Answer with one JSON object on one line.")),
    GlobalOption(("--lang",), "language", "en|zh-TW", N_("The language (REFEREE_LANG).")),
    GlobalOption(("--encoding",), "encoding", "NAME", N_("Read text files in this encoding, such as big5 or gb18030.")),
    GlobalOption(("--if-revision",), "if_revision", "N", N_("Change the game only if it is still at this revision.")),
    GlobalOption(("--dry-run",), "dry_run", "", N_("Give the answer, and store nothing.")),
    GlobalOption(("-h", "--help"), "help", "", N_("Explain a command.")),
    GlobalOption(("--version",), "version", "", N_("Show the version.")),
)
_VALUES = {name: option.field for option in GLOBAL_OPTIONS if option.metavar for name in option.names}
_FLAGS = {name: option.field for option in GLOBAL_OPTIONS if not option.metavar for name in option.names}
_FREE_TEXT = ("--why", "--force")  # The values of these may look like options.


class Options(NamedTuple):
    file: str | None = None
    game: str | None = None
    language: str | None = None
    json: bool = False
    help: bool = False
    version: bool = False
    if_revision: int | None = None
    encoding: str | None = None
    dry_run: bool = False


def option_awaiting_value(word: str) -> GlobalOption | None:
    """Return the global option that this word names, if it is one that takes a value."""
    return next((option for option in GLOBAL_OPTIONS if option.metavar and word in option.names), None)


def from_environment() -> Options:
    get = os.environ.get
    return Options(get("REFEREE_FILE") or "referee.db", get("REFEREE_GAME") or None, get("REFEREE_LANG") or None)


def _checked_encoding(word: str | None) -> str | None:
    if word is None:
        return None
    try:
        "".encode(fold(word))
        b"\0\0\0\0".decode(fold(word), "replace")
    except (LookupError, ValueError):
        raise InputError(
            "usage", "There is no encoding '{word}'. Type one such as utf-8, big5, gb18030 or cp1252.", word=word
        ) from None
    return fold(word)


def take_options(words: Sequence[str]) -> tuple[Options, list[str]]:
    """Separate these options from the command, and fold the spelling of the command's own."""
    values: dict[str, str] = {}
    flags: set[str] = set()
    rest: list[str] = []
    queue = iter(words)
    for word in queue:
        if not word.startswith(("-", "－")):
            rest.append(word)
            continue
        typed, equals, attached = word.replace("＝", "=", 1).partition("=")
        name = fold(typed)
        if name == "--":
            rest += [name, *queue]
        elif name in _FLAGS and not equals:
            flags.add(_FLAGS[name])
        elif name in _VALUES:
            value = attached if equals else next(queue, "")
            if not value:
                raise InputError("usage", "The option {option} needs a value.", option=name)
            values[_VALUES[name]] = value
        elif not rest and name[:2] in _VALUES:  # -tg2
            values[_VALUES[name[:2]]] = word[2:]
        else:
            rest.append(name + equals + attached if name.startswith("--") else word)
            if name in _FREE_TEXT and not equals:
                rest += islice(queue, 1)
    revision = values.get("if_revision")
    options = Options(
        file=values.get("file"),
        game=values.get("game"),
        language=values.get("language"),
        encoding=_checked_encoding(values.get("encoding")),
        json="json" in flags,
        dry_run="dry_run" in flags,
        help="help" in flags,
        version="version" in flags,
        if_revision=None if revision is None else parse_number(revision, Text("{option}", option="--if-revision")),
    )
    return options, rest
