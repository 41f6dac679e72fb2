"""The games in a file: finding, loading and changing them."""

import json
import re
from collections.abc import Callable, Sequence
from functools import cached_property, reduce
from itertools import zip_longest
from typing import Generic, Literal, NamedTuple, TypedDict, cast

from referee.journal import entries as general
from referee.journal.codec import Codec
from referee.journal.database import Database
from referee.journal.entries import Entry
from referee.journal.history import Splice
from referee.journal.log import TOUCH, Change, Log, check_whole, checksum
from referee.journal.position import Played, Position, position_after, replay
from rulesets.errors import Illegal, Text, Unreadable
from rulesets.game import E, Outcome, Ruleset, S
from rulesets.words import fold, unknown

Status = Literal["open", "over", "abandoned"]

_HEADER = "id, name, kind, version, checksum, round, pack, status = 'retired'"
_MOST_KEPT = 1000  # loaded games; a script may run through any number
_MOST_LISTED = 20  # unfinished games in a message


class Header(NamedTuple):
    """What the file says of a game without replaying it."""

    id: int
    name: str
    kind: str
    version: int  # of its rules
    checksum: int
    round: int | None  # if it is a table of the tournament
    pack: int | None
    is_retired: bool = False


class Record(NamedTuple):
    """All that the file has of a game, not yet decoded."""

    header: Header
    players: list[str]
    changes: list[Change]
    times: list[str]  # of each change


class Summary(TypedDict):
    game: str
    kind: str
    status: Status
    players: list[str]
    winners: list[str]


class TableResult(NamedTuple):
    game: str
    round: int
    outcome: Outcome


class Game(Generic[S, E]):
    def __init__(self, header: Header, ruleset: Ruleset[S, E]) -> None:
        self.header = header
        self.ruleset = ruleset
        self.log = Log[Entry](Codec({**general.STORED, **ruleset.STORED}))

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(self.log.entries)

    @cached_property
    def position(self) -> Position[S, E]:
        return self.position_after(self.log.entries)

    def position_after(self, entries: Sequence[Entry]) -> Position[S, E]:
        """Where other entries would leave it."""
        return position_after(self.ruleset, self.header.version, entries)

    def replay(self) -> list[Played[S, E]]:
        return list(replay(self.ruleset, self.header.version, self.log.entries))


def is_table_name(name: str) -> bool:
    return bool(re.fullmatch(r"r[0-9]+t[0-9]+", fold(name)))


def _damage(header: Header) -> Text:
    return Text("the record of {game} is not as it was written", game=header.name)


def _status(position: Position) -> Status:
    if position.abandoned:
        return "abandoned"
    return "over" if position.outcome else "open"


