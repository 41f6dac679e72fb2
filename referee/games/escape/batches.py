"""Solving a file of layouts, with a line of answer for each."""

from collections.abc import Iterator, Mapping

from referee.command.answer import Answer, refusal
from referee.command.clock import watching
from referee.files.reading import Reader, check_length, explaining, read_lines
from referee.games.escape.paths import path_text, solution_data
from referee.text.language import _
from rulesets.errors import N_, Problem
from rulesets.escape.board import Board
from rulesets.escape.notation import parse_layout
from rulesets.switches import Rules
from solvers.budget import OutOfBudget
from solvers.escape.breadth import Solution
from solvers.escape.solver import Solver


def read_batch(path: str, reader: Reader) -> dict[int, Board]:
    """Each layout, by the number of its line."""
    layouts = {}
    with explaining(reader) as noting:
        for n, line in enumerate(read_lines(path, noting), 1):
            try:
                check_length(len(line))
                if text := line.partition("#")[0].strip():
                    layouts[n] = parse_layout(text)
            except Problem as problem:
                raise problem.inside(N_("Line {line}: {cause}"), line=n) from None
    return layouts


def _answer(board: Board, solution: Solution) -> Answer:
    def text() -> str:
        if solution.moves is None:
            return f"{board}  {_('no escape')}"
        remark = "" if solution.proved else _("(not proved shortest)")
        return f"{board}  {len(solution.moves)}  {path_text(board, solution.moves)}  {remark}".rstrip()

    return Answer(lambda: solution_data(board, solution), text, verbatim=True)


def solve_batch(layouts: Mapping[int, Board], rules: Rules, seconds: float, quick: bool) -> Iterator[Answer]:
    """Each layout has its own `seconds`, and one that runs out does not stop the rest."""
    solver = Solver(rules, many=True)
    for n, board in layouts.items():
        try:
            with watching(seconds) as watch:
                solution = solver.solve(board, watch, quick=quick)
            yield _answer(board, solution)
        except OutOfBudget as problem:
            yield refusal(problem.inside(N_("Line {line}: {cause}"), line=n))
