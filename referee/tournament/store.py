"""The tournament in the file, and the games that are its tables."""

import hmac
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from typing import Literal
from weakref import WeakKeyDictionary, proxy

from referee.framework.session import Session
from referee.games import kinds
from referee.games.common.dealt import deal
from referee.games.common.differences import stale
from referee.journal.codec import Codec
from referee.journal.entries import Entry
from referee.journal.games import Game
from referee.journal.headers import DamagedGameError, GameSummary, Status, TableResult, is_table_name
from referee.journal.log import Change, Log, matches_checksum, serial_number
from referee.journal.position import Played, begin
from referee.journal.renaming import renamed
from referee.tournament.model.changes import (
    STORED,
    Claim,
    Clock,
    Drop,
    Hold,
    New,
    Players,
    Publish,
    Rename,
    Seat,
    Step,
    Tables,
    with_author,
)
from referee.tournament.model.tournament import Tournament
from referee.tournament.scoring.cuts import CutLine, cut_news, follow_standings, lines_of
from rulesets.dealing import DealOut
from rulesets.errors import InputError, RuleError, Text
from rulesets.game import Outcome
from rulesets.packs import Card
from rulesets.words import command_line, fold

_CODEC = Codec[Sequence[Step]](STORED)

ABANDONED = Outcome(winners=(), scores={}, places=())  # An abandoned table counts for nobody.


