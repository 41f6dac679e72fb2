"""E9: what effects do. Unless they say otherwise, they last until the game ends."""

from collections.abc import Sequence
from decimal import Context, Decimal
from typing import assert_never

from attrs import evolve

from rulesets.effects.grammar import Mark, check_limit, last_round, percent_of, with_mark, without_mark
from rulesets.election.cards import (
    COUNCIL,
    EVERY_DISTRICT,
    Bend,
    Colour,
    Crowd,
    Effect,
    Key,
    NumberKey,
    Target,
    is_same,
)
from rulesets.election.effects.cancel import cancel
from rulesets.election.effects.groups import Aim, check_typed, members, places_of, targets_party
from rulesets.election.effects.swaps import swap
from rulesets.election.events import EffectEvent, ElectionEvent, NobodyAffected
from rulesets.election.notation.cards import parse_colour
from rulesets.election.state import ROUNDS, Candidate, Lapse, State, Turn
from rulesets.errors import LateError, RuleError
from rulesets.seats import check_present
from rulesets.words import LARGEST_NUMBER

Affected = tuple[State, EffectEvent]


def apply_effect(state: State, aim: Aim, effect: Effect, rule: str | None) -> tuple[State, Aim, list[ElectionEvent]]:
    """Apply one effect, and return the aim for the next. Its group is chosen before anything changes."""
    places = places_of(state, aim, effect)
    if effect.what == "draw":  # A player draws once, however many of their candidates are in the group.
        places = list({place.player: place for place in places}.values())
    if effect.per:
        effect = _times(effect, len(members(state, aim, effect.per)))
    if effect.points:
        _check_shares(state, places)
    events: list[ElectionEvent] = [] if places else [_nobody(effect, rule)]
    for place in places:
        state, event = _apply(state, aim, place, effect, rule)
        events.append(event)
        if event["kind"] == "swapped":  # The rest of the effects follow the card to its new place.
            moves = {place: event["other"], event["other"]: place}
            aim = aim._replace(target=moves.get(aim.target, aim.target))
    return state, aim, events


def _apply(state: State, aim: Aim, place: Target, effect: Effect, rule: str | None) -> Affected:
    match effect.what:
        case "power" | "level" if effect.to is not None:
            after = state.at(place).set_to(effect.number_key, effect.number)
            return _with_value(state, place, after, effect.number_key, rule)
        case "power" | "level":
            return _shift(state, place, effect, rule)
        case "party":
            party = targets_party(state, aim) if effect.of_target else effect.text
            after = _candidate_at(state, place)._replace(party=party)
            return _with_value(state, place, after, "party", rule)
        case "share":
            candidate = _candidate_at(state, place)
            share = _share_after(str(candidate.share), effect.points) if effect.points else effect.text
            return _with_value(state, place, candidate._replace(share=share), "share", rule)
        case "withdraw":
            after = _candidate_at(state, place)._replace(withdrawn=True)
            return state.with_candidate(place, after), {"kind": "withdrew", "rule": rule, **state.identify(place)}
        case "return":
            after = _candidate_at(state, place)._replace(withdrawn=False)
            return state.with_candidate(place, after), {"kind": "returned", "rule": rule, **state.identify(place)}
        case "swap":
            return _swap(state, aim, place, effect, rule)
        case "mark":
            return _mark(state, place, effect, rule)
        case "unmark":
            return _unmark(state, place, effect, rule)
        case "boom":
            player = _someone(aim.player, effect)
            state = _with_turn(state, player, state.turn._replace(boom=True))
            return state, {"kind": "boom", "rule": rule, "player": player}
        case "draw":
            return _draw(state, aim, place, effect)
        case "votes":
            _check_is_players(state, place)
            extra = state.extra_votes.get(place.player, 0) + effect.by
            state = state._replace(extra_votes={**state.extra_votes, place.player: extra})
            return state, {"kind": "votes_changed", "rule": rule, "player": place.player, "by": effect.by}
        case "immune" | "silent":
            return _bend(state, place, effect.what, effect.rounds or 1, rule)
        case "tiebreak" | "popular":
            return _bend(state, place, effect.what, None, rule)
        case "colour":
            return _recolour(state, place, parse_colour(effect.text), rule)
        case "cancel":
            return cancel(state, rule)
        case "copy":
            return state, {
                "kind": "copied",
                "rule": rule,
                "effects": state.last_card.effects if state.last_card else (),
            }
        case "none":
            return state, {"kind": "no_effect", "rule": rule}
    assert_never(effect.what)


