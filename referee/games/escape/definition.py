"""What Escape from the Presidential Office offers the program."""

from referee.games.definition import BoardView, GameDefinition, PageView, Rulebook
from referee.games.escape import sentences
from referee.games.escape.commands import commands
from rulesets.escape import rules
from rulesets.escape.events import GameEvent
from rulesets.escape.state import State


def _board() -> BoardView[State]:
    from referee.games.escape import board

    return board


def _rulebook() -> Rulebook:
    from rulesets.escape import rulebook

    return rulebook


def _page() -> PageView[State, GameEvent]:
    from referee.games.escape import page

    return page


KIND: GameDefinition[State, GameEvent] = GameDefinition(
    rules, commands, sentences, board=_board, rulebook=_rulebook, page=_page
)
