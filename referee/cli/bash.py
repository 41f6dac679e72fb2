"""Completion in bash, which breaks words at `=`, `:` and `@`, and puts what it is given on the line without quoting."""

import os
import re
from typing import NamedTuple

from referee.cli.completion import complete, session_for, wants_file

# $2 is the end of the line that bash will replace.
SOURCE = """\
_referee_completion() {
    local line=${COMP_LINE-${COMP_WORDS[*]}}
    mapfile -t COMPREPLY < <(
        _REFEREE_COMPLETE=bash_line _REFEREE_LINE=${line:0:${COMP_POINT-${#line}}} \\
            _REFEREE_END=${2-${COMP_WORDS[COMP_CWORD]}} command referee
    )
    if [[ ${COMPREPLY[0]} == '<file>' ]]; then
        COMPREPLY=()
        compopt -o default
    fi
}
complete -o nosort -F _referee_completion referee"""

_PIECE = re.compile(r"""(\s+)|'([^']*)('?)|"((?:[^"\\]|\\.?)*)("?)|\\(.?)|([^\s'"\\]+)""")


class _Unfinished(NamedTuple):
    words: list[str]
    partial: str
    open_quote: str


def _read(line: str) -> _Unfinished:
    words = []
    partial = ""
    open_quote = ""
    for piece in _PIECE.finditer(line):
        space, single, single_end, double, double_end, escaped, plain = piece.groups("")
        if space:
            words.append(partial)
            partial = ""
        partial += single + re.sub(r'\\([\\"$`])', r"\1", double) + escaped + plain
        is_open = piece[0][0] in "'\"" and not (single_end or double_end)
        open_quote = piece[0][0] if is_open else ""
    return _Unfinished([word for word in words if word][1:], partial, open_quote)


def _escaped(text: str, open_quote: str) -> str:
    if not open_quote:
        return re.sub(r"[^\w@%+=:,./-]", r"\\\g<0>", text)
    if open_quote == '"':
        inside = re.sub(r'[\\"$`]', r"\\\g<0>", text)
        inside = inside.replace("!", '"\\!"')  # Within double quotes, nothing keeps a ! from recalling history.
    else:
        inside = text.replace("'", "'\\''")
    # Bash takes a first quote for the one already typed, and a last one for the one that it would add.
    opening = open_quote if inside.startswith(open_quote) else ""
    closing = open_quote if inside.endswith(open_quote) else ""
    return opening + inside + closing


def replies() -> list[str]:
    line = os.environ.get("_REFEREE_LINE", "")
    words, partial, open_quote = _read(line)
    kept = _read(line.removesuffix(os.environ.get("_REFEREE_END", "")))
    session = session_for(words)
    if wants_file(session, words, partial):
        return ["<file>"]
    found = complete(session, words, partial)
    if not found and open_quote == "'":  # it may be the apostrophe of O'Neil
        found = complete(session, words, kept.partial + "'" + partial.removeprefix(kept.partial))
    return [_escaped(word[len(kept.partial) :], kept.open_quote) for word in found]
