"""Commands about sets of deals."""

import click

from referee.command.answer import Answer
from referee.command.clock import watching
from referee.command.parameters import fresh_seed, many, number, rule_option, seed_option
from referee.command.session import Session
from referee.games.escape.commands.family import commands, hard_option, seconds_option
from rulesets.errors import N_, Unreadable
from rulesets.escape.board import Board
from rulesets.escape.notation import (
    complete_pattern,
    parse_pattern,
    parse_size,
    parse_swaps,
)
from rulesets.escape.switches import SWITCHES
from rulesets.switches import parse_rules
from rulesets.words import LARGEST_NUMBER


@commands.answer(
    "feasible",
    N_(
        "Say whether a partly laid deal can be won.\nA PATTERN is a 3×3 layout with . for the cards not yet laid. "
        "An X in it makes it hard mode."
    ),
    "escape feasible PM./.X./...",
    "escape feasible P../.../... --hard --within 12",
)
@many("pattern", "PATTERN")
@hard_option
@click.option("--within", metavar="N", callback=number(), help=N_("Count only escapes of at most N swaps."))
@rule_option
def feasible(
    session: Session, pattern: tuple[str, ...], hard: bool, within: int | None, switches: tuple[str, ...]
) -> Answer:
    from referee.games.escape.deals import feasibility_answer
    from solvers.escape.deals import feasibility

    grid = parse_pattern(" ".join(pattern))
    if (grid.height, grid.width) != (3, 3):
        raise Unreadable("bad_layout", "This pattern must be 3×3, as in PM./.X./...")
    grid, cards = complete_pattern(grid, hard)
    rules = parse_rules(switches, SWITCHES)
    return feasibility_answer(grid, within, feasibility(grid, cards, within, rules))


def _design_pattern(size: str | None, pattern: str | None) -> Board:
    blank = parse_size(size or "3x3")
    if pattern is None:
        return blank
    grid = parse_pattern(pattern)
    has_that_size = (grid.height, grid.width) == (blank.height, blank.width)
    if min(grid.height, grid.width) < 2 or (size and not has_that_size):
        raise Unreadable("bad_layout", "The pattern must be at least 2×2, and match --size if that is given.")
    return grid


@commands.answer(
    "design",
    N_("Make deals to order."),
    "escape design --hard --swaps 20",
    "escape design --swaps 14-16 --count 4 --pattern P../.M./... --seed 7",
)
@hard_option
@click.option("--swaps", metavar="N[-M]", help=N_("How many swaps the shortest escape takes."))
@click.option("--size", metavar="RxC", help=N_("Rows and columns (default 3x3)."))
@click.option("--pattern", metavar="PATTERN", help=N_("Cards to pin, with . for the others."))
@click.option("--unique", is_flag=True, help=N_("Only deals with a single shortest path (up to 12 squares)."))
@click.option(
    "--count", metavar="N", default="1", callback=number(1, 10_000), help=N_("How many different deals (default 1).")
)
@seed_option
@seconds_option
@rule_option
def design(
    session: Session,
    hard: bool,
    swaps: str | None,
    size: str | None,
    pattern: str | None,
    unique: bool,
    count: int,
    seed: int | None,
    seconds: float,
    switches: tuple[str, ...],
) -> Answer:
    from referee.games.escape.deals import design_answer
    from solvers.escape import design as designer

    grid = _design_pattern(size, pattern)
    if unique and len(grid.cards) > designer.MODELLED:
        raise Unreadable(
            "too_large", "--unique is for boards of up to 12 squares. On larger ones nearly all paths can be reordered."
        )
    grid, cards = complete_pattern(grid, hard)
    lengths = parse_swaps(swaps or f"0-{LARGEST_NUMBER}")
    order = designer.Order(grid, cards, lengths, unique, count)
    rules = parse_rules(switches, SWITCHES)
    seed = fresh_seed(seed)
    with watching(seconds) as watch:
        designed = designer.design(order, rules, seed, watch)
    return design_answer(order, seed, designed)


@commands.answer("census", N_("Count every 3×3 deal by its fewest swaps."), "escape census --hard")
@hard_option
@rule_option
def census(session: Session, hard: bool, switches: tuple[str, ...]) -> Answer:
    from referee.games.escape.deals import census_answer
    from solvers.escape import deals

    grid, cards = complete_pattern(parse_size("3x3"), hard)
    total, solvable = deals.census(grid, cards, parse_rules(switches, SWITCHES))
    return census_answer(total, solvable)
