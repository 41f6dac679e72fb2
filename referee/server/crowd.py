"""Sharing one page among a crowd, so that making it again for every new entry does not hold up the entries."""

import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from referee.text.language import get_language

T = TypeVar("T")

_SHARED_FOR = 0.8  # In a crowd, a page is given out for this many seconds before it is looked at again.
_CROWD = 5  # A visitor who finds this many others waiting for the page is in a crowd.
_CROWD_LASTS = 2  # It then counts as one for this many seconds.


class SharedPage(Generic[T]):
    """Visitors who come a few at a time each get the current page."""

    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        self._lock = threading.Lock()
        self._pages: dict[str, T] = {}  # Each language has its latest page.
        self._due: dict[str, float] = {}
        self._making = 0
        self._crowded_until = 0.0

    def get(self) -> T:
        language = get_language()
        with self._lock:
            now = time.monotonic()
            if self._making >= _CROWD:
                self._crowded_until = now + _CROWD_LASTS
            if language in self._pages and now < min(self._crowded_until, self._due[language]):
                return self._pages[language]
            self._due[language] = now + _SHARED_FOR
            self._making += 1
        try:
            page = self._pages[language] = self._make()
        finally:
            with self._lock:
                self._making -= 1
        return page
