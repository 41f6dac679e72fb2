"""The games in a file: loading and changing them."""

import json
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import cached_property, lru_cache, reduce
from itertools import zip_longest
from typing import Generic, Literal, cast

from referee.journal import entries as general
from referee.journal.codec import Codec
from referee.journal.database import Database
from referee.journal.entries import Entry
from referee.journal.headers import DamagedGameError, Header, Headers, Status, is_table_name
from referee.journal.history import Splice
from referee.journal.log import TOUCH, Change, Log, checksum, matches_checksum
from referee.journal.position import Played, Position, position_after, replay
from rulesets.errors import InputError, RuleError
from rulesets.game import E, Ruleset, S
from rulesets.words import fold

_MOST_CACHED = 1000  # This many loaded games are cached, since a script may run through any number.


class StoredGame:
    """This is a game as the file stores it. Its log is read lazily, since a merge needs only the logs that differ."""

    def __init__(self, database: Database, header: Header, players: str) -> None:
        self.header = header
        self._database = database
        self._players = players

    @cached_property
    def players(self) -> list[str]:
        return list(json.loads(self._players))

    @cached_property
    def changes(self) -> list[Change]:
        return _changes(self._database, self.header)

    @cached_property
    def times(self) -> list[str]:
        """Return the time of each change."""
        rows = self._database.read("SELECT at FROM changes WHERE game = ? ORDER BY id", (self.header.id,))
        return [at for (at,) in rows]


def _changes(database: Database, header: Header) -> list[Change]:
    rows = database.read("SELECT verb, start, size, entries FROM changes WHERE game = ? ORDER BY id", (header.id,))
    return [Change(*row) for row in rows]


class Game(Generic[S, E]):
    def __init__(self, header: Header, ruleset: Ruleset[S, E]) -> None:
        self.header = header
        self.ruleset = ruleset
        self.log = Log[Entry](Codec({**general.STORED, **ruleset.STORED}))

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(self.log.entries)

    @property
    def has_started(self) -> bool:
        return self.log.history.changes > 1

    @cached_property
    def position(self) -> Position[S, E]:
        return self.position_after(self.log.entries)

    def position_after(self, entries: Sequence[Entry]) -> Position[S, E]:
        """Return the position that these entries would lead to."""
        return position_after(self.ruleset, self.header.version, entries)

    def replay(self) -> list[Played[S, E]]:
        return list(replay(self.ruleset, self.header.version, self.log.entries))


@lru_cache(maxsize=64)
def _players_json(seats: tuple[str, ...]) -> str:
    return json.dumps(seats, ensure_ascii=False, separators=(",", ":"))


def _now() -> str:
    return datetime.now(UTC).isoformat(" ", "microseconds").removesuffix("+00:00")


def status_of(position: Position) -> Status:
    if position.abandoned:
        return "abandoned"
    return "over" if position.outcome else "open"


