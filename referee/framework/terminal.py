"""What a command may ask of the terminal. Only the `referee` program has one, so the API refuses such commands."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from referee.framework.answer import Answer


class Wish(NamedTuple):
    """A new game for `play`, as far as the command line describes it."""

    kind: str | None = None
    people: tuple[str, ...] = ()
    players: str | None = None
    bots: str | None = None
    pack: str | None = None
    seed: int | None = None
    hard: bool = False
    switches: tuple[str, ...] = ()


class Offer(NamedTuple):
    """The secret addresses that `serve` is to give out."""

    desks: tuple[str, ...] = ()
    slips: bool = False
    hands: bool = False
    play: bool = False

    @property
    def has_hands(self) -> bool:
        return self.hands or self.play

    @property
    def takes_entries(self) -> bool:
        return bool(self.desks) or self.slips or self.play


class Terminal(Protocol):
    """Each method runs until its user stops it."""

    @property
    def is_interactive(self) -> bool:
        """Whether a person is at it, and neither its input nor its output is a pipe."""

    def shell(self) -> None: ...

    def play(self, wish: Wish, asks: bool) -> Iterator[Answer]: ...

    def serve(self, port: int, offer: Offer, revoked: Sequence[str], *, lan: bool) -> None: ...

    def watch(self, game: str | None, page: str) -> None:
        """Keep a page of this game current, or of the tournament if no game is named."""
