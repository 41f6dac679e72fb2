"""What commands share: the file, and which game is meant."""

from collections.abc import Iterable, Sequence
from typing import Literal, Protocol

from referee.cards.library import Library, Replaced
from referee.framework.callers import Caller
from referee.framework.options import Options
from referee.framework.terminal import Terminal
from referee.journal.database import Database
from referee.journal.games import Game, Games
from referee.journal.headers import DamagedGameError, Header
from referee.journal.position import Position
from rulesets.errors import InputError, RuleError, Text
from rulesets.game import E, Ruleset, S, game_over
from rulesets.packs import Card, PackFormat


class Kinds(Protocol):
    """The list of the kinds of game, which a session is handed."""

    def names(self) -> list[str]: ...

    def is_known(self, kind: str) -> bool: ...

    def title(self, kind: str) -> str: ...

    def ruleset(self, kind: str) -> Ruleset: ...

    def pack_format(self, kind: str) -> PackFormat | None: ...


class Stale(Exception):
    """The game is not at the revision that the command was meant for."""

    def __init__(self, game: Game, expected: int) -> None:
        self.game = game
        self.expected = expected


def would_peek() -> RuleError:
    return RuleError(
        "dealt_game",
        None,
        "A dry run of this could show a hidden card, a die to come or a bot's reply. It can be tried once the game "
        "is over.",
    )


class Session:
    def __init__(self, options: Options, kinds: Kinds, database: Database | None = None) -> None:
        self.kinds = kinds
        self.options = options  # of the whole program
        self.line = Options()  # of the line being run
        self.using = options.game  # `new` and `use` change it for the lines that follow
        self.source: Literal["arguments", "script", "shell", "python"] = "python"
        self.terminal: Terminal | None = None
        self.caller: Caller | None = None  # if the line comes from an address of the server
        self.is_dry_run = False
        self.is_public = False  # whether the command being run reads no hidden card
        self.autoplay = True  # whether the dealer and the bots act by themselves
        self.next_pack: list[str] = []  # what a script's `pack` lines have given for its next `new`
        self.remarks: list[Text] = []  # for the answer to the line being run
        self.card_values: Sequence[str] = ()  # what the line gives after a card's name, for its blanks
        self.inputs: list[str] = []  # the files that it has read, which nothing may write over
        self.subject: Game | None = None  # the game that the line is about
        self.table_before: Position | None = None  # of that game, if it is a table that the line may change
        self.database = database or Database(str(options.file))
        self.games = Games(self.database)
        self.library = Library(self.database)

    @property
    def author(self) -> str | None:
        """Who the log says has made an entry. The organiser has no name there."""
        return self.caller.name if self.caller else None

    @property
    def is_claiming(self) -> bool:
        """Whether a report comes from the table itself, and so is only a claim."""
        return self.caller is not None and self.caller.kind == "table"

    @property
    def encoding(self) -> str | None:
        """What --encoding says of the text that this line reads."""
        return self.line.encoding or self.options.encoding

    def check_not_dry_run(self) -> None:
        """Refuse a dry run of something that no rollback could take back, such as writing another file."""
        if self.is_dry_run:
            raise InputError("usage", "--dry-run is for commands that change only the file of games. Leave it out.")

    def _check_no_peeking(self, game: Game, *, write: bool) -> None:
        """Refuse a dry run that could show a secret. In a script, one line could show what another has brought on."""
        could_peek = self.source == "script" or (write and not self.is_public)
        if self.is_dry_run and could_peek and game.position.has_secrets:
            raise would_peek()

    def own_terminal(self) -> Terminal | None:
        """Return the terminal, if this command has it to itself."""
        self.check_not_dry_run()
        return self.terminal if self.source == "arguments" else None

    def header(self) -> Header:
        """Return the header of the game that is meant."""
        header = self.games.find(self.line.game or self.using)
        self._check_kind(header)
        return header

    def load(self, header: Header) -> Game:
        self._check_kind(header)
        return self.games.load(header, self.kinds.ruleset(header.kind))

    def _check_kind(self, header: Header) -> None:
        if not header.is_intact:
            raise DamagedGameError(header)
        if not self.kinds.is_known(header.kind):
            raise self.database.newer()

    def game(self, *, write: bool = False) -> Game:
        """Return the game that is meant. To change it, the lock is taken before it is read."""
        self.database.begin(write=write)
        return self.about(self.load(self.header()), write=write)

    def game_of(self, ruleset: Ruleset[S, E], *, write: bool = False) -> Game[S, E]:
        """Return the game that is meant, which must be of this kind."""
        self.database.begin(write=write)
        header = self.header()
        if header.kind != ruleset.KIND:
            raise InputError(
                "wrong_kind",
                "{game} is a game of {actual}, and this command is for {wanted}. Name another game with -t.",
                game=header.name,
                actual=Text(self.kinds.title(header.kind)),
                wanted=Text(self.kinds.title(ruleset.KIND)),
            )
        self.about(self.load(header), write=write)
        return self.games.load(header, ruleset)

    def about(self, game: Game, *, write: bool = False) -> Game:
        """Make it the game whose revision the answer gives, and that --if-revision guards."""
        self.subject = game
        self._check_no_peeking(game, write=write)
        expected = self.line.if_revision
        if write and expected is not None and expected != game.log.revision:
            raise Stale(game, expected)
        if write and game.header.round and not self.table_before:
            self.table_before = game.position
        return game

    def live_state(self, ruleset: Ruleset[S, E]) -> S:
        """Return the state to look ahead from. A game that was abandoned or reported is refused."""
        position = self.game_of(ruleset).position
        if position.stuck:
            raise position.stuck.refusal()
        if not position.is_live:
            raise game_over()
        return position.state

    def pack_of(self, game: Game) -> list[Card]:
        """Return the pack that a game started with, or that an amended `new` gave it."""
        if amended := game.entries[0].pack:
            return list(amended)
        packs = self.kinds.pack_format(game.header.kind)
        return self.library.frozen(packs, game.header.pack) if packs else []

    def remembered(self, kind: str) -> list[Card]:
        packs = self.kinds.pack_format(kind)
        return self.library.cards(packs) if packs and self.database.exists else []

    def known(self) -> list[Card]:
        """Return the cards that the game knows by name: its pack, and remembered cards that the pack leaves out."""
        game = self.game()
        packs = self.kinds.pack_format(game.header.kind)
        if not packs:
            return []
        cards = {card.key: card for card in self.library.cards(packs)}
        for card in self.pack_of(game):
            remembered = cards.pop(card.key, None)
            cards[card.key] = packs.merged(remembered, card) if remembered else card
        return list(cards.values())

    def remember(self, kind: str, cards: Iterable[Card]) -> None:
        for card in cards:
            packs = self.kinds.pack_format(kind)  # here, since most commands have no card to remember
            assert packs
            if changes := self.library.remember(packs, card):
                self.remark(_replaced(card, changes))

    def remark(self, text: Text) -> None:
        """Add a warning or a reminder to the answer."""
        self.remarks.append(text)

    def rollback(self) -> None:
        self.database.rollback()
        self.games.forget()


def _replaced(card: Card, changes: Sequence[Replaced]) -> Text:
    told = [
        Text("{field} {old} → {new}", field=change.field, old=change.old, new="?" if change.new is None else change.new)
        for change in changes
    ]
    return Text(
        "The remembered card {card} has changed: {changes}. If that is a slip, type it again as it was.",
        card=card.name or card.record().get("number"),
        changes=told,
    )
