"""Making an entry in a game of any kind."""

import os

from referee.framework.answer import Answer
from referee.framework.session import Session
from referee.games import kinds
from referee.games.common.marks import check_marks
from referee.games.common.render import played_answer
from referee.journal.entries import Abandon, Entry, Note, Report
from referee.journal.games import Game


def secret_seed() -> str:
    return os.urandom(8).hex()


def play(session: Session, game: Game, entry: Entry) -> Answer:
    position = game.position
    entries = len(game.log.entries)
    dealt = position.state.dealt
    is_for_the_rules = position.is_live and not isinstance(entry.action, Note | Abandon | Report)
    if session.autoplay and is_for_the_rules and dealt and dealt.deal_out:
        from referee.games.common.dealt import with_dealer

        played = with_dealer(position, entry, entries)
    else:
        played = [position.play(entry, entries + 1)]
        check_marks(session, position, played[0])
    session.games.append(game, played)
    for reminder in kinds.load(position.kind).sentences.reminders(position.state, entry.action):
        session.remark(reminder)
    typed = next((made for made in played if made.entry.action is entry.action), None)
    return played_answer(game.header.name, played, typed)
