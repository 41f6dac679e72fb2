"""What each result of one district would do to a player's chance of a title, by sampling the other five.

the other five, sampled     if Ann takes 2 here    if Bob takes 2 here
Ann 4  Bob 4  Cy 2          Ann is King            Bob is King
Ann 4  Bob 2  Cy 4          Ann is King            three tie, and all lose
Ann 2  Bob 2  Cy 6          Cy is King             Cy is King
Ann's stakes                2/3                    0
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from random import Random

from rulesets.election.titles import titles_of
from solvers.election.forecast import DIGITS, Forecast
from solvers.rng import shuffled

_SAMPLES = 240
_VOTE = 0.02  # A vote is worth this much of a title, so that the expert still plays when the title seems settled.
_BASE = 16  # Everyone's votes are the digits of one number, so that they add up in one step.

Result = tuple[str | None, int]  # A result says who takes a district, and with how many votes.
Stakes = dict[Result, float]
_EMPTY_SEAT: Result = (None, 0)


def stakes_in(district: int, forecasts: Mapping[int, Forecast], players: tuple[str, ...], player: str) -> Stakes:
    others = [_sampled(other, forecast, players) for other, forecast in forecasts.items() if other != district]
    tallies = Counter(map(sum, zip(*others, strict=True)))
    titles = Counter[Result]()
    for tally, times in tallies.items():
        for result in _winning_results(tally, players, player):
            titles[result] += times
    stakes = {result: titles[result] / _SAMPLES for result in _results(players)}
    for votes in (1, 2):
        stakes[player, votes] += _VOTE * votes
    return stakes


def worth(forecast: Forecast, stakes: Stakes) -> float:
    """Estimate the player's chance of a title, given the forecast of one district."""
    if not forecast:
        return stakes[_EMPTY_SEAT]
    total = 0.0
    for player, (seat, council) in forecast.items():
        total += seat * (council * stakes[player, 2] + (1 - council) * stakes[player, 1])
    return total


def _results(players: Sequence[str]) -> list[Result]:
    return [_EMPTY_SEAT, *((player, votes) for player in players for votes in (1, 2))]


@cache
def _sample_order(district: int) -> list[int]:
    """Return the order of a district's samples. It differs between districts, and is the same in every game."""
    return shuffled(Random(district), range(_SAMPLES))


def _sampled(district: int, forecast: Forecast, players: Sequence[str]) -> list[int]:
    """Sample a district's results, each as often as its chance says."""
    tallies: list[int] = []
    so_far = 0.0
    for player, (seat, council) in forecast.items():
        for votes, chance in ((1, seat * (1 - council)), (2, seat * council)):
            so_far += chance
            times = round(round(so_far, DIGITS) * _SAMPLES) - len(tallies)
            tallies += [votes * _BASE ** players.index(player)] * times
    tallies += [0] * (_SAMPLES - len(tallies))
    return [tallies[n] for n in _sample_order(district)]


@lru_cache(maxsize=20_000)
def _winning_results(tally: int, players: tuple[str, ...], player: str) -> tuple[Result, ...]:
    """Return the results of a district that would give this player a title, on top of these votes."""
    before = {name: tally // _BASE**n % _BASE for n, name in enumerate(players)}
    most = max(before.values())
    if before[player] + 2 < most:
        return ()
    leaders = [name for name in players if before[name] == most]
    winning = []
    for taker, votes in _results(players):
        if taker is None or before[taker] + votes < most:
            then_leading = leaders
        elif before[taker] + votes == most:
            then_leading = [*leaders, taker]
        else:
            then_leading = [taker]
        if player in then_leading and player in titles_of(then_leading):
            winning.append((taker, votes))
    return tuple(winning)
