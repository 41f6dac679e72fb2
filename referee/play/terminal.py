"""The `Screen` on a real terminal. It is the alternate screen, so nothing shown here reaches the scrollback."""

import asyncio
import signal
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from prompt_toolkit.application import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.styles import Style

from referee.play import lines
from referee.play.lines import COLUMNS, IDLE, Line, Quit

_IDLE_SECONDS = 0.5
_READING_SECONDS = 0.01  # This is long enough to take in what was typed already.
_LEAVING = (Keys.ControlC, Keys.ControlD, Keys.SIGINT)
_NAMED: dict[str, str] = {
    Keys.Up: lines.UP,
    Keys.Down: lines.DOWN,
    Keys.Left: lines.LEFT,
    Keys.Right: lines.RIGHT,
    Keys.PageUp: lines.PAGE_UP,
    Keys.PageDown: lines.PAGE_DOWN,
    Keys.ControlM: lines.ENTER,
    Keys.ControlJ: lines.ENTER,
    Keys.Escape: lines.ESCAPE,
    Keys.Backspace: lines.BACKSPACE,
}
_STYLES = {
    "title": "bold",
    "lesson": "ansicyan",
    "notice": "bold ansiyellow",
    "chosen": "reverse bold",
    "partner": "bold ansigreen",
    "keys": "reverse",
}


class Terminal:
    """The application runs only while we wait for a key, so the game itself is ordinary code that asks and goes on."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._text: StyleAndTextTuples = []
        self._keys: deque[str] = deque()
        self._pressed = asyncio.Event()
        self._is_leaving = False
        bindings = KeyBindings()
        bindings.add(Keys.Any, eager=True)(self._take)
        self._application: Application[None] = Application(
            Layout(Window(FormattedTextControl(lambda: self._text), always_hide_cursor=True)),
            style=Style.from_dict(_STYLES),
            key_bindings=bindings,
            full_screen=True,
            erase_when_done=True,  # Some terminals have no alternate screen.
        )
        self._application.ttimeoutlen = 0.1  # Esc waits this long to see if it begins an arrow key.
        self._running = loop.create_task(self._application.run_async(set_exception_handler=False))
        self._running.add_done_callback(lambda _task: self.leave())
        loop.run_until_complete(asyncio.sleep(0))

    @property
    def columns(self) -> int:
        return min(self._application.output.get_size().columns, COLUMNS) - 1

    @property
    def rows(self) -> int:
        return self._application.output.get_size().rows

    def _take(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        if key in _LEAVING:
            self.leave()
        elif key in _NAMED:
            self._keys.append(_NAMED[key])
        elif key == Keys.BracketedPaste or not isinstance(key, Keys):
            self._keys.extend(letter for letter in event.data if letter.isprintable() or letter == "\u3000")
        self._pressed.set()

    def leave(self) -> None:
        self._is_leaving = True
        self._pressed.set()

    def show(self, lines: Sequence[Line]) -> None:
        text: StyleAndTextTuples = []
        for line in lines:
            text += [(f"class:{span.style}", span.text) for span in line]
            text.append(("", "\n"))
        if text[:-1] != self._text:
            self._text = text[:-1]
            self._application.invalidate()

    def key(self) -> str:
        if not self._keys and not self._is_leaving:
            self._pressed.clear()
            timer = self._loop.call_later(_IDLE_SECONDS, self._pressed.set)
            self._loop.run_until_complete(self._pressed.wait())
            timer.cancel()
        if self._keys:
            return self._keys.popleft()
        if self._is_leaving:
            raise Quit
        return IDLE

    def forget_keys(self) -> None:
        self._loop.run_until_complete(asyncio.sleep(_READING_SECONDS))
        self._keys.clear()

    def close(self) -> None:
        if self._application.is_running and not self._application.is_done:
            self._application.exit()
        try:
            self._loop.run_until_complete(self._running)
        except EOFError:  # The terminal has gone.
            return


@contextmanager
def full_screen() -> Iterator[Terminal]:
    """However it ends, even by `kill`, the screen is wiped and the terminal is as it was."""
    with closing(asyncio.new_event_loop()) as loop, closing(Terminal(loop)) as terminal:
        usual = signal.signal(signal.SIGTERM, lambda _signal, _frame: terminal.leave())
        try:
            yield terminal
        finally:
            signal.signal(signal.SIGTERM, usual)
