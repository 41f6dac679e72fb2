"""The dice of the count as they are typed."""

from collections.abc import Sequence

from rulesets.election.actions import Count
from rulesets.election.campaign import check_campaign
from rulesets.election.count import look_ahead, with_districts
from rulesets.election.count_moments import has_count_moments
from rulesets.election.effects.lapses import as_counted
from rulesets.election.notation.dice import parse_die, parse_district
from rulesets.election.state import State
from rulesets.words import split


def parse_count(state: State, words: Sequence[str]) -> Count:
    """Each word is `DISTRICT=DIE`, or a bare die, which goes to the next district that needs one."""
    parts = [split(word, "=", 1) for word in words]
    dice = [(parse_district(part[0]), parse_die(part[1])) for part in parts if len(part) == 2]
    bare = [parse_die(part[0]) for part in parts if len(part) == 1]
    if not state.races:
        check_campaign(state)
    if bare and has_count_moments(state):  # Where these go depends on the values that the entry gives.
        return Count(tuple(sorted(dice)), tuple(bare))
    races = look_ahead(as_counted(state))[1] if bare else ()
    return Count(with_districts(state, races, Count(tuple(dice), tuple(bare))))
