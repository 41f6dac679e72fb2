"""Entries as all but `export` show them: without a dealt game's secrets until it is over, or its stock of cards."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from referee.games import kinds
from referee.journal.entries import Entry
from referee.journal.position import Played, Position
from rulesets.dealing import DealOut, Shuffle, Stock

_is_keeping_secrets = ContextVar("is_keeping_secrets", default=False)

# A table that release 1.0 seated has its event's secret and its own name for a seed, which tells every other deal.
_SHARED_SEED = r".+-r[0-9]+t[0-9]+"


class _Masked(NamedTuple):
    shown: list[str]

    def words(self) -> list[str]:
        return self.shown


@contextmanager
def keeping_secrets() -> Iterator[None]:
    """Inside the block, hide a dealt game's secrets even once it is over, since a desk can end it and undo that."""
    token = _is_keeping_secrets.set(True)
    try:
        yield
    finally:
        _is_keeping_secrets.reset(token)


def public(entry: Entry, now: Position) -> Entry:
    action = entry.action
    if isinstance(action, Stock):
        return Entry(_Masked(["stock", "…"]))
    has_secrets = now.is_dealt if _is_keeping_secrets.get() else now.has_secrets
    has_shared_seed = isinstance(action, DealOut) and re.fullmatch(_SHARED_SEED, action.seed)
    if not has_secrets and not has_shared_seed:
        return entry
    if isinstance(action, Shuffle):
        return Entry(_Masked(["shuffle", "…"]))
    if isinstance(action, DealOut):
        return entry._replace(action=action._replace(seed="…"))
    words = kinds.dealer(now.kind).rules.public_words(action)
    return entry._replace(action=_Masked(words)) if words else entry


def shown(played: Iterable[Played], now: Position) -> list[Played]:
    return [Played(n, public(entry, now), events, position) for n, entry, events, position in played]
