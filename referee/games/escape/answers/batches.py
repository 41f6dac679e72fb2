"""Solve a file of layouts, or check a file of paths, with a line of answer for each."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from referee.files.reading import Reader, check_length, collecting_remarks, read_lines
from referee.framework.answer import Answer, refusal
from referee.framework.progress import watching
from referee.games.escape.answers.paths import path_text, solution_data
from referee.games.escape.answers.verdicts import ruling, verdict_data
from referee.text.language import _
from rulesets.errors import N_, RefereeError
from rulesets.escape.board import Board, Move, judge
from rulesets.switches import Rules
from solvers.budget import BudgetError
from solvers.escape.breadth_first import Solution
from solvers.escape.solver import Solver

T = TypeVar("T")


def read_batch(path: str, reader: Reader, parse: Callable[[str], T]) -> dict[int, T]:
    """Parse each line that is not blank or a comment, and return the results by line number."""
    parsed = {}
    with collecting_remarks(reader) as noting:
        for n, line in enumerate(read_lines(path, noting), 1):
            try:
                check_length(len(line))
                if text := line.partition("#")[0].strip():
                    parsed[n] = parse(text)
            except RefereeError as problem:
                raise problem.inside(N_("Line {line}: {cause}"), line=n) from None
    return parsed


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
            with watching(seconds) as progress:
                solution = solver.solve(board, progress, quick=quick)
            yield _answer(board, solution)
        except BudgetError as problem:
            yield refusal(problem.inside(N_("Line {line}: {cause}"), line=n))


def _marked(n: int, deal: Board, moves: Sequence[Move], rules: Rules) -> Answer:
    verdict = judge(deal, moves, rules)
    data = {**verdict_data(verdict), "line": n, "deal": str(deal)}
    return Answer(lambda: data, lambda: f"{n}  {deal}  {ruling(verdict, moves, rules)}", verbatim=True)


def check_batch(claims: Mapping[int, tuple[Board, Sequence[Move]]], rules: Rules) -> Iterator[Answer]:
    for n, (deal, moves) in claims.items():
        yield _marked(n, deal, moves, rules)
