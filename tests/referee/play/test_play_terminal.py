"""`play` as a process, on a real pseudo-terminal."""

import os
import re
import select
import signal
import time

import pytest

from tools.docs import environment

ALTERNATE, USUAL, ERASE = "\x1b[?1049h", "\x1b[?1049l", "\x1b[J"
ARROWS = {"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D"}


class Terminal:
    def __init__(self, table, home, command):
        self.termios = pytest.importorskip("termios", reason="Windows has no pseudo-terminals")
        self.master, slave = os.openpty()
        self.termios.tcsetwinsize(slave, (24, 80))
        settings = environment() | {"HOME": str(home), "TERM": "xterm"}
        self.process = table.spawn(*command.split(), stdin=slave, stdout=slave, stderr=slave, env=settings)
        os.close(slave)
        self.data = b""

    @property
    def text(self):
        return self.data.decode(errors="ignore")

    def type(self, keys):
        os.write(self.master, keys.encode())

    def read(self):
        """Whether the program is still there."""
        try:
            if select.select([self.master], [], [], 0.1)[0]:
                data = os.read(self.master, 65536)
                self.data += data
                return bool(data)
        except OSError:
            return False
        return True

    def wait_for(self, words):
        deadline = time.monotonic() + 60
        while words not in re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", self.text):
            assert self.read() and time.monotonic() < deadline, self.text

    def left_behind(self):
        """All that was written outside the alternate screen."""
        deadline = time.monotonic() + 60
        while self.read():
            assert time.monotonic() < deadline, self.text
        assert self.process.wait(30) == 0, self.text
        before, inside, after = re.split(f"{re.escape(ALTERNATE)}|{re.escape(USUAL)}", self.text)
        assert not re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]|\s|\x08", "", inside.rpartition(ERASE)[2])  # it was wiped too
        return re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", before + after)


@pytest.fixture
def terminal(table, tmp_path):
    opened = []

    def start(command):
        opened.append(Terminal(table, tmp_path, command))
        opened[-1].wait_for("q ")
        return opened[-1]

    yield start
    for each in opened:
        each.process.kill()
        os.close(each.master)


@pytest.mark.parametrize("command", ["play election --players 2 --seed 1", "--lang zh-TW play island --seed 1"])
def test_always_taking_the_first_choice_ends_a_card_game(table, terminal, command):
    screen = terminal(command)
    screen.type("1\r１\r" * 200 + "q")
    farewell = screen.left_behind()
    status = table("status")
    assert status["phase"] == "over"
    assert all(winner in farewell for winner in status["winners"]) and "log -t g1" in " ".join(farewell.split())


def test_escape_is_played_to_the_exit_with_the_arrow_keys(table, terminal):
    table("escape new PM/MM")
    screen = terminal("play")
    screen.type("\r" + ARROWS["right"] + " " + ARROWS["down"])
    screen.wait_for("fewest")
    screen.type("q")
    assert "Won by player" in screen.left_behind()
    assert table.log()[1:] == ["move a1-b1", "move b1-b2"]


@pytest.mark.parametrize("leaving", ["ctrl-c", "kill"])
def test_no_secret_is_left_behind(table, terminal, tmp_path, leaving):
    screen = terminal("play election Ann Bob --seed 1")
    card = table("hand Ann")["characters"][0]["name"].split()[0]
    assert card not in screen.text
    screen.type("\r\r")
    screen.wait_for(card)
    screen.termios.tcsetwinsize(screen.master, (5, 20))
    screen.process.send_signal(signal.SIGWINCH)
    screen.wait_for("Enlarge")
    if leaving == "kill":
        screen.process.terminate()
    else:
        screen.type("\x03")
    farewell = screen.left_behind()
    assert "saved" in farewell and card not in farewell
    assert [path.name for path in tmp_path.iterdir()] == ["referee.db"]  # and no history
