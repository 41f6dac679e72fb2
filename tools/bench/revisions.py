"""Two revisions of the program are timed side by side, each with its own Python and its own folder of files."""

import compileall
import os
import shlex
import subprocess
import sys
import time
import venv
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from tools.bench.measure import ROOT, Run, finished

_MOST_SAMPLES = 3
_ANSWERED = (0, 1, 5)  # These exit codes mean yes, no, and that the time allowed ran out.


class Failed(Exception):
    """A revision refused a command, perhaps because it has none of that name."""


class Revision(NamedTuple):
    name: str
    python: Path
    source: Path

    @property
    def folder(self) -> Path:
        """The revision keeps its files here, because another may store them differently."""
        folder = Path(self.name)
        folder.mkdir(exist_ok=True)
        return folder

    def start(self, *arguments: str) -> subprocess.Popen[str]:
        """Start this revision's Python. What it writes to standard error replaces errors.txt."""
        with (self.folder / "errors.txt").open("w") as errors:
            return subprocess.Popen(
                [self.python, *arguments],
                cwd=self.folder,
                env={**os.environ, "PYTHONPATH": str(self.source)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
            )

    def failure(self, what: str) -> Failed:
        errors = (self.folder / "errors.txt").read_text("utf-8")
        return Failed(f"{what} failed in {self.name}: {errors}")

    def run_python(self, *arguments: str) -> Run:
        start = time.perf_counter()
        with self.start(*arguments) as process:
            run = finished(process, start)
        has_crashed = "Traceback" in (self.folder / "errors.txt").read_text("utf-8")
        if has_crashed or run.code not in _ANSWERED:
            raise self.failure(shlex.join(arguments))
        return run

    def run(self, line: str) -> Run:
        return self.run_python("-m", "referee", *shlex.split(line))

    def write(self, name: str, lines: Sequence[str]) -> None:
        (self.folder / name).write_text("\n".join(lines), "utf-8")

    def run_script(self, lines: Sequence[str], file: str = "referee.db") -> Run:
        self.write("script.ref", lines)
        return self.run(f"-f {file} run script.ref")

    def clear(self) -> None:
        """Remove the file of games, and whatever the last command wrote under the name `out`."""
        for path in [*self.folder.glob("referee.db*"), *self.folder.glob("out.*")]:
            path.unlink()


def _compile(source: Path) -> None:
    """Write the bytecode, as an installation would."""
    for package in source.glob("*/__init__.py"):
        if package.parent.name != "tests":
            compileall.compile_dir(package.parent, quiet=1)


def checked_out() -> Revision:
    _compile(ROOT)
    return Revision("this", Path(sys.executable), ROOT)


def exported(revision: str, scratch: Path) -> Revision:
    """Export a Git revision to the scratch folder, and install it there in an environment of its own."""
    archive = subprocess.run(["git", "archive", revision], cwd=ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(f"Git cannot export {revision}.")
    source = scratch / "source"
    source.mkdir()
    subprocess.run(["tar", "-x", "-C", source], input=archive.stdout, check=True)
    venv.create(scratch / "venv", with_pip=True, symlinks=True)
    python = scratch / "venv/bin/python"
    subprocess.run([python, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", source], check=True)
    _compile(source)
    return Revision("other", python, source)


def quickest(work: Callable[[Revision], Run], revisions: Sequence[Revision], seconds: float) -> list[Run | None]:
    """Find each revision's run with the least processor time, or None if the other revision cannot do the work.

    The revisions take turns, three times or until one of them has used these seconds.
    """
    samples: dict[Revision, list[Run]] = {revision: [] for revision in revisions}
    for _ in range(_MOST_SAMPLES):
        for revision, runs in samples.items():
            try:
                runs.append(work(revision))
            except Failed:
                if revision is revisions[0]:
                    raise
        if any(sum(run.processor_seconds for run in runs) > seconds for runs in samples.values()):
            break
    return [min(runs, key=lambda run: run.processor_seconds, default=None) for runs in samples.values()]