class Games:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.headers = Headers(database)
        self._cache: dict[int, Game] = {}  # With this cache a script replays each game only once.
        self._last_written: tuple[Header, tuple[int, int]] | None = None  # with the database's moment just after

    def forget(self) -> None:
        self._cache.clear()
        self._last_written = None

    def named(self, name: str) -> Header | None:
        return self.headers.named(name)

    def find(self, name: str | None) -> Header:
        """Return a game's header. One that has just been written, as by a script's last line, is not read back."""
        if name and self._last_written:
            header, moment = self._last_written
            if header.key == fold(name) and self.database.writing and moment == self.database.moment:
                return header
        return self.headers.find(name)

    def records(self, after: int = 0) -> list[StoredGame]:
        """Return every game that has a change later than the one with this id. A damaged game raises an error."""
        return [StoredGame(self.database, header, players) for header, players in self.headers.all_intact(after)]

    def last_change(self) -> int:
        ((last,),) = self.database.read("SELECT coalesce(max(id), 0) FROM changes")
        return int(last)

    def load(self, header: Header, ruleset: Ruleset[S, E]) -> Game[S, E]:
        cached = self._cache.get(header.id)
        if cached and cached.header == header:
            return cast(Game[S, E], cached)  # The header has the same kind, so the ruleset is the same.
        game = Game(header, ruleset)
        changes = _changes(self.database, header)
        if not header.is_intact or not matches_checksum(changes, header.checksum):
            raise DamagedGameError(header)
        game.log.read(changes, header.checksum, self.database)
        if header.version not in range(ruleset.VERSION + 1):
            raise self.database.newer()
        self._add_to_cache(cast(Game, game))
        return game

    def _add_to_cache(self, game: Game) -> None:
        if len(self._cache) >= _MOST_CACHED:
            del self._cache[next(iter(self._cache))]
        self._cache[game.header.id] = game

    def create(
        self,
        name: str | None,
        version: int,
        opening: Sequence[Played],
        pack: int | None,
        table_round: int | None = None,
    ) -> Game:
        """Create a game, and store its first entries as one change."""
        game = self.create_empty(name or self._next_name(), opening[0].position.ruleset, version, pack, table_round)
        self.append(game, opening)
        return game

    def create_empty(
        self, name: str, ruleset: Ruleset, version: int, pack: int | None, table_round: int | None
    ) -> Game:
        """Create a game with no entries. The caller must add some in the same transaction."""
        if not table_round and is_table_name(name) and self.headers.has_tournament():
            raise InputError(
                "duplicate",
                "The name '{name}' is kept for a table of the tournament. To bring in a table that was played "
                "elsewhere, run its script in an empty file, and `merge` that file.",
                name=name,
            )
        if other := self.named(name):
            raise InputError(
                "duplicate", "This file has a game '{name}' already. Choose another --name.", name=other.name
            )
        number = self.database.write(
            "INSERT INTO games (name, key, kind, version, round, pack, status, players, checksum) "
            "VALUES (?, ?, ?, ?, ?, ?, 'open', '[]', 0)",
            (name, fold(name), ruleset.KIND, version, table_round, pack),
        )
        game = Game(Header(number, name, fold(name), ruleset.KIND, version, 0, table_round, pack), ruleset)
        self._add_to_cache(game)
        return game

    def _next_name(self) -> str:
        last = self.database.read(
            "SELECT substr(key, 2) + 0 FROM games WHERE +key GLOB 'g[0-9]*' AND substr(key, 2) NOT GLOB '*[^0-9]*'"
            " AND length(key) < 8 ORDER BY id DESC LIMIT 1"
        )
        n = last[0][0] + 1 if last else 1
        while self.named(f"g{n}"):
            n += 1
        return f"g{n}"

    def splice(self, game: Game, start: int, size: int, entries: Sequence[Entry], position: Position) -> None:
        """Put entries, already checked, in place of `size` others. They leave the game at `position`."""
        if game.header.round and game.log.entries:
            was = game.position.state
            if set(was.seats) != set(position.state.seats) or was.rules != position.state.rules:
                raise RuleError(
                    "tournament_table",
                    None,
                    "A table keeps the tournament's rules, and its players change only by `tournament move` or "
                    "`tournament rename`.",
                )
        change, _splices = game.log.take("do", start, size, entries)
        self._store(game, change, position)

    def append(self, game: Game, played: Sequence[Played]) -> None:
        """Add entries, already checked, at the end as one change."""
        self.splice(game, len(game.log.entries), 0, [made.entry for made in played], played[-1].position)

    def travel(self, game: Game, verb: Literal["undo", "redo"], changes: int) -> list[Splice[Entry]]:
        change, splices = game.log.take(verb, 0, changes, ())
        self._store(game, change, game.position_after(game.log.entries))
        return splices

    def retire(self, header: Header) -> None:
        """Put a game out of sight for good, and free its name. Its rows stay."""
        self.database.write(
            "UPDATE games SET key = '/' || id, status = 'retired', round = NULL WHERE id = ?", (header.id,)
        )
        self.database.update_row_checksum("games", header.id)

    def set_aside(self, name: str) -> None:
        """Retire a damaged game, whichever of its name, its key and their index the damage is in."""
        self.database.write("REINDEX games")
        for row in self.headers.listed(check_logs=False):
            if fold(name) in (fold(row.header.name), row.header.key):
                self.retire(row.header)

    def rewrite(self, game: Game, edit: Callable[[Entry], Entry]) -> None:
        """Replace a game by a copy with every entry edited, those that were undone too, so no `undo` goes behind it."""
        header = game.header
        self.retire(header)
        copy = self.create_empty(header.name, game.ruleset, header.version, header.pack, header.round)
        changes = game.log.edited(_changes(self.database, header), edit)
        self.extend(copy, [*changes, TOUCH])

    def extend(self, game: Game, changes: Sequence[Change], times: Sequence[str] = ()) -> None:
        """Add changes as another copy of the game has them."""
        for change, at in zip_longest(changes, times):
            try:
                game.log.copy(change)
            except (KeyError, TypeError, AssertionError):
                raise self.database.newer() from None
            self._write_change(game.header.id, change, at)
        self._write_summary(game, game.position_after(game.log.entries))

    def archive(self, name: str, kind: str, changes: Sequence[Change], version: int = 0) -> str:
        """Keep a log that has lost a merge, as a retired game, and give the name that it can be read by."""
        number = self.database.write(
            "INSERT INTO games (name, key, kind, version, status, players, checksum) "
            "VALUES (?, '/', ?, ?, 'retired', '[]', ?)",
            (name, kind, version, reduce(checksum, changes, 0)),
        )
        self.database.write("UPDATE games SET key = '/' || id WHERE id = ?", (number,))
        self.database.update_row_checksum("games", number)
        for change in changes:
            self._write_change(number, change)
        return f"/{number}"

    def entries_at(self, game: Game, revision: int) -> list[Entry]:
        """Return the game's entries as they were at a revision."""
        return game.log.entries_at(_changes(self.database, game.header), revision)

    def _store(self, game: Game, change: Change, position: Position) -> None:
        if game.header.is_retired:
            raise RuleError("game_over", None, "This record was replaced by another, so it can only be read.")
        self._write_change(game.header.id, change)
        self._write_summary(game, position)

    def _write_change(self, game: int, change: Change, at: str | None = None) -> None:
        """The time is to the microsecond, since a merge knows a game by the moment at which it started."""
        self.database.write(
            "INSERT INTO changes (game, verb, start, size, entries, at) VALUES (?, ?, ?, ?, ?, ?)",
            (game, *change, at or _now()),
        )

    def _write_summary(self, game: Game, position: Position) -> None:
        outcome = position.outcome
        result = json.dumps(outcome._asdict(), ensure_ascii=False) if outcome else None
        self.database.write(
            "UPDATE games SET status = ?, players = ?, result = ?, checksum = ? WHERE id = ?",
            (status_of(position), _players_json(position.state.seats), result, game.log.checksum, game.header.id),
        )
        self.database.update_row_checksum("games", game.header.id)
        game.header = game.header._replace(checksum=game.log.checksum)
        game.position = position
        self._last_written = game.header, self.database.moment
