"""The log of a tournament's steps, as text and JSON."""

import time
from collections.abc import Sequence

from referee.framework.answer import Answer, Data, said
from referee.games.common.render import signed
from referee.text.language import _
from referee.text.layout import clip
from referee.text.lists import first_few, quoted_names
from referee.tournament.model.changes import Add, Clock, Seat, Step, Strike, author_of
from rulesets.words import command_line


def _step_data(n: int, step: Step) -> Data:
    return {"n": n, "command": command_line(step.words()), "by": author_of(step)}


def _step_details(step: Step) -> list[str]:
    """Return lines for the details of a step that its command does not show."""
    if isinstance(step, Seat):
        tables = enumerate(step.tables, 1)
        lines = [f"t{n}: " + _("{names}", names=quoted_names(players)) for n, players in tables if players]
        if step.cut:
            lines.insert(0, _("The top {n} go on: {players}", n=step.cut, players=first_few(step.qualified[-1])))
        return lines
    if isinstance(step, Clock):
        return [time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(step.at))]
    if isinstance(step, Add) and (step.labels or step.apart):
        labels = list(dict.fromkeys(label for _player, label in step.labels))
        apart_tags = step.apart_tags
        apart = [label for label in labels if label.partition("=")[0] in apart_tags]
        others = [label for label in labels if label.partition("=")[0] not in apart_tags]
        lines = [_("Kept apart: {groups}", groups=first_few(apart or apart_tags))] if apart_tags else []
        return [*lines, _("Tags: {groups}", groups=first_few(others))] if others else lines
    if isinstance(step, Strike):
        return [command_line([step.player, step.key + step.amount])]
    return []


def log_answer(steps: Sequence[Step]) -> Answer:
    numbered = list(enumerate(steps, 1))

    def text() -> str:
        lines = []
        for n, step in numbered:
            lines.append(signed(f"#{n} {command_line(step.words())}", author_of(step)))
            lines += [f"  {detail}" for detail in _step_details(step)]
        return "\n".join(lines)

    return Answer(lambda: {"entries": [_step_data(n, step) for n, step in numbered]}, text)


def undone_answer(n: int, step: Step) -> Answer:
    command = clip(command_line(step.words()), 200)
    return said(lambda: _("Taken back: #{n} {command}", n=n, command=command), removed=[_step_data(n, step)])
