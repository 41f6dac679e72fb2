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

_MOST_LISTED = 20  # unfinished games in a message
_IS_RETIRED = "(status IS 'retired' AND key IS '/' || id)"  # never null, which would hide a damaged row
# The checksum of a log is that of its rows joined, so SQLite can work it out for thousands of games at once.
_LOG_IS_WHOLE = """checksum IS (
    SELECT crc32(CAST(coalesce(group_concat(verb || ' ' || start || ' ' || size || ' ' || entries, ''), '') AS BLOB))
    FROM (SELECT * FROM changes WHERE game = games.id ORDER BY id)
)"""


class Header(NamedTuple):
    id: int
    name: str
    key: str  # the name, folded
    kind: str
    version: int  # of its rules
    checksum: int
    round: int | None  # if it is a table of the tournament
    pack: int | None
    is_retired: bool = False
    is_whole: bool = True  # if not, nothing else here can be trusted


class Listed(NamedTuple):
    header: Header
    status: Status
    players: list[str]
    outcome: Outcome | None
    has_lost_result: bool = False  # it is damaged, and had ended or may have


class TableResult(NamedTuple):
    game: str
    round: int
    outcome: Outcome
    left: Sequence[str] = ()  # These players left the game. It matters, and is filled in, only after a cut.


def is_table_name(name: str) -> bool:
    return bool(re.fullmatch(r"r[0-9]+t[0-9]+", fold(name)))


class Damaged(StorageError):
    """One game, which stops no other."""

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
        """From the table itself, whose rows are sealed, and never from an index."""
        self.database.check_no_row_is_lost("games")
        columns = (
            f"id, name, key, kind, version, checksum, round, pack, {_IS_RETIRED}, {self.database.is_whole('games')}"
        )
        fields = len(Header._fields)
        found = []
        for row in self.database.read(f"SELECT {columns} {more} FROM games NOT INDEXED WHERE {where}", values):
            header = Header._make(row[:fields])
            if not header.is_whole:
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
            if not header.is_whole:
                return header._replace(name=name)
            if header.key == key:
                return header
        return None

    def find(self, name: str | None) -> Header:
        """The named game, or the one unfinished game, or the one written last."""
        if name is None:
            return self._find_unnamed()
        if header := self.named(name):
            return header
        headers = self._headers(f"NOT {_IS_RETIRED}")
        for header in headers:  # which a damaged index would hide
            if fold(name) in (header.key, fold(header.name)):
                return header
        for header in headers:
            if not header.is_whole and header.key != fold(header.name):
                raise self.database.damaged(Text("the name of a game cannot be read"))
        raise unknown(name, Text("game"), (header.name for header in headers))

    def _find_unnamed(self) -> Header:
        unfinished = self._headers(
            "status IS NOT 'over' AND status IS NOT 'abandoned' AND status IS NOT 'retired' LIMIT ?", _MOST_LISTED + 1
        )
        for header in unfinished:
            if not header.is_whole:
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
        """The log and its index must agree on it."""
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

    def all_whole(self, after: int) -> list[tuple[Header, str]]:
        """Every game, or those changed after a change, with its players as they are stored. None may be damaged."""
        changed = "id IN (SELECT game FROM changes WHERE id > ?)" if after else "? = 0"
        rows = self._select(f"NOT {_IS_RETIRED} AND {changed}", after, more=f", players, {_LOG_IS_WHOLE}")
        games = []
        for header, (players, is_log_whole) in rows:
            if not (header.is_whole and is_log_whole):
                raise Damaged(header)
            games.append((header, str(players)))
        return games

    def listed(self, *, check_logs: bool = True, tables_only: bool = False) -> list[Listed]:
        """Every game, in the order in which they were made."""
        where = f"NOT {_IS_RETIRED}" + (" AND round" if tables_only else "")
        more = f", status, players, result, {_LOG_IS_WHOLE if check_logs else 1}"
        return [_listed(header, *columns) for header, columns in self._select(where, more=more)]


def _listed(header: Header, status: object, players: object, result: object, is_log_whole: object) -> Listed:
    lost = Listed(header, "damaged", [], None, has_lost_result=True)
    if not header.is_whole:
        return lost
    try:  # format 1 has no seals
        names = json.loads(str(players))
        outcome = Outcome(**json.loads(str(result))) if result else None
    except (ValueError, TypeError):
        return lost
    if not is_log_whole:
        return Listed(header, "damaged", names, None, has_lost_result=status != "open")
    known: tuple[Status, ...] = ("open", "over", "abandoned")
    return next((Listed(header, word, names, outcome) for word in known if word == status), lost)
