"""Sits at `referee play` without a terminal: presses keys, and keeps every screen that was shown."""

from contextlib import nullcontext
from unittest.mock import patch

from referee.play.lines import IDLE, Quit, text_of
from referee.text.layout import width


class Keyboard:
    """A player is a generator. It yields keys, and reads `text` between them. When it ends, it leaves."""

    def __init__(self, table, columns=80, rows=24):
        self.table = table
        self.columns = columns - 1
        self.rows = rows
        self.screens = []

    @property
    def text(self):
        return self.screens[-1]

    @property
    def is_paging(self):
        return self.text.splitlines()[-1].startswith("Enter") and "↑↓" in self.text.splitlines()[-1]

    @property
    def is_curtain(self):
        return "Pass the keyboard" in self.text

    def show(self, lines):
        texts = [text_of(line) for line in lines]
        if (self.columns, self.rows) == (79, 24):
            assert len(texts) == 24 and max(map(width, texts)) <= 80 and "80×24" not in texts[-1], "\n".join(texts)
        self.screens.append("\n".join(text.rstrip() for text in texts))

    def key(self):
        key = next(self._keys, None)
        if key is None:
            raise Quit
        return key or IDLE

    def forget_keys(self):
        pass

    def play(self, command, keys, code=0):
        """What is printed on leaving."""
        self._keys = iter(keys)
        with (
            patch("referee.cli.terminal.ThisTerminal.is_interactive", True),
            patch("referee.play.terminal.full_screen", lambda: nullcontext(self)),
        ):
            return self.table.text(command, code)
