"""Timing a process. This one stays small, because a child's peak memory starts from its parent's."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent.parent
REFEREE = str(Path(sys.executable).parent / "referee")
FLOOR = (sys.executable, "-c", "import click, attrs, sqlite3, json")


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    processor_seconds: float
    code: int


def finished(process: subprocess.Popen[str], start: float) -> Run:
    """Read the rest of the output, and wait for the end of a process that began at `start`."""
    assert process.stdout
    output = process.stdout.read()
    _pid, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(time.perf_counter() - start, megabytes, output, usage.ru_utime + usage.ru_stime, process.returncode)


def timed(command: Sequence[str], codes: Sequence[int] = (0,)) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        run = finished(process, start)
    if run.code not in codes:
        sys.exit(f"{' '.join(command)} exited {run.code}")
    return run


def referee(*words: str, codes: Sequence[int] = (0,)) -> Run:
    return timed([REFEREE, *words], codes)


def run_script(file: str, lines: Sequence[str]) -> Run:
    Path("script.ref").write_text("\n".join(lines), "utf-8")
    return referee("-f", file, "run", "script.ref")


def case(name: str) -> list[str]:
    """The commands of one of the tests' games, without its name."""
    text = (ROOT / "tests/cases" / f"{name}.ref").read_text("utf-8").replace(" --name g1", "")
    return [line for line in text.splitlines() if not line.startswith("#")]


def floors(
    work: Callable[[], Run], after: Callable[[], object] = lambda: None, times: int = 21
) -> tuple[float, float, float]:
    """The median ratio to a floor run just before, the floor in seconds, and the peak megabytes."""
    pairs = []
    for _ in range(times):
        pairs.append((timed(FLOOR).seconds, work()))
        after()
    ratio = statistics.median(run.seconds / floor for floor, run in pairs)
    return ratio, statistics.median(floor for floor, _ in pairs), max(run.megabytes for _, run in pairs)


def report(what: str, figure: str, target: str = "") -> None:
    print(f"  {what:<50} {figure:<40} {target and 'target: ' + target}".rstrip(), flush=True)


def report_command(what: str, *words: str, undo: Sequence[str] = (), target: str = "1.7 floors") -> None:
    ratio, floor, megabytes = floors(lambda: referee(*words), lambda: undo and referee(*undo, "undo"))
    report(what, f"{ratio:.2f} floors of {floor * 1000:.0f} ms, {megabytes:.0f} MB", target)
