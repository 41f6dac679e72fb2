"""One decision in a card game: the menus that lead to an action, and the hint that points the way."""

from typing import NamedTuple

from referee.games.common.hints import hint_for
from referee.games.guide.menus import Choices, Menu, Option, Question, choices_for, follow
from referee.journal.position import Position
from referee.play.paging import MenuPage, pages
from referee.play.widgets import Picker
from referee.text.language import _
from rulesets.game import Action


class _Step(NamedTuple):
    """A step is one page of the menu that `choices` lead to from the question `first`."""

    first: Question
    choices: Choices
    page_number: int
    page: MenuPage
    picker: Picker


class Decision:
    def __init__(self, first: Question, lines: int) -> None:
        self._lines = lines
        self._steps: list[_Step] = []
        self._hinted: Choices | None = None  # These make the hint's action, for as long as the player follows it.
        self._go_to(first, ())

    @property
    def picker(self) -> Picker:
        return self._steps[-1].picker

    @property
    def is_following_hint(self) -> bool:
        return self._hinted is not None

    def _go_to(self, first: Question, choices: Choices, page_number: int = 0) -> Action | None:
        """Show the menu that the choices lead to, or return their action."""
        menu = follow(first, choices)
        if not isinstance(menu, Menu):
            return menu
        all_pages = pages(menu, self._lines)
        page = all_pages[page_number % len(all_pages)]
        self._steps.append(_Step(first, choices, page_number, page, Picker(page.question, page.labels)))
        self.picker.pointer = self._hinted_index()
        return None

    def _hinted_index(self) -> int | None:
        """Find the hinted option on this page, or else the option that turns the page."""
        if self._hinted is None:
            return None
        step = self._steps[-1]
        wanted = self._hinted[len(step.choices)]
        return step.page.choices.index(wanted if wanted in step.page.choices else None)

    def press(self, key: str) -> Action | None:
        """Return the action once the last question is answered."""
        step = self._steps[-1]
        index = step.picker.press(key)
        if index is None:
            return None
        if index != self._hinted_index():
            self._hinted = None
        choice = step.page.choices[index]
        if choice is None:
            return self._go_to(step.first, step.choices, step.page_number + 1)
        return self._go_to(step.first, (*step.choices, choice))

    def back(self) -> bool:
        """Go back a step, and return whether there was one."""
        if len(self._steps) == 1:
            return False
        self._steps.pop()
        self._hinted = None
        return True

    def hint(self, position: Position, player: str) -> str:
        """Point at what the expert would choose, going back to a question from which that can be reached."""
        hint = hint_for(position, player)
        first = self._steps[0].first
        way = choices_for(hint.advice.action, first)
        while len(self._steps) > 1 and not (way and self._is_on_the_way(way)):
            self._steps.pop()
        if way:
            self._hinted = way
            self.picker.pointer = self._hinted_index()
        else:  # The menus buy several goods one by one, for example, while the expert buys them at once.
            as_typed = Option(_("Do as the hint says: `{command}`", command=hint.command), hint.advice.action)
            self._hinted = (0,)
            self._go_to(Question(_("The hint is several choices in one. `b` goes back to the others."), [as_typed]), ())
        return _("Hint: {reason} Press Enter to follow the pointer.", reason=hint.message)

    def _is_on_the_way(self, way: Choices) -> bool:
        step = self._steps[-1]
        return step.first is self._steps[0].first and way[: len(step.choices)] == step.choices
