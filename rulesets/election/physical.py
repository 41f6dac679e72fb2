"""A game with physical cards: which rule takes each action."""

from typing import assert_never

from rulesets.dealing import not_dealt
from rulesets.election import actions, campaign, corrections, count, setup
from rulesets.election.count_moments import before_count
from rulesets.election.effects.cancel import past_cancelling
from rulesets.election.effects.playing import reach
from rulesets.election.effects.swaps import tell_once
from rulesets.election.finishing import finish
from rulesets.election.state import State, Step
from rulesets.election.titles import scores
from rulesets.finishing import Finish
from rulesets.game import Action, game_over
from rulesets.seats import Leave, check_may_leave


def step(state: State, action: Action, strict: bool) -> Step:
    if not isinstance(action, actions.PhysicalAction):
        raise not_dealt()
    before = state
    state, events = _follow(before_count(state), action, strict)
    if isinstance(action, actions.Count | Finish):
        return state, events
    if state.waiting and state.round and not before.round:
        state, happened = reach(state, "round")
        events += happened
    if state.races:
        state, recounted = count.after_correction(state, scores(before))
        events += recounted
    return tell_once(state, events)


def _follow(state: State, action: actions.PhysicalAction, strict: bool) -> Step:
    match action:
        case actions.News():
            return campaign.play_news(state, action, strict)
        case actions.Clarify():
            return campaign.clarify(state, action, strict)
        case actions.Effects():
            return campaign.take_effect(state, action)
        case actions.Draw():
            return campaign.draw(state, action, strict)
        case actions.Round():
            return campaign.next_round(state, action, strict)
        case actions.Count():
            return count.count(state, action, strict)
        case Finish():
            return finish(state, lambda ended: count.count(ended, actions.Count(), strict=False))
        case actions.Order():
            return setup.reseat(state, action, strict)
        case actions.Districts():
            return setup.lay_districts(state, action)
        case actions.Deal():
            return setup.deal(state, action, strict)
        case actions.Place():
            return setup.place(state, action, strict)
        case actions.Fill():
            return corrections.fill(state, action)
        case actions.Adjust():
            return corrections.adjust(state, action)
        case Leave():
            return leave(state, action.player, strict)
    assert_never(action)


def leave(state: State, player: str, strict: bool) -> Step:
    """E13: the player takes no more turns, and their candidates withdraw."""
    if strict and state.phase == "over":
        raise game_over()
    check_may_leave(player, state.seats, state.left, "E13")
    state = past_cancelling(state)._replace(left=(*state.left, player))
    if player in state.lines:
        withdrawn = tuple(candidate._replace(withdrawn=True) for candidate in state.lines[player])
        state = state.with_line(player, withdrawn)
    state, events = setup.start_campaign(state, {"kind": "left", "rule": "E13", "player": player})
    if state.play and player in (state.play.player, state.play.target.player):
        state = state._replace(play=None)
        events.append({"kind": "play_dropped", "rule": "E13"})
    return state, events
