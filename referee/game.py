"""A game is a fold over its entries. This is the fold, for every kind of game."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from referee import kinds
from rulesets.errors import Illegal
from rulesets.game import Action, Event, Outcome, check_seated
from rulesets.words import line


class Note(NamedTuple):
    text: str

    def words(self) -> list[str]:
        return ["note", "--", self.text] if self.text.startswith(("-", "－")) else ["note", self.text]


class Abandon(NamedTuple):
    def words(self) -> list[str]:
        return ["abandon"]


class Score(NamedTuple):
    player: str
    points: int


class Report(NamedTuple):
    """A result in place of any that the game has."""

    scores: tuple[Score, ...]
    winner: str | None = None

    def words(self) -> list[str]:
        return [
            "report",
            *(f"{player}={n}" for player, n in self.scores),
            *(["--winner", self.winner] if self.winner else []),
        ]


class Entry(NamedTuple):
    action: Action
    force: str | None = None  # why turn order and limits were waived

    def command(self) -> str:
        name, *words = self.action.words()
        force = ["--force", self.force] if self.force else []
        return line([name, *force, *words] if "--" in words else [name, *words, *force])


STORED = (Entry, Note, Abandon, Report, Score)


class Position(NamedTuple):
    """A ruleset's state, with what the journal adds to any game."""

    kind: str
    state: Any = None  # None before `new`
    abandoned: bool = False
    reported: Outcome | None = None

    @property
    def outcome(self) -> Outcome | None:
        return None if self.abandoned else self.reported or kinds.ruleset(self.kind).outcome(self.state)

    @property
    def is_dealt(self) -> bool:
        return bool(getattr(self.state, "dealt", None))

    @property
    def has_secrets(self) -> bool:
        return self.is_dealt and not self.outcome

    def after(self, entry: Entry, strict: bool) -> tuple["Position", list[Event]]:
        action, rules = entry.action, kinds.ruleset(self.kind)
        if self.state is None:
            state, events = rules.start(action)
        elif isinstance(action, Note):
            return self, []
        elif isinstance(action, Report):
            return self._with_report(action)
        elif self.reported:
            raise Illegal(
                "game_over", None, "This game's result was reported. Report it again, or take it back with `undo`."
            )
        elif self.abandoned:
            raise Illegal("abandoned", None, "This game was abandoned. `undo` takes that back.")
        elif isinstance(action, Abandon):
            if self.outcome:
                raise Illegal("game_over", None, "The game is over, so there is nothing to abandon.")
            return self._replace(abandoned=True), []
        else:
            state, events = rules.step(self.state, action, strict and not entry.force)
        return Position(self.kind, state), events

    def played(self, entry: Entry, n: int) -> "Played":
        """A new entry, judged strictly."""
        position, events = self.after(entry, strict=True)
        return Played(n, entry, events, position)

    def _with_report(self, report: Report) -> tuple["Position", list[Event]]:
        seats, scores = self.state.seats, dict(report.scores)
        if self.kind not in kinds.TABLE_KINDS:
            raise Illegal("player_count", None, "A solo game has no result to report.")
        for player in scores:
            check_seated(player, seats)
        if missing := [player for player in seats if player not in scores]:
            raise Illegal(
                "missing_value", None, "The result needs a score for everyone. Missing: {players}.", players=missing
            )
        outcome = kinds.table_ruleset(self.kind).reported({player: scores[player] for player in seats}, report.winner)
        return Position(self.kind, self.state, reported=outcome), [Event("reported", None, outcome._asdict())]


class Played(NamedTuple):
    """An entry, with its number and what it caused."""

    n: int
    entry: Entry
    events: list[Event]
    position: Position


def replay(kind: str, entries: Iterable[Entry]) -> Iterator[Played]:
    """Stored entries are not judged again, so a stricter release cannot lock a table out of its game."""
    position = Position(kind)
    for n, entry in enumerate(entries, 1):
        position, events = position.after(entry, strict=False)
        yield Played(n, entry, events, position)


def fold_entries(kind: str, entries: Iterable[Entry]) -> Position:
    position = Position(kind)
    for entry in entries:
        position, _events = position.after(entry, strict=False)
    return position
