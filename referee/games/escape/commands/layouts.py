"""Commands about one layout."""

from collections.abc import Iterator

import click

from referee.framework.answer import Answer
from referee.framework.parameters import many, rule_option
from referee.framework.progress import watching
from referee.framework.session import Session
from referee.framework.types import PATH
from referee.games.escape.answers.batches import Line, answer_each, read_batch
from referee.games.escape.answers.paths import hint_answer, solution_answer, solution_line, with_reason
from referee.games.escape.answers.reviews import review_answer
from referee.games.escape.answers.verdicts import ruling, verdict_answer, verdict_data
from referee.games.escape.commands.group import commands, nudge_option, seconds_option
from rulesets.errors import N_, InputError
from rulesets.escape import rules as ruleset
from rulesets.escape.board import judge
from rulesets.escape.notation import parse_claim, parse_layout
from rulesets.escape.switches import SWITCHES
from rulesets.switches import parse_rules
from solvers.escape.solver import Solver


@commands.answer(
    "solve",
    N_(
        "Find the shortest way out, and tell it in stages.\n"
        "A LAYOUT is rows from the top, joined by /, of P president, M mayor, L legislator, C councillor and X "
        "protester, or 總市立議民. An X makes it hard mode. Any rectangle up to 6×6 with one P will do. "
        "For -, each line of standard input is solved."
    ),
    "escape solve PML/LCC/MLC",
    "escape solve PCL/CLM/LMX --rule caught=always",
    "escape solve --batch layouts.txt",
    chinese="求解",
)
@many("layout", "LAYOUT|-", required=False)
@click.option(
    "--batch", type=PATH, metavar="FILE", help=N_("Solve a layout on each line of a file, or of - for standard input.")
)
@click.option("--quick", is_flag=True, help=N_("On a large board, find some way out at once, not proved shortest."))
@seconds_option
@rule_option
def solve(
    session: Session, layout: tuple[str, ...], batch: str | None, quick: bool, seconds: float, switches: tuple[str, ...]
) -> Answer | Iterator[Answer]:
    rules = parse_rules(switches, SWITCHES)
    if bool(layout) == (batch is not None):
        raise InputError("usage", "Give either a layout, as in `escape solve PML/LCC/MLC`, or --batch FILE.")
    source = "-" if layout == ("-",) else batch
    solver = Solver(rules, many=source is not None)

    def solved(text: str) -> Answer:
        board = parse_layout(text)
        with watching(seconds) as progress:
            solution = solver.solve(board, progress, quick=quick)
            if batch is not None:
                return solution_line(board, solution, rules)
            return with_reason(solution_answer(board, solution, rules), board, rules, progress)

    if source is None:
        return solved(" ".join(layout))
    return answer_each(read_batch(source, session), lambda line: solved(line.text))


def _marked(line: Line, solver: Solver, seconds: float) -> Answer:
    deal, moves = parse_claim(line.text)
    verdict = judge(deal, moves, solver.rules)
    reviewed = review_answer(deal, moves, solver, seconds, brief=True)
    number = "" if line.name() else f"{line.number}  "
    return Answer(
        lambda: {**verdict_data(verdict), **reviewed.data(), "deal": str(deal)},
        lambda: f"{number}{deal}  {ruling(verdict, moves, solver.rules)}  {reviewed.text()}",
        verbatim=True,
    )


@commands.answer(
    "check",
    N_("Judge a player's path.\nA MOVE is two squares, each a column letter and a row from the top."),
    "escape check PML/LCC/MLC a1-b1 b1-c1",
    "escape check --batch answers.txt",
    chinese="檢查 检查",
)
@click.argument("layout", required=False)
@many("moves", "MOVE", required=False)
@click.option(
    "--batch",
    type=PATH,
    metavar="FILE",
    help=N_("Judge a layout and its moves on each line of a file, or of - for standard input."),
)
@seconds_option
@rule_option
def check(
    session: Session,
    layout: str | None,
    moves: tuple[str, ...],
    batch: str | None,
    seconds: float,
    switches: tuple[str, ...],
) -> Answer | Iterator[Answer]:
    rules = parse_rules(switches, SWITCHES)
    if (layout is None) == (batch is None):
        raise InputError(
            "usage", "Give either a layout and its moves, as in `escape check PML/LCC/MLC a1-b1`, or --batch FILE."
        )
    if batch is not None:
        solver = Solver(rules, many=True)
        return answer_each(read_batch(batch, session), lambda line: _marked(line, solver, seconds))
    board, path = parse_claim(" ".join([layout or "", *moves]))
    return verdict_answer(board, path, rules, seconds)


@commands.answer(
    "hint",
    N_("Give one best move, its purpose and the swaps left, for a layout or the game in play."),
    "escape hint",
    "escape hint --nudge",
    "escape hint PML/LCC/MLC",
    chinese="提示",
)
@many("layout", "LAYOUT", required=False)
@nudge_option
@seconds_option
@rule_option
def hint(session: Session, layout: tuple[str, ...], nudge: bool, seconds: float, switches: tuple[str, ...]) -> Answer:
    if layout:
        board = parse_layout(" ".join(layout))
        rules = parse_rules(switches, SWITCHES)
    else:
        state = session.game_of(ruleset).position.state
        if state.ending == "caught":
            return hint_answer(state.board, None, state.rules, nudge=nudge)
        board = state.board
        rules = parse_rules(switches, SWITCHES, state.rules)
    session.database.release()
    with watching(seconds) as progress:
        solution = Solver(rules).solve(board, progress)
        return with_reason(hint_answer(board, solution.moves, rules, nudge=nudge), board, rules, progress)
