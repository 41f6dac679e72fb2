"""What a game shows and offers to a newcomer in `referee play`.

Of a screen's 24 lines, a guide fills at most `LINES`, each of at most 79 columns, in either language:

    board       at most `BOARD_LINES`; the first says which round it is
    hand        often none, since the cards are the options
    question    already wrapped, so it may hold line breaks
    options     at most `OPTIONS`, each printed as "1  label"; a label's further lines are indented as far

The rest is for what has happened, a lesson and the keys. Blank lines between the parts are not counted.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from rulesets.game import Action, Event, State

S_in = TypeVar("S_in", bound=State, contravariant=True)
E_in = TypeVar("E_in", bound=Event, contravariant=True)

LINES = 18
BOARD_LINES = 11
LESSON_LINES = 3  # once wrapped; the goal keeps to it too
OPTIONS = 9  # so that one key chooses
LABEL_COLUMNS = 74  # which leaves five for a pointer and the number


class Option(NamedTuple):
    label: str
    leads_to: "Action | Callable[[], Menu]"  # a legal action, or a further question: which card, then on whom


class Menu(NamedTuple):
    """Going back a step is left to the screen. Always taking the first option brings a game to its end."""

    question: str
    options: Sequence[Option]


class Lesson(NamedTuple):
    key: str
    text: str  # a rule, not yet wrapped


class Guide(Protocol[S_in, E_in]):
    """A game's `guide` module. It shows nothing that the seat cannot see."""

    def goal(self) -> str:
        """Not yet wrapped."""

    def board(self, state: S_in, player: str | None) -> list[str]:
        """With no player, only what everyone sees. Once the game is over, how it ended."""

    def hand(self, state: S_in, player: str) -> list[str]: ...

    def menu(self, state: S_in, player: str) -> Menu:
        """For a player for whom the game waits."""

    def sentence(self, event: E_in) -> str:
        """Empty for one that is not worth a newcomer's time."""

    def lessons(self, state: S_in, player: str, events: Sequence[E_in]) -> Iterable[Lesson]:
        """The rules behind these events, then those that the decision needs. The screen shows each key once."""

    def automatic(self, state: S_in, player: str) -> Action | None:
        """An answer so plain that the player need not be asked: whether to hold a press conference."""
