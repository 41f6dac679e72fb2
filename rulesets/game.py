"""The vocabulary that every game shares, and what the journal asks of a ruleset."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

import attrs

from rulesets.errors import Illegal

T = TypeVar("T")
_set = object.__setattr__


class Event(NamedTuple):
    """One thing that happened, as data. Answers, JSON and the log all render these."""

    kind: str
    rule: str | None
    facts: Mapping[str, Any]


class Outcome(NamedTuple):
    """How a game ended. `places` runs from first to last; players in one group are tied."""

    winners: tuple[str, ...]
    scores: Mapping[str, int]
    places: tuple[tuple[str, ...], ...]


class Action(Protocol):
    """What one command did. Its class and field names are the stored format: never rename them."""

    def words(self) -> list[str]:
        """The command that does this again, without the game word."""


@attrs.frozen(slots=False)
class Leave:
    player: str

    def words(self) -> list[str]:
        return ["leave", self.player]


class Ruleset(Protocol):
    """A game's `rules` module. Every state has `seats`: its players, in seat order."""

    VERSION: int
    STORED: Sequence[type]

    def start(self, new: Any) -> tuple[Any, list[Event]]: ...

    def step(self, state: Any, action: Any, strict: bool) -> tuple[Any, list[Event]]:
        """The next state. Unless `strict`, turn order and per-turn limits are not checked."""

    def outcome(self, state: Any) -> Outcome | None: ...


class TableRuleset(Ruleset, Protocol):
    """A game for several players, which a tournament can be made of."""

    PLAYERS: range

    def parse_switches(self, words: Iterable[str]) -> Mapping[str, str]: ...

    def new_game(self, players: tuple[str, ...], rules: Mapping[str, str]) -> Action: ...

    def reported(self, scores: Mapping[str, int], winner: str | None) -> Outcome:
        """The outcome of a game of which only the scores are known."""


def changed(value: T, /, **fields: object) -> T:
    """`attrs.evolve` for classes without slots, at a fifth of its cost: every command replays a game."""
    copy = object.__new__(type(value))
    _set(copy, "__dict__", value.__dict__ | fields)
    return copy


def places(ranks: Mapping[str, Any]) -> tuple[tuple[str, ...], ...]:
    """Players grouped by equal rank, the highest first."""
    return tuple(
        tuple(player for player in ranks if ranks[player] == rank) for rank in sorted(set(ranks.values()), reverse=True)
    )


def check_table_size(players: int, allowed: range) -> None:
    if players not in allowed:
        raise Illegal(
            "player_count",
            None,
            "This game is for {low} to {high} players, not {n}.",
            low=allowed[0],
            high=allowed[-1],
            n=players,
        )


def check_seated(player: str, seats: Sequence[str]) -> None:
    """An amended `new` can take away a player whom later entries name."""
    if player not in seats:
        raise Illegal("not_seated", None, "{player} is not in this game. To mend a name, use `rename`.", player=player)


def check_present(player: str, seats: Sequence[str], left: Sequence[str], rule: str) -> None:
    check_seated(player, seats)
    if player in left:
        raise Illegal("has_left", rule, "{player} has left the game.", player=player)


def check_may_leave(player: str, seats: Sequence[str], left: Sequence[str], rule: str) -> None:
    check_present(player, seats, left, rule)
    if len(left) + 1 == len(seats):
        raise Illegal(
            "last_player", rule, "{player} is the last player. To stop the game, type `abandon`.", player=player
        )


def game_over() -> Illegal:
    return Illegal("game_over", None, "The game is over. A mistake can still be mended with `undo` or `amend`.")
