"""Sharing one page among a crowd, so that making it again for every new entry does not hold up the entries."""

import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

from referee.text.language import get_language

T = TypeVar("T")

_SHARED_FOR = 0.8  # In a crowd, a page is given out for this many seconds before it is looked at again.
_CROWD = 40  # A crowd starts when requests overlap, and lasts while this many come in a second.


class SharedPage(Generic[T]):
    """Visitors who come a few at a time each get the current page."""

    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        self._lock = threading.Lock()
        self._pages: dict[str, T] = {}  # Each language has its latest page.
        self._due: dict[str, float] = {}
        self._making = 0
        self._arrivals: deque[float] = deque(maxlen=_CROWD)
        self._is_crowded = False

    def get(self) -> T:
        language = get_language()
        with self._lock:
            now = time.monotonic()
            self._arrivals.append(now)
            is_busy = len(self._arrivals) == _CROWD and now - self._arrivals[0] < 1
            self._is_crowded = is_busy and (self._is_crowded or self._making > 0)
            if self._is_crowded and language in self._pages and now < self._due[language]:
                return self._pages[language]
            self._due[language] = now + _SHARED_FOR
            self._making += 1
        try:
            page = self._pages[language] = self._make()
        finally:
            with self._lock:
                self._making -= 1
        return page
