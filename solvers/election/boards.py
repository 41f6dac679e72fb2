"""The boards that the expert's plays could lead to. The rules apply each play, and what they make of it is remembered.

Most cards act within one district, and do the same whenever its cards are the same. A turn's decisions weigh the same
plays again and again, so most of those plays need not be applied a second time.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import NamedTuple

from rulesets.election.cards import COUNCIL, DISTRICTS, CardWord, Effect, NewsCard, Target
from rulesets.election.effects.groups import Aim
from rulesets.election.effects.lapses import as_counted
from rulesets.election.state import Candidate, State
from solvers.election.forecast import Forecast, forecast
from solvers.election.prospects import tried

_LOCAL_WORDS = ("power", "level", "party", "share", "withdraw", "draw", "boom", "none")
_LOCAL_PLACES = (None, Target(COUNCIL, 0))  # These are the card's target, and the council of its district.


class Move(NamedTuple):
    card: NewsCard
    aim: Aim


class District:
    """One district's cards, with what has been worked out about them."""

    def __init__(self, state: State, number: int) -> None:
        self.number = number
        self.cards = _cards_in(state, number)
        self.after: dict[tuple[tuple[CardWord, ...], str], District] = {}  # The key is some effects, and on whom.
        has_lapses = any(candidate.lapses for candidate in self.cards.values())
        self._field = _cards_in(as_counted(state), number) if has_lapses else dict(self.cards)
        self._council = self._field.pop(COUNCIL)
        self._rules = state.rules
        self._forecasts: dict[tuple[str, ...], Forecast] = {}

    def forecast(self, to_play: tuple[str, ...]) -> Forecast:
        if to_play not in self._forecasts:
            self._forecasts[to_play] = forecast(self._field, self._council, to_play, self._rules)
        return self._forecasts[to_play]


class KnownDistricts:
    """Keeps one `District` for each set of cards met in a game, so that equal districts are the same object."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, tuple[str, ...], tuple[Candidate, ...]], District] = {}

    def district(self, state: State, number: int) -> District:
        cards = _cards_in(state, number)
        key = number, tuple(cards), tuple(cards.values())
        district = self._known.get(key)
        if not district:
            district = self._known[key] = District(state, number)
        return district

    def board(self, state: State) -> "Board":
        districts = tuple(self.district(state, number) for number in DISTRICTS)
        return Board(self, districts, state, lambda: state)


class Board:
    """The six districts after some plays. The whole state is worked out only when something needs it."""

    def __init__(
        self, known: KnownDistricts, districts: tuple[District, ...], beyond: State, find_state: Callable[[], State]
    ) -> None:
        self.districts = districts
        self.beyond = beyond  # This state has the board's extra votes and waiting effects, but may have older cards.
        self._known = known
        self._find_state = find_state

    @cached_property
    def state(self) -> State:
        return self._find_state()

    def at(self, target: Target) -> Candidate:
        return self.districts[target.district - 1].cards[target.player]

    def after(self, move: Move) -> "Board":
        """Return the board once the card has landed."""
        effects = move.card.effects
        if self.beyond.waiting or not _is_local(effects):
            return self._known.board(self._landed(move))
        owner, number = move.aim.target
        districts = list(self.districts)
        results = districts[number - 1].after
        result = results.get((effects, owner))
        if not result:
            result = results[effects, owner] = self._known.district(self._landed(move), number)
        districts[number - 1] = result
        return Board(self._known, tuple(districts), self.beyond, lambda: self._landed(move))

    def _landed(self, move: Move) -> State:
        return tried(self.state, move.aim, move.card.effects)


def _cards_in(state: State, number: int) -> dict[str, Candidate]:
    return {owner: line[number - 1] for owner, line in state.lines.items()}


@lru_cache(maxsize=4096)
def _is_local(effects: tuple[CardWord, ...]) -> bool:
    """Tell whether the effects read and change no cards but those of their target's district, whoever plays them."""
    return all(
        isinstance(effect, Effect) and effect.is_simple and effect.what in _LOCAL_WORDS and effect.at in _LOCAL_PLACES
        for effect in effects
    )
