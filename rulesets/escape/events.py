"""The events of a game of Escape."""

from typing import Literal, TypedDict

from rulesets.escape.board import Board, Ending
from rulesets.switches import Rules


class Laid(TypedDict):
    kind: Literal["dealt"]
    rule: str
    layout: Board


class Swapped(TypedDict):
    kind: Literal["swapped"]
    rule: str
    first: int  # The first of these moves has this number in the game.
    moves: tuple[str, ...]
    layouts: list[Board]  # The board before the moves comes first, then the board after each.


class Caught(TypedDict):
    kind: Literal["caught"]
    rule: str
    square: str
    protester: str


class Ignored(TypedDict):
    kind: Literal["ignored"]
    rule: None
    words: str


class Result(TypedDict):
    kind: Literal["result"]
    rule: str
    outcome: Ending
    swaps: int
    deal: Board
    moves: tuple[str, ...]  # These are all the moves of the game.
    rules: Rules


GameEvent = Laid | Swapped | Caught | Ignored | Result
