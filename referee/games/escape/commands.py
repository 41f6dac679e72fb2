"""The commands of Escape from the Presidential Office. Each imports its own solver, since a move needs none."""

from collections.abc import Iterator
from itertools import takewhile

import click

from referee.command.answer import Answer
from referee.command.clock import watching
from referee.command.declaration import Family
from referee.command.parameters import fresh_seed, many, number, rule_option, seed_option
from referee.command.session import Session
from rulesets.errors import N_, Unreadable
from rulesets.escape import rules as ruleset
from rulesets.escape.actions import Moves, New
from rulesets.escape.board import Board, card_set
from rulesets.escape.notation import (
    complete_pattern,
    parse_layout,
    parse_move,
    parse_moves,
    parse_pattern,
    parse_size,
    parse_swaps,
)
from rulesets.escape.state import State
from rulesets.escape.switches import SWITCHES
from rulesets.switches import parse_rules
from rulesets.words import LARGEST_NUMBER, fold, parse_name

commands = Family("escape")
commands.also_called(
    {
        "solve": "求解",
        "check": "檢查 检查",
        "feasible": "可行",
        "design": "出題 出题",
        "census": "普查",
        "hint": "提示",
        "new": "開局 开局",
        "move": "移動 移动",
    }
)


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
hard_option = click.option("--hard", is_flag=True, help=N_("Hard mode, with the protester."))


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
@click.option("--quick", is_flag=True, help=N_("On a large board, find some way out at once, not proved shortest."))
@seconds_option
@rule_option
def solve(
    session: Session, layout: tuple[str, ...], batch: str | None, quick: bool, seconds: float, switches: tuple[str, ...]
) -> Answer | Iterator[Answer]:
    from referee.games.escape.paths import solution_answer
    from solvers.escape.solver import Solver

    rules = parse_rules(switches, SWITCHES)
    if bool(layout) == (batch is not None):
        raise Unreadable("usage", "Give either a layout, as in `escape solve PML/LCC/MLC`, or --batch FILE.")
    if batch is not None:
        from referee.games.escape.batches import read_batch, solve_batch

        session.inputs.append(batch)
        return solve_batch(read_batch(batch, session), rules, seconds, quick)
    board = parse_layout(" ".join(layout))
    with watching(seconds) as watch:
        solution = Solver(rules).solve(board, watch, quick=quick)
    return solution_answer(board, solution, rules)


@commands.answer(
    "check",
    N_("Judge a player's path.\nA MOVE is two squares, each a column letter and a row from the top."),
    "escape check PML/LCC/MLC a1-b1 b1-c1",
)
@click.argument("layout")
@many("moves", "MOVE", required=False)
@rule_option
def check(session: Session, layout: str, moves: tuple[str, ...], switches: tuple[str, ...]) -> Answer:
    from referee.games.escape.verdicts import verdict_answer

    more_rows = list(takewhile(lambda word: not any(map(str.isdigit, word)), moves))  # a layout with spaces, unquoted
    board = parse_layout(" ".join([layout, *more_rows]))
    rules = parse_rules(switches, SWITCHES)
    path = parse_moves(board, moves[len(more_rows) :])
    return verdict_answer(board, path, rules)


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


@commands.answer(
    "hint",
    N_("Give one best move and the swaps left, for a layout or the game in play."),
    "escape hint",
    "escape hint PML/LCC/MLC",
)
@many("layout", "LAYOUT", required=False)
@seconds_option
@rule_option
def hint(session: Session, layout: tuple[str, ...], seconds: float, switches: tuple[str, ...]) -> Answer:
    from referee.games.escape.paths import hint_answer
    from solvers.escape.solver import Solver

    if layout:
        board = parse_layout(" ".join(layout))
        rules = parse_rules(switches, SWITCHES)
    else:
        state = session.game_of(ruleset).position.state
        if state.ending == "caught":
            return hint_answer(state.board, None)
        board = state.board
        rules = parse_rules(switches, SWITCHES, state.rules)
    session.database.release()
    with watching(seconds) as watch:
        solution = Solver(rules).solve(board, watch)
    return hint_answer(board, solution.moves)


@commands.new(
    N_("Start a refereed game, from a layout or a random deal that has an escape."),
    "escape new PML/LCC/MLC",
    "escape new --hard",
)
@many("layout", "LAYOUT", required=False)
@hard_option
@click.option("--player", metavar="NAME", default="player", help=N_("Who is playing."))
@seed_option
@rule_option
def new(
    session: Session, layout: tuple[str, ...], hard: bool, player: str, seed: int | None, switches: tuple[str, ...]
) -> New:
    rules = parse_rules(switches, SWITCHES)
    if layout:
        board = parse_layout(" ".join(layout))
    else:
        from solvers.escape.solver import Solver

        board = Solver(rules).deal(card_set(9, hard), fresh_seed(seed))
    if hard and "X" not in board.cards:
        raise Unreadable("bad_layout", "With --hard, the layout needs a protester, X (S4).")
    return New(board, parse_name(player), rules)


@commands.play("move", N_("Make one or more swaps."), "escape move a1-b1 b1-b2")
@many("moves", "MOVE")
def move(session: Session, state: State, moves: tuple[str, ...]) -> Moves:
    path = parse_moves(state.board, moves)
    if not path:
        parse_move(state.board, "")  # which says how to type one
    return Moves(tuple(map(state.board.move_name, path)))
