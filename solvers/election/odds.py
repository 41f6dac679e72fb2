"""War of Election: exact chances, if the count were now."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rulesets.election.cards import COUNCIL, DIE, DISTRICTS, NewsCard, Target
from rulesets.election.count import count_district, titles
from rulesets.election.state import Race, State
from rulesets.election.wind import is_wind_success
from rulesets.game import changed

Results = dict[tuple[bool, ...], Fraction]  # the chance of each run of successes and failures


def unseen_dice(state: State) -> Counter[int] | None:
    """In a dealt game, the dice of the news cards that are not face up; None for a fair die."""
    if not state.dealt:
        return None
    from rulesets.election.dealt import DISCARDS, IN_PLAY

    hidden = (card for pile in state.dealt.piles if pile not in (DISCARDS, IN_PLAY) for card in state.dealt.held(pile))
    dice = Counter(card.die for card in hidden if isinstance(card, NewsCard) and card.die)
    return dice if dice.total() >= len(DISTRICTS) else None


def judgments(levels: Sequence[int], unseen: Counter[int] | None) -> Results:
    """Judgments one after another. A card that has been turned up cannot come again."""
    runs: dict[tuple[tuple[bool, ...], tuple[int, ...]], Fraction] = {((), ()): Fraction(1)}
    for level in levels:
        after: dict[tuple[tuple[bool, ...], tuple[int, ...]], Fraction] = defaultdict(Fraction)
        for (results, gone), chance in runs.items():
            faces = Counter(DIE) if unseen is None else unseen - Counter(gone)
            for die, n in faces.items():
                key = ((*results, is_wind_success(die, level)), () if unseen is None else tuple(sorted((*gone, die))))
                after[key] += chance * Fraction(n, faces.total())
        runs = after
    totals: Results = defaultdict(Fraction)
    for (results, _gone), chance in runs.items():
        totals[results] += chance
    return totals


class Odds(NamedTuple):
    races: list[Race]
    councils: list[Fraction | None]  # None where a value has not been typed
    titles: dict[str, dict[str, Fraction]] | None  # for each player; None unless every district is known
    nobody: Fraction | None


def count_odds(state: State) -> Odds:
    races = [count_district(state, district) for district in DISTRICTS]
    open_ = [n for n, race in enumerate(races) if race.council is None and not race.missing]
    owners = (COUNCIL if state.rules["council-check"] == "council" else str(races[n].winner) for n in open_)
    results = judgments(
        [state.lines[owner][n].level or 0 for n, owner in zip(open_, owners, strict=True)], unseen_dice(state)
    )
    councils = [None if race.missing else Fraction(bool(race.council)) for race in races]
    for place, n in enumerate(open_):
        councils[n] = sum((chance for run, chance in results.items() if run[place]), Fraction())
    if None in councils:
        return Odds(races, councils, None, None)
    chances = {player: dict.fromkeys(("king", "south", "north"), Fraction()) for player in state.seats}
    nobody = Fraction()
    for run, chance in results.items():
        decided = dict(zip(open_, run, strict=True))
        titled = titles(
            changed(
                state, races=tuple(race._replace(council=decided.get(n, race.council)) for n, race in enumerate(races))
            )
        )
        nobody += 0 if titled else chance
        for player, title in titled.items():
            chances[player][title] += chance
    return Odds(races, councils, chances, nobody)


def play_odds(state: State, target: Target) -> tuple[Fraction, Fraction] | None:
    """The chance that a play lands with no press conference, and with one. None if the level has not been typed."""
    if (level := state.at(target).level) is None:
        return None
    results = judgments([level, level], unseen_dice(state))
    return results[True, True] + results[True, False], results[True, False]
