"""The page of a game of any kind: the data of `status --json`, and what its own kind adds."""

from referee.games import kinds
from referee.games.telling import status_answer, title_of, told
from referee.journal.games import Game
from referee.pages.frame import Page
from referee.text.language import _
from rulesets.errors import Text, Unreadable

_LATEST = 8  # lines


def game_page(game: Game, is_live: bool) -> Page:
    load_view = kinds.load(game.header.kind).page
    if not load_view:
        raise Unreadable("wrong_kind", "{kind} has no page.", kind=Text(kinds.title(game.header.kind)))
    view = load_view()
    played = game.replay()
    position = played[-1].position
    latest = next(filter(None, map(told, reversed(played))), [])
    lines = []
    for event, sentence in latest:
        if event["kind"] == "reported" or not view.has_own_section(event):
            lines += sentence.split("\n")
    values = {
        "status": status_answer(game.header.name, position).data(),
        "latest": lines[-_LATEST:],
        **view.values(played),
    }
    return Page(view.TEMPLATE, title_of(game.header.name, position), values)


def hand_page(game: Game, player: str) -> Page:
    """Of a dealt game, for one who has a seat in it."""
    position = game.position
    sections = kinds.card_game(position.kind).hand().hand_sections(position.state, player)
    return Page("games/hand.html", _("{player}'s hand", player=player), {"sections": sections})
