"""Fit a menu to the terminal, on as many pages as it needs."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.games.guide.layout import aligned, folded
from referee.games.guide.menus import Label, Menu
from referee.text.language import _

LINES = 18  # The board, the hand and the menu share these. The news, a lesson and the keys have the rest.
MOST_OPTIONS = 9  # One digit can then pick any option.
LABEL_COLUMNS = 74  # This leaves five columns for the pointer and the number.
_QUESTION_LINES = 3


class MenuPage(NamedTuple):
    """Each label has a choice in the whole menu, or None if it turns the page."""

    question: str
    labels: list[str]
    choices: list[int | None]


def pages(menu: Menu, lines: int) -> list[MenuPage]:
    """Split a menu into pages of at most so many lines. Every page shows the menu's endings."""
    question = folded(menu.question, min(_QUESTION_LINES, lines - len(menu.endings) - 3))
    room = lines - len(question) - len(menu.endings)
    keys = MOST_OPTIONS - len(menu.endings)
    labels = _label_texts(menu.options, room - 1)
    endings = _label_texts(menu.endings, 1)
    all_choices = range(len(labels) + len(endings))
    if len(labels) <= keys and _height(labels) <= room:
        return [MenuPage("\n".join(question), [*labels, *endings], [*all_choices])]
    made = []
    start = 0
    while start < len(labels):
        stop = min(start + keys - 1, len(labels))
        while _height(labels[start:stop]) > room - 1:
            stop -= 1
        more = _("More choices ({n})…", n=len(labels) - stop) if labels[stop:] else _("Back to the first choices…")
        choices = [*all_choices[start:stop], None, *all_choices[len(labels) :]]
        made.append(MenuPage("\n".join(question), [*labels[start:stop], more, *endings], choices))
        start = stop
    return made


def _label_texts(labels: Sequence[Label], most_lines: int) -> list[str]:
    rows = [label for label in labels if isinstance(label, tuple)]
    row_texts = iter(aligned(rows, range(len(rows[0])), LABEL_COLUMNS) if rows else ())
    texts = [label if isinstance(label, str) else next(row_texts) for label in labels]
    return ["\n".join(folded(text, most_lines, LABEL_COLUMNS, "  ")) for text in texts]


def _height(labels: Sequence[str]) -> int:
    return sum(label.count("\n") + 1 for label in labels)
