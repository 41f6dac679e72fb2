"""War of Election as the journal sees it: `start`, `step` and `outcome`."""

from collections.abc import Callable
from typing import Any

from rulesets import dealing
from rulesets.election import actions, campaign, count, effects, setup
from rulesets.election.cards import Card, Effect, NewsCard, Target
from rulesets.election.count import outcome, reported
from rulesets.election.setup import new_game, start
from rulesets.election.state import PLAYERS, State, Step
from rulesets.election.switches import parse_switches
from rulesets.game import Action, Event, Leave, changed, check_may_leave, game_over

__all__ = ["PLAYERS", "STORED", "VERSION", "new_game", "outcome", "parse_switches", "reported", "start", "step"]

VERSION = 1


def leave(state: State, action: Leave, strict: bool) -> Step:
    """E13: no more turns, and the player's candidates withdraw."""
    player = action.player
    if strict and state.phase == "over":
        raise game_over()
    check_may_leave(player, state.seats, state.left, "E13")
    state = changed(state, left=(*state.left, player))
    if player in state.lines:
        line = tuple(changed(candidate, withdrawn=True) for candidate in state.lines[player])
        state = changed(state, lines={**state.lines, player: line})
    events = [Event("left", "E13", {"player": player})]
    if state.play and player in (state.play.player, state.play.target.player):
        state = changed(state, play=None)
        events.append(Event("play_dropped", "E13", {}))
    return setup.start_campaign(state, events)


_STEPS: dict[type, Callable[[State, Any, bool], Step]] = {
    actions.Order: setup.reseat,
    actions.Districts: setup.lay_districts,
    actions.Deal: setup.deal,
    actions.Place: setup.place,
    actions.Draw: campaign.draw,
    actions.News: campaign.play_news,
    actions.Clarify: campaign.clarify,
    actions.Effects: campaign.take_effect,
    actions.Round: campaign.next_round,
    actions.Count: count.count,
    actions.Fill: effects.fill,
    actions.Adjust: effects.adjust,
    Leave: leave,
}
STORED = (actions.New, *_STEPS, *dealing.STORED, actions.Discard, Card, Effect, NewsCard, Target)


def physical_step(state: State, action: Action, strict: bool) -> Step:
    after, events = _STEPS[type(action)](state, action, strict)
    if after.races and not isinstance(action, actions.Count):
        after, again = count.recount(after, corrected=True)
        events += again
    return after, events


def step(state: State, action: Action, strict: bool) -> Step:
    if state.dealt or type(action) not in _STEPS:
        return dealing.route(state, action, strict, "election")
    return physical_step(state, action, strict)
