"""The seats of a dealt game, each of which has a secret address."""

from typing import NamedTuple

from referee.framework.session import Session
from referee.journal.headers import Header
from rulesets.dealing import DealOut


class Seat(NamedTuple):
    """This is a person's seat. Every field goes into the secret, so a new name, order or deal ends the old address."""

    row: int
    game: str
    opened_at: str  # This tells a game from its namesake in a file that was made again.
    seed: str
    number: int
    player: str


def opening_time(session: Session, header: Header) -> str:
    rows = session.database.read("SELECT at FROM changes WHERE game = ? ORDER BY id LIMIT 1", (header.id,))
    return str(rows[0][0]) if rows else ""


def seats_in(session: Session, header: Header) -> list[Seat]:
    """Return the seats of the people in a dealt game. Any other game has none."""
    game = session.load(header)
    if not any(isinstance(entry.action, DealOut) for entry in game.entries):  # This check saves a replay.
        return []
    state = game.position.state
    if not (state.dealt and state.dealt.deal_out):
        return []
    opened_at = opening_time(session, header)
    bots = {bot.player for bot in state.dealt.bots}
    return [
        Seat(header.id, header.name, opened_at, state.dealt.deal_out.seed, number, player)
        for number, player in enumerate(state.seats, 1)
        if player not in bots
    ]
