"""The page of a game of any kind, and the same with one player's hand above it."""

from typing import NamedTuple

from referee.games import kinds
from referee.games.common.latest import latest
from referee.games.common.render import house_note, next_step, status_answer, title_of
from referee.games.definition import Face
from referee.journal.games import Game
from referee.journal.position import Position
from referee.pages.frame import Page
from referee.text.language import _

_GENERAL = "games/common/templates/general.html"


class Hand(NamedTuple):
    player: str
    call: str  # whose turn it is
    options: list[str]  # none unless it is theirs
    faces: dict[str, list[Face]]


def places(position: Position) -> list[str]:
    """The players from first to last, or by their seats until there is a result."""
    outcome = position.outcome
    ranked = [player for tied in outcome.places for player in tied] if outcome else []
    return ranked + [player for player in position.state.seats if player not in ranked]


def game_page(game: Game, is_live: bool) -> Page:
    load_view = kinds.load(game.header.kind).page
    view = load_view() if load_view else None
    played = game.replay()
    position = played[-1].position
    values = {
        "read_status": status_answer(game.header.name, position).data,  # left to the template, since it may search
        "places": places(position),
        "outcome": position.outcome,
        "stuck": next_step(position) if position.stuck else "",
        "house": house_note(position.kind, position.state.rules),
        "latest": latest(played, game.log.history.last, view),
        "hand": None,
    }
    title = title_of(game.header.name, position)
    if not view:
        return Page(_GENERAL, title, values)
    return Page(view.TEMPLATE, title, {**values, **view.values(played, is_live)})


def _call(position: Position, player: str, waiting: list[str], has_left: bool) -> str:
    if position.stuck:
        return _("The game has stopped, until the referee mends its record.")
    if position.abandoned:
        return _("This game is abandoned.")
    if position.outcome:
        return _("You win!") if player in position.outcome.winners else _("The game is over.")
    if has_left:
        return _("You have left this game.")
    if player in waiting:
        return _("It is your turn.")
    return _("Not your turn. Waiting for {players}.", players=waiting) if waiting else _("Not your turn.")


def hand_page(game: Game, player: str) -> Page:
    """Of a dealt game, for one who has a seat in it."""
    position = game.position
    state = position.state
    table = game_page(game, is_live=True)
    view = kinds.card_game(position.kind).hand()
    is_dealt_out = state.dealt and state.dealt.deal_out
    is_in_play = is_dealt_out and position.is_live and not position.outcome
    waiting = list(kinds.dealer(position.kind).rules.waiting(state)) if is_in_play else []
    hand = Hand(
        player,
        call=_call(position, player, waiting, has_left=player in view.who_left(state)),
        options=view.hand_options(state, player) if player in waiting else [],
        faces=view.hand_faces(state, player) if is_dealt_out else {},
    )
    return Page(table.template, _("{player}'s hand", player=player), {**table.values, "hand": hand})