def _times(effect: Effect, times: int) -> Effect:
    """Return the effect with its amount counted so many times."""
    points = effect.points and f"{effect.points[0]}{Decimal(effect.points[1:]) * times:f}"
    return effect._replace(by=effect.by * times, points=points)


def _draw(state: State, aim: Aim, place: Target, effect: Effect) -> Affected:
    """E5: whoever draws in their own turn may play as many more cards."""
    if effect.at:
        _check_is_players(state, place)
    player = place.player if effect.at else _someone(aim.player, effect)
    if effect.by < 0 or (effect.at and player != state.order[state.turn.seat]):
        return state, {"kind": "hand_changed", "rule": "E9", "player": player, "cards": effect.by}
    state = _with_turn(state, player, state.turn._replace(allowed=state.turn.allowed + effect.by))
    return state, {"kind": "extra_draw", "rule": "E5", "player": player, "cards": effect.by}


def _bend(state: State, place: Target, bend: Bend, rounds: int | None, rule: str | None) -> Affected:
    """With no rounds, the rule stays bent through the count."""
    candidate = _candidate_at(state, place)
    bends = dict(candidate.bends)
    until = last_round(state.round, rounds) if rounds else ROUNDS + 1
    bends[bend] = max(until, bends.get(bend, 0))
    state = state.with_candidate(place, candidate._replace(bends=tuple(bends.items())))
    return state, {"kind": "bent", "rule": rule, **state.identify(place), "bend": bend, "until": bends[bend]}


def _recolour(state: State, place: Target, colour: Colour, rule: str | None) -> Affected:
    candidate = _candidate_at(state, place)
    state = state.with_candidate(place, candidate._replace(card=evolve(candidate.card, colour=colour)))
    return state, {"kind": "recoloured", "rule": rule, **state.identify(place), "colour": colour}


def _nobody(effect: Effect, rule: str | None) -> NobodyAffected:
    return {"kind": "nobody", "rule": rule, "effect": effect}


def _shift(state: State, place: Target, effect: Effect, rule: str | None) -> Affected:
    key = effect.number_key
    candidate = state.at(place)
    by = effect.by if effect.is_simple else _amount(state, candidate, key, effect, rule)
    after = candidate.shifted(key, by)
    until = _last_round(state, effect)
    if until:
        after = after._replace(lapses=(*after.lapses, Lapse(key, by=by, until=until)))
    if key == "level" and after.level is None:
        state = state.with_candidate(place, after)
        return state, {"kind": "level_shifted", "rule": rule, **state.identify(place), "by": by, "until": until}
    return _with_value(state, place, after, key, rule, until)


def _amount(state: State, candidate: Candidate, key: NumberKey, effect: Effect, rule: str | None) -> int:
    """Work out the change of a percentage, group or temporary effect, within the limit on numbers."""
    present = candidate.power if key == "power" else candidate.level or 0
    by = percent_of(present, effect.by) if effect.percent else effect.by
    if state.dealt and rule:  # A dealt card cannot be retyped, so a refusal would leave the play half done for good.
        return max(-LARGEST_NUMBER, min(present + by, LARGEST_NUMBER)) - present
    check_limit(present + by, effect)
    return by


