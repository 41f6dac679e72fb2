"""The tournament in the file, and the games that are its tables."""

from functools import reduce

from referee.games import kinds
from referee.cards.library import Library
from referee.journal.position import Entry, Played, Position
from referee.journal import codec
from referee.journal.games import Games, checksum, is_table_name
from referee.journal.history import History
from referee.journal.amending import renamed
from referee.tournament import record
from referee.tournament.changes import Change, New, Players, Rename, Tournament
from rulesets.dealing import Dealer
from rulesets.errors import Illegal, Text, Unreadable
from rulesets.packs import Printed

_decode = codec.decoder(record.STORED)


class Store:
    """Keeps each table's game in step with the seating, whichever way that changes."""

    def __init__(self, games: Games) -> None:
        self.games, self.database = games, games.database
        self.history: History[Change] = History()
        self._checksum = 0
        self._cards: list[Printed] = []
        self._tournament: Tournament | None = None

    def find(self) -> Tournament | None:
        latest = self.database.read("SELECT checksum FROM tournament ORDER BY id DESC LIMIT 1")
        if latest and (not self._tournament or latest[0][0] != self._checksum):
            rows = self.database.read("SELECT verb, start, size, changes FROM tournament ORDER BY id")
            if reduce(checksum, rows, 0) != latest[0][0]:
                raise self.database.damaged(Text("the record of the tournament is not as it was written"))
            self.history, self._checksum = History(), latest[0][0]
            try:
                for verb, start, size, changes in rows:
                    self.history.apply(verb, start, size, _decode(changes))
            except (KeyError, TypeError):
                raise self.database.newer() from None
            self._refold()
        return self._tournament if latest else None

    def load(self, *, write: bool = False) -> Tournament:
        self.database.begin(write=write)
        if tournament := self.find():
            return tournament
        raise Unreadable(
            "no_tournament",
            "This file has no tournament. Start one, as in `tournament new --game election --rounds 4`.",
        )

    def _refold(self) -> Tournament:
        settings, *changes = self.history.entries
        assert isinstance(settings, New)
        self._tournament = Tournament(settings, changes)
        return self._tournament

    def _write(self, verb: str, *changes: Change) -> None:
        start, size = (len(self.history.entries), 0) if changes else (0, 1)
        self.history.apply(verb, start, size, changes)
        row = (verb, start, size, codec.encode(changes))
        self._checksum = checksum(self._checksum, row)
        self.database.write(
            "INSERT INTO tournament (verb, start, size, changes, checksum) VALUES (?, ?, ?, ?, ?)",
            (*row, self._checksum),
        )

    def create(self, settings: New) -> Tournament:
        self.database.begin(write=True, create=True)
        if self.find():
            raise Illegal("already_entered", None, "This file has a tournament already. Name another file with -f.")
        if taken := [game["game"] for game in self.games.summaries() if is_table_name(game["game"])]:
            raise Unreadable(
                "duplicate",
                "The game {game} has a name that a table will need. Name another file with -f.",
                game=taken[0],
            )
        self._write("do", settings)
        return self._refold()

    def change(self, change: Change) -> None:
        tournament = self.load(write=True)
        before = tournament.rounds.copy()
        self._write("do", change)
        tournament.apply(change)
        if isinstance(change, Rename):
            self._rename_in_games(tournament, *change)
        else:
            self._reseat(before, tournament)

    def undo(self) -> Change:
        before, last = self.load(write=True).rounds, self.history.entries[-1]
        if isinstance(last, New):
            raise Illegal("nothing_to_undo", None, "The tournament has no change to undo; `new` always stays.")
        self._write("undo")
        tournament = self._refold()
        if isinstance(last, Rename):
            self._rename_in_games(tournament, last.new, last.old)
        else:
            self._reseat(before, tournament)
        return last

    def has_started(self, game: str) -> bool:
        return self.games.load(self.games.find(game)).history.changes > 1

    def _reseat(self, before: list[record.Tables], tournament: Tournament) -> None:
        after = tournament.rounds
        n = max(len(before), len(after))
        old, new = (rounds[n - 1] if n and len(rounds) == n else {} for rounds in (before, after))
        if old is new:
            return
        for game, players in old.items():
            if new.get(game) != players:
                if self.has_started(game):
                    raise Illegal(
                        "table_started",
                        None,
                        "{game} has started, so its players are fixed. See `log -t {game}`; `undo` there takes it "
                        "back.",
                        game=game,
                    )
                self.games.retire(self.games.find(game))
        for game, players in new.items():
            if old.get(game) != players:
                self._open(tournament.settings, n, game, players)

    def opening(self, settings: New, name: str, players: Players) -> list[Played]:
        played = [
            Position(settings.kind).played(
                Entry(kinds.table_ruleset(settings.kind).new_game(players, settings.rules)), 1
            )
        ]
        if not settings.shuffling:
            return played
        from referee.games.playing import deal

        if not self._cards:
            self._cards = Library(self.database).frozen(settings.kind, settings.frozen)
        return deal(played[0], self._cards, Dealer(f"{settings.shuffling}-{name}"))

    def _open(self, settings: New, n: int, name: str, players: Players) -> None:
        played = self.opening(settings, name, players)
        game = self.games.create(settings.kind, name, n)
        self.games.give_pack(game, settings.frozen)
        self.games.append(game, played)

    def _rename_in_games(self, tournament: Tournament, old: str, new: str) -> None:
        for tables in tournament.rounds:
            for name in (name for name, players in tables.items() if new in players):
                self.games.rewrite(self.games.find(name), lambda entry: renamed(entry, old, new))
