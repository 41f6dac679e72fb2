"""The games in a file: finding, loading and changing them."""

import json
import re
from binascii import crc32
from collections.abc import Callable, Sequence
from functools import cache, reduce
from typing import Any, NamedTuple

from referee import game, kinds
from referee.journal.position import Entry, Played, Position, fold_entries
from referee.journal import codec
from referee.journal.database import Database
from referee.journal.history import History, Splice
from rulesets.errors import Illegal, Text, Unreadable
from rulesets.game import Outcome
from rulesets.words import fold, unknown


class Row(NamedTuple):
    id: int
    name: str
    kind: str
    version: int
    checksum: int
    round: int | None
    pack: int | None = None


class Game:
    def __init__(self, row: Row, history: History[Entry], position: Position) -> None:
        self.row, self.history, self.position = row, history, position

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(self.history.entries)


@cache
def _decoder(kind: str) -> Callable[[str], Any]:
    return codec.decoder((*game.STORED, *kinds.ruleset(kind).STORED))


def checksum(so_far: int, change: Sequence[object]) -> int:
    """SQLite notices a broken page, but not a changed digit or a lost row."""
    return crc32(" ".join(map(str, change)).encode(), so_far)


def is_table_name(name: str) -> bool:
    return bool(re.fullmatch(r"r[0-9]+t[0-9]+", fold(name)))


