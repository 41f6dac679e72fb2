"""Where a play that is typed too late belongs in the record."""

from referee.games.common.render import command_of
from referee.journal.entries import Entry
from referee.journal.games import Game
from rulesets.errors import LateError, RuleError, Text


def way_to_insert(game: Game, entry: Entry) -> Text | None:
    """Go back to the last point at which the entry was not too late, and say how to put it in there."""
    if game.position.is_dealt:  # An entry that is put in would move the cards.
        return None
    for played in reversed(game.replay()[:-1]):
        n = played.n + 1
        try:
            played.position.play(entry, n)
        except RuleError as error:
            if isinstance(error, LateError) or error.code == "play_pending":
                continue
            return Text("It would be refused in its place too, before #{n}: {cause}", n=n, cause=error.text)
        command = command_of(played.position, entry)
        return Text("If it was forgotten, put it in: `amend {n} --before {command}`", n=n, command=command)
    return None
