"""A game of Escape as it stands."""

import attrs

from rulesets.escape.board import Board, Ending, Move
from rulesets.switches import Rules


@attrs.frozen(slots=False)
class State:
    seats: tuple[str, ...]
    rules: Rules
    version: int
    deal: Board
    board: Board
    moves: tuple[Move, ...] = ()
    ending: Ending | None = None
    dealt: None = None  # no card is hidden, so the tool holds none
