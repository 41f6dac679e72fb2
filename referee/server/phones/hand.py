"""A hand's page with the menus of `play`.

The choices so far are in the page's query, so the server remembers nothing between two taps. The query also has a
digest of the menus on the way. Another player's move thus keeps the choices, unless it changes what they mean.
"""

from hashlib import blake2s
from typing import NamedTuple

from referee.games import kinds
from referee.games.common.latest import Latest
from referee.games.common.page import hand_page
from referee.games.common.render import command_of
from referee.games.guide.menus import Label, Option, Question
from referee.journal.entries import Entry
from referee.journal.games import Game
from referee.journal.position import Position
from referee.pages.frame import Page

_MOST_CHOICES = 20


class Button(NamedTuple):
    """A button sends a `line`, or else leads to the menu at a `query`."""

    cells: tuple[str, ...]
    is_ending: bool
    line: str = ""
    query: str = ""


class TapMenu(NamedTuple):
    question: str
    buttons: list[Button]
    back: str | None  # This is the query of the menu before, if there is one.


class _Way(NamedTuple):
    """These are the choices that lead to a question."""

    choices: tuple[str, ...] = ()
    digest: str = ""

    def then(self, index: int, label: Label) -> "_Way":
        digest = blake2s(repr((self.digest, label)).encode(), digest_size=6).hexdigest()
        return _Way((*self.choices, str(index)), digest)

    @property
    def word(self) -> str:
        return "-".join((*self.choices, self.digest))

    @property
    def query(self) -> str:
        return f"?menu={self.word}" if self.choices else ""


def _retrace(first: Question, word: str) -> tuple[Question, list[_Way]]:
    """Return the question that a query's word leads to and each way up to it, or the first if it leads nowhere."""
    question = first
    ways = [_Way()]
    for choice in word.split("-")[:-1][:_MOST_CHOICES]:
        option = {str(index): option for index, option in enumerate(question.all_options)}.get(choice)
        if not option or not callable(option.leads_to):
            break
        question = option.leads_to()
        ways.append(ways[-1].then(int(choice), option.label))
    return (question, ways) if ways[-1].word == word else (first, ways[:1])


def _menu(position: Position, player: str, word: str) -> TapMenu:
    first = kinds.card_game(position.kind).guide().first_question(position.state, player)
    question, ways = _retrace(first, word)

    def button(index: int, option: Option) -> Button:
        cells = (option.label,) if isinstance(option.label, str) else tuple(filter(None, option.label))
        cells += tuple(option.detail)
        is_ending = index >= len(question.options)
        if callable(option.leads_to):
            return Button(cells, is_ending, query=ways[-1].then(index, option.label).query)
        return Button(cells, is_ending, line=command_of(position, Entry(option.leads_to)))

    buttons = [button(index, option) for index, option in enumerate(question.all_options)]
    return TapMenu(question.text, buttons, back=ways[-2].query if ways[1:] else None)


def playing_page(game: Game, player: str, menu_word: str) -> Page:
    page = hand_page(game, player)
    position = game.position
    is_in_play = position.is_live and not position.outcome
    is_awaited = is_in_play and player in kinds.dealer(position.kind).rules.waiting(position.state)
    values = {
        **page.values,
        "game_template": page.template,
        "news": page.values["latest"],  # It moves up from the table, to stand beside the menu.
        "latest": Latest([]),
        "menu_template": "server/phones/menu.html",
        "menu": _menu(position, player, menu_word) if is_awaited else None,
        "revision": game.log.revision,
    }
    return Page("server/phones/hand.html", page.title, values)
