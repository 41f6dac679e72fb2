"""G5 and G6: playing an event card or a skill, in turn or as a reaction."""

from rulesets.errors import N_, RuleError
from rulesets.island.actions import PlayEvent, Skill
from rulesets.island.cards import Effects
from rulesets.island.effects.moments import reach
from rulesets.island.effects.reading import CardReader
from rulesets.island.events import Fee, NoFee
from rulesets.island.state import LastCard, State, Step
from rulesets.island.trade import no_cash
from rulesets.island.turns import check_playing, take_turn
from rulesets.seats import check_present


def _take_part(state: State, action: PlayEvent | Skill, strict: bool) -> State:
    """A reaction is played out of turn, and ends nobody's."""
    if not action.is_reaction:
        return take_turn(state, action.player, strict)
    check_playing(state)
    check_present(action.player, state.seats, state.left, "G15")
    return state


def play_event(before: State, action: PlayEvent, strict: bool) -> Step:
    """G5: a turn plays up to three cards, each with its fee."""
    state = _take_part(before, action, strict)
    player = state.players[action.player]
    if strict:
        _check_event(state, action)
    played = player.events if action.is_reaction else player.events + 1
    state = state.with_player(player._replace(events=played, hand=max(player.hand - 1, 0)))
    state, paid = _pay_fee(state, player.name, action.fee)
    state, caused = _land(CardReader(state, player.name, "G5", action.name), action.effects, before)
    if not before.waiting:
        return state, paid + caused
    state, set_off = reach(state, "event", player.name, among=before.waiting)
    assert state.last_card
    return state._replace(last_card=state.last_card._replace(final=state.standing)), paid + caused + set_off


def _check_event(state: State, action: PlayEvent) -> None:
    player = state.players[action.player]
    if player.events >= player.most_events and not action.is_reaction:
        raise RuleError(
            "turn_limit",
            "G5",
            "{player} has played {n:event card|event cards}, the most in a turn.",
            player=player.name,
            n=player.events,
        )
    if not (state.events_drawn(player.name) if action.is_reaction else player.hand):
        raise RuleError(
            "no_card", "G5", "{player} has played every event card drawn so far: a turn draws 2.", player=player.name
        )


def _pay_fee(state: State, name: str, fee: int) -> Step:
    """G5: conscience 3 never pays, and nobody plays a card whose fee they cannot pay."""
    if not fee:
        return state, []
    player = state.players[name]
    if player.conscience == 3:
        return state, [NoFee(kind="no_fee", rule="G5", player=name)]
    if fee > player.cash:
        raise no_cash(
            name,
            fee - player.cash,
            "G5",
            N_("The fee is {fee} and {player} has {cash}, so must sell first or keep the card."),
            fee=fee,
            cash=player.cash,
        )
    state = state.with_cash(name, -fee)
    return state, [Fee(kind="fee", rule="G5", player=name, amount=-fee, balance=state.cash(name))]


def use_skill(before: State, action: Skill, strict: bool) -> Step:
    """G6: a role's skill is used once in a turn."""
    state = _take_part(before, action, strict)
    player = state.players[action.player]
    if strict and player.used_skill:
        raise RuleError("turn_limit", "G6", "{player} has used the role's skill this turn already.", player=player.name)
    state = state.with_player(player._replace(used_skill=True))
    return _land(CardReader(state, player.name, "G6", player.acting.name), action.effects, before)


def _land(reader: CardReader, effects: Effects, played_on: State) -> Step:
    """Apply a card that has been paid for, and keep it as the last one played."""
    before = reader.state.standing
    reader.played_on = played_on
    state, events = reader.read(effects)
    after = state.standing
    return state._replace(last_card=LastCard(tuple(reader.came_to), before, after, after)), events
