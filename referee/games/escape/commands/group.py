"""What the commands of Escape share."""

import click

from referee.framework.declaration import CommandGroup
from referee.framework.types import Typing, Word
from rulesets.errors import N_, InputError
from rulesets.escape import rules
from rulesets.escape.board import edges, is_legal
from rulesets.words import LARGEST_NUMBER, fold

commands = CommandGroup("escape")


class Seconds(Word):
    """A time in seconds, which may have decimals."""

    gives = float

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> float:
        digits = fold(str(value))
        if digits.isascii() and digits.replace(".", "", 1).isdigit() and float(digits) <= LARGEST_NUMBER:
            return float(digits)
        raise InputError(
            "bad_number", "'{word}' will not do for --max-seconds: type a number such as 60 or 0.5.", word=value
        )


def _legal_moves(typing: Typing) -> list[str]:
    board = typing.session.game_of(rules).position.state.board
    return [board.move_name(move) for move in edges(board) if is_legal(board, move)]


MOVE = Word(_legal_moves)

seconds_option = click.option(
    "--max-seconds",
    "seconds",
    default="60",
    metavar="S",
    type=Seconds(),
    help=N_("Give up a search after this long (default 60)."),
)
nudge_option = click.option("--nudge", is_flag=True, help=N_("Give only the purpose of the move."))
hard_option = click.option("--hard", is_flag=True, help=N_("Hard mode, with the protester."))