class Games:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._kept: dict[int, Game] = {}  # so that a script replays each game once

    def forget(self) -> None:
        self._kept.clear()

    def _headers(self, where: str, *values: object) -> list[Header]:
        rows = self.database.read(f"SELECT {_HEADER} FROM games {where}", values)
        return [Header(*row) for row in rows]

    def _has_tournament(self) -> bool:
        return bool(self.database.read("SELECT 1 FROM tournament LIMIT 1"))

    def named(self, name: str) -> Header | None:
        found = self._headers("WHERE key = ?", fold(name))
        return found[0] if found else None

    def find(self, name: str | None) -> Header:
        """The named game, or the one unfinished game, or the one written last."""
        if name is None:
            return self._find_unnamed()
        if header := self.named(name):
            return header
        rows = self.database.read("SELECT name FROM games WHERE status != 'retired'")
        raise unknown(name, Text("game"), (other for (other,) in rows))

    def _find_unnamed(self) -> Header:
        unfinished = self._headers("WHERE status = 'open' LIMIT ?", _MOST_LISTED + 1)
        names = [header.name for header in unfinished]
        if len(names) > _MOST_LISTED:
            names[-1] = "…"
        if self._has_tournament():
            raise Unreadable(
                "which_game",
                "This file has a tournament, so name the game with -t, or see `tournament status`. "
                "Unfinished: {games}.",
                games=names or Text("none"),
            )
        if len(unfinished) > 1:
            raise Unreadable(
                "which_game",
                "Several games are unfinished: {games}. Name one with -t, or set the others aside with `abandon`.",
                games=names,
            )
        found = unfinished or self._headers(
            "WHERE id = (SELECT game FROM changes JOIN games ON games.id = game WHERE status != 'retired' "
            "ORDER BY changes.id DESC LIMIT 1)"
        )
        if not found:
            raise Unreadable("no_game", "This file has no game yet. Start one, as in `election new Ann Bob`.")
        return found[0]

    def _changes(self, header: Header) -> list[Change]:
        rows = self.database.read(
            "SELECT verb, start, size, entries FROM changes WHERE game = ? ORDER BY id", (header.id,)
        )
        return [Change(*row) for row in rows]

    def records(self) -> list[Record]:
        """Of every game, each checked against its checksum."""
        records = {}
        for *header, players in self.database.read(f"SELECT {_HEADER}, players FROM games WHERE status != 'retired'"):
            try:
                records[header[0]] = Record(Header(*header), json.loads(players), [], [])
            except (ValueError, TypeError) as error:
                raise self.database.damaged(error) from error
        for game, at, *change in self.database.read(
            "SELECT game, at, verb, start, size, entries FROM changes ORDER BY id"
        ):
            if record := records.get(game):
                record.changes.append(Change(*change))
                record.times.append(at)
        for record in records.values():
            check_whole(record.changes, record.header.checksum, self.database, _damage(record.header))
        return list(records.values())

    def load(self, header: Header, ruleset: Ruleset[S, E]) -> Game[S, E]:
        kept = self._kept.get(header.id)
        if kept and kept.header == header:
            return cast(Game[S, E], kept)  # its header names its kind
        game = Game(header, ruleset)
        game.log.read(self._changes(header), header.checksum, self.database, _damage(header))
        if header.version not in range(ruleset.VERSION + 1):
            raise self.database.newer()
        self._keep(cast(Game, game))
        return game

    def _keep(self, game: Game) -> None:
        if len(self._kept) >= _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        self._kept[game.header.id] = game

    def create(
        self,
        name: str | None,
        version: int,
        opening: Sequence[Played],
        pack: int | None,
        table_round: int | None = None,
    ) -> Game:
        """A new game, with its first entries as one change."""
        game = self.create_empty(name or self._next_name(), opening[0].position.ruleset, version, pack, table_round)
        self.append(game, opening)
        return game

    def create_empty(
        self, name: str, ruleset: Ruleset, version: int, pack: int | None, table_round: int | None
    ) -> Game:
        """A game with no entry yet, which the same transaction must give some."""
        if not table_round and is_table_name(name) and self._has_tournament():
            raise Unreadable(
                "duplicate",
                "The name '{name}' is kept for a table of the tournament. To bring in a table that was played "
                "elsewhere, run its script in an empty file, and `merge` that file.",
                name=name,
            )
        if other := self.named(name):
            raise Unreadable(
                "duplicate", "This file has a game '{name}' already. Choose another --name.", name=other.name
            )
        number = self.database.write(
            "INSERT INTO games (name, key, kind, version, round, pack, status, players, checksum) "
            "VALUES (?, ?, ?, ?, ?, ?, 'open', '[]', 0)",
            (name, fold(name), ruleset.KIND, version, table_round, pack),
        )
        game = Game(Header(number, name, ruleset.KIND, version, 0, table_round, pack), ruleset)
        self._keep(game)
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
                raise Illegal(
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

    def rewrite(self, game: Game, mend: Callable[[Entry], Entry]) -> None:
        """Replace a game by a copy with every entry mended, those that were undone too, so no `undo` goes behind it."""
        header = game.header
        self.retire(header)
        copy = self.create_empty(header.name, game.ruleset, header.version, header.pack, header.round)
        codec = game.log.codec
        changes = self._changes(header)
        for n, change in enumerate(changes):
            if change.verb == "do":
                changes[n] = change._replace(
                    entries=codec.encode([mend(entry) for entry in codec.decode(change.entries)])
                )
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

    def touch(self, game: Game) -> None:
        self.extend(game, [TOUCH])

    def bury(self, name: str, kind: str, changes: Sequence[Change], version: int = 0) -> str:
        """Keep a log that has lost a merge, as a retired game, and give the name that it can be read by."""
        number = self.database.write(
            "INSERT INTO games (name, key, kind, version, status, players, checksum) "
            "VALUES (?, '/', ?, ?, 'retired', '[]', ?)",
            (name, kind, version, reduce(checksum, changes, 0)),
        )
        self.database.write("UPDATE games SET key = '/' || id WHERE id = ?", (number,))
        for change in changes:
            self._write_change(number, change)
        return f"/{number}"

    def entries_at(self, game: Game, revision: int) -> list[Entry]:
        """The entries as they were then."""
        log = Log(game.log.codec)
        for change in self._changes(game.header):
            if log.revision + change.revisions > revision:
                break
            log.copy(change)
        return log.entries

    def _store(self, game: Game, change: Change, position: Position) -> None:
        if game.header.is_retired:
            raise Illegal("game_over", None, "This record was replaced by another, so it can only be read.")
        self._write_change(game.header.id, change)
        self._write_summary(game, position)

    def _write_change(self, game: int, change: Change, at: str | None = None) -> None:
        self.database.write(
            "INSERT INTO changes (game, verb, start, size, entries, at) "
            "VALUES (?, ?, ?, ?, ?, coalesce(?, CURRENT_TIMESTAMP))",
            (game, *change, at),
        )

    def _write_summary(self, game: Game, position: Position) -> None:
        outcome = position.outcome
        result = json.dumps(outcome._asdict(), ensure_ascii=False) if outcome else None
        players = json.dumps(position.state.seats, ensure_ascii=False, separators=(",", ":"))
        self.database.write(
            "UPDATE games SET status = ?, players = ?, result = ?, checksum = ? WHERE id = ?",
            (_status(position), players, result, game.log.checksum, game.header.id),
        )
        game.header = game.header._replace(checksum=game.log.checksum)
        game.position = position

    def summaries(self) -> list[Summary]:
        """Every game, without replaying any."""
        rows = self.database.read(
            "SELECT name, kind, status, players, result FROM games WHERE status != 'retired' ORDER BY id"
        )
        summaries = []
        try:
            for name, kind, status, players, result in rows:
                winners = json.loads(result)["winners"] if result else []
                summaries.append(
                    Summary(game=name, kind=kind, status=status, players=json.loads(players), winners=winners)
                )
        except (ValueError, TypeError, LookupError) as error:
            raise self.database.damaged(error) from error
        return summaries

    def table_states(self) -> dict[str, Status]:
        """Each of the tournament's tables, in order."""
        return dict(self.database.read("SELECT name, status FROM games WHERE round ORDER BY round, length(name), name"))

    def table_results(self) -> list[TableResult]:
        """Of the tables that are over, in order."""
        rows = self.database.read(
            "SELECT name, round, result FROM games WHERE round AND status = 'over' ORDER BY round, length(name), name"
        )
        try:
            return [TableResult(name, n, Outcome(**json.loads(result))) for name, n, result in rows]
        except (ValueError, TypeError) as error:
            raise self.database.damaged(error) from error
