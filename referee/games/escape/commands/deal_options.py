"""The options that say which deals are meant, and those that ask for deals to be designed."""

from collections.abc import Callable
from typing import TypedDict

import click

from referee.framework.parameters import Function, rule_option, seed_option
from referee.framework.types import OneOf
from referee.games.escape.commands.group import hard_option, seconds_option
from rulesets.errors import N_, InputError
from rulesets.escape.board import Board
from rulesets.escape.constraints import DealQuery, parse_query
from rulesets.escape.notation import parse_pattern, parse_size, parse_swaps
from rulesets.words import LARGEST_NUMBER
from solvers.escape.design import DesignRequest
from solvers.escape.survey import GRADES, LARGEST_SURVEYED

_GRADES = {"easy": "簡單 简单 容易", "medium": "中等 普通", "hard": "困難 困难", "expert": "專家 专家"}


class QueryOptions(TypedDict):
    hard: bool
    cards: str | None
    where: tuple[str, ...]
    apart: tuple[str, ...]
    beside: tuple[str, ...]
    seconds: float
    switches: tuple[str, ...]


class DesignOptions(QueryOptions):
    swaps: str | None
    size: str | None
    pattern: str | None
    unique: bool
    grade: str | None
    seed: int | None


def _with_options(command: Function, *options: Callable[[Function], Function]) -> Function:
    for option in reversed(options):
        command = option(command)
    return command


size_option = click.option("--size", metavar="RxC", help=N_("Rows and columns (default 3x3)."))


def query_options(command: Function) -> Function:
    """Add the options of `QueryOptions` to a command."""
    return _with_options(
        command,
        hard_option,
        click.option("--cards", metavar="CARDS", help=N_("The whole set, such as PMMLLLCXX, in place of the usual.")),
        click.option("--where", multiple=True, metavar="SQUARE=CARDS", help=N_("Only these cards on that square.")),
        click.option("--apart", multiple=True, metavar="A,B", help=N_("No card A shares an edge with a card B.")),
        click.option("--beside", multiple=True, metavar="A,B", help=N_("Some card A shares an edge with a card B.")),
        seconds_option,
        rule_option,
    )


def design_options(command: Function) -> Function:
    """Add the options of `DesignOptions`, which are all that `design` takes but --count."""
    return _with_options(
        command,
        click.option("--swaps", metavar="N[-M]", help=N_("How many swaps the shortest escape takes.")),
        click.option(
            "--grade",
            metavar="GRADE",
            type=OneOf(_GRADES),
            help=N_("easy, medium, hard or expert, as `escape rate` has them (up to 12 squares)."),
        ),
        size_option,
        click.option("--pattern", metavar="PATTERN", help=N_("Cards to pin, with . for the others.")),
        click.option("--unique", is_flag=True, help=N_("Only deals with a single shortest path (up to 12 squares).")),
        seed_option,
        query_options,
    )


def check_size(pattern: Board, what: str) -> None:
    """Refuse a board whose deals are too many to list."""
    if len(pattern.cards) > LARGEST_SURVEYED:
        raise InputError(
            "too_large",
            "{what} is for boards of up to {most} squares, such as 3×4, and {rows}×{columns} has {n}.",
            what=what,
            most=LARGEST_SURVEYED,
            rows=pattern.height,
            columns=pattern.width,
            n=len(pattern.cards),
        )


def read_query(pattern: Board, options: QueryOptions) -> DealQuery:
    return parse_query(
        pattern, options["hard"], options["cards"], options["where"], options["apart"], options["beside"]
    )


def _design_pattern(size: str | None, pattern: str | None) -> Board:
    blank = parse_size(size or "3x3")
    if pattern is None:
        return blank
    grid = parse_pattern(pattern)
    has_that_size = (grid.height, grid.width) == (blank.height, blank.width)
    if min(grid.height, grid.width) < 2 or (size and not has_that_size):
        raise InputError("bad_layout", "The pattern must be at least 2×2, and match --size if that is given.")
    return grid


def read_request(options: DesignOptions, count: int) -> DesignRequest:
    grid = _design_pattern(options["size"], options["pattern"])
    for name in ("unique", "grade", "cards", "where", "apart", "beside"):
        if options[name]:
            check_size(grid, f"--{name}")
    pattern, cards, constraints = read_query(grid, options)
    lengths = parse_swaps(options["swaps"] or f"0-{LARGEST_NUMBER}")
    grade = next((grade for grade in GRADES if grade == options["grade"]), None)
    return DesignRequest(pattern, cards, lengths, options["unique"], count, constraints, grade)
