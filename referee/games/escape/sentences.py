"""A solo game of Escape in words."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from referee.text.language import _
from referee.games.escape.drawing import draw, legend, set_note, strip
from rulesets.escape.board import Board, edges, is_legal
from rulesets.escape.notation import parse_move
from rulesets.escape.rules import State
from rulesets.game import Event
from rulesets.packs import Known
from solvers.budget import OutOfBudget
from solvers.escape.solver import LARGEST_SWEPT, Solver


@lru_cache(maxsize=16)
def _fewest(deal: Board, rules: tuple[tuple[str, str], ...]) -> tuple[int | None, bool]:
    """The fewest swaps, or a lower bound, and whether it is exact. Bounded by work, so the log never varies."""
    work = 3_000_000 if len(deal.cards) <= LARGEST_SWEPT else 50_000
    try:
        moves = Solver(dict(rules)).solve(deal, lambda bound, positions: positions < work).moves
    except OutOfBudget as error:
        return error.where["at_least"], False
    return None if moves is None else len(moves), True


def _result(outcome: str, swaps: int, deal: Board, rules: dict[str, str]) -> str:
    fewest, is_exact = _fewest(deal, tuple(rules.items()))
    text = _("Escaped in {n:swap|swaps} (S3).", n=swaps) if outcome == "escaped" else _("The game is lost.")
    if fewest is None:
        return text + _(" This deal had no escape.")
    if not is_exact:
        return text + _(" The fewest possible is at least {n}; `escape solve` searches longer.", n=fewest)
    if (outcome, swaps) == ("escaped", fewest):
        return text + _(" That is the fewest possible.")
    return text + _(" The fewest possible is {n}.", n=fewest)


def sentence(event: Event) -> str:
    facts = event.facts
    match event.kind:
        case "dealt":
            return "\n".join([*draw(facts["layout"]), legend(facts["layout"]), *set_note(facts["layout"])])
        case "swapped":
            moves = [parse_move(facts["layouts"][0], name) for name in facts["moves"]]
            return strip(facts["layouts"], moves, facts["first"], with_start=False)
        case "caught":
            return _("Caught: the president on {square} is beside the protester on {protester} (S5).", **facts)
        case "ignored":
            return _("The play ended there, so this was ignored: {words}", **facts)
    return _result(**facts)


def progress(state: State) -> dict[str, Any]:
    fewest, is_exact = _fewest(state.deal, tuple(state.rules.items())) if state.ending else (None, False)
    return {
        "phase": "over" if state.ending else "moving",
        "round": 1,
        "turn": None if state.ending else state.seats[0],
        "awaiting": None if state.ending else "move",
        "layout": str(state.board),
        "swaps": len(state.moves),
        "outcome": state.ending or "unfinished",
        "fewest": fewest if is_exact else None,
    }


def next_step(state: State) -> str:
    if state.ending:
        return _(
            "The game is over. `undo` takes moves back, and `escape solve {layout}` shows the best way.",
            layout=str(state.deal),
        )
    return _("Next: `move a1-b1`, with any two squares, or `hint`")


def status_data(state: State) -> dict[str, Any]:
    return {"deal": str(state.deal), "moves": [*map(state.board.move_name, state.moves)], "rules": state.rules}


def status_text(state: State) -> str:
    lines = [_("Dealt {layout}, and {n:swap|swaps} made.", layout=str(state.deal), n=len(state.moves)), ""]
    lines += [*draw(state.board, state.moves[-1] if state.moves else ()), "", legend(state.board)]
    if state.ending:
        lines.append(_result(state.ending, len(state.moves), state.deal, dict(state.rules)))
    return "\n".join(line.rstrip() for line in lines)


def vocabulary(state: State, parameter: str, known: Known) -> Iterable[str]:
    return (
        state.board.move_name(move)
        for move in edges(state.board)
        if parameter == "moves" and is_legal(state.board, move)
    )
