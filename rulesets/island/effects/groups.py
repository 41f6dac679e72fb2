"""Whom an effect acts on."""

from typing import assert_never

from rulesets.effects.grammar import Group, extremes
from rulesets.island.cards import CROOKS, Effect, GroupWord
from rulesets.island.state import State
from rulesets.seats import check_present


def concerned(state: State, actor: str | None, effect: Effect) -> list[str]:
    """Return the players whom an effect's @ names as things stand, or else the actor."""
    if effect.group:
        return _members(state, actor, effect.group)
    if effect.player == "all":
        return state.present
    if effect.player == "others":
        return [name for name in state.present if name != actor]
    if effect.player == CROOKS:
        return _with_conscience(state, actor, 1)
    name = str(effect.player or actor)
    check_present(name, state.seats, state.left, "G15")
    return [name]


def _members(state: State, actor: str | None, group: Group[GroupWord]) -> list[str]:
    value = str(group.value)
    match group.word:
        case "self":
            return [str(actor)]
        case "conscience":
            return _with_conscience(state, actor, int(value))
        case "holds":
            return [name for name in state.present if state.players[name].held(value)]
        case "most" | "least":
            measures = {name: _measure(state, name, value) for name in state.present}
            return extremes(measures, is_most=group.word == "most")
        case "next":
            return [name for name in state.order if not state.players[name].done][1:2]
        case "backed":
            return [name for name in state.present if state.result in state.players[name].backed]
    assert_never(group.word)


def _with_conscience(state: State, actor: str | None, conscience: int) -> list[str]:
    return [name for name in state.order if name != actor and state.players[name].acting.conscience == conscience]


def _measure(state: State, name: str, what: str) -> int:
    if what == "cash":
        return state.cash(name)
    if what == "worth":
        return state.worth(name)
    return state.players[name].held(what)
