"""The expert values a play by letting the rules apply the card, and forecasting the changed districts again."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rulesets.election.cards import COUNCIL, DISTRICTS, NewsCard, Target
from rulesets.election.effects.groups import Aim
from rulesets.election.state import Candidate, State
from solvers.election.forecast import DIGITS, NO_CHANCE, Chance, Forecast, forecast_on, still_to_play
from solvers.election.prospects import landing_chance, lead_in_extra_votes, tried
from solvers.election.stakes import Stakes, stakes_in, worth

_MOST_DISTRICTS = 2  # With targets=any, the expert considers this many districts.
_EXTRA_VOTE = 0.1  # This is a guess at what one more vote adds to the chance of a title.

Column = tuple[Candidate, ...]  # A column is one district's cards, with its council.
Changes = tuple[tuple[int, Column], ...]  # These are the districts that a play changed.


class Move(NamedTuple):
    card: NewsCard
    aim: Aim


class Evaluator:
    """Values plays for one player. A gain is in chances of a title, and those of several districts are added up."""

    def __init__(self, state: State, player: str) -> None:
        self.state = state
        self.player = player
        self.forecasts = {district: self.forecast_in(district, state) for district in DISTRICTS}
        self._columns = _columns(state)
        self._stakes: dict[int, Stakes] = {}

    def changes(self, after: State) -> Changes:
        columns = zip(DISTRICTS, _columns(after), self._columns, strict=True)
        return tuple((district, column) for district, column, before in columns if column != before)

    def forecast_in(self, district: int, after: State, *, after_this_turn: bool = False) -> Forecast:
        to_play = still_to_play(self.state, district, after_this_turn=after_this_turn)
        return forecast_on(after, district, to_play)

    def worth_of(self, district: int, guess: Forecast) -> float:
        if district not in self._stakes:
            self._stakes[district] = stakes_in(district, self.forecasts, self.state.seats, self.player)
        return worth(guess, self._stakes[district])

    def gain_in_votes(self, after: State) -> float:
        """Return what the votes that effects have given or taken since are worth."""
        if after.extra_votes is self.state.extra_votes:
            return 0.0
        return _EXTRA_VOTE * (lead_in_extra_votes(after, self.player) - lead_in_extra_votes(self.state, self.player))

    def gain(self, move: Move) -> float:
        """Return what the move gains if it lands, with the turn still going on."""
        after = landed(self.state, move)
        gain = self.gain_in_votes(after)
        for district, _column in self.changes(after):
            gain += self.worth_of(district, self.forecast_in(district, after))
            gain -= self.worth_of(district, self.forecasts[district])
        return round(gain, DIGITS)

    def likely_targets(self, targets: Sequence[Target], most_rivals: int) -> list[Target]:
        """Pick the player's own candidates, and their likeliest rivals, in the districts that matter most."""

        def seat_chance(target: Target) -> float:
            return round(self.forecasts[target.district].get(target.player, NO_CHANCE).seat, DIGITS)

        districts = sorted({target.district for target in targets})
        kept = []
        for district in sorted(districts, key=self._at_stake, reverse=True)[:_MOST_DISTRICTS]:
            there = [target for target in targets if target.district == district]
            kept += [target for target in there if target.player == self.player]
            rivals = [target for target in there if target.player != self.player]
            kept += sorted(rivals, key=seat_chance, reverse=True)[:most_rivals]
        return kept

    def _at_stake(self, district: int) -> float:
        """Return what taking the district would add, weighted by the player's chance of its seat."""
        guess = self.forecasts[district]
        to_gain = self.worth_of(district, {self.player: Chance(1, 1)}) - self.worth_of(district, guess)
        return round(to_gain * guess.get(self.player, NO_CHANCE).seat, DIGITS)

    def good_moves(self, card: NewsCard, targets: Sequence[Target]) -> list[tuple[Move, float]]:
        """Return the plays of a card that would help, each with its expected gain. The best is first."""
        good = []
        for move in self._moves(card, targets):
            lands = chance_to_land(self.state, move)
            expected = lands and lands * self.gain(move)
            if expected > 0:
                good.append((move, expected))
        return sorted(good, key=lambda option: -option[1])

    def _moves(self, card: NewsCard, targets: Sequence[Target]) -> Iterable[Move]:
        for target in targets:
            if card.needs_chosen:
                beside = [Target(other.player, 0) for other in targets if other.district == target.district]
                yield from (Move(card, Aim(self.player, target, chosen)) for chosen in beside)
            else:
                yield Move(card, Aim(self.player, target))


def landed(state: State, move: Move) -> State:
    return tried(state, move.aim, move.card.effects)


def chance_to_land(state: State, move: Move) -> float:
    target = move.aim.target
    return landing_chance(state.at(target), is_own=target.player == move.aim.player)


def standing_in(state: State, district: int) -> list[Target]:
    lines = state.lines.items()
    return [Target(owner, district) for owner, line in lines if owner != COUNCIL and not line[district - 1].withdrawn]


def _columns(state: State) -> list[Column]:
    return list(zip(*state.lines.values(), strict=True))
