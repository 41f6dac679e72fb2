"""Reads the scripts of this folder, and compares their answers with the recorded ones.

The answers to `answers/NAME.ref` are in `answers/NAME.jsonl`: for each command, a line with the command, its exit code
and every JSON object that it printed. Of the answers to `tour.ref`, only the fields are kept, in `fields.txt`.

A script runs in an empty folder, with copies of `files/*` and of the stored fixtures. Besides commands and comments, it
may have:

    # opens: NAME.db              as its first line: start from a copy of that fixture
    COMMAND < FILE                standard input
    COMMAND  # without: KEY ...   fields that are no promise, such as text for people, wherever they are in the answer
"""

import json
import math
import shlex
import shutil
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
FIXTURES = HERE.parent / "fixtures"
DATABASE = "referee.db"
SCRIPTS = sorted(HERE.glob("answers/*.ref"))
TOUR = HERE / "tour.ref"
FIELDS = HERE / "fields.txt"

# The keys of these objects are data, such as players' names, and not fields.
_MAPS = {"available", "earned", "histogram", "pins", "prices", "protester", "scores", "seated", "sums", "titles"}
# What these hold depends on the play. The scripts in `answers/` show their fields.
_OPAQUE = {"events", "entries", "may", "news", "roles", "unmet"}


class Line(NamedTuple):
    number: int
    command: str
    words: list[str]
    stdin: str | None
    without: set[str]


def read_lines(script):
    lines = []
    for number, text in enumerate(script.read_text("utf-8").splitlines(), 1):
        if not text or text.startswith("#"):
            continue
        command, _, without = text.partition("  # without: ")
        typed, _, stdin = command.partition(" < ")
        lines.append(
            Line(
                number,
                command,
                ["--json", *shlex.split(typed)],
                stdin or None,
                {"message", "remarks", *without.split()},
            )
        )
    return lines


def prepare(script, folder):
    """Fill the folder in which a script runs."""
    for source in (*HERE.glob("files/*"), *FIXTURES.glob("*.*")):
        shutil.copy(source, folder)
    first = script.read_text("utf-8").partition("\n")[0]
    if first.startswith("# opens: "):
        shutil.copy(FIXTURES / first.removeprefix("# opens: "), folder / DATABASE)


def _strip(value, keys):
    if isinstance(value, dict):
        return {key: _strip(item, keys) for key, item in value.items() if key not in keys}
    if isinstance(value, list):
        return [_strip(item, keys) for item in value]
    return value


def result(line, code, output):
    """What is promised of a command's outcome."""
    answers = [json.loads(text) for text in output.split("\n") if text]
    return {"command": line.command, "exit": code, "answers": _strip(answers, line.without)}


def write_results(script, results):
    text = "".join(json.dumps(one, ensure_ascii=False, separators=(",", ":")) + "\n" for one in results)
    script.with_suffix(".jsonl").write_bytes(text.encode())


def read_results(script):
    return [json.loads(text) for text in script.with_suffix(".jsonl").read_bytes().splitlines()]


def _paths(value, path):
    yield path
    name = path.rpartition(".")[2]
    if name in _OPAQUE:
        return
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _paths(item, f"{path}.{'*' if name in _MAPS else key}")
    elif isinstance(value, list):
        for item in value:
            yield from _paths(item, f"{path}[]")


def fields(results):
    """Return a line for each field of each answer, such as `tournament seat (exit 0): $.tables[].game`."""
    return {
        f"{one['command']} (exit {one['exit']}): {path}"
        for one in results
        for answer in one["answers"]
        for path in _paths(answer, "$")
    }


def differences(then, now, path="$"):
    """Each way in which `now` breaks the promise of `then`. An object may gain fields, and nothing else may change."""
    if type(then) is not type(now):
        yield f"{path}: was {then!r}, is {now!r}"
    elif isinstance(then, dict):
        for key, value in then.items():
            if key in now:
                yield from differences(value, now[key], f"{path}.{key}")
            else:
                yield f"{path}.{key}: was {value!r}, is missing"
    elif isinstance(then, list):
        if len(then) != len(now):
            yield f"{path}: had {len(then)} items, has {len(now)}"
        for n, (old, new) in enumerate(zip(then, now, strict=False)):
            yield from differences(old, new, f"{path}[{n}]")
    elif isinstance(then, float):
        if not math.isclose(then, now, rel_tol=0, abs_tol=1e-9):
            yield f"{path}: was {then!r}, is {now!r}"
    elif then != now:
        yield f"{path}: was {then!r}, is {now!r}"
