"""E9: which cards an effect acts on."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from rulesets.effects.grammar import Group, extremes
from rulesets.election.cards import (
    COUNCIL,
    DISTRICTS,
    EVERY_DISTRICT,
    INDEPENDENT,
    Crowd,
    Effect,
    GroupWord,
    OptionalKey,
    Target,
    is_same,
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


def check_aimed(effects: Sequence[Effect], chosen: Target | None) -> None:
    for effect in effects:
        if not chosen and effect.names("chosen"):
            raise InputError("usage", "`{effect}` acts on a chosen player. Add `--at PLAYER`.", effect=str(effect))


def places_of(state: State, aim: Aim, effect: Effect) -> list[Target]:
    """List the places on which an effect acts, district by district and in seat order."""
    whom = effect.at
    if whom is None:
        return [aim.target]
    if isinstance(whom, Crowd):
        places = members(state, aim, whom, are_withdrawn=effect.what == "return")
        if effect.what in ("draw", "votes") and whom.group.word in ("self", "owner", "chosen"):
            places += members(state, aim, whom, are_withdrawn=True)  # The player is meant, standing or not.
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
    places = [place for pool in pools for place in pool]
    group = crowd.group
    if crowd.of_target:
        group = Group("party", targets_party(state, aim))
        if group.value == INDEPENDENT and state.rules["independents"] != "party":  # E10: independents share no party.
            return [place for place in places if place == aim.target]
    if key := _key_needed(group):
        check_typed(state, places, key)
    return [place for pool in pools for place in _picked(pool, aim, group)]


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
    return [aim.target.district]


def _pool(state: State, district: int, are_withdrawn: bool) -> Pool:
    return {
        Target(player, district): candidate
        for player, candidate in state.field(district).items()
        if candidate.withdrawn == are_withdrawn and player not in state.left
    }


def _key_needed(group: Group[GroupWord]) -> OptionalKey | None:
    if group.word == "party":
        return "party"
    return "level" if group.value == "level" else None


def _picked(pool: Pool, aim: Aim, group: Group[GroupWord]) -> list[Target]:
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
