"""The stages of a solution, and the purpose of a swap, in words."""

from referee.framework.answer import Data
from referee.text.language import _
from rulesets.errors import N_
from solvers.escape.stages import Aim, Stage

_TASKS: dict[Aim, str] = {
    "get_clear": N_("First get the protester away, to {square}: {moves}. {rest}"),
    "bring_mayor": N_("Bring a mayor to {square}: {moves}. {rest}"),
    "return_mayor": N_("Use the mayor on {square} to shift other cards, and bring a mayor back: {moves}. {rest}"),
    "move_protester": N_("Move the protester out of the way, to {square}: {moves}. {rest}"),
}
_PURPOSES: dict[Aim, str] = {
    "get_clear": N_("Get the protester away from the president at once."),
    "bring_mayor": N_("Bring a mayor to {square}, so that the president can step there."),
    "return_mayor": N_("Use the mayor on {square} to shift other cards, before the president steps there."),
    "move_protester": N_("Move the protester out of the way, before the president steps to {square}."),
}


def how_to_step() -> str:
    return _("To step, swap the president with the mayor on that square.")


def stage_text(stage: Stage) -> str:
    board = stage.after
    text = _("Step to {square}.", square=board.name(stage.square))
    for task in reversed(stage.tasks):
        moves = [board.move_name(move) for move in task.moves]
        text = _(_TASKS[task.aim], square=board.name(task.square), moves=moves, rest=text)
    return text


def purpose(stage: Stage) -> str:
    """Say what the stage's first swap is for."""
    square = stage.after.name(stage.square)
    if not stage.tasks:
        return _("The president can step to {square} now.", square=square)
    return _(_PURPOSES[stage.tasks[0].aim], square=square)


def stage_data(stage: Stage) -> Data:
    board = stage.after
    moves = [board.move_name(move) for move in stage.moves]
    return {"square": board.name(stage.square), "moves": moves, "message": stage_text(stage)}
