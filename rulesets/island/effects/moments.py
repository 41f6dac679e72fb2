"""The moments at which waiting effects happen. What they do sets off no others."""

from collections.abc import Sequence

from rulesets.effects.waiting import take_due
from rulesets.island.cards import goods_of
from rulesets.island.effects.groups import concerned
from rulesets.island.effects.reading import CardReader
from rulesets.island.events import GameEvent, SetOff
from rulesets.island.state import State, Step, WaitingEffect


def reach(
    state: State,
    moment: str,
    doer: str | None = None,
    thing: str | None = None,
    among: Sequence[WaitingEffect] | None = None,
) -> Step:
    """Apply what waits for this moment, which a player may have brought about with a good or a camp."""

    def concerns(one: WaitingEffect) -> bool:
        when = one.when
        if (among is not None and one not in among) or (when.only and thing not in goods_of(when.only)):
            return False
        if not (doer and when.whom):
            return doer in (None, one.bearer)
        return when.whom.player not in state.left and doer in concerned(state, one.player, when.whom)

    due, left = take_due(state.waiting, moment, concerns)
    events: list[GameEvent] = []
    reached = state
    after = state._replace(waiting=left) if due else state
    for one in due:
        reader = CardReader(after, one.player, None, one.card)
        reader.them = doer
        reader.is_late = True
        reader.played_on = reached
        after, caused = reader.read(one.words)
        if caused:
            events.append(
                SetOff(kind="set_off", rule=None, bearer=one.bearer, moment=moment, card=one.card, entry=one.entry)
            )
            events += caused
    return after, events


def after_trades(state: State, events: list[GameEvent]) -> Step:
    """Reach a moment for each card or vote that these events tell of. Starting goods are no purchase (G2)."""
    moments: list[tuple[str, str, str]] = []
    for event in events:
        if event["kind"] == "bought" and event["rule"] != "G2":
            moments += [("buy", event["player"], event["good"])] * event["n"]
        elif event["kind"] == "sold":
            moments += [("sell", event["player"], event["good"])] * event["n"]
        elif event["kind"] == "voted":
            moments += [("vote", event["player"], event["camp"])] * event["n"]
    events = list(events)
    for moment, player, thing in moments:
        state, caused = reach(state, moment, player, thing)
        events += caused
    return state, events


def at_new_turn(before: State, state: State) -> Step:
    """Reach the moment `turn`, if one has just started. A turn that was put off has started already."""
    player = state.in_turn
    is_new = before.starting or before.round != state.round or before.in_turn != player
    if not (player and is_new) or state.players[player].is_put_off:
        return state, []
    return reach(state, "turn", player)


def at_settlement(state: State, *, is_end: bool) -> Step:
    state, events = reach(state, "settle")
    if not is_end:
        return state, events
    state, last = reach(state, "end")
    return state, events + last
