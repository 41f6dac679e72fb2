"""Whom an effect acts on, and whether a test holds."""

from typing import assert_never

from rulesets.effects.grammar import Group, extremes
from rulesets.effects.ranges import is_range, parse_range
from rulesets.island.cards import CROOKS, Effect, Figure, GroupWord, Whom
from rulesets.island.state import State
from rulesets.seats import check_present


def concerned(state: State, actor: str | None, whom: Effect | Whom) -> list[str]:
    """Return the players whom an @ names as things stand, or else the actor."""
    if whom.group:
        return _members(state, actor, whom.group)
    if whom.player == "all":
        return state.present
    if whom.player == "others":
        return [name for name in state.present if name != actor]
    if whom.player == CROOKS:
        return _members(state, actor, Group("conscience", "1"))
    name = str(whom.player or actor)
    check_present(name, state.seats, state.left, "G15")
    return [name]


def holds(state: State, actor: str | None, test: Whom | Figure) -> bool:
    """Whether the board passes a test, or the actor is in its group. No group leaves the actor out here."""
    if isinstance(test, Whom):
        return test.player not in state.left and actor in concerned(state, None, test)
    if test.name == "result":
        return state.result == test.value
    figures = {**state.prices, **state.votes, "round": state.round}
    return _is_within(figures[test.name], test.value)


def _is_within(figure: int | None, limits: str) -> bool:
    return figure is not None and parse_range(limits, limits).holds(figure)


def _members(state: State, actor: str | None, group: Group[GroupWord]) -> list[str]:
    value = str(group.value)
    match group.word:
        case "self" | "them":  # At its moment, `them` has been replaced by a name.
            return [str(actor)]
        case "conscience" if not is_range(value):
            others = [name for name in state.order if name != actor]
            return [name for name in others if state.players[name].conscience == int(value)]
        case "conscience" | "cash" | "worth" | "politics" | "management" | "number" | "events":
            return [name for name in state.present if _is_within(_figure(state, name, group.word), value)]
        case "holds":
            good, _colon, count = value.partition(":")
            held = {name: state.players[name].held(good) for name in state.present}
            return [name for name, n in held.items() if (_is_within(n, count) if count else n)]
        case "most" | "least":
            figures = {name: n for name in state.present if (n := _figure(state, name, value)) is not None}
            return extremes(figures, is_most=group.word == "most")
        case "next":
            return [name for name in state.order if not state.players[name].done][1:2]
        case "backed":
            return [name for name in state.present if state.result in state.players[name].backed]
    assert_never(group.word)


def _figure(state: State, name: str, what: str) -> int | None:
    """Return one of a player's figures, or None if it belongs to a role that they do not have yet."""
    player = state.players[name]
    match what:
        case "cash":
            return player.cash
        case "worth":
            return state.worth(name)
        case "events":
            return state.events_drawn(name)
        case "politics":
            return player.politics if player.role else None
        case "management":
            return player.management if player.role else None
        case "conscience":
            return player.conscience if player.role else None
        case "number":
            return player.role.number if player.role else None
    return player.held(what)
