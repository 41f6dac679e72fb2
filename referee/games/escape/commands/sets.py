"""Commands about sets of deals."""

from typing import Unpack

import click

from referee.framework.answer import Answer
from referee.framework.parameters import fresh_seed, many
from referee.framework.progress import watching
from referee.framework.session import Session
from referee.framework.types import Number, OneOf
from referee.games.escape.answers.deals import census_answer, feasibility_answer
from referee.games.escape.answers.designs import design_answer
from referee.games.escape.commands.deal_options import (
    DesignOptions,
    QueryOptions,
    check_size,
    design_options,
    query_options,
    read_query,
    read_request,
    size_option,
)
from referee.games.escape.commands.group import commands
from rulesets.errors import N_, InputError
from rulesets.escape.notation import parse_pattern, parse_size
from rulesets.escape.switches import SWITCHES
from rulesets.switches import parse_rules
from solvers.escape import deals
from solvers.escape import design as designer
from solvers.escape.deals import feasibility

_LISTS = {"won": "勝 胜 贏 赢 有解", "lost": "敗 败 輸 输 無解 无解"}


@commands.answer(
    "feasible",
    N_(
        "Say whether a partly laid deal can be won.\nA PATTERN is a layout of up to 12 squares, with . for the cards "
        "not yet laid. An X in it makes it hard mode."
    ),
    "escape feasible PM./.X./...",
    "escape feasible P../.../... --hard --within 12",
    "escape feasible P../.../... --cards PMMLLLCXX --where b2=ML --apart M,X",
    "escape feasible P../.../... --hard --rule caught=always --list lost",
    chinese="可行",
)
@many("pattern", "PATTERN")
@click.option("--within", metavar="N", type=Number(), help=N_("Count only escapes of at most N swaps."))
@click.option(
    "--list",
    "listing",
    metavar="won|lost",
    type=OneOf(_LISTS),
    help=N_("List those deals, one to a line, as `escape solve --batch` reads them."),
)
@query_options
def feasible(
    session: Session,
    pattern: tuple[str, ...],
    within: int | None,
    listing: str | None,
    **options: Unpack[QueryOptions],
) -> Answer:
    grid = parse_pattern(" ".join(pattern))
    if len(grid.cards) < 2:
        raise InputError("bad_layout", "A pattern has at least two squares, as in PM./.X./...")
    check_size(grid, "`escape feasible`")
    query = read_query(grid, options)
    rules = parse_rules(options["switches"], SWITCHES)
    with watching(options["seconds"]) as progress:
        answer = feasibility(query, within, rules, progress)
    return feasibility_answer(query, within, listing, answer)


@commands.answer(
    "design",
    N_("Make deals to order."),
    "escape design --hard --swaps 20",
    "escape design --swaps 14-16 --count 4 --pattern P../.M./... --seed 7",
    "escape design --hard --grade expert --beside P,X",
    chinese="出題 出题",
)
@click.option(
    "--count", metavar="N", default="1", type=Number(1, 10_000), help=N_("How many different deals (default 1).")
)
@click.option("--plain", is_flag=True, help=N_("Print only the layouts, one to a line, for a pipe or a file."))
@design_options
def design(session: Session, count: int, plain: bool, **options: Unpack[DesignOptions]) -> Answer:
    request = read_request(options, count)
    rules = parse_rules(options["switches"], SWITCHES)
    seed = fresh_seed(options["seed"])
    with watching(options["seconds"]) as progress:
        designed = designer.design(request, rules, seed, progress)
    return design_answer(request, seed, designed, plain=plain)


@commands.answer(
    "census",
    N_("Count every deal of up to 12 squares by its fewest swaps."),
    "escape census --hard",
    "escape census --size 2x4 --cards PMMLLLCX --apart P,X",
    chinese="普查",
)
@size_option
@query_options
def census(session: Session, size: str | None, **options: Unpack[QueryOptions]) -> Answer:
    grid = parse_size(size or "3x3")
    check_size(grid, "`escape census`")
    query = read_query(grid, options)
    rules = parse_rules(options["switches"], SWITCHES)
    with watching(options["seconds"]) as progress:
        counted = deals.census(query, rules, progress)
    return census_answer(query, counted)
