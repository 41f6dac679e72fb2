"""What stays in force for a time: changes to the role, bent rules and marks."""

from typing import TypeVar

from rulesets.effects.grammar import Mark, check_limit, ending_marks, last_round, with_mark, without_mark
from rulesets.effects.waiting import outlasting
from rulesets.island.cards import TRAITS, Effect, goods_of
from rulesets.island.events import (
    Cause,
    Decreed,
    Dividends,
    GameEvent,
    Marked,
    TradeBent,
    TraitChanged,
    TraitRestored,
    Unmarked,
)
from rulesets.island.state import Decree, Dividend, Player, State, Step, TraitChange, WaitingEffect
from rulesets.packs import spellings_of
from rulesets.words import fold

Lasting = TypeVar("Lasting", TraitChange, Dividend, Decree)
Change = tuple[State, GameEvent]


def _until(state: State, effect: Effect) -> int:
    return last_round(state.round, effect.rounds or 1)


def change_trait(state: State, player: Player, effect: Effect, cause: Cause) -> Change:
    trait = next(trait for trait in TRAITS if trait == effect.what)
    change = TraitChange(trait, effect.amount, _until(state, effect), effect.good, effect.is_percent)
    player = player._replace(changes=(*player.changes, change))
    value = state.trait(player, trait) if player.role else None
    if effect.good:
        value = min(map(player.discount_on, goods_of(effect.good)))
    check_limit(value or sum(each.amount for each in player.changes if each.trait == trait), effect)
    event = TraitChanged(
        kind="trait", rule=cause, player=player.name, trait=trait, change=effect.amount, value=value, until=change.until
    )
    _add_details(event, change)
    return state.with_player(player), event


def _add_details(event: TraitChanged | TraitRestored, change: TraitChange) -> None:
    if change.good:
        event["good"] = change.good
    if change.is_percent:
        event["is_percent"] = True


def multiply_dividends(state: State, player: Player, effect: Effect, cause: Cause) -> Change:
    event = Dividends(kind="dividends", rule="G11", player=player.name, times=effect.amount)
    if not (effect.good or effect.rounds):
        return state.with_player(player._replace(dividends=effect.amount)), event
    multiplier = Dividend(effect.good, effect.amount, _until(state, effect))
    event["good"] = multiplier.good
    event["until"] = multiplier.until
    return state.with_player(player._replace(multipliers=(*player.multipliers, multiplier))), event


def bend_trade(state: State, player: Player, effect: Effect, cause: Cause) -> Change:
    decree = Decree(str(effect.text), _until(state, effect), effect.good)
    state = state.with_player(player._replace(trading=(*player.trading, decree)))
    event = TradeBent(kind="trade", rule=cause, player=player.name, trade=decree.word, until=decree.until)
    if decree.good:
        event["good"] = decree.good
    return state, event


def decide_election(state: State, effect: Effect, cause: Cause) -> Step:
    decree = Decree(str(effect.text), _until(state, effect))
    state = state._replace(decrees=(*state.decrees, decree))
    return state, [Decreed(kind="decreed", rule=cause, result=decree.word, until=decree.until)]


def mark(state: State, player: Player, effect: Effect, cause: Cause) -> Change:
    assert effect.text
    until = last_round(state.round, effect.rounds) if effect.rounds else None
    player = player._replace(marks=with_mark(player.marks, Mark(effect.text, until)))
    return state.with_player(player), Marked(
        kind="marked", rule=cause, player=player.name, mark=effect.text, until=until
    )


def unmark(state: State, player: Player, effect: Effect, cause: Cause) -> Change:
    kept = without_mark(player.marks, effect.text)
    gone = [old.text for old in player.marks if old not in kept]
    lifted = [one for one in state.waiting if one.bearer == player.name and _goes_by(one, effect.text)]
    gone += [one.card or str(one.when) for one in lifted]
    state = state._replace(waiting=tuple(one for one in state.waiting if one not in lifted))
    state = state.with_player(player._replace(marks=kept))
    return state, Unmarked(kind="unmarked", rule=cause, player=player.name, marks=gone)


def _goes_by(waiting: WaitingEffect, text: str | None) -> bool:
    """Whether `unmark` means this waiting effect, by its card, its moment or its entry. With no text, it means all."""
    names = [*spellings_of(waiting.card or ""), waiting.when.moment, str(waiting.entry)]
    return text is None or fold(text) in names


def _outlasting(in_force: tuple[Lasting, ...], ended_round: int) -> tuple[Lasting, ...]:
    return tuple(each for each in in_force if each.until > ended_round)


def end_what_lasted(state: State) -> Step:
    """End the changes, bent rules and marks whose last round is being settled."""
    events: list[GameEvent] = []
    for name, player in state.players.items():
        if not (player.marks or player.changes or player.multipliers or player.trading):
            continue
        for change in player.changes:
            if change.until <= state.round:
                ended = TraitRestored(
                    kind="trait_ended", rule=None, player=name, trait=change.trait, change=change.amount
                )
                _add_details(ended, change)
                events.append(ended)
        ending = ending_marks(player.marks, state.round)
        if ending:
            events.append(Unmarked(kind="unmarked", rule=None, player=name, marks=[old.text for old in ending]))
        player = player._replace(
            changes=_outlasting(player.changes, state.round),
            multipliers=_outlasting(player.multipliers, state.round),
            trading=_outlasting(player.trading, state.round),
            marks=tuple(old for old in player.marks if old not in ending),
        )
        state = state.with_player(player)
    if state.waiting:
        state = state._replace(waiting=outlasting(state.waiting, state.round))
    if state.decrees and not state.over:  # The last election's result still counts for `@backed`.
        state = state._replace(decrees=_outlasting(state.decrees, state.round))
    return state, events
