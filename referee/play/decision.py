"""One decision in a card game: the questions that lead to an action, and the hint that points the way."""

from collections import deque
from typing import NamedTuple

from referee.games.common.hints import hint_for
from referee.games.guide import Menu, Option
from referee.journal.position import Position
from referee.play.widgets import Choices
from referee.text.language import _
from rulesets.game import Action

_MOST_MENUS = 3000  # six cards can be laid in 720 ways, through 1,237 menus


def _way_to(action: Action, menu: Menu) -> list[int]:
    """The fewest choices that make the action, as indexes. Empty if none are found."""
    ways: deque[tuple[Menu, list[int]]] = deque([(menu, [])])
    for _menu in range(_MOST_MENUS):
        if not ways:
            break
        menu, so_far = ways.popleft()
        for index, option in enumerate(menu.options):
            way = [*so_far, index]
            if callable(option.leads_to):
                ways.append((option.leads_to(), way))
            elif option.leads_to.words() == action.words():
                return way
    return []


class _Step(NamedTuple):
    menu: Menu
    choices: Choices


class Decision:
    def __init__(self, menu: Menu) -> None:
        self._steps: list[_Step] = []
        self._hinted: list[int] = []  # the choice at each step, while the player follows a hint
        self._ask(menu)

    @property
    def choices(self) -> Choices:
        return self._steps[-1].choices

    def _ask(self, menu: Menu) -> None:
        labels = [option.label for option in menu.options]
        pointer = self._hinted[0] if self._hinted else None
        self._steps.append(_Step(menu, Choices(menu.question, labels, pointer)))

    def press(self, key: str) -> Action | None:
        """The action, once the last question is answered."""
        menu, choices = self._steps[-1]
        index = choices.press(key)
        if index is None:
            return None
        follows_hint = self._hinted[:1] == [index]
        self._hinted = self._hinted[1:] if follows_hint else []
        leads_to = menu.options[index].leads_to
        if not callable(leads_to):
            return leads_to
        self._ask(leads_to())
        return None

    @property
    def is_following_hint(self) -> bool:
        return bool(self._hinted)

    def back(self) -> bool:
        """Whether there was an earlier question."""
        if len(self._steps) == 1:
            return False
        self._steps.pop()
        self._hinted = []
        return True

    def hint(self, position: Position, player: str) -> str:
        """Point at what the expert would choose, going back to a question from which that can be reached."""
        hint = hint_for(position, player)
        self._hinted = _way_to(hint.advice.action, self._steps[-1].menu)
        while not self._hinted and self.back():
            self._hinted = _way_to(hint.advice.action, self._steps[-1].menu)
        if not self._hinted:  # such as a purchase of several goods, which the menus make one by one
            as_typed = Option(_("Do as the hint says: `{command}`", command=hint.command), hint.advice.action)
            self._hinted = [0]
            self._ask(Menu(_("The hint is several choices in one. `b` goes back to the others."), [as_typed]))
        self.choices.pointer = self._hinted[0]
        return _("Hint: {reason} Press Enter to follow the pointer.", reason=hint.message)
