"""An entry in a game's record, and the actions that any game takes."""

from typing import NamedTuple

from rulesets.game import Action
from rulesets.packs import Card
from rulesets.words import command_line


class Note(NamedTuple):
    text: str

    def words(self) -> list[str]:
        return ["note", "--", self.text] if self.text.startswith(("-", "－")) else ["note", self.text]


class Abandon(NamedTuple):
    def words(self) -> list[str]:
        return ["abandon"]


class Score(NamedTuple):
    player: str
    points: float


class Report(NamedTuple):
    """A report gives a game's result, in place of any that it has."""

    scores: tuple[Score, ...]
    winner: str | None = None
    left_last: bool = False  # If this is set, those who left rank last whatever their scores.

    def words(self) -> list[str]:
        scores = [f"{player}={points}" for player, points in self.scores]
        winner = ["--winner", self.winner] if self.winner else []
        left_last = ["--left-last"] if self.left_last else []
        return ["report", *scores, *winner, *left_last]


class Entry(NamedTuple):
    action: Action
    force: str | None = None  # This is the reason for which turn order and limits were waived.
    pack: tuple[Card, ...] | None = None  # An amended `new` may replace the pack that the game started with.
    values: tuple[str, ...] = ()  # These fill the blanks that the action reaches, in order.
    by: str | None = None  # This desk or player made it, from an address of the server.

    @property
    def is_for_the_rules(self) -> bool:
        """Tell whether the game's rules judge it. The journal itself takes notes, reports and abandonment."""
        return not isinstance(self.action, Note | Abandon | Report)

    def command(self) -> str:
        name, *words = self.action.words()
        options = [word for value in self.values for word in ("--with", value)]
        if self.force:
            options += ["--force", self.force]
        if "--" in words:  # Nothing after `--` is read as an option.
            return command_line([name, *options, *words])
        return command_line([name, *words, *options])


STORED: dict[str, type] = {"Entry": Entry, "Note": Note, "Abandon": Abandon, "Report": Report, "Score": Score}
