"""The commands of a refereed game."""

import click

from referee.framework.callers import DESK
from referee.framework.parameters import fresh_seed, many, rule_option, seed_option
from referee.framework.session import Session
from referee.games.escape.commands.group import MOVE, commands, hard_option
from rulesets.errors import N_, InputError
from rulesets.escape.actions import Moves, New
from rulesets.escape.board import card_set
from rulesets.escape.notation import (
    parse_layout,
    parse_move,
    parse_moves,
)
from rulesets.escape.state import State
from rulesets.escape.switches import SWITCHES
from rulesets.switches import parse_rules
from rulesets.words import parse_name
from solvers.escape.solver import Solver


@commands.new(
    N_("Start a refereed game, from a layout or a random deal that has an escape."),
    "escape new PML/LCC/MLC",
    "escape new --hard",
    chinese="開局 开局",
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
    board = parse_layout(" ".join(layout)) if layout else Solver(rules).deal(card_set(9, hard), fresh_seed(seed))
    if hard and "X" not in board.cards:
        raise InputError("bad_layout", "With --hard, the layout needs a protester, X (S4).")
    return New(board, parse_name(player), rules)


@commands.play("move", N_("Make one or more swaps."), "escape move a1-b1 b1-b2", chinese="移動 移动", at=DESK)
@many("moves", "MOVE", type=MOVE)
def move(session: Session, state: State, moves: tuple[str, ...]) -> Moves:
    path = parse_moves(state.board, moves)
    if not path:
        parse_move(state.board, "")  # Its refusal says how to type a move.
    return Moves(tuple(map(state.board.move_name, path)))