class Store:
    """The store reads and writes the tournament's record, and keeps each table's game in step with the seating."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.games = session.games
        self.database = session.database
        self._log = Log(_CODEC)
        self._tournament: Tournament | None = None
        self._listed: dict[str, GameSummary] = {}
        self._listed_at: tuple[int, int] | None = None

    @property
    def entries(self) -> list[Step]:
        return self._log.entries.copy()

    @property
    def revision(self) -> int:
        """Count the changes to the tournament's own record. Each table has a revision of its own."""
        return self._log.revision

    def _tables(self) -> list[tuple[str, int, GameSummary | None]]:
        """Return each table's name, round and game. The game is None if damage has hidden it."""
        rounds = self._record().rounds
        if rounds and self._listed_at != self.database.moment:  # Most answers need both the states and the results.
            games = self.games.headers.listed(tables_only=True)
            self._listed = {game.header.key: game for game in games if game.header.is_intact}
            self._listed_at = self.database.moment
        listed = self._listed
        return [(name, n, listed.get(name)) for n, tables in enumerate(rounds, 1) for name in tables]

    def table_summaries(self) -> dict[str, GameSummary]:
        return {name: game for name, _round, game in self._tables() if game}

    @property
    def hides_ranks(self) -> bool:
        """Tell whether the answer goes to an address of the server while the organiser holds something back."""
        tournament = self.find() if self.session.caller else None
        return bool(tournament and tournament.is_holding)

    @property
    def hides_seats(self) -> bool:
        return self.hides_ranks and self._record().public_round < self._record().round

    def table_states(self) -> dict[str, Status]:
        return {name: game.status if game else "damaged" for name, _round, game in self._tables()}

    def table_results(self, last_round: int | None = None) -> list[TableResult]:
        """Return the results of the tables that are over or abandoned, in order, up to `last_round` if it is given."""
        results = []
        cuts = self._record().cuts
        for name, n, game in self._tables():
            if last_round is not None and n > last_round:
                break
            if not game or game.has_lost_result:
                raise DamagedGameError(name)
            if game.outcome or game.status == "abandoned":
                is_after_cut = any(cut.after_round < n for cut in cuts)
                left = self.session.load(game.header).position.left if is_after_cut else ()
                results.append(TableResult(name, n, game.outcome or ABANDONED, left))
        return results

    def table_to_end(self, name: str) -> Game:
        """Load a table's game for a report. A damaged table is opened afresh."""
        self._record(write=True)
        try:
            return self._game(name)
        except (DamagedGameError, InputError):  # A table that `salvage` could not save has no game at all.
            if not self.replace_damaged(name):
                raise
        return self._game(name)

    def replace_damaged(self, name: str) -> bool:
        """If the name is that of a damaged table, open it afresh, so that it can be reported or abandoned."""
        tournament = self.find()
        game = fold(name)
        if not tournament or self.table_states().get(game) != "damaged":
            return False
        self.games.set_aside(game)
        n, tables = next((n, tables) for n, tables in enumerate(tournament.rounds, 1) if game in tables)
        settings = settings_in(tournament, n)
        self._open(settings, self._cards_to_deal(settings), n, game, tables[game])
        self.session.remark(Text("{game} was damaged, so this starts its record again. The old rows stay.", game=game))
        return True

    def find(self) -> Tournament | None:
        """Return the tournament, if the file has one. It is read again only if its checksum has changed."""
        self.database.check_no_row_is_lost("tournament")
        latest = self.database.read("SELECT checksum FROM tournament NOT INDEXED ORDER BY id DESC LIMIT 1")
        if not latest:
            return None
        ((checksum,),) = latest
        if self._tournament and checksum == self._log.checksum:
            return self._tournament
        changes = self.changes()
        if not matches_checksum(changes, checksum):
            raise self.database.damaged(Text("the record of the tournament is not as it was written"))
        log = Log(_CODEC)
        log.read(changes, checksum, self.database)
        self._log = log
        return self._rebuild()

    def changes(self) -> list[Change]:
        rows = self.database.read("SELECT verb, start, size, changes FROM tournament ORDER BY id")
        return [Change(*row) for row in rows]

    def put_changes(self, changes: Sequence[Change]) -> None:
        """Replace the log by that of another copy. The caller keeps what this replaces, and updates the tables."""
        self.database.write("DELETE FROM tournament")
        self._log = Log(_CODEC)
        for change in changes:
            self._log.copy(change)
            self._insert(change)
        self._rebuild()

    def load(self, *, write: bool = False) -> Tournament:
        """Return the tournament, with any waiting cut brought up to date. With `write`, --if-revision must hold."""
        tournament = self._record(write=write)
        if write:
            self._check_revision()
        self._follow_standings(tournament)
        return tournament

    def _check_revision(self) -> None:
        expected = self.session.line.if_revision
        if expected is None or expected == self.revision:
            return
        text = Text(
            "The tournament is at revision {revision}, not {expected}, so nothing was changed. "
            "Check `tournament log`, and type it again.",
            revision=self.revision,
            expected=expected,
        )
        before = [command_line(step.words()) for step in self._log.entries_at(self.changes(), expected)]
        after = [command_line(step.words()) for step in self._log.entries]
        raise stale(text, self.revision, before, after)

    def _follow_standings(self, tournament: Tournament) -> None:
        if tournament.waiting_cuts:
            with suppress(
                DamagedGameError
            ):  # The table must stay open to a new report, and nothing is seated until then.
                follow_standings(tournament, self.table_results())

    def _cut_lines(self) -> list[CutLine]:
        tournament = self.find()
        if not tournament or not tournament.cuts or self.hides_ranks:
            return []
        try:
            return lines_of(tournament, self.table_results())
        except DamagedGameError:
            return []

    @contextmanager
    def watching_cut(self) -> Iterator[None]:
        """Remark on what the changes made in the block do to any cut."""
        before = self._cut_lines()
        yield
        if before:
            for news in cut_news(self._record(), before, self._cut_lines()):
                self.session.remark(news)

    def _record(self, *, write: bool = False) -> Tournament:
        self.database.begin(write=write)
        if tournament := self.find():
            return tournament
        raise InputError(
            "no_tournament",
            "This file has no tournament. Start one, as in `tournament new --game election --rounds 4`.",
        )

    def _rebuild(self) -> Tournament:
        settings, *steps = self._log.entries
        assert isinstance(settings, New)
        self._tournament = Tournament(settings, steps)
        return self._tournament

    def _write(self, verb: Literal["do", "undo"], start: int, size: int, steps: Sequence[Step]) -> None:
        change, _splices = self._log.take(verb, start, size, steps)
        self._insert(change)

    def _insert(self, change: Change) -> None:
        self.database.write(
            "INSERT INTO tournament (verb, start, size, changes, checksum) VALUES (?, ?, ?, ?, ?)",
            (*change, self._log.checksum),
        )

    def create(self, settings: New) -> Tournament:
        self.database.begin(write=True, create=True)
        if self.find():
            raise RuleError("already_entered", None, "This file has a tournament already. Name another file with -f.")
        names = [game.header.name for game in self.games.headers.listed(check_logs=False)]
        if taken := [name for name in names if is_table_name(name)]:
            raise InputError(
                "duplicate",
                "The game {game} has a name that a table will need. Name another file with -f.",
                game=taken[0],
            )
        self._log = Log(_CODEC)
        self._check_revision()
        self._write("do", 0, 0, [settings])
        return self._rebuild()

    def change(self, step: Step) -> None:
        tournament = self._record(write=True)
        if isinstance(step, Drop) and tournament.seated_cuts:
            step = self._with_unfinished_tables(tournament, step)
        with nullcontext() if isinstance(step, Rename | Seat | Clock | Claim | Hold | Publish) else self.watching_cut():
            self._change(tournament, with_author(step, self.session.author))
        self._follow_standings(tournament)

    def _with_unfinished_tables(self, tournament: Tournament, step: Drop) -> Drop:
        """Add to a drop the tables that its players leave unfinished, which matters after a cut."""
        states = self.table_states()
        unfinished: dict[str, None] = {}
        for player in step.players:
            game = tournament.table_of(player)
            if game and states[game] == "open":
                unfinished[game] = None
                warning = Text(
                    "{player} leaves {game} unfinished, and so ranks last of those who made the cut. "
                    "If they did finish it: `tournament undo`, and enter the result first.",
                    player=player,
                    game=game,
                )
                if not self.hides_seats:
                    self.session.remark(warning)
        return step._replace(unfinished=tuple(unfinished))

    def _change(self, tournament: Tournament, step: Step) -> None:
        before = tournament.rounds.copy()
        self._write("do", len(self._log.entries), serial_number(), [step])
        tournament.apply(step)
        if isinstance(step, Rename):
            self._rename_in_games(tournament, step.old, step.new)
        else:
            self._reseat(before, tournament)

    def undo(self) -> Step:
        before = self.load(write=True).rounds
        last = self._log.entries[-1]
        if isinstance(last, New):
            raise RuleError("nothing_to_undo", None, "The tournament has no change to undo; `new` always stays.")
        with nullcontext() if isinstance(last, Rename) else self.watching_cut():
            self._write("undo", 0, 1, [])
            tournament = self._rebuild()
            if isinstance(last, Rename):
                self._rename_in_games(tournament, last.new, last.old)
            else:
                self._reseat(before, tournament)
        return last

    def _game(self, name: str) -> Game:
        return self.session.load(self.games.find(name))

    def has_started(self, game: str) -> bool:
        return self._game(game).has_started

    def _reseat(self, before: list[Tables], tournament: Tournament) -> None:
        """Close and open games to match the seating. One step changes only the last round, or adds or removes it."""
        after = tournament.rounds
        last = max(len(before), len(after))
        old = before[-1] if before and len(before) == last else {}
        new = after[-1] if after and len(after) == last else {}
        if old is new:
            return
        for game, players in old.items():
            if new.get(game) != players:
                self._close(game)
        settings = settings_in(tournament, last)
        cards = self._cards_to_deal(settings)
        for game, players in new.items():
            if old.get(game) != players:
                self._open(settings, cards, last, game, players)

    def _close(self, game: str) -> None:
        if self.has_started(game):
            raise RuleError(
                "table_started",
                None,
                "{game} has started, so its players are fixed. See `log -t {game}`; `undo` there takes it back.",
                game=game,
            )
        self.games.retire(self.games.find(game))

    def _cards_to_deal(self, settings: New) -> list[Card]:
        if not settings.shuffling:
            return []
        return self.session.library.frozen(kinds.card_game(settings.kind).packs(), settings.frozen)

    def opening(self, settings: New, name: str, players: Players) -> list[Played]:
        return _opening(settings, self._cards_to_deal(settings), name, players)

    def _open(self, settings: New, cards: Sequence[Card], table_round: int, name: str, players: Players) -> None:
        version = kinds.ruleset(settings.kind).VERSION
        self.games.create(name, version, _opening(settings, cards, name, players), settings.frozen, table_round)

    def _rename_in_games(self, tournament: Tournament, old: str, new: str) -> None:
        for tables in tournament.rounds:
            for name, players in tables.items():
                if new in players:
                    self.games.rewrite(self._game(name), lambda entry: renamed(entry, old, new))


