"""A mark stands for a card that the rules cannot compute, so no game is decided by accident while one stands."""

from referee.framework.session import Session
from referee.games import kinds
from referee.journal.position import Played, Position
from rulesets.errors import RuleError, Text
from rulesets.words import command_line


def check_marks(session: Session, before: Position, played: Played) -> None:
    """Refuse a typed entry that starts to decide a game with physical cards while marks stand.

    A script is a record of what was decided, and a dealt game has no referee, so both go on.
    """
    ending = kinds.load(before.kind).ending
    if not ending or session.source == "script" or before.is_dealt or played.entry.force:
        return
    if ending.has_begun(before.state) or not ending.has_begun(played.position.state):
        return
    marks = ending.marks(played.position.state)
    if not marks:
        return
    error = RuleError("marks_stand", None, "These marks still stand, and may change who wins:")
    error.where["marks"] = marks
    for mark in marks:
        unmark = command_line([*ending.adjustment(mark["bearer"], f"unmark={mark['mark']}"), "--why", "settled"])
        error.lines.append(Text("{bearer} is marked {mark}. `{unmark}` takes it off.", **mark, unmark=unmark))
    advice = Text(
        "First do what each card says, as in `{adjust} --why REASON`, and take its mark off. "
        "To go on as things stand, add `--force REASON`.",
        adjust=command_line(ending.adjustment(marks[0]["bearer"], ending.example)),
    )
    error.lines.append(advice)
    raise error
