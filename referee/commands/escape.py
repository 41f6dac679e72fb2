"""The commands of Escape from the Presidential Office."""

import time
from collections.abc import Iterator
from itertools import takewhile

import click

from referee.answer import Answer, refusal
from referee.commands.base import Family, many, rule_option
from referee.files import check_length, read_lines
from referee.session import Session
from referee.views import escape_boards as boards
from rulesets.errors import N_, Problem, Unreadable
from rulesets.escape.board import Board, judge
from rulesets.escape.notation import parse_layout, parse_moves
from rulesets.escape.switches import SWITCHES
from rulesets.switches import Rules, parse_rules
from rulesets.words import LARGEST_NUMBER, fold
from solvers.budget import OutOfBudget, Watch
from solvers.escape import breadth

commands = Family("escape")


def _seconds(context: click.Context, param: click.Parameter, word: str) -> float:
    digits = fold(word)
    if digits.isascii() and digits.replace(".", "", 1).isdigit() and float(digits) <= LARGEST_NUMBER:
        return float(digits)
    raise Unreadable(
        "bad_number", "'{word}' will not do for --max-seconds: type a number such as 60 or 0.5.", word=word
    )


seconds_option = click.option(
    "--max-seconds",
    "seconds",
    default="60",
    metavar="S",
    callback=_seconds,
    help=N_("Give up a search after this long (default 60)."),
)


def _until(seconds: float) -> Watch:
    deadline = time.monotonic() + seconds
    return lambda bound, positions: time.monotonic() < deadline


def _read_batch(path: str) -> list[tuple[int, Board]]:
    layouts = []
    for n, line in enumerate(read_lines(path), 1):
        try:
            check_length(len(line))
            if text := line.partition("#")[0].strip():
                layouts.append((n, parse_layout(text)))
        except Problem as problem:
            raise problem.inside(N_("Line {line}: {cause}"), line=n) from None
    return layouts


def _solve_batch(layouts: list[tuple[int, Board]], rules: Rules, seconds: float) -> Iterator[Answer]:
    atlases: dict[tuple[str, int], breadth.Atlas] = {}
    for n, board in layouts:
        try:
            if len(board.cards) <= 9:
                cards = ("".join(sorted(board.cards)), board.width)
                if cards not in atlases:
                    atlases[cards] = breadth.Atlas(board, rules)
                yield boards.batch_answer(board, atlases[cards].solve(board))
            else:
                yield boards.batch_answer(board, breadth.solve(board, rules, _until(seconds)))
        except OutOfBudget as problem:
            yield refusal(problem.inside(N_("Line {line}: {cause}"), line=n))


@commands.answer(
    "solve",
    N_(
        "Find the shortest way out.\n"
        "A LAYOUT is rows from the top, joined by /, of P president, M mayor, L legislator, C councillor and X "
        "protester, or 總市立議民. An X makes it hard mode. Any rectangle up to 6×6 with one P will do."
    ),
    "escape solve PML/LCC/MLC",
    "escape solve PCL/CLM/LMX --rule caught=always",
    "escape solve --batch layouts.txt",
)
@many("layout", "LAYOUT", required=False)
@click.option("--batch", metavar="FILE", help=N_("Solve a layout on each line of a file, or of - for standard input."))
@seconds_option
@rule_option
def solve(
    session: Session, layout: tuple[str, ...], batch: str | None, seconds: float, switches: tuple[str, ...]
) -> Answer | Iterator[Answer]:
    rules = parse_rules(switches, SWITCHES)
    if bool(layout) == (batch is not None):
        raise Unreadable("usage", "Give either a layout, as in `escape solve PML/LCC/MLC`, or --batch FILE.")
    if batch is not None:
        return _solve_batch(_read_batch(batch), rules, seconds)
    board = parse_layout(" ".join(layout))
    return boards.solution_answer(board, breadth.solve(board, rules, _until(seconds)), rules)


@commands.answer(
    "check",
    N_("Judge a player's path.\nA MOVE is two squares, each a column letter and a row from the top."),
    "escape check PML/LCC/MLC a1-b1 b1-c1",
)
@click.argument("layout")
@many("moves", "MOVE", required=False)
@rule_option
def check(session: Session, layout: str, moves: tuple[str, ...], switches: tuple[str, ...]) -> Answer:
    rows = list(takewhile(lambda word: not any(map(str.isdigit, word)), moves))  # a layout with spaces, unquoted
    board, rules = parse_layout(" ".join([layout, *rows])), parse_rules(switches, SWITCHES)
    path = parse_moves(board, moves[len(rows) :])
    return boards.verdict_answer(judge(board, path, rules), path, rules)
