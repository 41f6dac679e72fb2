"""Making an entry in a game of any kind."""

import os

from referee.framework.answer import Answer
from referee.framework.session import Session
from referee.games import kinds
from referee.games.common.marks import check_marks
from referee.games.common.render import played_answer
from referee.journal.entries import Entry
from referee.journal.games import Game
from referee.journal.position import Played
from rulesets.errors import LateError


def secret_seed() -> str:
    return os.urandom(8).hex()


def _at_the_end(game: Game, entry: Entry) -> Played:
    try:
        return game.position.play(entry, len(game.log.entries) + 1)
    except LateError as refusal:
        from referee.games.common.forgotten import way_to_insert

        if way := way_to_insert(game, entry):
            refusal.lines.append(way)
        raise


def play(session: Session, game: Game, entry: Entry) -> Answer:
    position = game.position
    entries = len(game.log.entries)
    dealt = position.state.dealt
    is_dealing = session.autoplay and dealt and dealt.deal_out and position.is_live
    if is_dealing and entry.is_for_the_rules:
        from referee.games.common.dealt import with_dealer

        played = with_dealer(position, entry, entries)
    else:
        played = [_at_the_end(game, entry)]
        check_marks(session, position, played[0])
    session.games.append(game, played)
    for reminder in kinds.load(position.kind).sentences.reminders(position.state, entry.action):
        session.remark(reminder)
    typed = next((made for made in played if made.entry.action is entry.action), None)
    return played_answer(game.header.name, played, typed)
