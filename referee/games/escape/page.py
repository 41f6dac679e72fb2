"""Escape on a page: a game with its way out, or the way out alone."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from referee.command.answer import Data
from referee.command.clock import watching
from referee.games.escape.drawing import face, legend
from referee.games.escape.paths import solution_heading
from referee.journal.position import Played
from referee.pages.frame import Page
from referee.text.language import _
from rulesets.escape.board import Board, Move, Square, judge
from rulesets.escape.events import GameEvent
from rulesets.escape.state import State
from rulesets.switches import Rules
from solvers.budget import OutOfBudget
from solvers.escape.breadth import Solution
from solvers.escape.solver import Solver

TEMPLATE = "games/escape/page.html"

_SECONDS = 10  # for a shortest path; after that the page shows a quick one


class Panel(NamedTuple):
    """One board in a path."""

    title: str
    width: int
    cards: list[tuple[str, str, bool]]  # each one's letter, its face, and whether it has just moved


def _panel(title: str, board: Board, moved: Collection[Square]) -> Panel:
    cards = [(card, face(card), square in moved) for square, card in enumerate(board.cards)]
    return Panel(title, board.width, cards)


def _panels(deal: Board, moves: Sequence[Move], rules: Rules) -> list[Panel]:
    boards = judge(deal, moves, rules).boards
    panels = [_panel(_("start"), deal, ())]
    for n, move in enumerate(moves, 1):
        panels.append(_panel(f"{n}. {deal.move_name(move)}", boards[n], move))
    return panels


def _solve(board: Board, rules: Rules) -> Solution:
    with watching(2 * _SECONDS) as patient, watching(_SECONDS) as watch:
        try:
            return Solver(rules).solve(board, watch)
        except OutOfBudget:
            return Solver(rules).solve(board, patient, quick=True)


def _way_out(board: Board, rules: Rules) -> Data:
    solution = _solve(board, rules)
    return {
        "verdict": solution_heading(board, solution),
        "solution": _panels(board, solution.moves or (), rules),
        "legend": legend(board),
    }


def values(played: Sequence[Played[State, GameEvent]]) -> Data:
    state = played[-1].position.state
    return {"played": _panels(state.deal, list(state.moves), state.rules), **_way_out(state.deal, state.rules)}


def has_own_section(event: GameEvent) -> bool:
    return event["kind"] == "dealt" or event["kind"] == "swapped"


def solution_page(board: Board, rules: Rules) -> Page:
    return Page(TEMPLATE, _("Escape from the Presidential Office"), {"status": None, **_way_out(board, rules)})
