"""Exact chances in War of Election, if the count were now."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from rulesets.election.cards import DIE, DISTRICTS, Target
from rulesets.election.count import count_district
from rulesets.election.dealt.piles import DISCARDS, IN_PLAY, news_in
from rulesets.election.effects.lapses import as_counted
from rulesets.election.events import Title
from rulesets.election.race import judged_for_council
from rulesets.election.state import Race, State
from rulesets.election.titles import titles
from rulesets.election.wind import is_wind_success

Run = tuple[bool, ...]  # A run says whether each of several judgments succeeds.
Dice = tuple[int, ...]


def unseen_dice(state: State) -> Counter[int] | None:
    """Count the dice of the news cards that are not face up in a dealt game. None means a fair die."""
    if not state.dealt:
        return None
    hidden = [pile for pile in state.dealt.piles if pile not in (DISCARDS, IN_PLAY)]
    dice = Counter(card.die for pile in hidden for card in news_in(state.dealt, pile) if card.die)
    is_enough_for_a_count = dice.total() >= len(DISTRICTS)
    return dice if is_enough_for_a_count else None


def judgments(levels: Sequence[int], unseen: Counter[int] | None) -> dict[Run, Fraction]:
    """Return the chance of each run of judgments against these levels. A card turned up cannot come again."""
    # Each run is kept with the dice that it used up.
    chances: dict[tuple[Run, Dice], Fraction] = {((), ()): Fraction(1)}
    for level in levels:
        longer: dict[tuple[Run, Dice], Fraction] = defaultdict(Fraction)
        for (run, used), chance in chances.items():
            faces = Counter(DIE) if unseen is None else unseen - Counter(used)
            for die, copies in faces.items():
                next_run = (*run, is_wind_success(die, level))
                next_used = () if unseen is None else tuple(sorted((*used, die)))
                longer[next_run, next_used] += chance * Fraction(copies, faces.total())
        chances = longer
    totals: dict[Run, Fraction] = defaultdict(Fraction)
    for (run, _used), chance in chances.items():
        totals[run] += chance
    return totals


class Ending(NamedTuple):
    """One way for the count's dice to fall."""

    races: tuple[Race, ...]
    chance: Fraction


def _endings(state: State, races: Mapping[int, Race]) -> list[Ending]:
    levels = {}  # These are the levels of the judgments still to be made, by district.
    for district, race in races.items():
        if race.winner and not race.is_decided and not race.missing:
            judged = Target(judged_for_council(race.winner, state.rules), district)
            levels[district] = state.at(judged).level or 0
    endings = []
    for run, chance in judgments(list(levels.values()), unseen_dice(state)).items():
        decided = dict(races)
        for district, success in zip(levels, run, strict=True):
            decided[district] = races[district]._replace(council=success)
        endings.append(Ending(tuple(decided.values()), chance))
    return endings


class CountOdds(NamedTuple):
    races: dict[int, Race]
    councils: dict[int, Fraction]  # Each typed district has the chance that its winner takes the council.
    titles: dict[str, dict[Title, Fraction]] | None = None  # This is None unless every district is known.
    nobody: Fraction | None = None


def count_odds(state: State) -> CountOdds:
    state = as_counted(state)
    races = {district: count_district(state, district) for district in DISTRICTS}
    if state.uncounted:  # An `elected` effect may have changed a district since its seat was won.
        races |= {district: race for district, race in enumerate(state.races, 1) if not race.needs_value}
    endings = _endings(state, races)
    councils = {
        district: sum((ending.chance for ending in endings if ending.races[district - 1].council), Fraction())
        for district, race in races.items()
        if not race.missing
    }
    if len(councils) < len(races):
        return CountOdds(races, councils)

    never = Fraction()
    chances: dict[str, dict[Title, Fraction]] = {
        player: {"king": never, "south": never, "north": never} for player in state.seats
    }
    nobody = never
    for ending in endings:
        titled = titles(state._replace(races=ending.races))
        for player, title in titled.items():
            chances[player][title] += ending.chance
        if not titled:
            nobody += ending.chance
    return CountOdds(races, councils, chances, nobody)


class PlayOdds(NamedTuple):
    """The chances that a play lands. They are None if the target's level has not been typed."""

    unopposed: Fraction | None
    opposed: Fraction | None  # This holds if the target has a press conference.


def play_odds(state: State, target: Target) -> PlayOdds:
    if state.at(target).has("immune"):
        return PlayOdds(Fraction(), Fraction())
    level = state.at(target).level
    if level is None:
        return PlayOdds(None, None)
    chances = judgments([level, level], unseen_dice(state))
    conference_fails = chances[True, False]
    unopposed = chances[True, True] + conference_fails
    return PlayOdds(unopposed=unopposed, opposed=unopposed if state.at(target).has("silent") else conference_fails)
