"""Plays a release's scripts a line at a time, and compares answers with the recorded ones.

A script is `FOLDER/NAME.ref`, and its answers are `FOLDER/NAME.jsonl.xz`: for each command, a line with the command,
its exit code and every JSON object that it printed. It runs in an empty folder, with copies of `FOLDER/files/*` and of
the stored fixtures. Besides commands and comments, it may have:

    # opens: NAME.db              as its first line: start from a copy of that fixture
    COMMAND < FILE                standard input
    COMMAND  # without: KEY ...   fields that are no promise, such as text for people, wherever they are in the answer
"""

import json
import lzma
import math
import shlex
import shutil
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
FIXTURES = HERE.parent / "fixtures"
DATABASE = "referee.db"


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
            Line(number, command, ["--json", *shlex.split(typed)], stdin or None, {"message", *without.split()})
        )
    return lines


def prepare(script, folder):
    """Fill the folder in which a script runs."""
    for source in (*script.parent.glob("files/*"), *FIXTURES.glob("*.*")):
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
    script.with_suffix(".jsonl.xz").write_bytes(lzma.compress(text.encode()))


def read_results(script):
    data = lzma.decompress(script.with_suffix(".jsonl.xz").read_bytes())
    return [json.loads(text) for text in data.splitlines()]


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
