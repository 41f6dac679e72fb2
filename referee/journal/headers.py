"""What the file says of its games without replaying them: which one a name means, and lists of them all."""

import json
import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from referee.journal.database import Database, StorageError
from rulesets.errors import N_, InputError, Text
from rulesets.game import Outcome
from rulesets.words import fold, unknown

Status = Literal["open", "over", "abandoned", "damaged"]

_MOST_LISTED = 20  # A message lists at most this many unfinished games.
_IS_RETIRED = "(status IS 'retired' AND key IS '/' || id)"
# The checksum of a log is that of its rows joined, so SQLite can work it out for thousands of games at once.
_LOG_IS_INTACT = """checksum IS (
    SELECT crc32(CAST(coalesce(group_concat(verb || ' ' || start || ' ' || size || ' ' || entries, ''), '') AS BLOB))
    FROM (SELECT * FROM changes WHERE game = games.id ORDER BY id)
)"""


class Header(NamedTuple):
    id: int
    name: str
    key: str  # The key is the folded name.
    kind: str
    version: int  # This is the version of the game's rules.
    checksum: int
    round: int | None  # Only a table of the tournament has a round.
    pack: int | None
    is_retired: bool = False
    is_intact: bool = True  # If the row fails its checksum, no other field can be trusted.


class GameSummary(NamedTuple):
    header: Header
    status: Status
    players: list[str]
    outcome: Outcome | None
    has_lost_result: bool = False  # This is set for a damaged game that had ended, or may have.


class TableResult(NamedTuple):
    game: str
    round: int
    outcome: Outcome
    left: Sequence[str] = ()  # These players left the game. It matters, and is filled in, only after a cut.


def is_table_name(name: str) -> bool:
    return bool(re.fullmatch(r"r[0-9]+t[0-9]+", fold(name)))


class DamagedGameError(StorageError):
    """One game's record is damaged. The other games can still be used."""

    def __init__(self, game: Header | str) -> None:
        self.game = game if isinstance(game, str) else game.name
        if is_table_name(self.game):
            advice = N_("`tournament report {game:q} PLAYER=SCORE ...` or `abandon -t {game:q}` replaces it.")
        else:
            advice = N_("`abandon -t {game:q}` sets it aside. Then `merge` a backup, or `run` its exported script.")
        super().__init__(
            "damaged",
            N_("The record of {game} is damaged. {advice}"),
            game=self.game,
            advice=Text(advice, game=self.game),
        )
        self.where["game"] = self.game


