"""Escape on a page: a game with its way out, or the way out alone."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import islice
from string import ascii_lowercase
from typing import NamedTuple

from referee.framework.answer import Answer, Data
from referee.framework.progress import watching
from referee.games.escape.answers.paths import solution_heading
from referee.games.escape.answers.reasons import reason_answer
from referee.games.escape.answers.stages import stage_text
from referee.games.escape.drawing import face, legend, set_note
from referee.games.escape.sentences import ending_text, result_text, review_lines, sentence
from referee.journal.position import Played
from referee.pages.frame import Page
from referee.text.language import _
from rulesets.escape.board import Board, Move, Square, swap
from rulesets.escape.events import GameEvent
from rulesets.escape.state import State
from rulesets.game import Action
from rulesets.switches import Rules
from solvers.budget import BudgetError
from solvers.escape.breadth_first import Solution
from solvers.escape.solver import Solver
from solvers.escape.stages import path_of, stages_of

TEMPLATE = "games/escape/page.html"

_LARGEST_LIVE = 12  # A board of more squares may take too long to solve at each move.
_SECONDS = 10  # If the shortest path takes longer to find, the page shows a quick one.


class Panel(NamedTuple):
    """One board in a path."""

    title: str
    letters: str  # These name the columns.
    rows: list[list[tuple[str, str, bool]]]  # Each card has its letter, its face, and whether it has just moved.


def _panel(title: str, board: Board, moved: Collection[Square]) -> Panel:
    cards = [(card, face(card), square in moved) for square, card in enumerate(board.cards)]
    rows = [cards[first : first + board.width] for first in range(0, len(cards), board.width)]
    return Panel(title, ascii_lowercase[: board.width], rows)


def _panels(title: str, board: Board, moves: Iterable[Move]) -> list[Panel]:
    panels = [_panel(title, board, ())]
    for n, move in enumerate(moves, 1):
        board = swap(board, move)
        panels.append(_panel(f"{n}. {board.move_name(move)}", board, move))
    return panels


@lru_cache(maxsize=64)
def _solve(board: Board, switches: tuple[tuple[str, str], ...]) -> Solution:
    rules = dict(switches)
    with watching(2 * _SECONDS) as patient, watching(_SECONDS) as progress:
        try:
            return Solver(rules).solve(board, progress)
        except BudgetError:
            return Solver(rules).solve(board, patient, quick=True)


@lru_cache(maxsize=64)
def _reason(board: Board, switches: tuple[tuple[str, str], ...]) -> Answer:
    with watching(_SECONDS) as progress:
        return reason_answer(board, dict(switches), progress)


def _way_out(title: str, board: Board, rules: Rules) -> Data:
    solution = _solve(board, tuple(rules.items()))
    stages = stages_of(board, solution.moves or (), rules)
    panels = iter(_panels(title, board, path_of(stages)))
    start = next(panels)
    told = [(stage_text(stage), list(islice(panels, len(stage.moves)))) for stage in stages]
    reason = _reason(board, tuple(rules.items())).text().split("\n") if solution.moves is None else []
    return {"verdict": solution_heading(board, solution), "solution": [start], "stages": told, "reason": reason}


def _progress(state: State, may_search: bool) -> str:
    swaps = len(state.moves)
    if not state.ending:
        return _("{n:swap|swaps} so far", n=swaps)
    if may_search:
        return result_text(state.ending, swaps, state.deal, state.rules, with_advice=False)
    return ending_text(state.ending, swaps)


def values(played: Sequence[Played[State, GameEvent]], is_live: bool) -> Data:
    position = played[-1].position
    state = position.state
    may_search = not is_live or len(state.deal.cards) <= _LARGEST_LIVE
    is_from_here = is_live and position.is_live and not state.ending
    way_out: Data = {"solution": None}
    if may_search and is_from_here:
        way_out = _way_out(_("now"), state.board, state.rules)
    elif may_search:
        way_out = _way_out(_("start"), state.deal, state.rules)
    return {
        "progress": _("Abandoned") if position.abandoned else _progress(state, may_search),
        "played": _panels(_("start"), state.deal, state.moves),
        "legend": legend(state.deal),
        "notes": set_note(state.deal),
        "review": review_lines(state.deal, state.moves, state.rules) if state.ending and may_search else [],
        "is_over": bool(state.ending),
        "is_from_here": is_from_here,
        **way_out,
    }


def has_own_section(event: GameEvent) -> bool:
    return event["kind"] in ("dealt", "swapped", "result")


def plain_sentence(event: GameEvent) -> str:
    return sentence(event)


def house_rules(rules: Rules) -> list[str]:
    return []


def introduction(action: Action) -> str:
    return ""


def solution_page(board: Board, rules: Rules) -> Page:
    shown = {"legend": legend(board), **_way_out(_("start"), board, rules)}
    return Page("games/escape/solution.html", _("Escape from the Presidential Office"), shown)
