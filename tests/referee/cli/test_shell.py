import os
import re
import select
import shutil
import subprocess
import time

import pytest

from referee.cli.completion import complete
from referee.framework.options import Options
from referee.framework.session import Session
from referee.games import kinds
from tests.table import ROOT
from tools.docs import environment


class Screen:
    """The shell on a real pseudo-terminal."""

    def __init__(self, table, home):
        termios = pytest.importorskip("termios", reason="Windows has no pseudo-terminals")
        self.master, slave = os.openpty()
        termios.tcsetwinsize(slave, (24, 80))
        settings = environment() | {"HOME": str(home), "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        self.process = table.spawn("shell", stdin=slave, stdout=slave, stderr=slave, env=settings)
        os.close(slave)
        self.data = b""

    def type(self, keys, until):
        os.write(self.master, keys.encode())
        deadline = time.monotonic() + 30
        while until not in (text := re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", self.data.decode(errors="ignore"))):
            assert time.monotonic() < deadline, text
            if select.select([self.master], [], [], 0.1)[0]:
                self.data += os.read(self.master, 65536)
        self.data = text.partition(until)[2].encode()


def test_the_shell_on_a_terminal(table, tmp_path):
    screen = Screen(table.election(), tmp_path)
    try:
        screen.type("", "g1 round 1 Ann [news]>")
        screen.type("n a b 5\r", "[clarify]>")
        screen.type("nonsense 'x\r", "Error")
        screen.type("", "[clarify]>")
        table("clarify 1")  # the shell holds no lock, and sees it
        screen.type("", "Another referee entered")
        screen.type("", "[effect]>")
        screen.type("e withd\t", "raw")
        screen.type("\r", "Bob/1 withdraws")
        screen.type("", "[news]>")
        screen.type("half a line\x03", "[news]>")
        screen.type("und\r", "[effect]>")
        screen.type("\x1b[A\r", "Taken back: #7")
        screen.type("", "[clarify]>")
        os.write(screen.master, b"\x04")
        assert screen.process.wait(30) == 0
    finally:
        screen.process.kill()
        os.close(screen.master)
    assert table.log()[-1] == "news Ann Bob/1 5"


def test_on_a_pipe_an_error_does_not_end_it(table):
    out, err = table.spawn("shell", stdin=subprocess.PIPE).communicate(
        b"el new A B\nwhat\n\xff\nshell\nnot x\nexit\nnote y\n"
    )
    assert (err.count(b"Error"), b"#2 note x" in out, len(table.log())) == (3, True, 2)


def test_a_whole_election_takes_under_1500_keys(table):
    keys = "".join(
        line for line in (ROOT / "examples/shortest.txt").read_text("utf-8").splitlines(True) if line[0] != "#"
    )
    assert len(keys) < 1500
    assert table.spawn("shell", stdin=subprocess.PIPE).communicate(keys.encode())[1] == b""
    assert (table("status")["phase"], sum(line.startswith("news") for line in table.log())) == ("over", 70)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("se", ["sell", "settle", "serve"]),
        ("tournament st", ["status", "standings"]),
        ("buy b", ["Bob"]),
        ("buy Ann con", ["construction", "consumer"]),
        ("vote Ann g", ["green"]),
        ("event Ann --card Ty", ["Typhoon 颱風來襲"]),
        ("event Ann --fe", ["--fee"]),
        ("amend 3 sell C", ["Cy"]),
        ("status -t ", ["g1"]),
        ("election new A B --rule ind", ["independents=separate", "independents=party"]),
        ("nonsense x", []),
    ],
)
def test_completion_comes_from_the_live_game(table, line, expected):
    *words, partial = line.split(" ")
    assert complete(Session(Options(str(table.island("--pack sample").file)), kinds), words, partial) == expected


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="it needs a POSIX bash")
def test_completion_in_bash(table):
    table.election()
    script = 'eval "$(_REFEREE_COMPLETE=bash_source referee)"; '
    script += "COMP_WORDS=(referee news A); COMP_CWORD=2; _referee_completion referee; echo $COMPREPLY"
    assert subprocess.run(["bash", "-c", script], env=environment(), capture_output=True, text=True).stdout == "Ann\n"
