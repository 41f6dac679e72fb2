"""What a game of War of Election awaits, and what to type for it."""

from typing import Literal, assert_never

from referee.games.definition import Stage
from referee.text.language import _
from rulesets.election.cards import COUNCIL
from rulesets.election.state import ROUNDS, State
from rulesets.election.wind import fill_commands

Awaited = Literal["districts", "place", "news", "clarify", "effect", "round", "count", "fill", "die", "value"]


def _onward(state: State) -> Literal["round", "count"]:
    return "round" if state.round < ROUNDS else "count"


def awaiting(state: State) -> Awaited | None:
    phase = state.phase
    match phase:
        case "setup":
            return "place" if COUNCIL in state.lines else "districts"
        case "campaign":
            if state.play:
                return state.play.awaiting
            return "news" if state.in_turn else _onward(state)
        case "count":
            if state.races[-1].needs_value:
                return "value"
            return "fill" if state.races[-1].missing else "die"
        case "over":
            return None
    assert_never(phase)


def progress(state: State) -> Stage:
    return {"phase": state.phase, "round": state.round, "turn": state.in_turn, "awaiting": awaiting(state)}


def next_step(state: State) -> str:
    awaited = awaiting(state)
    if awaited is None:
        return _("The game is over. `status` shows the table, and `export` prints the game as a script.")
    if state.dealt:
        return _dealt_step(state)
    match awaited:
        case "districts":
            return _("Next: the six council cards, `districts CITY:POWER:LEVEL ...`")
        case "place":
            return _(
                "Next: the lines of {players}, `place {first:q} COLOUR:POWER:LEVEL ...`",
                players=state.unplaced,
                first=state.unplaced[0],
            )
        case "news":
            return _(
                "Next in round {n}: `news {player:q} TARGET DIE`, or a later player, or `{onward}`",
                n=state.round,
                player=state.in_turn,
                onward=_onward(state),
            )
        case "clarify":
            assert state.play
            owner = state.play.target.player
            if state.play.card:
                return _("Next: {player}'s press conference, `clarify DIE` or `clarify no`", player=owner)
            return _(
                "Next: {player}'s press conference, `clarify DIE`, or if none is held `effect EFFECT`", player=owner
            )
        case "effect":
            return _("Next: what the card says, `effect EFFECT`")
        case "round" | "count":
            return _("Next: everyone has played in round {n}, so `{onward}`", n=state.round, onward=awaited)
        case "fill":
            missing = state.races[-1].missing_at(len(state.races))
            return _("Next: the count needs {commands}", commands=fill_commands(missing))
        case "value":
            return _("Next: a waiting card needs a value. `count` says which")
        case "die":
            return _("Next: turn up a die for the council of district {n}, `count DIE`", n=len(state.races))
    assert_never(awaited)


def _dealt_step(state: State) -> str:
    if state.play:
        return _(
            "Next: {player} may hold a press conference, `clarify` or `clarify no`", player=state.play.target.player
        )
    if player := state.in_turn:
        return _(
            "Next in round {n}: `hand {player:q}`, then `news {player:q} TARGET CARD`, `discard {player:q} CARD` or "
            "`pass`",
            n=state.round,
            player=player,
        )
    return _(
        "Next: `hand {player:q}`, then lay its six numbers in any order, `place {player:q} 1 2 3 4 5 6`",
        player=state.unplaced[0],
    )
