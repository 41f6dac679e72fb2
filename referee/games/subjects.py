"""What `why` and `log --about` ask of a game: its subjects, and which of its entries are plays."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from referee.journal.position import Played
from rulesets.game import Action, E, S

Figure = int | str | None


class Reason(NamedTuple):
    """A reason is one sentence about what an entry did to a subject."""

    sentence: str
    rule: str | None = None
    tells: str | None = None  # The sentence already gives the new value of this figure.
    is_change: bool = True  # This is false for what only leads up to a change, such as a wind judgment.


class Subject(Protocol[S, E]):
    """A subject is a player, a card on the board or a good."""

    @property
    def name(self) -> str:
        """This is the subject as it is typed."""

    def title(self, state: S) -> str: ...

    def figures(self, state: S) -> Mapping[str, Figure]:
        """Return the figures that anyone at the table can see. One that does not apply is left out."""

    def label(self, figure: str) -> str: ...

    def shown(self, figure: str, value: Figure) -> str: ...

    def reasons(self, before: S, played: Played[S, E]) -> Iterable[Reason]: ...


class Explainer(Protocol[S, E]):
    """A game's `why` module provides these."""

    def subject(self, state: S, word: str) -> Subject[S, E]:
        """Find what a word names. A player's subject has the player's name."""

    def subject_words(self, state: S) -> Iterable[str]:
        """List the subjects other than players, for completion."""

    def plays(self, actions: Sequence[Action]) -> list[list[int]]:
        """Return the indexes of each play's entries."""

    def placing_rule(self, state: S, player: str) -> str: ...

    def placing_remarks(self, state: S, player: str) -> list[str]:
        """Say what a finished game's scores do not tell of a player's place, such as a title or a tie-break."""
