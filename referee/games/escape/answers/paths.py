"""Answers about the way out of one layout: a solution, or a hint."""

from collections.abc import Sequence

from referee.framework.answer import NO, YES, Answer, Data
from referee.games.escape.answers.stages import how_to_step, purpose, stage_data, stage_text
from referee.games.escape.drawing import draw, in_bands, legend, set_note, trimmed
from referee.text.language import _
from referee.text.layout import COLUMNS, wrap
from rulesets.escape.board import Board, Move, is_rulebook_set
from rulesets.switches import Rules
from solvers.budget import Progress
from solvers.escape.breadth_first import Solution
from solvers.escape.stages import Stage, path_of, stages_of


def path_text(board: Board, moves: Sequence[Move]) -> str:
    return " ".join(map(board.move_name, moves))


def solution_data(board: Board, solution: Solution, stages: Sequence[Stage]) -> Data:
    moves = solution.moves
    return {
        "layout": str(board),
        "solvable": moves is not None,
        "swaps": None if moves is None else len(moves),
        "moves": [board.move_name(move) for move in path_of(stages)],
        "stages": [stage_data(stage) for stage in stages],
        "paths": solution.paths,
        "optimal": solution.proved,
        "standard": is_rulebook_set(board),
    }


def with_reason(answer: Answer, board: Board, rules: Rules, progress: Progress) -> Answer:
    """Add the reason to an answer that says there is no escape. Any other answer stays as it is."""
    if answer.code != NO:
        return answer
    from referee.games.escape.answers.reasons import reason_answer  # Most answers need no reason.

    reason = reason_answer(board, rules, progress)
    return answer._replace(
        data=lambda: {**answer.data(), **reason.data()}, text=lambda: f"{answer.text()}\n{reason.text()}"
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


def _stages_lines(board: Board, stages: Sequence[Stage]) -> list[str]:
    """Tell the stages, and draw the board as each leaves it."""
    told = [wrap(stage_text(stage), COLUMNS, f"{n}. ") for n, stage in enumerate(stages, 1)]
    panels = [[_("start"), *draw(board)]]
    for n, stage in enumerate(stages, 1):
        panels.append([_("after {n}", n=n), *draw(stage.after, [stage.square])])
    return [path_text(board, path_of(stages)), "", *told, "", in_bands(panels), "", legend(board), how_to_step()]


def solution_line(board: Board, solution: Solution, rules: Rules) -> Answer:
    """Answer in one line, for a batch."""
    stages = stages_of(board, solution.moves or (), rules)

    def text() -> str:
        if solution.moves is None:
            return f"{board}  {_('no escape')}"
        remark = "" if solution.proved else _("(not proved shortest)")
        return f"{board}  {len(solution.moves)}  {path_text(board, path_of(stages))}  {remark}".rstrip()

    return Answer(lambda: solution_data(board, solution, stages), text, verbatim=True)


def solution_answer(board: Board, solution: Solution, rules: Rules) -> Answer:
    moves = solution.moves
    stages = stages_of(board, moves or (), rules)

    def text() -> str:
        lines = [solution_heading(board, solution)]
        if moves:
            lines += _stages_lines(board, stages)
        return "\n".join(lines + set_note(board))

    return Answer(lambda: solution_data(board, solution, stages), text, NO if moves is None else YES)


def hint_answer(board: Board, moves: Sequence[Move] | None, rules: Rules, *, nudge: bool) -> Answer:
    """Suggest the first move of a shortest path, or with `nudge` only its purpose. No escape has no `moves`."""
    stages = stages_of(board, moves or (), rules)
    best = stages[0].moves[0] if stages and not nudge else None
    swaps = None if moves is None else len(moves)

    def message() -> str:
        if moves is None:
            return _("There is no escape from here. In a game, `undo` takes moves back.")
        return purpose(stages[0]) if stages else _out_already(board)

    def text() -> str:
        if best is None:
            return message()
        move = board.move_name(best)
        advice = _("Swap {move}. The exit is {n:swap|swaps} away, counting that one.", move=move, n=swaps)
        return trimmed([*draw(board, best), message(), advice])

    def data() -> Data:
        return {"move": board.move_name(best) if best else None, "swaps": swaps, "message": message()}

    return Answer(data, text, NO if moves is None else YES)