def _last_round(state: State, effect: Effect) -> int | None:
    if not effect.rounds:
        return None
    if state.races:
        raise LateError(
            "wrong_phase",
            "E9",
            "The count has started, so no round is left for a ~. Type `{without:q}`.",
            without=str(effect._replace(rounds=None)),
        )
    return last_round(state.round, effect.rounds)


def _check_shares(state: State, places: Sequence[Target]) -> None:
    check_typed(state, [place for place in places if place.player != COUNCIL], "share")


def _share_after(share: str, points: str) -> str:
    """Add points to a share exactly, keeping it within 0 to 100."""
    exact = Context(prec=100)
    total = exact.add(Decimal(share), Decimal(points))
    bounded = min(Decimal(100), max(Decimal(0), total))
    return f"{exact.normalize(bounded):f}"


def _with_value(
    state: State, place: Target, after: Candidate, key: Key, rule: str | None, until: int | None = None
) -> Affected:
    old = state.at(place).value(key)
    new = after.value(key)
    state = state.with_candidate(place, after)
    return state, {
        "kind": "changed",
        "rule": rule,
        **state.identify(place),
        "key": key,
        "old": old,
        "new": new,
        "until": until,
    }


def _swap(state: State, aim: Aim, place: Target, effect: Effect, rule: str | None) -> Affected:
    _check_is_players(state, place)
    other = effect.other
    if isinstance(other, Crowd):
        if effect.at and effect.at.district == EVERY_DISTRICT and not other.district:
            other = other._replace(district=place.district)
        found = members(state, aim, other)
        if not found:
            return state, _nobody(effect, rule)
        (other,) = found
    if other == place and not effect.is_simple:
        return state, {"kind": "stayed", "rule": rule, **state.identify(place)}
    _check_is_players(state, other)
    return swap(state, place, other, rule)


def _mark(state: State, place: Target, effect: Effect, rule: str | None) -> Affected:
    candidate = _candidate_at(state, place)
    until = _last_round(state, effect)
    marks = with_mark(candidate.marks, Mark(effect.text, until))
    state = state.with_candidate(place, candidate._replace(marks=marks))
    return state, {"kind": "marked", "rule": rule, **state.identify(place), "mark": effect.text, "until": until}


def _unmark(state: State, place: Target, effect: Effect, rule: str | None) -> Affected:
    """This takes off waiting effects too, which go by their card's name or their moment."""
    candidate = _candidate_at(state, place)
    kept = without_mark(candidate.marks, None if effect.to is None else effect.text)
    removed = [mark.text for mark in candidate.marks if mark not in kept]
    waiting = []
    for one in state.waiting:
        is_meant = effect.to is None or any(is_same(effect.to, name) for name in (one.card, one.when.moment) if name)
        if is_meant and one.bearer.laid == (candidate.laid or place):
            removed.append(one.card or str(one.when))
        else:
            waiting.append(one)
    state = state.with_candidate(place, candidate._replace(marks=kept))._replace(waiting=tuple(waiting))
    return state, {"kind": "unmarked", "rule": rule, **state.identify(place), "marks": removed}


def _candidate_at(state: State, place: Target) -> Candidate:
    """Return a player's candidate, for an effect that cannot act on a council card."""
    candidate = state.at(place)
    _check_is_players(state, place)
    return candidate


def _check_is_players(state: State, place: Target) -> None:
    if place.player == COUNCIL:
        raise RuleError("bad_target", "E6", "Only the power and level of a council card can change.")
    check_present(place.player, state.seats, state.left, "E13")


def _someone(player: str | None, effect: Effect) -> str:
    if player is None:
        raise RuleError(
            "wrong_phase", "E5", "Nobody is in turn, so `{effect}` has nobody to act on.", effect=str(effect)
        )
    return player


def _with_turn(state: State, player: str, turn: Turn) -> State:
    """A play that was forced out of turn leaves the turn of whoever is playing as it is."""
    return state._replace(turn=turn) if state.order[turn.seat] == player else state
