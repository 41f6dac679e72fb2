"""What commands share: the file, and which game is meant."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from referee.cards.library import Library, pack_format
from referee.journal.database import Database
from referee.journal.games import Game, Games, Row
from referee.kinds import KINDS
from referee.options import Options
from rulesets.errors import Text, Unreadable
from rulesets.game import game_over
from rulesets.packs import Printed

if TYPE_CHECKING:
    from referee.tournament.store import Store


class Session:
    def __init__(self, options: Options) -> None:
        self.options = options  # of the whole program
        self.line = Options()  # of the line being run
        self.using: str | None = options.game  # `new` and `use` change it for the lines that follow
        self.source = "arguments"  # or "script", or "shell"
        self.autoplay = True  # whether the dealer and the bots act by themselves
        self.database = Database(str(options.file))
        self.games = Games(self.database)
        self.library = Library(self.database)

    @cached_property
    def tournament(self) -> "Store":
        from referee.tournament.store import Store

        return Store(self.games)

    def row(self) -> Row:
        return self.games.find(self.line.game or self.using)

    def game(self, kind: str | None = None, *, write: bool = False) -> Game:
        """The game that is meant. To change it, the lock is taken before it is read."""
        self.database.begin(write=write)
        row = self.row()
        if kind not in (None, row.kind):
            raise Unreadable(
                "wrong_kind",
                "{game} is a game of {actual}, and this command is for {wanted}. Name another game with -t.",
                game=row.name,
                actual=Text(KINDS[row.kind]),
                wanted=Text(KINDS[str(kind)]),
            )
        return self.games.load(row)

    def live_state(self, kind: str) -> Any:
        """The state of a game for looking ahead in, which one that was abandoned or reported is not."""
        position = self.game(kind).position
        if position.abandoned or position.reported:
            raise game_over()
        return position.state

    def known(self) -> list[Printed]:
        """The cards that the game knows by name: its pack's, and those remembered that the pack leaves unsaid."""
        row = self.row()
        cards = {card.key: card for card in self.library.cards(row.kind)}
        for card in self.library.frozen(row.kind, row.pack):
            remembered = cards.pop(card.key, None)
            cards[card.key] = pack_format(row.kind).merged(remembered, card) if remembered else card
        return list(cards.values())

    def rollback(self) -> None:
        self.database.rollback()
        self.games.forget()
        vars(self).pop("tournament", None)
