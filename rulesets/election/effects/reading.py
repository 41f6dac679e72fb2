"""How a card's blanks are filled from this table: which parties and targets there are, and what a filled word means."""

import re
from collections.abc import Callable
from functools import partial

from rulesets.effects.resolving import Choices
from rulesets.effects.structure import Unfilled
from rulesets.effects.values import BlankKind, read_amount
from rulesets.election.cards import COUNCIL, DISTRICTS, INDEPENDENT, Crowd, Effect, Target
from rulesets.election.effects.groups import Aim
from rulesets.election.notation.cards import parse_party, parse_share
from rulesets.election.notation.effects import parse_effect, with_targets_party
from rulesets.election.notation.targets import parse_target, parse_whom
from rulesets.election.parties import party_key
from rulesets.election.state import State


def choices(state: State, aim: Aim, kind: BlankKind, effect: Unfilled) -> Choices:
    if kind == "party":
        return Choices(
            lambda word: _spelt(state, parse_party(word)), list(dict.fromkeys([*_parties(state), INDEPENDENT]))
        )
    players = [player for player in state.lines if player != COUNCIL and player not in state.left]
    places = [Target(player, district) for district in DISTRICTS for player in players]
    others = [str(place) for place in places if place != aim.target]
    return Choices(lambda word: str(parse_target(state, word, aim.target.district)), others)


def amount_reader(effect: Unfilled) -> Callable[[str], str]:
    """A vote share that is set may have decimals."""
    sets_share = re.match(r"(?i)(s\w*|得票率)=_", effect.word)
    return parse_share if sets_share else read_amount


def parse_filled(state: State, aim: Aim, word: str, *, is_known_card: bool) -> Effect:
    """Parse an effect whose blanks have been filled. A player's name alone means their candidate beside the target."""
    seats = () if is_known_card else state.seats
    read_whom = partial(parse_whom, state, seats=seats, district=aim.target.district)
    effect = parse_effect(with_targets_party(word), read_whom, seats)
    if effect.what == "party" and not effect.of_target:
        effect = effect._replace(to=_spelt(state, effect.text))
    if isinstance(effect.at, Crowd):
        effect = effect._replace(at=_spelt_group(state, effect.at))
    return effect._replace(per=effect.per and _spelt_group(state, effect.per))


def _parties(state: State) -> list[str]:
    return [candidate.party for line in state.lines.values() for candidate in line if candidate.party]


def _spelt(state: State, party: str) -> str:
    """Return the spelling that the party has at this table."""
    key = party_key(party)
    return next((known for known in (INDEPENDENT, *_parties(state)) if party_key(known) == key), party)


def _spelt_group(state: State, crowd: Crowd) -> Crowd:
    group = crowd.group
    if group.word != "party" or not group.value:
        return crowd
    return crowd._replace(group=group._replace(value=_spelt(state, group.value)))