def settings_in(tournament: Tournament, round_number: int) -> New:
    """Return the settings of a round's tables. The rules, the pack and dealing belong to the tournament's own game."""
    kind = tournament.kind_of(round_number)
    if kind == tournament.settings.kind:
        return tournament.settings
    rules = kinds.table_rules(kind).parse_switches(())
    return tournament.settings._replace(kind=kind, rules=rules, pack=None, frozen=None, shuffling=None)


def _opening(settings: New, cards: Sequence[Card], name: str, players: Players) -> list[Played]:
    """Return a table's first entries."""
    ruleset = kinds.ruleset(settings.kind)
    new = kinds.table_rules(settings.kind).new_game(players, settings.rules)
    first = begin(ruleset, ruleset.VERSION, Entry(new))
    if not settings.shuffling:
        return [first]
    return deal(first, cards, DealOut(_table_seed(settings.shuffling, name)))


def _table_seed(secret: str, name: str) -> str:
    """Derive a table's seed.

    A finished table shows it, so it must reveal neither the secret nor another table's seed.
    """
    return hmac.digest(secret.encode(), name.encode(), "sha256")[:8].hex()


_stores = WeakKeyDictionary[Session, Store]()


def store_of(session: Session) -> Store:
    """Return the session's store, which is kept so that a script reads the tournament only once."""
    if session not in _stores:
        _stores[session] = Store(proxy(session))  # A strong reference would keep the session alive for ever.
    return _stores[session]
