"""The options that every command takes, wherever on the line they stand."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from rulesets.errors import N_, Unreadable
from rulesets.words import fold

DESCRIPTIONS = {
    "-f, --file FILE": N_("The file of games (REFEREE_FILE; default referee.db)."),
    "-t, --table GAME": N_("The game to use (REFEREE_GAME)."),
    "--json": N_("Answer with one JSON object on one line."),
    "--lang en|zh-TW": N_("The language (REFEREE_LANG)."),
    "-h, --help": N_("Explain a command."),
    "--version": N_("Show the version."),
}
_VALUES = {"-f": "file", "--file": "file", "-t": "game", "--table": "game", "--lang": "language"}
_FLAGS = {"--json": "json", "-h": "help", "--help": "help", "--version": "version"}
_FREE_TEXT = ("--why", "--force")  # whose value may look like an option


class Options(NamedTuple):
    file: str | None = None
    game: str | None = None
    language: str | None = None
    json: bool = False
    help: bool = False
    version: bool = False


def from_environment() -> Options:
    get = os.environ.get
    return Options(get("REFEREE_FILE") or "referee.db", get("REFEREE_GAME") or None, get("REFEREE_LANG") or None)


def take_options(words: Sequence[str]) -> tuple[Options, list[str]]:
    """Separate these options from the command, and fold the spelling of the command's own."""
    found: dict[str, str | bool] = {}
    rest: list[str] = []
    queue = iter(words)
    for word in queue:
        if not word.startswith(("-", "－")):
            rest.append(word)
            continue
        typed, equals, value = word.replace("＝", "=", 1).partition("=")
        name = fold(typed)
        if name == "--":
            rest += [name, *queue]
        elif name in _FLAGS and not equals:
            found[_FLAGS[name]] = True
        elif name in _VALUES:
            if not (value := value if equals else next(queue, "")):
                raise Unreadable("usage", "The option {option} needs a value.", option=name)
            found[_VALUES[name]] = value
        elif not rest and name[:2] in _VALUES:  # -tg2
            found[_VALUES[name[:2]]] = word[2:]
        else:
            rest.append(name + equals + value if name.startswith("--") else word)
            if name in _FREE_TEXT and not equals and (text := next(queue, None)) is not None:
                rest.append(text)
    return Options(**found), rest  # type: ignore[arg-type]
