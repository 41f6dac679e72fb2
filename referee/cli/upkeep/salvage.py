"""Copying all that is still whole out of a damaged file, row by row, past any page that cannot be read."""

import sqlite3
from collections import defaultdict
from contextlib import closing, suppress
from typing import Any, NamedTuple

from referee.command.session import Session
from referee.games import kinds
from referee.journal import format
from referee.journal.database import FAULTS, Database, Unusable, connect
from referee.journal.log import Change, is_as_written
from referee.tournament.store import Store
from rulesets.errors import Problem, Text

_MAGIC = b"SQLite format 3\0"
_HEADER = 100  # bytes
_MOST_MISSES = 20_000  # rows in a row that cannot be read, before the rest of a table is given up


class Rows(NamedTuple):
    found: list[Any]
    are_all: bool


def _image(database: Database) -> bytes:
    """The file's bytes, with a header that owns to no more pages than there are, or SQLite would open none of them."""
    with suppress(Unusable, *FAULTS):
        database.begin()  # which rolls back a write that a crash cut short, and keeps writers out
    if not database.exists:
        raise database.missing()
    try:
        with open(database.path, "rb") as file:
            data = bytearray(file.read())
    except OSError:
        raise database.cannot_open() from None
    if len(data) < _HEADER or not data.startswith(_MAGIC):
        raise database.foreign()
    page_size = int.from_bytes(data[16:18])
    page_size = page_size if page_size >= 512 else 65536  # which is written as 1
    data += bytes(-len(data) % page_size)
    data[28:32] = (len(data) // page_size).to_bytes(4)
    return bytes(data)


def _rows(source: sqlite3.Connection, table: str, columns: str) -> Rows:
    """Each is sought on its own, since a scan ends at the first broken page."""
    select = f"SELECT id, {columns} FROM {table} NOT INDEXED"
    found = []
    are_all = True
    wanted = 1
    misses = 0
    while misses < _MOST_MISSES:
        try:
            row = source.execute(f"{select} WHERE id = ?", (wanted,)).fetchone()
            row = row or source.execute(f"{select} WHERE id > ? ORDER BY id LIMIT 1", (wanted,)).fetchone()
        except (*FAULTS, OverflowError):
            are_all = False
            misses += 1
            wanted += 1
            continue
        if not row:
            break
        found.append(row)
        misses = 0
        wanted = max(wanted, row[0]) + 1
    return Rows(found, are_all)


class Salvage:
    def __init__(self, damaged: Database, target: Session) -> None:
        self.damaged = damaged
        self.target = target
        self.saved: list[str] = []
        self.lost: list[tuple[str | None, Text]] = []
        self.cards = 0
        self.has_tournament = False

    def run(self) -> None:
        with closing(connect(":memory:")) as self.source:
            self.source.deserialize(_image(self.damaged))
            self.source.execute("PRAGMA writable_schema = ON")  # or one lost table would hide them all
            self._check_format()
            self.target.database.begin(write=True, create=True)
            self._copy_cards()
            packs = self._copy_packs()
            self._copy_tournament(packs)
            self._copy_games(packs)
        self._list_lost_tables()

    def _check_format(self) -> None:
        try:
            (application,) = self.source.execute("PRAGMA application_id").fetchone()
            (self.format,) = self.source.execute("PRAGMA user_version").fetchone()
            tables = {name for (name,) in self.source.execute("SELECT name FROM sqlite_master")}
        except FAULTS as error:
            raise Unusable(
                "damaged",
                "Nothing can be saved from {path}, since its first page is damaged ({cause}). Go back to a backup.",
                path=self.damaged.path,
                cause=error,
            ) from None
        if application != format.APPLICATION_ID and not tables >= format.TABLES.keys():
            raise self.damaged.foreign()
        if self.format > format.FORMAT:
            raise self.damaged.newer()

    def _sealed(self, table: format.Sealed, columns: str) -> tuple[Rows, list[Any]]:
        """The rows that are whole, and those that are not."""
        rows = _rows(self.source, table, f"{columns}, {format.is_whole(table, self.format)}")
        whole = [row[:-1] for row in rows.found if row[-1]]
        return Rows(whole, rows.are_all), [row[:-1] for row in rows.found if not row[-1]]

    def _copy_cards(self) -> None:
        cards, broken = self._sealed("cards", "kind, pack, key, card")
        for _id, *card in cards.found:
            self.target.library.put_stored(*card)
        self.cards = len(cards.found)
        if broken or not cards.are_all:
            self.lost.append((None, Text("Some known cards. Import or type them again.")))

    def _copy_packs(self) -> set[int]:
        """Under the same numbers, by which games and the tournament name them."""
        packs, broken = self._sealed("frozen", "cards")
        for number, cards in packs.found:
            self._put_pack(number, cards)
        if broken or not packs.are_all:
            self.lost.append((None, Text("A pack. Games that started with it keep the cards that they have used.")))
        return {number for number, _cards in packs.found}

    def _put_pack(self, number: int, cards: str) -> None:
        self.target.database.write("INSERT INTO frozen (id, cards) VALUES (?, ?)", (number, cards))
        self.target.database.seal("frozen", number)

    def _copy_tournament(self, packs: set[int]) -> None:
        rows = _rows(self.source, "tournament", "verb, start, size, changes, checksum")
        changes = [Change(*row[1:-1]) for row in rows.found]
        if rows.are_all and not changes:
            return
        if rows.are_all and is_as_written(changes, rows.found[-1][-1]):
            store = Store(self.target)
            store.put_changes(changes)
            pack = store.load().settings.frozen
            if pack is not None and pack not in packs:
                self._put_pack(pack, "[]")  # so that later rounds can still be seated
            self.has_tournament = True
        else:
            self.lost.append((None, Text("The tournament's own record. Its tables are saved as ordinary games.")))

    def _copy_games(self, packs: set[int]) -> None:
        changes: dict[int, list[Change]] = defaultdict(list)
        times: dict[int, list[str]] = defaultdict(list)
        for _id, game, at, *change in _rows(self.source, "changes", "game, at, verb, start, size, entries").found:
            changes[game].append(Change(*change))
            times[game].append(at)
        games, broken = self._sealed("games", "name, kind, version, round, pack, status, checksum")
        for number, name, kind, version, table_round, pack, status, checksum in games.found:
            log = changes.pop(number, [])
            if status == "retired":
                if is_as_written(log, checksum):
                    self.target.games.bury(name, kind, log, version)
            elif is_as_written(log, checksum) and kinds.is_known(kind):
                self._copy_game(name, kind, version, table_round, pack if pack in packs else None, log, times[number])
            else:
                self._lose(name)
        for number, name, *_rest in broken:
            changes.pop(number, None)
            self._lose(str(name))
        if not games.are_all:
            self.lost.append((None, Text("Some games whose names cannot be read.")))

    def _copy_game(
        self,
        name: str,
        kind: str,
        version: int,
        table_round: int | None,
        pack: int | None,
        changes: list[Change],
        times: list[str],
    ) -> None:
        """Its status and result are worked out afresh."""
        database = self.target.database
        games = self.target.games
        database.write("SAVEPOINT game")
        try:
            table_round = table_round if self.has_tournament else None
            games.extend(games.create_empty(name, kinds.ruleset(kind), version, pack, table_round), changes, times)
            self.saved.append(name)
        except Problem:
            database.write("ROLLBACK TO game")
            self._lose(name)
        database.write("RELEASE game")
        games.forget()

    def _lose(self, game: str) -> None:
        self.lost.append((game, Text("The game {game}.", game=game)))

    def _list_lost_tables(self) -> None:
        if not self.has_tournament:
            return
        tables = [game for game, status in Store(self.target).table_states().items() if status == "damaged"]
        self.lost = [(game, text) for game, text in self.lost if game not in tables]
        for game in tables:
            advice = Text("The table {game}. In the new file, `tournament report` or `abandon` it.", game=game)
            self.lost.append((game, advice))
