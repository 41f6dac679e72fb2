"""What a game shows and offers to a newcomer in `referee play`. Its lines fit 79 columns in either language."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from referee.games.guide.menus import Question
from rulesets.game import Action, Event, State

S_in = TypeVar("S_in", bound=State, contravariant=True)
E_in = TypeVar("E_in", bound=Event, contravariant=True)

BOARD_LINES = 11
LESSON_LINES = 3  # A lesson or the goal takes at most this many lines once it is wrapped.


class Lesson(NamedTuple):
    """A lesson states one rule. Its text is not wrapped."""

    key: str
    text: str


class Guide(Protocol[S_in, E_in]):
    """A game's `guide` package provides these functions. It shows nothing that the seat cannot see."""

    def goal(self) -> str:
        """Say how the game is won."""

    def board(self, state: S_in, player: str | None) -> list[str]:
        """Draw the table in at most `BOARD_LINES` lines, or the result once the game is over."""

    def hand(self, state: S_in, player: str) -> list[str]: ...

    def first_question(self, state: S_in, player: str) -> Question:
        """Ask a player for whom the game waits. Always taking the first option brings a game to its end."""

    def sentence(self, event: E_in) -> str:
        """Say what happened. The sentence is empty if the event is not worth a newcomer's time."""

    def lessons(self, state: S_in, player: str, events: Sequence[E_in]) -> Iterable[Lesson]:
        """Give the rules behind these events, then those that the decision needs. Each key is shown once."""

    def automatic(self, state: S_in, player: str) -> Action | None:
        """Return an answer so plain that the player need not be asked, such as to hold a press conference."""
