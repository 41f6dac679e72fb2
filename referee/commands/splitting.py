"""A line of a script as words: POSIX quoting, with full-width spaces as spaces.

`shlex` will not do: it takes the # in `Team#1` for a comment, and is most of the cost of a line.
"""

import re

from referee.files.reading import check_length
from rulesets.errors import InputError

_PIECE = re.compile(r"""(\s+)|'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|([^\s'"\\]+)|(.)""")
_SPECIAL = re.compile(r"""['"\\#＃]""")


def split_line(line: str) -> list[str]:
    check_length(len(line))
    line = line.lstrip("\ufeff")  # scripts that were joined keep their byte order marks
    if not _SPECIAL.search(line):
        return line.split()
    words: list[str] = []
    in_word = False
    for space, single, double, escaped, plain, unclosed in _PIECE.findall(line):
        if unclosed:
            raise InputError(
                "bad_quoting", "A {mark} is left open. Put a name such as O'Neil in double quotes.", mark=unclosed
            )
        if not in_word and plain.startswith(("#", "＃")):
            break
        if not space:
            piece = single + escaped + plain + re.sub(r'\\([\\"$`])', r"\1", double)
            words.append(words.pop() + piece if in_word else piece)
        in_word = not space
    return words
