"""A game as the desk and its own table see it."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.framework.session import Session
from referee.games import kinds
from referee.games.common.render import next_step
from referee.games.common.reports import result_text
from referee.journal.headers import GameSummary, Header
from referee.journal.position import Position
from referee.text.language import _, get_language, render
from referee.tournament.model.changes import Claim
from referee.tournament.model.tournament import table_number
from rulesets.errors import RefereeError


class GameCard(NamedTuple):
    row: int
    name: str
    title: str
    players: Sequence[str]  # They are in the order of their seats.
    is_open: bool
    standing: str  # This is the result, or what the game waits for.
    revision: int | None = None  # A game that cannot be read has none.
    takes_result: bool = False
    asks_winner: bool = False  # The scores alone do not settle a tie.


def claim_words(claim: Claim) -> str:
    scores = [f"{player} {points}" for player, points in claim.scores.items()]
    words = _("{names}", names=scores)
    return words + " · " + _("Won by {names}", names=[claim.winner]) if claim.winner else words


def _asks_winner(position: Position) -> bool:
    if not position.ruleset.TABLE:
        return False
    try:
        position.ruleset.TABLE.reported(dict.fromkeys(position.state.seats, 0), None)
    except RefereeError:
        return True
    return False


def _waits_for(position: Position) -> str:
    dealt = position.state.dealt
    if dealt and dealt.deal_out and position.is_live:
        players = kinds.dealer(position.kind).rules.waiting(position.state)
        return _("Waiting for {players} to play.", players=list(players))
    return next_step(position) if position.ruleset.TABLE else ""  # A solo game's could start a long search.


def _card(session: Session, summary: GameSummary) -> GameCard:
    header = summary.header
    title = _("Table {n}", n=table_number(header.name)) if header.round else header.name
    card = GameCard(header.id, header.name, title, summary.players, summary.status == "open", standing="")
    try:
        game = session.load(header)
        position = game.position
    except RefereeError:
        return card._replace(standing=_("The record is damaged. Ask the referee to run `verify`."))
    if position.outcome and position.ruleset.TABLE:
        standing = render(result_text(position.outcome))
    elif position.abandoned:
        standing = _("This game is abandoned.")
    elif header.round and not (game.has_started or position.state.dealt):
        standing = _("Waiting for the result.")
    else:
        standing = _waits_for(position)
    return card._replace(
        players=position.state.seats,
        standing=standing,
        revision=game.log.revision,
        takes_result=bool(position.ruleset.TABLE),
        asks_winner=_asks_winner(position),
    )


class GameCards:
    """Each card is kept until its game changes, so that one entry does not replay every table."""

    def __init__(self) -> None:
        self._kept: dict[tuple[int, str], tuple[Header, GameCard]] = {}

    def of(self, session: Session, summary: GameSummary) -> GameCard:
        key = (summary.header.id, get_language())
        if key not in self._kept or self._kept[key][0] != summary.header:
            self._kept[key] = (summary.header, _card(session, summary))
        return self._kept[key][1]
