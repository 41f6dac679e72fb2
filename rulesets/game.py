"""The vocabulary that every game shares, and what the program asks of a game's rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from typing_extensions import TypeVar

from rulesets.dealing import Dealt, Pass
from rulesets.errors import RuleError, Text
from rulesets.packs import Card
from rulesets.switches import Rules, Switch
from rulesets.words import parse_number

# One thing that happened, as data: its `kind`, its `rule` and its facts. Answers, JSON and the log all render these.
# A game lists its own as a union of typed dictionaries, which cost nothing to define or to make.
Event = Mapping[str, object]


class State(Protocol):
    """What every game's state has."""

    @property
    def seats(self) -> tuple[str, ...]: ...

    @property
    def rules(self) -> Rules: ...

    @property
    def dealt(self) -> Dealt[Card] | None:
        """None with physical cards."""


# With these defaults, a bare `Ruleset` or `Position` is one of any game. `typing` has defaults from Python 3.13.
S = TypeVar("S", bound=State, default=State)
E = TypeVar("E", bound=Event, default=Event)


class Action(Protocol):
    """What one command did. Its tag in `STORED`, its field names and their defaults are the stored format."""

    def words(self) -> list[str]:
        """The command that does this again, without the game word."""


class Outcome(NamedTuple):
    """How a game ended. `places` runs from first to last; players in one group are tied."""

    winners: tuple[str, ...]
    scores: Mapping[str, float]  # whole numbers, or with three decimals at most
    places: tuple[tuple[str, ...], ...]


def parse_whole_score(word: str) -> int:
    return parse_number(word, Text("a score"))


class TableRules(NamedTuple):
    """What a game for several players adds, so that a tournament can be made of it."""

    players: range
    parse_switches: Callable[[Iterable[str]], Rules]
    new_game: Callable[[tuple[str, ...], Rules], Action]
    # The outcome of a game of which only the scores are known, and perhaps who won a tie.
    reported: Callable[[Mapping[str, float], str | None], Outcome]
    parse_score: Callable[[str], float] = parse_whole_score
    # Why the game cannot have given these scores, if it cannot. They stand all the same: the table may know better.
    doubts: Callable[[Mapping[str, float]], list[Text]] = lambda scores: []
    # Those who have left the game, from its state.
    left: Callable[[Any], Sequence[str]] = lambda state: ()


class Ruleset(Protocol[S, E]):
    """A game's `rules` module."""

    @property
    def KIND(self) -> str: ...

    @property
    def VERSION(self) -> int:
        """Of the rules for new games. Each game keeps the one that it started with."""

    @property
    def SWITCHES(self) -> Sequence[Switch]: ...

    @property
    def STORED(self) -> Mapping[str, type]:
        """Its actions and all that they hold, by the tags that they have in a file."""

    @property
    def TABLE(self) -> TableRules | None:
        """None for a solo game."""

    def start(self, new: Action, version: int) -> tuple[S, list[E]]: ...

    def step(self, state: S, action: Action, strict: bool) -> tuple[S, list[E]]:
        """The next state. Unless `strict`, turn order and the limits on a turn are not checked."""

    def outcome(self, state: S) -> Outcome | None: ...


class DealtRules(Protocol[S, E]):
    """A game's `dealt` module: its rules when the tool holds the cards."""

    def step(self, state: S, action: Action, strict: bool) -> tuple[S, list[E]]: ...

    def waiting(self, state: S) -> Sequence[str]:
        """Who has a decision to make."""

    def actor(self, state: S, action: Action) -> str | None:
        """Whose decision this is. None for the referee's own."""

    def implied_pass(self, before: S, state: S, action: Action) -> Pass | None:
        """The turn that must end before the action can be made. `before` is the game as it was typed."""

    def is_interrupted(self, state: S) -> bool:
        """Whether a play awaits another player's answer."""

    def public_words(self, action: Action) -> list[str] | None:
        """How the log shows an action that has a secret. None if it has none."""


def places(ranks: Mapping[str, tuple[float, ...]]) -> tuple[tuple[str, ...], ...]:
    """Players grouped by equal rank, the highest first."""
    groups: dict[tuple[float, ...], list[str]] = {rank: [] for rank in sorted(ranks.values(), reverse=True)}
    for player, rank in ranks.items():
        groups[rank].append(player)
    return tuple(tuple(tied) for tied in groups.values())


def game_over() -> RuleError:
    return RuleError("game_over", None, "The game is over. A mistake can still be mended with `undo` or `amend`.")
