"""The clock that searches borrow, and their progress on a terminal."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from referee.text.language import _
from solvers.budget import Progress

_is_shown = ContextVar("is_shown", default=False)


@contextmanager
def showing_progress(is_wanted: bool) -> Iterator[None]:
    """Let long work show its progress on standard error. Only the terminal does, since the API prints nothing."""
    token = _is_shown.set(is_wanted)
    try:
        yield
    finally:
        _is_shown.reset(token)


def is_shown() -> bool:
    return _is_shown.get()


def _progress(bound: int, positions: int, seconds: float) -> str:
    if not bound:  # a search of many deals has none
        return _("Searching: {positions:,} positions, {seconds:.0f} s", positions=positions, seconds=seconds)
    return _(
        "Searching: at least {bound} swaps, {positions:,} positions, {seconds:.0f} s",
        bound=bound,
        positions=positions,
        seconds=seconds,
    )


@contextmanager
def watching(seconds: float) -> Iterator[Progress]:
    start = time.monotonic()
    due = start + 0.5  # when progress is next shown
    shown = False

    def watch(bound: int, positions: int) -> bool:
        nonlocal due, shown
        now = time.monotonic()
        if now > due and is_shown():
            text = _progress(bound, positions, now - start)
            print(f"\r{text}\x1b[K", end="", file=sys.stderr, flush=True)
            due = now + 0.2
            shown = True
        return now - start < seconds

    try:
        yield watch
    finally:
        if shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
