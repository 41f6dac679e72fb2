"""E9: which cards an effect acts on."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, assert_never

from rulesets.effects.grammar import Group, extremes
from rulesets.effects.ranges import Range
from rulesets.election.cards import (
    COUNCIL,
    DISTRICTS,
    EVERY_DISTRICT,
    INDEPENDENT,
    CardWord,
    Crowd,
    Effect,
    GroupWord,
    OptionalKey,
    Target,
    is_same,
    names,
)
from rulesets.election.state import Candidate, State
from rulesets.election.wind import missing_values
from rulesets.errors import InputError, RuleError

Pool = dict[Target, Candidate]  # A pool holds those of one district whom a group may take in.


class Aim(NamedTuple):
    """The player of a card, with its target and the player chosen by `--at`."""

    player: str | None  # This is None if nobody is in turn.
    target: Target
    chosen: Target | None = None
    them: Target | None = None  # At a moment, this is the candidate who has withdrawn or been elected.


def check_aimed(effects: Sequence[CardWord], chosen: Target | None) -> None:
    if not chosen and (effect := _first_on_chosen(tuple(effects))):
        raise InputError("usage", "`{effect}` acts on a chosen player. Add `--at PLAYER`.", effect=str(effect))


@lru_cache(maxsize=4096)
def _first_on_chosen(effects: tuple[CardWord, ...]) -> CardWord | None:
    return next((effect for effect in effects if names(effect, "chosen")), None)


def places_of(state: State, aim: Aim, effect: Effect) -> list[Target]:
    """List the places on which an effect acts, district by district and in seat order."""
    whom = effect.at
    if whom is None:
        return [aim.target]
    if isinstance(whom, Crowd):
        places = members(state, aim, whom, are_withdrawn=effect.what == "return")
        is_for_a_player = effect.what in ("draw", "votes") and whom.group.word in ("self", "owner", "chosen")
        if is_for_a_player or whom.group.word == "them":  # These are meant whether they stand or not.
            places += members(state, aim, whom, are_withdrawn=effect.what != "return")
        return places
    if whom.district != EVERY_DISTRICT:
        return [Target(whom.player, whom.district or aim.target.district)]
    line = [Target(whom.player, district) for district in DISTRICTS]
    if whom.player == COUNCIL:
        return line
    if whom.player in state.left:
        return []
    are_withdrawn = effect.what == "return"
    return [place for place in line if state.at(place).withdrawn == are_withdrawn]


def members(state: State, aim: Aim, crowd: Crowd, *, are_withdrawn: bool = False) -> list[Target]:
    pools = [_pool(state, district, are_withdrawn) for district in _districts(aim, crowd)]
    return _among(state, aim, crowd, pools)


def is_among(state: State, aim: Aim, crowd: Crowd, place: Target) -> bool:
    """Whether the card at this place is in the group, or would be if it had not withdrawn."""
    if place.district not in _districts(aim, crowd):
        return False
    rivals = _pool(state, place.district, are_withdrawn=False) if crowd.group.word in ("most", "least") else {}
    return place in _among(state, aim, crowd, [{**rivals, place: state.at(place)}])


def _among(state: State, aim: Aim, crowd: Crowd, pools: Sequence[Pool]) -> list[Target]:
    places = [place for pool in pools for place in pool]
    group = crowd.group
    if crowd.of_target:
        group = Group("party", targets_party(state, aim))
        if group.value == INDEPENDENT and state.rules["independents"] != "party":  # E10: independents share no party.
            return [place for place in places if place == aim.target]
    if key := _key_needed(group):
        check_typed(state, places, key)
    return [place for pool in pools for place in _picked(pool, aim, group, crowd.within)]


def targets_party(state: State, aim: Aim) -> str:
    if aim.target.player == COUNCIL:
        raise RuleError("bad_target", "E1", "A council card has no party or vote share.")
    party = state.at(aim.target).party
    if party is None:
        raise missing_values("E9", [(aim.target, "party")])
    return party


def check_typed(state: State, places: Sequence[Target], key: OptionalKey) -> None:
    missing = [(place, key) for place in places if state.at(place).value(key) is None]
    if missing:
        raise missing_values("E9", missing)


def _districts(aim: Aim, crowd: Crowd) -> Sequence[int]:
    if crowd.district == EVERY_DISTRICT:
        return DISTRICTS
    if crowd.district:
        return [crowd.district]
    if crowd.group.word == "chosen" and aim.chosen and aim.chosen.district:
        return [aim.chosen.district]
    return [aim.them.district if crowd.group.word == "them" and aim.them else aim.target.district]


def _pool(state: State, district: int, are_withdrawn: bool) -> Pool:
    return {
        Target(player, district): candidate
        for player, candidate in state.field(district).items()
        if candidate.withdrawn == are_withdrawn and player not in state.left
    }


def _key_needed(group: Group[GroupWord]) -> OptionalKey | None:
    if group.word == "party" or group.word == "level" or group.word == "share":
        return group.word
    return "level" if group.value == "level" else None


def _picked(pool: Pool, aim: Aim, group: Group[GroupWord], within: Range | None) -> list[Target]:
    match group.word:
        case "all":
            return list(pool)
        case "self":
            return [place for place in pool if place.player == aim.player]
        case "others":
            return [place for place in pool if place.player != aim.player]
        case "owner":
            return [place for place in pool if place.player == aim.target.player]
        case "chosen":
            return [place for place in pool if aim.chosen and place.player == aim.chosen.player]
        case "them":
            return [place for place in pool if place.player == (aim.them or aim.target).player]
        case "power" | "level" | "share":
            assert within
            return [place for place, candidate in pool.items() if within.holds(float(candidate.value(group.word) or 0))]
        case "party":
            return [place for place, candidate in pool.items() if is_same(candidate.party, group.value)]
        case "colour":
            return [place for place, candidate in pool.items() if candidate.card.colour == group.value]
        case "most" | "least":
            sizes = {place: _size(candidate, group.value) for place, candidate in pool.items()}
            return extremes(sizes, is_most=group.word == "most")
    assert_never(group.word)


def _size(candidate: Candidate, key: str | None) -> int:
    if key == "power":
        return candidate.power
    assert candidate.level is not None  # `check_typed` has made sure of this.
    return candidate.level
