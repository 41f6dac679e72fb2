"""A game is what its entries come to, one after another. This works that out, for every kind of game."""

from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple

from referee.journal.entries import Abandon, Entry, Note, Report
from rulesets.effects.values import Values
from rulesets.errors import RefereeError, RuleError, Text
from rulesets.game import E, Outcome, Ruleset, S
from rulesets.seats import check_seated


class ReplayFailure(NamedTuple):
    """This names a stored entry that the rules cannot replay. The game stands as it was before it."""

    n: int
    cause: Text

    def advice(self) -> Text:
        return Text(
            "Entry {n} cannot be replayed, so the game stands as it was before it. {cause} "
            "`undo` or `amend` goes back past it, and `export` prints every entry.",
            n=self.n,
            cause=self.cause,
        )

    def refusal(self) -> RuleError:
        error = RuleError("will_not_replay", None, "{advice}", advice=self.advice())
        error.where["entry"] = self.n
        return error


class Position(NamedTuple, Generic[S, E]):
    """A position is a ruleset's state, with what the journal adds to any game."""

    ruleset: Ruleset[S, E]
    state: S
    abandoned: bool = False
    reported: Outcome | None = None
    stuck: ReplayFailure | None = None

    @property
    def kind(self) -> str:
        return self.ruleset.KIND

    @property
    def outcome(self) -> Outcome | None:
        if self.abandoned or self.stuck:
            return None
        return self.reported or self.ruleset.outcome(self.state)

    @property
    def is_live(self) -> bool:
        """Tell whether the game is neither abandoned, reported nor stuck."""
        return not (self.abandoned or self.reported or self.stuck)

    @property
    def is_dealt(self) -> bool:
        return self.state.dealt is not None

    @property
    def left(self) -> Sequence[str]:
        """Return the players who have left the game."""
        table = self.ruleset.TABLE
        return table.left(self.state) if table else ()

    @property
    def has_secrets(self) -> bool:
        return self.is_dealt and not self.outcome

    def play(self, entry: Entry, n: int) -> "Played[S, E]":
        """Play a new entry, which is judged strictly unless it is forced."""
        with Values(entry.values, n) as values:
            position, events = self._after(entry, strict=not entry.force)
        values.check_all_used()
        if entry.values and not values.left and tuple(values.used) != entry.values:
            entry = entry._replace(values=tuple(values.used))
        return Played(n, entry, events, position)

    def follow(self, entry: Entry, n: int) -> "Played[S, E]":
        """Replay a stored entry. It is not judged again, so a stricter release cannot lock a table out of its game."""
        if self.stuck:
            return Played(n, entry, [], self)
        try:
            with Values(entry.values, n):
                position, events = self._after(entry, strict=False)
        except MemoryError:
            raise
        except Exception as error:  # The record must stay readable, whatever has gone wrong in the rules.
            return Played(n, entry, [], self._replace(stuck=ReplayFailure(n, _cause(error))))
        return Played(n, entry, events, position)

    def _after(self, entry: Entry, strict: bool) -> tuple["Position[S, E]", list[E]]:
        action = entry.action
        if self.stuck:
            raise self.stuck.refusal()
        if isinstance(action, Note):
            return self, []
        if isinstance(action, Report):
            return Position(self.ruleset, self.state, reported=self._outcome_of(action)), []
        if self.reported:
            raise RuleError(
                "game_over", None, "This game's result was reported. Report it again, or take it back with `undo`."
            )
        if self.abandoned:
            raise RuleError("abandoned", None, "This game was abandoned. `undo` takes that back.")
        if isinstance(action, Abandon):
            if self.outcome:
                raise RuleError("game_over", None, "The game is over, so there is nothing to abandon.")
            return self._replace(abandoned=True), []
        state, events = self.ruleset.step(self.state, action, strict)
        return Position(self.ruleset, state), events

    def _outcome_of(self, report: Report) -> Outcome:
        table = self.ruleset.TABLE
        if not table:
            raise RuleError("player_count", None, "A solo game has no result to report.")
        seats = self.state.seats
        scores = dict(report.scores)
        for player in scores:
            check_seated(player, seats)
        if missing := [player for player in seats if player not in scores]:
            raise RuleError(
                "missing_value", None, "The result needs a score for everyone. Missing: {players}.", players=missing
            )
        in_seat_order = {player: scores[player] for player in seats}
        left = tuple(player for player in seats if player in self.left) if report.left_last else ()
        if not left:
            return table.reported(in_seat_order, report.winner)
        if report.winner in left:
            raise RuleError("has_left", None, "{player} has left the game.", player=report.winner)
        stayed = table.reported({player: scores[player] for player in seats if player not in left}, report.winner)
        return Outcome(stayed.winners, in_seat_order, (*stayed.places, left))


class Played(NamedTuple, Generic[S, E]):
    """This is an entry with its number, the events that it caused and the position after it."""

    n: int
    entry: Entry
    events: list[E]
    position: Position[S, E]


def _cause(error: Exception) -> Text:
    return error.text if isinstance(error, RefereeError) else Text("The rules failed with {error}.", error=repr(error))


def begin(ruleset: Ruleset[S, E], version: int, new: Entry) -> Played[S, E]:
    """Play a game's first entry, under that version of its rules."""
    state, events = ruleset.start(new.action, version)
    return Played(1, new, events, Position(ruleset, state))


def replay(ruleset: Ruleset[S, E], version: int, entries: Sequence[Entry]) -> Iterator[Played[S, E]]:
    try:
        played = begin(ruleset, version, entries[0])
    except MemoryError:
        raise
    except Exception as error:  # Unlike in `follow`, there is no earlier position to fall back on.
        raise ReplayFailure(1, _cause(error)).refusal() from error
    yield played
    for n, entry in enumerate(entries[1:], 2):
        played = played.position.follow(entry, n)
        yield played


def position_after(ruleset: Ruleset[S, E], version: int, entries: Sequence[Entry]) -> Position[S, E]:
    for played in replay(ruleset, version, entries):
        position = played.position
    return position
