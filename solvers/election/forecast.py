"""The expert's guess at who will take a district. Once nobody is left to play there, it is the count itself."""

from collections.abc import Mapping
from functools import lru_cache
from math import exp, fsum, sqrt
from typing import NamedTuple

from rulesets.election.cards import COUNCIL
from rulesets.election.race import Field, elect, judged_for_council
from rulesets.election.state import ROUNDS, Candidate, State
from rulesets.switches import Rules
from solvers.election.prospects import landing_chance, wind_chance

# What things are worth in points of power. They are fitted to who won in games between bots, with the sample pack.
_SHARE_POINT = 0.025
_OWN_TURN = 2.3  # A player's own turn adds this, if all their cards land.
_LAST_WORD = 1.8  # The last player to play gains this much more.
_RIVAL_TURN = 3.7  # A rival's turn takes this away, if all their cards land.
_LEAD = 1.4  # Whoever would win a count now gains this, with one turn to come.
_STEEPNESS = 0.7  # A point of power about doubles the odds.

DIGITS = 9  # Guesses are rounded before they are compared, since machines differ in the last digits of `exp`.


class Chance(NamedTuple):
    seat: float
    council: float  # This is the chance of the council, given the seat.

    @property
    def votes(self) -> float:
        return self.seat * (1 + self.council)


Forecast = Mapping[str, Chance]  # A forecast gives each player's chances in one district.
NO_CHANCE = Chance(0, 0)


def still_to_play(state: State, district: int, *, after_this_turn: bool = False) -> tuple[str, ...]:
    """Return the players who can still play cards in a district, in their order."""
    last_round = ROUNDS if state.rules["targets"] == "any" else district
    if last_round < state.round:
        return ()
    order = state.order_in(last_round)
    if last_round == state.round:
        order = order[state.turn.seat + after_this_turn :]
    return tuple(player for player in order if player not in state.left)


def forecast(field: Field, council: Candidate, to_play: tuple[str, ...], rules: Rules) -> Forecast:
    leader = elect(field, rules).winner
    if not to_play:
        return {leader: Chance(1, _council_chance(leader, field[leader], council, rules))} if leader else {}
    strengths = {
        player: _strength(player, candidate, to_play) for player, candidate in field.items() if not candidate.withdrawn
    }
    if leader:
        strengths[leader] += _LEAD / len(to_play) ** 2
    strongest = max(strengths.values(), default=0)
    weights = {player: exp(_STEEPNESS * (strength - strongest)) for player, strength in strengths.items()}
    total = fsum(weights.values())
    return {
        player: Chance(weight / total, _council_chance(player, field[player], council, rules))
        for player, weight in weights.items()
    }


@lru_cache(maxsize=4096)
def _strength(player: str, candidate: Candidate, to_play: tuple[str, ...]) -> float:
    wind = wind_chance(candidate.level)
    strength = candidate.power + _SHARE_POINT * float(candidate.share or 0)
    rivals = len(to_play)
    if player in to_play:
        place_from_last = len(to_play) - to_play.index(player)
        strength += wind * (_OWN_TURN + _LAST_WORD / place_from_last)
        rivals -= 1
    return strength - _RIVAL_TURN * landing_chance(candidate, is_own=False) * sqrt(rivals)


def _council_chance(player: str, winner: Candidate, council: Candidate, rules: Rules) -> float:
    if winner.power >= council.power:
        return 1
    judged = council if judged_for_council(player, rules) == COUNCIL else winner
    return wind_chance(judged.level)