class Headers:
    def __init__(self, database: Database) -> None:
        self.database = database

    def _select(self, where: str, *values: object, more: str = "") -> list[tuple[Header, Sequence[object]]]:
        """Select headers from the table itself, since its rows have checksums and its indexes have none."""
        self.database.check_no_row_is_lost("games")
        columns = (
            f"id, name, key, kind, version, checksum, round, pack, {_IS_RETIRED}, {self.database.is_intact('games')}"
        )
        fields = len(Header._fields)
        found = []
        for row in self.database.read(f"SELECT {columns} {more} FROM games NOT INDEXED WHERE {where}", values):
            header = Header._make(row[:fields])
            if not header.is_intact:
                header = header._replace(name=str(header.name), key=str(header.key), kind=str(header.kind))
            found.append((header, row[fields:]))
        return found

    def _headers(self, where: str, *values: object) -> list[Header]:
        return [header for header, _more in self._select(where, *values)]

    def has_tournament(self) -> bool:
        self.database.check_no_row_is_lost("tournament")
        return bool(self.database.read("SELECT 1 FROM tournament NOT INDEXED LIMIT 1"))

    def named(self, name: str) -> Header | None:
        key = fold(name)
        for header in self._headers("id IN (SELECT id FROM games WHERE key = ?)", key):
            if not header.is_intact:
                return header._replace(name=name)
            if header.key == key:
                return header
        return None

    def find(self, name: str | None) -> Header:
        """Return the named game. With no name, return the only unfinished game, or else the one written last."""
        if name is None:
            return self._find_unnamed()
        if header := self.named(name):
            return header
        headers = self._headers(f"NOT {_IS_RETIRED}")
        for header in headers:  # A damaged index may have hidden the game, so the table is scanned.
            if fold(name) in (header.key, fold(header.name)):
                return header
        for header in headers:
            if not header.is_intact and header.key != fold(header.name):
                raise self.database.damaged(Text("the name of a game cannot be read"))
        raise unknown(name, Text("game"), (header.name for header in headers))

    def in_row(self, row: int) -> GameSummary | None:
        """Return the game with this id, unless it is retired. Its log is not checked."""
        rows = self._select(f"id = ? AND NOT {_IS_RETIRED}", row, more=", status, players, result, 1")
        return next((_listed(header, *columns) for header, columns in rows), None)

    def _find_unnamed(self) -> Header:
        unfinished = self._headers(
            "status IS NOT 'over' AND status IS NOT 'abandoned' AND status IS NOT 'retired' LIMIT ?", _MOST_LISTED + 1
        )
        for header in unfinished:
            if not header.is_intact:
                return header
        names = [header.name for header in unfinished]
        if len(names) > _MOST_LISTED:
            names[-1] = "…"
        if self.has_tournament():
            raise InputError(
                "which_game",
                "This file has a tournament, so name the game with -t, or see `tournament status`. "
                "Unfinished: {games}.",
                games=names or Text("none"),
            )
        if len(unfinished) > 1:
            raise InputError(
                "which_game",
                "Several games are unfinished: {games}. Name one with -t, or set the others aside with `abandon`.",
                games=names,
            )
        return unfinished[0] if unfinished else self._written_last()

    def _written_last(self) -> Header:
        """Return the game that was written last. The table of changes and its index must agree on it."""
        retired = f"(SELECT id FROM games WHERE {_IS_RETIRED})"
        by_log = self._headers(f"id = (SELECT game FROM changes WHERE game NOT IN {retired} ORDER BY id DESC LIMIT 1)")
        by_index = self._headers(
            f"id = (SELECT id FROM games WHERE NOT {_IS_RETIRED} "
            "ORDER BY (SELECT max(id) FROM changes WHERE game = games.id) DESC LIMIT 1)"
        )
        if by_log != by_index:
            raise self.database.damaged(Text("some of its rows are lost"))
        if not by_log:
            raise InputError("no_game", "This file has no game yet. Start one, as in `election new Ann Bob`.")
        return by_log[0]

    def all_intact(self, after: int) -> list[tuple[Header, str]]:
        """Return the games changed after the change `after`, each with its players as JSON. A damaged game raises."""
        changed = "id IN (SELECT game FROM changes WHERE id > ?)" if after else "? = 0"
        rows = self._select(f"NOT {_IS_RETIRED} AND {changed}", after, more=f", players, {_LOG_IS_INTACT}")
        games = []
        for header, (players, is_log_intact) in rows:
            if not (header.is_intact and is_log_intact):
                raise DamagedGameError(header)
            games.append((header, str(players)))
        return games

    def listed(self, *, check_logs: bool = True, tables_only: bool = False) -> list[GameSummary]:
        """Return a summary of every game, in the order in which they were made."""
        where = f"NOT {_IS_RETIRED}" + (" AND round" if tables_only else "")
        more = f", status, players, result, {_LOG_IS_INTACT if check_logs else 1}"
        return [_listed(header, *columns) for header, columns in self._select(where, more=more)]


def _listed(header: Header, status: object, players: object, result: object, is_log_intact: object) -> GameSummary:
    lost = GameSummary(header, "damaged", [], None, has_lost_result=True)
    if not header.is_intact:
        return lost
    try:  # Format 1 has no row checksums, so the JSON may be broken.
        names = json.loads(str(players))
        outcome = Outcome(**json.loads(str(result))) if result else None
    except (ValueError, TypeError):
        return lost
    if not is_log_intact:
        return GameSummary(header, "damaged", names, None, has_lost_result=status != "open")
    known: tuple[Status, ...] = ("open", "over", "abandoned")
    return next((GameSummary(header, word, names, outcome) for word in known if word == status), lost)
