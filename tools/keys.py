"""Type a game as shortly as a shell allows: `python -m tools.keys SCRIPT [PROGRAM]` prints the lines.

Each line is shortened one step at a time. A step stands if the shell, which may be that of any release, makes the same
entry of it. The last line printed counts the keys, with one for each Enter.
"""

import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

Enter = Callable[[str], str | None]  # It types a line, and returns the entry that the line makes.

# Each pattern may be replaced by its shorter form, wherever the shell takes that.
_SHORTER = (
    (r" --name \S+", ""),
    (r"^island ", ""),
    (r" \S+", ""),
    (r":(1|all)\b", ""),
    (r":all\b", ":2"),
    (r":all\b", ":3"),
    (r"--fee ", "-p"),
    (r"--sell ", "-s"),
    (r"(?<=\d):(\d):(\d):(\d)(?=:)", r":\1\2\3"),
)


def _shorter(line: str) -> Iterator[str]:
    for pattern, form in _SHORTER:
        for match in re.finditer(pattern, line):
            yield line[: match.start()] + match.expand(form) + line[match.end() :]
    for match in re.finditer(r"(?<![-A-Za-z])(?:--)?[A-Za-z]{2,}|(?<=-s)[a-z]{2,}", line):
        word = match[0]
        seats = "1234567" if word[0].isupper() else ""
        for short in (*(word[:length] for length in range(1, len(word))), *seats):
            yield line[: match.start()] + short + line[match.end() :]


@contextmanager
def _shell(program: Sequence[str]) -> Iterator[Enter]:
    """Start a shell on a new file."""
    with TemporaryDirectory() as folder:
        command = [*program, "-f", f"{folder}/keys.db", "--json", "shell"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:

            def enter(line: str) -> str | None:
                assert process.stdin
                assert process.stdout
                print(line, file=process.stdin, flush=True)
                entry: str | None = json.loads(process.stdout.readline()).get("command")
                return entry

            yield enter


def _shortest(line: str, attempt: Enter) -> str:
    wanted = attempt(line)
    assert wanted, line
    while shorter := next((short for short in _shorter(line) if attempt(short) == wanted), None):
        line = shorter
    return line


def main(script: str, program: str | None = None) -> None:
    command = [program] if program else [sys.executable, "-m", "referee"]
    new, *plays = [line for line in Path(script).read_text("utf-8").splitlines() if not line.startswith("#")]

    def in_new_file(line: str) -> str | None:
        with _shell(command) as enter_first:
            return enter_first(line)

    def taken_back(line: str) -> str | None:
        entry = enter(line)
        if entry:
            enter("undo")
        return entry

    lines = [_shortest(new, in_new_file)]
    with _shell(command) as enter:
        for play in plays:
            enter(lines[-1])
            lines.append(_shortest(play, taken_back))
    typed = "".join(line + "\n" for line in lines)
    print(f"{typed}# {len(typed)} keys")


if __name__ == "__main__":
    main(*sys.argv[1:])
