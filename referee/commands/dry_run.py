"""`--dry-run`: a command runs as usual, inside a transaction that is then rolled back."""

from collections.abc import Iterator
from contextlib import contextmanager

from referee.framework.answer import Answer
from referee.framework.session import Session, would_peek
from referee.framework.transaction import Transaction
from referee.games import kinds
from referee.journal.entries import Entry
from referee.journal.games import Game
from referee.text.language import _


@contextmanager
def storing_nothing(session: Session) -> Iterator[None]:
    """Take back all that the block does. A script's earlier lines stay."""
    transaction = Transaction(session, is_nested=session.database.writing)
    settings = session.autoplay, list(session.next_pack)
    session.is_dry_run = True
    try:
        yield
    finally:
        session.is_dry_run = False
        session.autoplay, session.next_pack = settings
        transaction.rollback()


def check_shows_no_secret(game: Game, entry: Entry) -> None:
    """Refuse to try an entry in a dealt game if the dealer or a bot would do anything because of it."""
    position = game.position
    if not position.has_secrets or not position.is_live or not entry.is_for_the_rules:
        return
    from referee.games.common.dealt import with_dealer

    rules = kinds.dealer(position.kind).rules
    if rules.actor(position.state, entry.action) not in rules.waiting(position.state):
        raise would_peek()
    if [played.entry for played in with_dealer(position, entry, len(game.entries))] != [entry]:
        raise would_peek()


def labelled(answer: Answer) -> Answer:
    """Say that nothing was stored. A script or a file stays as it is, so the label goes beside it."""

    def label() -> str:
        return _("This was a dry run, so nothing was stored.")

    flagged = answer._replace(data=lambda: {**answer.data(), "dry_run": True})
    if answer.verbatim:
        return flagged._replace(aside=label)
    return flagged._replace(text=answer.whole_text, closing=label)
