"""The command that prints puzzles."""

from typing import Unpack

import click

from referee.framework.answer import Answer
from referee.framework.parameters import fresh_seed
from referee.framework.progress import watching
from referee.framework.saving import check_page, write_page
from referee.framework.session import Session
from referee.framework.types import PATH, Number
from referee.games.escape.answers.batches import Line, answer_each, read_batch
from referee.games.escape.answers.designs import design_answer
from referee.games.escape.commands.deal_options import DesignOptions, design_options, read_request
from referee.games.escape.commands.group import commands
from rulesets.errors import N_, InputError
from rulesets.escape.board import is_out
from rulesets.escape.notation import parse_layout
from rulesets.escape.switches import SWITCHES
from rulesets.switches import parse_rules
from solvers.escape.design import design
from solvers.escape.puzzles import Puzzle, puzzles_of
from solvers.escape.rating import Surveys, rating_of
from solvers.escape.solver import Solver
from solvers.escape.survey import LARGEST_SURVEYED

_USUAL_COUNT = 12
_LARGEST_PROVED = 16  # On more squares, proving a dozen answers shortest would outlast the usual --max-seconds.


@commands.answer(
    "print",
    N_(
        "Write a booklet of puzzles as A4 pages.\nThe rules come first, the puzzles run from easy to hard, and the "
        "answers are apart at the end. Above 16 squares the answers are proved shortest only if --swaps is given."
    ),
    "escape print puzzles.html",
    "escape print puzzles.html --hard --grade expert --count 6 --seed 7",
    "escape print puzzles.html --from layouts.txt",
    chinese="列印 打印",
)
@click.argument("file", type=PATH, metavar="FILE.html")
@click.option(
    "--count", metavar="N", type=Number(1, 1000), help=N_("How many puzzles (default 12, or as many as there are).")
)
@click.option(
    "--from",
    "source",
    type=PATH,
    metavar="FILE",
    help=N_("Print the layout on each line of a file, or of - for standard input, in that order."),
)
@design_options
def print_out(
    session: Session, file: str, count: int | None, source: str | None, **options: Unpack[DesignOptions]
) -> Answer | list[Answer]:
    from referee.games.escape.answers.booklet import booklet_answer, booklet_page  # jinja2 is slow to load.

    check_page(session, file)
    if source is not None:
        _check_nothing_to_design({"count": count, **options})
        return _print_from(session, file, source, options)
    most = count or _USUAL_COUNT
    request = read_request(options, most)
    if is_out(request.pattern):
        raise InputError("bad_layout", "The pattern has the president at the exit, which leaves nothing to solve.")
    squares = len(request.cards)
    if count is None and squares <= LARGEST_SURVEYED:
        request = request._replace(wanted=1)  # The others come as spares, if there are any.
    request = request._replace(quick=squares > _LARGEST_PROVED and options["swaps"] is None)
    rules = parse_rules(options["switches"], SWITCHES)
    seed = fresh_seed(options["seed"])
    with watching(options["seconds"]) as progress:
        designed = design(request, rules, seed, progress)
        if designed.shortfall:
            return design_answer(request, seed, designed)
        puzzles = puzzles_of(request, designed, most, rules, progress)
    write_page(session, file, booklet_page(puzzles, rules, seed))
    return booklet_answer(file, puzzles, rules, seed)


def _check_nothing_to_design(options: dict[str, object]) -> None:
    for name, value in options.items():
        is_given = value is not None and value is not False and value != ()
        if is_given and name not in ("seconds", "switches"):
            raise InputError("usage", "--from prints the layouts as they are, so leave out --{option}.", option=name)


def _print_from(session: Session, file: str, source: str, options: DesignOptions) -> list[Answer]:
    """Print the lines that are puzzles, and refuse each of the others."""
    from referee.games.escape.answers.booklet import booklet_answer, booklet_page  # jinja2 is slow to load.

    rules = parse_rules(options["switches"], SWITCHES)
    solver = Solver(rules, many=True)
    surveys: Surveys = {}
    puzzles = []

    def add(line: Line) -> None:
        board = parse_layout(line.text)
        squares = len(board.cards)
        with watching(options["seconds"]) as progress:
            moves, _paths, proved = solver.solve(board, progress, quick=squares > _LARGEST_PROVED)
            grade = rating_of(board, rules, progress, surveys).grade if squares <= LARGEST_SURVEYED else None
        if moves is None:
            raise InputError("bad_layout", "{layout} has no escape.", layout=str(board))
        if not moves:
            raise InputError("bad_layout", "{layout}: the president is at the exit already (S3).", layout=str(board))
        puzzles.append(Puzzle(board, moves, proved, grade, line.name()))

    lines = read_batch(source, session)
    if not lines:
        raise InputError("empty_input", "{path} has no layouts. Give one to a line, as in PML/LCC/MLC.", path=source)
    refusals = list(answer_each(lines, add))
    if not puzzles:
        return refusals
    write_page(session, file, booklet_page(puzzles, rules, seed=None))
    return [*refusals, booklet_answer(file, puzzles, rules, seed=None)]