class Games:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._loaded: dict[int, Game] = {}  # so that a script replays each game once

    def forget(self) -> None:
        self._loaded.clear()

    def _rows(self, where: str, *values: object) -> list[Row]:
        rows = [
            Row(*row)
            for row in self.database.read(
                f"SELECT id, name, kind, version, checksum, round, pack FROM games {where}", values
            )
        ]
        if any(row.kind not in kinds.KINDS for row in rows):
            raise self.database.newer()
        return rows

    def _has_tournament(self) -> bool:
        return bool(self.database.read("SELECT 1 FROM tournament LIMIT 1"))

    def named(self, name: str) -> Row | None:
        return next(iter(self._rows("WHERE key = ?", fold(name))), None)

    def find(self, name: str | None) -> Row:
        """The named game, or the one unfinished game, or the one written last."""
        if name is not None:
            if row := self.named(name):
                return row
            raise unknown(
                name,
                Text("game"),
                (other for (other,) in self.database.read("SELECT name FROM games WHERE status != 'retired'")),
            )
        rows = self._rows("WHERE status = 'open' LIMIT 21")
        names = [row.name for row in rows[:20]] + ["…"] * (len(rows) > 20)
        if self._has_tournament():
            raise Unreadable(
                "which_game",
                "This file has a tournament, so name the game with -t, or see `tournament status`. "
                "Unfinished: {games}.",
                games=names or Text("none"),
            )
        if len(rows) > 1:
            raise Unreadable(
                "which_game",
                "Several games are unfinished: {games}. Name one with -t, or set the others aside with `abandon`.",
                games=names,
            )
        rows = rows or self._rows("WHERE id = (SELECT game FROM changes ORDER BY id DESC LIMIT 1)")
        if not rows:
            raise Unreadable("no_game", "This file has no game yet. Start one, as in `election new Ann Bob`.")
        return rows[0]

    def _changes(self, row: Row) -> list[tuple[str, int, int, str]]:
        changes = self.database.read(
            "SELECT verb, start, size, entries FROM changes WHERE game = ? ORDER BY id", (row.id,)
        )
        if not changes or reduce(checksum, changes, 0) != row.checksum:
            raise self.database.damaged(Text("the record of {game} is not as it was written", game=row.name))
        return changes

    def load(self, row: Row) -> Game:
        if row.id in self._loaded and self._loaded[row.id].row == row:
            return self._loaded[row.id]
        changes = self._changes(row)
        if row.version not in range(kinds.ruleset(row.kind).VERSION + 1):
            raise self.database.newer()
        history: History[Entry] = History()
        decode = _decoder(row.kind)
        try:
            for verb, start, size, entries in changes:
                history.apply(verb, start, size, decode(entries))
        except (KeyError, TypeError):  # the record is whole, so this is an action or a field that we do not know
            raise self.database.newer() from None
        position = fold_entries(row.kind, history.entries)
        return self._keep(Game(row, history, position))

    def _keep(self, loaded: Game) -> Game:
        if len(self._loaded) >= 1000:  # a script may run through any number of games
            del self._loaded[next(iter(self._loaded))]
        self._loaded[loaded.row.id] = loaded
        return loaded

    def create(self, kind: str, name: str | None, tournament_round: int | None = None) -> Game:
        """A game with no entry yet, which the same transaction must `change`."""
        name = name or self._next_name()
        if not tournament_round and is_table_name(name) and self._has_tournament():
            raise Unreadable(
                "duplicate",
                "The name '{name}' is kept for a table of the tournament. Choose another --name.",
                name=name,
            )
        if other := self.named(name):
            raise Unreadable(
                "duplicate", "This file has a game '{name}' already. Choose another --name.", name=other.name
            )
        version = kinds.ruleset(kind).VERSION
        number = self.database.write(
            "INSERT INTO games (name, key, kind, version, round, status, players, checksum) VALUES (?, ?, ?, ?, ?, "
            "'open', '[]', 0)",
            (name, fold(name), kind, version, tournament_round),
        )
        return self._keep(Game(Row(number, name, kind, version, 0, tournament_round), History(), Position(kind)))

    def _next_name(self) -> str:
        last = self.database.read(
            "SELECT substr(key, 2) + 0 FROM games WHERE +key GLOB 'g[0-9]*' AND substr(key, 2) NOT GLOB '*[^0-9]*'"
            " AND length(key) < 8 ORDER BY id DESC LIMIT 1"
        )
        n = last[0][0] + 1 if last else 1
        while self.named(f"g{n}"):
            n += 1
        return f"g{n}"

    def change(self, loaded: Game, start: int, size: int, entries: Sequence[Entry], position: Position) -> None:
        """Put entries, already checked, in place of `size` others."""
        was, now = loaded.position.state, position.state
        if loaded.row.round and was and (set(was.seats), was.rules) != (set(now.seats), now.rules):
            raise Illegal(
                "tournament_table",
                None,
                "A table keeps the tournament's rules, and its players change only by `tournament move` or `tournament "
                "rename`.",
            )
        loaded.history.apply("do", start, size, entries)
        self._record(loaded, ("do", start, size, codec.encode(entries)), position)

    def append(self, loaded: Game, played: Sequence[Played]) -> None:
        """Add entries, already checked, at the end as one change."""
        self.change(loaded, len(loaded.history.entries), 0, [made.entry for made in played], played[-1].position)

    def give_pack(self, loaded: Game, pack: int | None) -> None:
        self.database.write("UPDATE games SET pack = ? WHERE id = ?", (pack, loaded.row.id))
        loaded.row = loaded.row._replace(pack=pack)

    def retire(self, row: Row) -> None:
        """Put a game out of sight for good, and free its name. Its rows stay."""
        self.database.write(
            "UPDATE games SET key = '/' || id, status = 'retired', round = NULL WHERE id = ?", (row.id,)
        )

    def rewrite(self, row: Row, mend: Callable[[Entry], Entry]) -> None:
        """Replace a game by a copy with every entry mended, those that were undone too, so no `undo` goes behind it."""
        changes = self._changes(row)
        self.retire(row)
        copy = self.create(row.kind, row.name, row.round)
        self.database.write("UPDATE games SET version = ? WHERE id = ?", (row.version, copy.row.id))
        copy.row = copy.row._replace(version=row.version)
        self.give_pack(copy, row.pack)
        for verb, start, size, stored in changes:
            entries = [*map(mend, _decoder(row.kind)(stored))]
            copy.history.apply(verb, start, size, entries)
            self._record(copy, (verb, start, size, codec.encode(entries)), fold_entries(row.kind, copy.history.entries))

    def travel(self, loaded: Game, verb: str, changes: int) -> list[Splice[Entry]]:
        """Undo or redo."""
        splices = loaded.history.apply(verb, 0, changes, ())
        self._record(loaded, (verb, 0, changes, "[]"), fold_entries(loaded.row.kind, loaded.history.entries))
        return splices

    def _record(self, loaded: Game, change: tuple[str, int, int, str], position: Position) -> None:
        row, outcome = loaded.row, position.outcome
        total = checksum(row.checksum, change)
        self.database.write(
            "INSERT INTO changes (game, verb, start, size, entries) VALUES (?, ?, ?, ?, ?)", (row.id, *change)
        )
        status = "abandoned" if position.abandoned else "over" if outcome else "open"
        result = json.dumps(outcome._asdict(), ensure_ascii=False) if outcome else None
        self.database.write(
            "UPDATE games SET status = ?, players = ?, result = ?, checksum = ? WHERE id = ?",
            (status, codec.encode(position.state.seats), result, total, row.id),
        )
        loaded.row, loaded.position = row._replace(checksum=total), position

    def summaries(self) -> list[dict[str, Any]]:
        """Every game, without replaying any."""
        rows = self.database.read(
            "SELECT name, kind, status, players, result FROM games WHERE status != 'retired' ORDER BY id"
        )
        try:
            return [
                {
                    "game": name,
                    "kind": kind,
                    "status": status,
                    "players": json.loads(players),
                    "winners": json.loads(result)["winners"] if result else [],
                }
                for name, kind, status, players, result in rows
            ]
        except (ValueError, TypeError, LookupError) as error:
            raise self.database.damaged(error) from error

    def table_states(self) -> dict[str, str]:
        """Each of the tournament's tables: open, over or abandoned."""
        return dict(self.database.read("SELECT name, status FROM games WHERE round ORDER BY round, length(name), name"))

    def table_results(self) -> list[Outcome]:
        try:
            return [
                Outcome(**json.loads(result))
                for (result,) in self.database.read("SELECT result FROM games WHERE round AND status = 'over'")
            ]
        except (ValueError, TypeError) as error:
            raise self.database.damaged(error) from error
