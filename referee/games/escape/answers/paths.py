"""Answers about the way out of one layout: a solution, or a hint."""

from collections.abc import Sequence

from referee.framework.answer import NO, YES, Answer, Data
from referee.games.escape.drawing import draw, legend, set_note, strip, trimmed
from referee.text.language import _
from rulesets.escape.board import Board, Move, is_rulebook_set, judge
from rulesets.switches import Rules
from solvers.budget import unlimited
from solvers.escape.breadth_first import Solution
from solvers.escape.components import Stuck, furthest
from solvers.escape.solver import SMALL, count_positions


def path_text(board: Board, moves: Sequence[Move]) -> str:
    return " ".join(map(board.move_name, moves))


def solution_data(board: Board, solution: Solution) -> Data:
    moves = solution.moves
    return {
        "layout": str(board),
        "solvable": moves is not None,
        "swaps": None if moves is None else len(moves),
        "moves": [board.move_name(move) for move in moves or ()],
        "paths": solution.paths,
        "optimal": solution.proved,
        "standard": is_rulebook_set(board),
    }


def stuck_text(stuck: Stuck) -> str:
    board, positions, square = stuck
    return _(
        "Safe swaps lead to {n:position|positions} in all, and the president gets no nearer to {exit} than {square}.",
        n=positions,
        exit=board.name(board.exit),
        square=board.name(square),
    )


def _out_already(board: Board) -> str:
    return _("{layout}: the president is at the exit already (S3).", layout=str(board))


def swaps_heading(board: Board, swaps: int | None, paths: int | None) -> str:
    layout = str(board)
    if swaps is None:
        return _("{layout} has no escape.", layout=layout)
    if not swaps:
        return _out_already(board)
    heading = _("{layout}: the shortest escape takes {n:swap|swaps}.", layout=layout, n=swaps)
    if paths == 1:
        return heading + _(" There is only one such path.")
    if paths:
        return heading + _(" There are {n:,} such paths.", n=paths)
    return heading


def solution_heading(board: Board, solution: Solution) -> str:
    swaps = None if solution.moves is None else len(solution.moves)
    if swaps and not solution.proved:
        return _("{layout}: an escape in {n:swap|swaps}, not proved shortest.", layout=str(board), n=swaps)
    return swaps_heading(board, swaps, solution.paths)


def solution_answer(board: Board, solution: Solution, rules: Rules) -> Answer:
    moves = solution.moves

    def text() -> str:
        lines = [solution_heading(board, solution)]
        if moves:
            boards = judge(board, moves, rules).boards
            lines += [path_text(board, moves), "", strip(boards, moves), "", legend(board)]
        elif moves is None and count_positions(board) <= SMALL:
            lines.append(stuck_text(furthest([board], rules, unlimited)))
        return "\n".join(lines + set_note(board))

    return Answer(lambda: solution_data(board, solution), text, NO if moves is None else YES)


def hint_answer(board: Board, moves: Sequence[Move] | None) -> Answer:
    """Suggest the first move of a shortest path. `moves` is None if there is no escape."""
    best = board.move_name(moves[0]) if moves else None
    swaps = None if moves is None else len(moves)

    def text() -> str:
        if moves is None:
            return _("There is no escape from here. In a game, `undo` takes moves back.")
        if not moves:
            return _out_already(board)
        advice = _("Swap {move}. The exit is {n:swap|swaps} away, counting that one.", move=best, n=swaps)
        return trimmed([*draw(board, moves[0]), advice])

    return Answer(lambda: {"move": best, "swaps": swaps}, text, NO if moves is None else YES)
