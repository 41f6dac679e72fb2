"""E9: what effects do to the board, and the referee's own entries, `adjust` and `fill`."""

from collections.abc import Sequence

from rulesets.election.actions import Adjust, Fill
from rulesets.election.cards import COUNCIL, Effect, Target, is_same
from rulesets.election.state import Candidate, State, Step
from rulesets.errors import Illegal
from rulesets.game import Event, changed, check_present


def apply_effects(
    state: State, player: str | None, target: Target, effects: Sequence[Effect], rule: str | None
) -> Step:
    """Effects last until the game ends, and put no bounds on power or level."""
    events = []
    for effect in effects:
        at = Target(effect.at.player, effect.at.district or target.district) if effect.at else target
        if effect.what == "none":
            event = Event("no_effect", rule, {})
        elif effect.what in ("boom", "draw"):
            state, event = _affect_turn(state, player, effect, rule)
        elif isinstance(effect.to, Target):
            state = _swap(state, at, effect.to)
            event = Event("swapped", rule, {"target": at, "other": effect.to})
            # The rest of the effects follow the card to its new place.
            target = {at: effect.to, effect.to: at}.get(target, target)
        else:
            state, event = _affect_card(state, at, effect, rule)
        events.append(event)
    return state, events


def _affect_turn(state: State, player: str | None, effect: Effect, rule: str | None) -> tuple[State, Event]:
    if player is None:
        raise Illegal("wrong_phase", "E5", "Nobody is in turn, so `{effect}` has nobody to act on.", effect=str(effect))
    if effect.what == "boom":
        turn, event = changed(state.turn, boom=True), Event("boom", rule, {"player": player})
    else:
        turn = changed(state.turn, allowed=state.turn.allowed + effect.by)
        event = Event("extra_draw", "E5", {"player": player, "cards": effect.by})
    return changed(state, turn=turn) if state.order[turn.seat] == player else state, event


def _check_candidate(state: State, target: Target) -> None:
    if target.player == COUNCIL:
        raise Illegal("bad_target", "E6", "Only the power and level of a council card can change.")
    check_present(target.player, state.seats, state.left, "E13")


def _swap(state: State, one: Target, other: Target) -> State:
    _check_candidate(state, one)
    _check_candidate(state, other)
    if one == other:
        raise Illegal("bad_target", "E9", "{target} cannot change places with itself.", target=str(one))
    first, second = (changed(state.at(place), laid=state.at(place).laid or place) for place in (one, other))
    return state.with_candidate(one, second).with_candidate(other, first)


def _affect_card(state: State, target: Target, effect: Effect, rule: str | None) -> tuple[State, Event]:
    candidate, key = state.at(target), effect.what
    card = state.identify(target)
    if key not in ("power", "level"):
        _check_candidate(state, target)
    if key in ("withdraw", "return"):
        after = changed(candidate, withdrawn=key == "withdraw")
        event = Event("withdrew" if after.withdrawn else "returned", rule, card)
    elif effect.to is None and getattr(candidate, key) is None:
        after = changed(candidate, level_shift=candidate.level_shift + effect.by)
        event = Event("level_shifted", rule, {**card, "by": effect.by})
    else:
        old = getattr(candidate, key)
        new = old + effect.by if effect.to is None else effect.to
        after = changed(candidate, **{key: new})
        event = Event("changed", rule, {**card, "key": key, "old": old, "new": new})
    return state.with_candidate(target, after), event


def adjust(state: State, action: Adjust, strict: bool) -> Step:
    player = state.order[state.turn.seat] if state.phase == "campaign" else None
    state.at(action.target)
    return apply_effects(state, player, action.target, action.effects, None)


def fill(state: State, action: Fill, strict: bool) -> Step:
    candidate = state.at(action.target)
    events = []
    for value in action.values:
        if value.what != "level" and action.target.player == COUNCIL:
            raise Illegal("bad_target", "E1", "A council card has no party or vote share.")
        candidate = _with_printed(candidate, action.target, value)
        facts = {
            **state.identify(action.target),
            "key": value.what,
            "printed": value.to,
            "now": getattr(candidate, value.what),
        }
        events.append(Event("filled", None, facts))
    return state.with_candidate(action.target, candidate), events


def _with_printed(candidate: Candidate, target: Target, value: Effect) -> Candidate:
    key, printed = value.what, getattr(candidate.card, value.what)
    if printed is not None and not is_same(printed, value.to):
        raise Illegal(
            "already_entered",
            None,
            "{target} has {key}={printed} already. To change it, `amend` that entry, or use `adjust`.",
            target=str(target),
            key=key,
            printed=printed,
        )
    now = getattr(candidate, key)  # an effect may have set it since
    if now is None:
        now = value.to + candidate.level_shift if isinstance(value.to, int) else value.to
    return changed(candidate, card=changed(candidate.card, **{key: value.to}), **{key: now})
