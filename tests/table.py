"""Types commands into the program, as a person at a table would."""

import io
import json
import shlex
import subprocess
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from referee.cli.main import run
from tools.docs import PROGRAM, environment

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests/cases"

DISTRICTS = "districts A:5:4 B:5:4 C:5:4 D:5:4 E:5:4 F:5:4"
# Nobody ties. Ann's red card leads in district 1, Bob's in 2 and Cy's in 3.
LINES = {
    "Ann": "r:9:3:Sun:50 b:6:3:Sun:50 b:6:3:Sun:50 y:5:3:Sun:50 y:5:3:Sun:50 y:4:3:Sun:50",
    "Bob": "b:6:4:Moon:40 r:9:4:Moon:40 b:5:4:Moon:40 y:3:4:Moon:40 y:3:4:Moon:40 y:3:4:Moon:40",
    "Cy": "b:5:2:Star:30 b:5:2:Star:30 r:9:2:Star:30 y:2:2:Star:30 y:2:2:Star:30 y:2:2:Star:30",
}


def running(script):
    """The command that runs this script, whatever spaces or backslashes are in its path."""
    return f"run {shlex.quote(script.as_posix())}"


class Table:
    def __init__(self, file):
        self.file = Path(file)

    def raw(self, command):
        """The exit code, standard output and standard error."""
        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err):
            code = run(["-f", str(self.file), *(shlex.split(command) if isinstance(command, str) else command)])
        return code, out.getvalue(), err.getvalue()

    def text(self, command, code=0):
        actual, out, err = self.raw(command)
        assert actual == code, out + err
        return out + err

    def __call__(self, *commands, code=0):
        """Run commands that must succeed, and return the last one's JSON."""
        for command in commands:
            answer = json.loads(self.text(f"--json {command}", code).splitlines()[-1])
            assert answer["ok"]
        return answer

    def content(self, *commands):
        """The same without the revision, which counts how the game got there."""
        return {key: value for key, value in self(*commands).items() if key != "revision"}

    def refuses(self, command, code=3, rule=None):
        """Run a command that must fail and change nothing, and return its error."""
        before = self.file.read_bytes() if self.file.is_file() else None
        answer = json.loads(self.text(f"--json {command}", code))
        assert not answer["ok"]
        assert rule in (None, answer["error"]["rule"])
        assert (self.file.read_bytes() if self.file.is_file() else None) == before
        return answer["error"]

    def script(self, text):
        path = self.file.with_suffix(".ref")
        path.write_text(text, "utf-8")
        return running(path)

    def log(self, options=""):
        return [entry["command"] for entry in self(f"log {options}")["entries"]]

    def copy_by_export(self, options=""):
        other = Table(self.file.with_name("copy.db"))
        other.file.unlink(missing_ok=True)
        other(other.script(self.text(f"export {options}")))
        return other

    def spawn(self, *words, **settings):
        """A process of its own."""
        settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": environment(), **settings}
        return subprocess.Popen([*PROGRAM, "-f", str(self.file), *words], **settings)

    def election(self, options="", **lines):
        self(f"election new Ann Bob Cy {options}", DISTRICTS)
        self(*(f"place {player} {line}" for player, line in (LINES | lines).items()))
        return self

    def island(self, options="", roles=("1:2:5:2", "2:1:3:1", "3:3:0:3")):
        players = ["Ann", "Bob", "Cy", "Di", "Eve", "Fay", "Gus"][: len(roles)]
        self(f"island new {' '.join(players)} {options}")
        self(*(f"role {player} {role}" for player, role in zip(players, roles, strict=True)))
        return self


def stated_results(path):
    """What the last lines of a game's script say."""
    lines = (line[2:].partition(": ") for line in path.read_text("utf-8").splitlines() if line.startswith("# "))
    return {key: json.loads(value) for key, _, value in lines if value[:1] in ("{", "[")}
