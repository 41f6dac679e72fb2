"""What stays on a player for a time: changes to the role, discounts and marks."""

from rulesets.effects.grammar import Mark, check_limit, ending_marks, last_round, with_mark, without_mark
from rulesets.island.cards import Effect
from rulesets.island.events import Cause, GameEvent, Marked, TraitChanged, TraitRestored, Unmarked
from rulesets.island.state import Player, State, Step, TraitChange


def change_trait(state: State, player: Player, effect: Effect, cause: Cause) -> tuple[State, GameEvent]:
    trait = effect.what
    assert trait == "politics" or trait == "management" or trait == "discount"
    until = last_round(state.round, effect.rounds or 1)
    changes = (*player.changes, TraitChange(trait, amount=effect.amount, until=until))
    player = player._replace(changes=changes)
    value = player.trait(trait) if player.role else None
    check_limit(value or sum(change.amount for change in changes if change.trait == trait), effect)
    return state.with_player(player), TraitChanged(
        kind="trait", rule=cause, player=player.name, trait=trait, change=effect.amount, value=value, until=until
    )


def mark(state: State, player: Player, effect: Effect, cause: Cause) -> tuple[State, GameEvent]:
    assert effect.text
    until = last_round(state.round, effect.rounds) if effect.rounds else None
    player = player._replace(marks=with_mark(player.marks, Mark(effect.text, until)))
    return state.with_player(player), Marked(
        kind="marked", rule=cause, player=player.name, mark=effect.text, until=until
    )


def unmark(state: State, player: Player, effect: Effect, cause: Cause) -> tuple[State, GameEvent]:
    kept = without_mark(player.marks, effect.text)
    gone = [old.text for old in player.marks if old not in kept]
    state = state.with_player(player._replace(marks=kept))
    return state, Unmarked(kind="unmarked", rule=cause, player=player.name, marks=gone)


def end_what_lasted(state: State) -> Step:
    """End the changes and marks whose last round is being settled."""
    events: list[GameEvent] = []
    for name, player in state.players.items():
        if not (player.marks or player.changes):
            continue
        for trait, amount, until in player.changes:
            if until <= state.round:
                events.append(TraitRestored(kind="trait_ended", rule=None, player=name, trait=trait, change=amount))
        ending = ending_marks(player.marks, state.round)
        if ending:
            events.append(Unmarked(kind="unmarked", rule=None, player=name, marks=[old.text for old in ending]))
        changes = tuple(change for change in player.changes if change.until > state.round)
        marks = tuple(old for old in player.marks if old not in ending)
        state = state.with_player(player._replace(changes=changes, marks=marks))
    return state, events
