"""The boards that the expert's plays could lead to. The rules apply each play, and what they make of it is remembered.

Most effects act within one district, and do the same whenever its cards are the same. A round's decisions weigh the
same effects again and again, so most of them need not be applied a second time.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import NamedTuple

from rulesets.election.cards import COUNCIL, DISTRICTS, CardWord, Effect, NewsCard, Target
from rulesets.election.effects.apply import apply_effect
from rulesets.election.effects.groups import Aim
from rulesets.election.effects.lapses import as_counted
from rulesets.election.state import Candidate, State
from solvers.election.forecast import Forecast, forecast
from solvers.election.prospects import tried

_ON_THE_TURN = ("draw", "boom", "none")  # These change no card.
_ON_THE_TARGET = ("power", "level", "party", "share", "withdraw")
_ON_THE_COUNCIL = ("power", "level")


class Move(NamedTuple):
    card: NewsCard
    aim: Aim


class District:
    """One district's cards, with what has been worked out about them."""

    def __init__(self, state: State, number: int, cards: dict[str, Candidate]) -> None:
        self.state = state  # This is the first state in which these cards were met.
        self.number = number
        self.cards = cards
        self.after: dict[tuple[Effect, str], District] = {}  # The key is an effect, and its target's player.
        has_lapses = any(candidate.lapses for candidate in self.cards.values())
        self._field = _cards_in(as_counted(state), number) if has_lapses else dict(self.cards)
        self._council = self._field.pop(COUNCIL)
        self._forecasts: dict[tuple[str, ...], Forecast] = {}

    def forecast(self, to_play: tuple[str, ...]) -> Forecast:
        if to_play not in self._forecasts:
            self._forecasts[to_play] = forecast(self._field, self._council, to_play, self.state.rules)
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
            district = self._known[key] = District(state, number, cards)
        return district

    def after(self, district: District, aim: Aim, effect: Effect) -> District:
        key = effect, aim.target.player
        result = district.after.get(key)
        if not result:
            state, _aim, _events = apply_effect(district.state, aim, effect, "E9")
            result = district.after[key] = self.district(state, district.number)
        return result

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
        effects = _local_effects(move.card.effects)
        owner, number = move.aim.target
        if effects is None or self.beyond.waiting or owner in self.beyond.left:
            return self._known.board(self._landed(move))
        districts = list(self.districts)
        for effect in effects:
            districts[number - 1] = self._known.after(districts[number - 1], move.aim, effect)
        return Board(self._known, tuple(districts), self.beyond, lambda: self._landed(move))

    def _landed(self, move: Move) -> State:
        return tried(self.state, move.aim, move.card.effects)


def _cards_in(state: State, number: int) -> dict[str, Candidate]:
    return {owner: line[number - 1] for owner, line in state.lines.items()}


@lru_cache(maxsize=4096)
def _local_effects(words: tuple[CardWord, ...]) -> tuple[Effect, ...] | None:
    """Return the effects that change cards, or None if any word may reach beyond its target's district."""
    effects = []
    for word in words:
        if not isinstance(word, Effect) or not word.is_simple:
            return None
        is_on_target = word.at is None and word.what in _ON_THE_TARGET
        is_on_council = word.at == Target(COUNCIL, 0) and word.what in _ON_THE_COUNCIL
        if is_on_target or is_on_council:
            effects.append(word)
        elif word.what not in _ON_THE_TURN:
            return None
    return tuple(effects)
