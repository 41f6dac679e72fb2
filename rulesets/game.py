"""The vocabulary that every game shares, and what the program asks of a game's rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from typing_extensions import TypeVar

from rulesets.dealing import Dealt, Pass
from rulesets.errors import RuleError, Text
from rulesets.packs import Card
from rulesets.switches import Rules, Switch
from rulesets.words import parse_number

# An event is one thing that happened: its `kind`, its `rule` and its facts. Answers, JSON and the log render events.
# A game lists its own as a union of typed dictionaries.
Event = Mapping[str, object]


class State(Protocol):
    """The fields that every game's state has."""

    @property
    def seats(self) -> tuple[str, ...]: ...

    @property
    def rules(self) -> Rules: ...

    @property
    def dealt(self) -> Dealt[Card] | None:
        """The dealer's cards, or None in a game with physical cards."""


# With these defaults, a bare `Ruleset` or `Position` is one of any game. `typing` has defaults from Python 3.13.
S = TypeVar("S", bound=State, default=State)
E = TypeVar("E", bound=Event, default=Event)


class Action(Protocol):
    """What one command did. Its tag in `STORED`, its field names and their defaults are the stored format."""

    def words(self) -> list[str]:
        """Return the command that does this again, without the game word."""


class Outcome(NamedTuple):
    """How a game ended. `places` runs from first to last; players in one group are tied."""

    winners: tuple[str, ...]
    scores: Mapping[str, float]  # Scores are whole numbers, or with three decimals at most.
    places: tuple[tuple[str, ...], ...]


def parse_whole_score(word: str) -> int:
    return parse_number(word, Text("a score"))


class TableRules(NamedTuple):
    """The extra rules of a game for several players, from which a tournament can be made."""

    players: range
    parse_switches: Callable[[Iterable[str]], Rules]
    new_game: Callable[[tuple[str, ...], Rules], Action]
    # This gives the outcome of a game of which only the scores are known, and perhaps who won a tie.
    reported: Callable[[Mapping[str, float], str | None], Outcome]
    parse_score: Callable[[str], float] = parse_whole_score
    # This says why the game cannot have given these scores. They stand all the same, as the players may know better.
    doubts: Callable[[Mapping[str, float]], list[Text]] = lambda scores: []
    # This reads from a state who has left the game.
    left: Callable[[Any], Sequence[str]] = lambda state: ()


class Ruleset(Protocol[S, E]):
    """A game's `rules` module."""

    @property
    def KIND(self) -> str: ...

    @property
    def VERSION(self) -> int:
        """The version of the rules for new games. Each game keeps the one that it started with."""

    @property
    def SWITCHES(self) -> Sequence[Switch]: ...

    @property
    def STORED(self) -> Mapping[str, type]:
        """The classes of the actions and of all that they hold, by the tags that they have in a file."""

    @property
    def TABLE(self) -> TableRules | None:
        """The rules that a tournament needs, or None for a solo game."""

    def start(self, new: Action, version: int) -> tuple[S, list[E]]: ...

    def step(self, state: S, action: Action, strict: bool) -> tuple[S, list[E]]:
        """Return the next state and its events. Unless `strict`, turn order and a turn's limits are not checked."""

    def outcome(self, state: S) -> Outcome | None: ...


class DealtRules(Protocol[S, E]):
    """A game's `dealt` module: its rules when the tool holds the cards."""

    def step(self, state: S, action: Action, strict: bool) -> tuple[S, list[E]]: ...

    def waiting(self, state: S) -> Sequence[str]:
        """Return the players who have a decision to make."""

    def actor(self, state: S, action: Action) -> str | None:
        """Return the player whose decision this is, or None if it is the referee's."""

    def implied_pass(self, before: S, state: S, action: Action) -> Pass | None:
        """Return the pass that must come before the action, if any. `before` is the state in which it was typed."""

    def is_interrupted(self, state: S) -> bool:
        """Whether a play awaits another player's answer."""

    def public_words(self, action: Action) -> list[str] | None:
        """Return the words with which the log hides an action's secret, or None if it has no secret."""


def places(ranks: Mapping[str, tuple[float, ...]]) -> tuple[tuple[str, ...], ...]:
    """Group the players by equal rank, the highest first."""
    groups: dict[tuple[float, ...], list[str]] = {rank: [] for rank in sorted(ranks.values(), reverse=True)}
    for player, rank in ranks.items():
        groups[rank].append(player)
    return tuple(tuple(tied) for tied in groups.values())


def game_over() -> RuleError:
    return RuleError("game_over", None, "The game is over. A mistake can still be mended with `undo` or `amend`.")
