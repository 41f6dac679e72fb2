"""A game of Escape, for `status`."""

from referee.framework.answer import Data
from referee.games.escape.drawing import draw, legend, trimmed
from referee.games.escape.sentences import result_text, review_lines
from referee.text.language import _
from rulesets.escape.state import State
from rulesets.game import Outcome


def status_data(state: State, reported: Outcome | None) -> Data:
    moves = [state.board.move_name(move) for move in state.moves]
    return {"deal": str(state.deal), "moves": moves, "rules": state.rules}


def status_text(state: State) -> str:
    swaps = len(state.moves)
    last_move = state.moves.last if state.moves else ()
    heading = _("Dealt {layout}, and {n:swap|swaps} made.", layout=str(state.deal), n=swaps)
    lines = [heading, "", *draw(state.board, last_move), "", legend(state.board)]
    if state.ending:
        lines.append(result_text(state.ending, swaps, state.deal, state.rules))
        lines += review_lines(state.deal, state.moves, state.rules)
    return trimmed(lines)
