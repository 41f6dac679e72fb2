"""The menus that lead a player to an action, as plain data for any screen.

A game describes a decision as a tree of questions. A screen keeps only the indexes of the options chosen so far, and
asks `follow` for what comes next, so nothing else has to be remembered between two taps or keys.
"""

from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rulesets.errors import InputError
from rulesets.game import Action

_MOST_SEARCHED = 3000  # Six cards can be laid in 720 ways, through 1,237 questions.

Label = str | tuple[str, ...]  # A tuple is a row of cells, which a screen aligns with the menu's other rows.
Choices = tuple[int, ...]


class Option(NamedTuple):
    """An option leads to a legal action, or to a function that builds the next question."""

    label: Label
    leads_to: "Action | Callable[[], Question]"
    detail: Sequence[str] = ()  # A screen shows these lines if it does not draw the guide's `hand`.


class Question(NamedTuple):
    """A question's `endings` end the turn, and come after its other options."""

    text: str
    options: Sequence[Option]
    endings: Sequence[Option] = ()

    @property
    def all_options(self) -> list[Option]:
        return [*self.options, *self.endings]


class Menu(NamedTuple):
    """A menu is a question as plain text. A choice is an index into `options` followed by `endings`."""

    question: str
    options: list[Label]
    endings: list[Label]


def follow(first: Question, choices: Sequence[int]) -> Menu | Action:
    """Return the menu that these choices lead to, or the action once they complete one."""
    step: Question | Action = first
    for choice in choices:
        if not isinstance(step, Question) or choice not in range(len(step.all_options)):
            raise InputError("usage", "There is no choice {n}.", n=choice + 1)
        leads_to = step.all_options[choice].leads_to
        step = leads_to() if callable(leads_to) else leads_to
    if not isinstance(step, Question):
        return step
    return Menu(
        question=step.text,
        options=[option.label for option in step.options],
        endings=[option.label for option in step.endings],
    )


def choices_for(action: Action, first: Question) -> Choices | None:
    """Return the fewest choices that make the action, or None if the menus do not offer it."""
    waiting: deque[tuple[Question, Choices]] = deque([(first, ())])
    for _question in range(_MOST_SEARCHED):
        if not waiting:
            break
        question, so_far = waiting.popleft()
        for index, option in enumerate(question.all_options):
            if callable(option.leads_to):
                waiting.append((option.leads_to(), (*so_far, index)))
            elif option.leads_to.words() == action.words():
                return (*so_far, index)
    return None
