"""A line that leaves out the player whose turn it is, as in `buy oil`."""

from collections.abc import Callable, Iterator

from referee.commands import registry
from referee.commands.paths import split_typed
from referee.framework.answer import Reply
from referee.framework.declaration import Command
from referee.framework.options import take_options
from referee.framework.session import Session
from referee.framework.types import PlayerInTurn
from referee.journal.database import FAULTS
from rulesets.effects.values import MissingValueError
from rulesets.errors import InputError, RefereeError, RuleError, Text
from rulesets.words import fold, pick_player

Run = Callable[[str | list[str]], Iterator[Reply]]


class _Reading:
    """A refused line, read as a play of the player in turn."""

    def __init__(self, session: Session, options: list[str], rest: list[str], command: Command, player: str) -> None:
        self.seats = session.game().position.state.seats
        self.player = player
        self.first = rest[0] if rest else ""
        self.words = [*options, *command.path.split(), player, *rest]

    @property
    def names_player(self) -> bool:
        try:
            pick_player(self.first, self.seats)
        except InputError:
            return False
        return True

    def may_follow(self, refusal: RefereeError) -> bool:
        """A play that names its player is never given to another. A number may be a role's as well as a seat's."""
        if "--react" in self.words or fold(self.first) in map(fold, self.seats):
            return False
        return isinstance(refusal, InputError) or fold(self.first).isdecimal()

    def better_of(self, as_typed: RefereeError, in_turn: RefereeError) -> RefereeError:
        """Choose the refusal of the reading that was more likely meant."""
        if self.names_player and (isinstance(as_typed, RuleError) or isinstance(in_turn, InputError)):
            return as_typed
        if as_typed.code == "unknown_name" and in_turn.text.values.get("word") in (self.first, fold(self.first)):
            as_typed.lines.append(Text("Read as {player}'s play: {cause}", player=self.player, cause=in_turn.text))
            return as_typed
        return in_turn


def _reading(session: Session, line: str) -> _Reading | None:
    try:
        typed = split_typed(session, line)
        session.line, words = take_options(typed)
        command, rest = registry.resolve(session, words) if words else (None, [])
        if not isinstance(command, Command) or not command.params:
            return None
        first = command.params[0].type
        player = first.find(session) if isinstance(first, PlayerInTurn) else None
        if not player:
            return None
        return _Reading(session, _global_options(typed, words), rest, command, player)
    except (RefereeError, *FAULTS):
        return None
    finally:
        session.database.rollback()


def _global_options(typed: list[str], without: list[str]) -> list[str]:
    """Return the words that `take_options` took out of a line."""
    left = list(without)
    taken = []
    for word in typed:
        if left and word == left[0]:
            del left[0]
        else:
            taken.append(word)
    return taken


def run_in_turn(session: Session, line: str, run: Run) -> Iterator[Reply]:
    """Run a line. If it is refused as it stands, run it for the player whose turn it is."""
    try:
        return run(line)
    except (InputError, RuleError) as refusal:
        as_typed = refusal
    reading = None if isinstance(as_typed, MissingValueError) else _reading(session, line)
    if not reading or not reading.may_follow(as_typed):
        raise as_typed
    try:
        return run(reading.words)
    except (InputError, RuleError) as in_turn:
        raise reading.better_of(as_typed, in_turn) from None
