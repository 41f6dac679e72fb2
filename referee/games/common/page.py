"""The page of a game of any kind, and the same with one player's hand above it."""

from typing import NamedTuple

from referee.framework.answer import Data
from referee.games import kinds
from referee.games.common.latest import latest
from referee.games.common.render import house_note, progress, title_of
from referee.games.definition import CardFace, PageView
from referee.journal.games import Game
from referee.journal.position import Position
from referee.pages.frame import Page
from referee.text.language import _

_GENERAL = "games/common/templates/general.html"


class Hand(NamedTuple):
    player: str
    call: str  # This says whose turn it is.
    options: list[str]  # There are none unless it is this player's turn.
    faces: dict[str, list[CardFace]]


def places(position: Position) -> list[str]:
    """List the players from first to last, or by their seats until there is a result."""
    outcome = position.outcome
    ranked = [player for tied in outcome.places for player in tied] if outcome else []
    return ranked + [player for player in position.state.seats if player not in ranked]


def _row_class(position: Position, player: str) -> str:
    if position.outcome and player in position.outcome.winners:
        return "won"
    if player in position.left:
        return "out"
    return "turn" if player == progress(position)["turn"] else ""


def _phase_text(position: Position) -> str:
    """Say where the game stands, unless a round is being played."""
    winners = list(position.outcome.winners) if position.outcome else []
    by_phase = {
        "abandoned": _("Abandoned"),
        "stuck": _("Stopped"),
        "over": _("Won by {winners}.", winners=winners) if winners else _("Nobody wins."),
        "setup": _("Setting up"),
        "count": _("Counting"),
    }
    return by_phase.get(progress(position)["phase"], "")


def _stage_values(position: Position) -> Data:
    return {
        "row_classes": {player: _row_class(position, player) for player in position.state.seats},
        "phase_text": _phase_text(position),
        "round_text": _("In play"),
        "turn": progress(position)["turn"],
    }


def _house_note(position: Position, view: PageView | None) -> str:
    if not view:
        return house_note(position.kind, position.state.rules)
    in_force = view.house_rules(position.state.rules)
    return _("House rules, not the designers': {rules}", rules=in_force) if in_force else ""


def game_page(game: Game, is_live: bool) -> Page:
    load_view = kinds.load(game.header.kind).page
    view = load_view() if load_view else None
    played = game.replay()
    position = played[-1].position
    values: dict[str, object] = {
        "places": places(position),
        "outcome": position.outcome,
        "is_reported": bool(position.reported),
        "stuck": _("The game has stopped, until the referee mends its record.") if position.stuck else "",
        "house": _house_note(position, view),
        "latest": latest(played, game.log.history.last, view),
        "hand": None,
    }
    if position.ruleset.TABLE:  # Finding the stage of a solo game can start a long search.
        values |= _stage_values(position)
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
    """Build the page for a player who has a seat in a dealt game."""
    position = game.position
    state = position.state
    table = game_page(game, is_live=True)
    view = kinds.card_game(position.kind).hand()
    is_dealt_out = state.dealt and state.dealt.deal_out
    is_in_play = is_dealt_out and position.is_live and not position.outcome
    waiting = list(kinds.dealer(position.kind).rules.waiting(state)) if is_in_play else []
    hand = Hand(
        player,
        call=_call(position, player, waiting, has_left=player in position.left),
        options=view.hand_options(state, player) if player in waiting else [],
        faces=view.hand_faces(state, player) if is_dealt_out else {},
    )
    return Page(table.template, _("{player}'s hand", player=player), {**table.values, "hand": hand})
