"""Names of files as people type them. No system shell has seen the line, so `~` and backslashes are ours to read."""

import os
import re

from referee.commands.registry import command_so_far, next_parameter
from referee.commands.splitting import split_line
from referee.framework.declaration import Command
from referee.framework.session import Session
from referee.framework.types import Word
from referee.journal.database import FAULTS
from rulesets.errors import InputError, RefereeError

_AS_TYPED = re.compile(r"""(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s'"\\])+""")
_OPTION = re.compile(r"--[\w-]+=|")
_QUOTED_OR_BARE = re.compile(r"""'([^']*)'|"([^"]*)"|\\([\s'"])|(.)""")


def _is_windows_path(typed: str) -> bool:
    """POSIX has no use for a backslash before a letter or digit, or for a single one after a drive."""
    unpaired = typed.replace("\\\\", "")
    return bool(re.search(r"\\\w|^[A-Za-z]:\\", unpaired))


def _path(typed: str, word: str) -> str:
    if _is_windows_path(typed):
        word = "".join(map("".join, _QUOTED_OR_BARE.findall(typed)))
    is_at_home = word.startswith(("~/", "~\\")) and not os.path.isdir("~")
    return os.path.join(os.path.expanduser("~"), word[2:]) if is_at_home else word


def _comes_before_path(session: Session, words: list[str]) -> bool:
    try:
        command, rest = command_so_far(session, words)
    except (RefereeError, *FAULTS):
        return False
    param = next_parameter(command, rest) if isinstance(command, Command) else None
    return bool(param and isinstance(param.type, Word) and param.type.is_path)


def split_typed(session: Session, line: str) -> list[str]:
    """Split a line as `split_line` does, except that words which name files are read as paths."""
    words = split_line(line)
    if "\0" in line:  # which the system takes in no path
        raise InputError("bad_text", "The line has a null character, which no command takes.")
    if "\\" not in line and "~" not in line:
        return words
    as_typed = _AS_TYPED.findall(line.lstrip("\ufeff"))
    start = 1 if words and words[0].lower() == "referee" else 0
    for n, (typed, word) in enumerate(zip(as_typed, words, strict=False)):  # a comment has no words
        option = _OPTION.findall(typed)[0]
        path = option + _path(typed.removeprefix(option), word.removeprefix(option))
        if path == word:
            continue
        before = [*words[start:n], option.removesuffix("=")] if option else words[start:n]
        if _comes_before_path(session, before):
            words[n] = path
    return words
