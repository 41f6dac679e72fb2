"""What happens by itself in a dealt game, between one decision and the next."""

from rulesets.election import actions, campaign, count, setup
from rulesets.election.dealt import piles
from rulesets.election.dealt.piles import DISCARDS, IN_PLAY, Cards
from rulesets.election.effects.lapses import as_counted
from rulesets.election.events import ElectionEvent
from rulesets.election.state import ROUNDS, State, Step, face_down, stand


def go_on(state: State, dealt: Cards, events: list[ElectionEvent]) -> Step:
    """After these events, do all that needs no decision: turn up the lines, draw, start the next round, count.

    `dealt` is where the cards lie now. It is put into the state once, when they have stopped moving.
    """
    if state.play:
        return state._replace(dealt=dealt), events
    if not state.round:
        state = state._replace(dealt=dealt)
        if state.unplaced:
            return state, events
        state, started = _turn_up_lines(state, dealt)
        events = events + started
    dealt = draw_extra(dealt, events).move_all(IN_PLAY, DISCARDS)

    player = state.in_turn
    if not player and not state.races and state.round < ROUNDS:
        state, started = campaign.next_round(state, actions.Round(state.round + 1), strict=True)
        dealt = draw_extra(dealt, started)
        events = events + started
        player = state.in_turn

    if player:
        return _start_turn(state, dealt, player), events
    if state.phase == "over":
        return state._replace(dealt=dealt), events
    state, counted = count_with_dealer(state, dealt)
    return state, events + counted


def _turn_up_lines(state: State, dealt: Cards) -> Step:
    """E3: turn up the lines. No event repeats that each was laid."""
    lines = dict(state.lines)
    for player in state.seats:
        if player not in state.left:
            lines[player] = tuple(map(stand, piles.characters_in(dealt, face_down(player))))
    return setup.first_round(state._replace(lines=lines))


def draw_extra(dealt: Cards, events: list[ElectionEvent]) -> Cards:
    """E5: draw and discard as effects say, before the played card is discarded. The cards held longest go first."""
    for event in events:
        if event["kind"] == "extra_draw" or event["kind"] == "hand_changed":
            player = event["player"]
            if event["cards"] < 0:
                dealt = dealt.move(dealt.piles.get(player, ())[: -event["cards"]], player, DISCARDS)
            else:
                dealt = piles.draw(dealt, event["cards"], player)
    return dealt


def _start_turn(state: State, dealt: Cards, player: str) -> State:
    """E5: the hand is refilled, once in a turn."""
    if state.turn.drew and state.order[state.turn.seat] == player:
        return state._replace(dealt=dealt)
    held = len(dealt.piles.get(player, ()))
    turn = state.new_turn(state.order.index(player), drew=True)
    return state._replace(dealt=piles.draw(dealt, max(0, turn.allowed - held), player), turn=turn)


def count_with_dealer(state: State, dealt: Cards) -> Step:
    """E11: a card is turned up for each council that needs a die."""
    ahead, races = count.look_ahead(as_counted(state))
    dice = []
    for district, race in enumerate(races, 1):
        if district not in state.dice and race.needs_die:
            dealt, die = piles.turn_up(dealt)
            dice.append((district, die))
    return count.count(
        state._replace(dealt=dealt, count_values=ahead.count_values),
        actions.Count(tuple(dice)),
        strict=False,
        so_far=races,
    )
