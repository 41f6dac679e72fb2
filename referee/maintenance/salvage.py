"""Copying all that is still whole out of a damaged file, row by row, past any page that cannot be read."""

import json
from collections import defaultdict
from contextlib import closing, suppress
from itertools import accumulate
from typing import Any, NamedTuple

from referee.cards.library import is_card, is_pack
from referee.framework.session import Session
from referee.games import kinds
from referee.journal import format
from referee.journal.copying import image_of
from referee.journal.database import FAULTS, Database, StorageError
from referee.journal.log import Change, checksum, matches_checksum
from referee.journal.replies import Replies
from referee.maintenance.rows import RecoveredRows, open_image, read_image, read_rows
from referee.tournament.store import Store
from rulesets.errors import RefereeError, Text
from rulesets.words import fold


class Loss(NamedTuple):
    what: Text
    game: str | None = None
    is_certain: bool = True


class Salvage:
    """A salvage copies what can be read of a damaged file into a target session, which is in memory."""

    def __init__(self, damaged: Database, target: Session) -> None:
        self.damaged = damaged
        self.target = target
        self.saved: list[str] = []
        self.lost: list[Loss] = []
        self.cards = 0
        self.has_tournament = False
        self.is_tournament_whole = False
        self._packs: set[int] = set()
        self._pack_formats = {kind: kinds.card_game(kind).packs() for kind in kinds.with_cards()}

    def run(self) -> bytearray:
        """Return the bytes of the new file."""
        image = read_image(self.damaged)
        if image.lacks_journal:
            self._note_possible_loss(Text("The latest changes, which are in a -wal file that cannot be read."))
        with closing(open_image(image.data)) as self.source:
            self._check_format()
            draft = self.target.database.begin(write=True, create=True)
            self._copy_cards()
            self._copy_packs()
            self._copy_tournament()
            self._copy_games()
            self._copy_replies()
        self._list_lost_tables()
        draft.execute("COMMIT")
        return image_of(draft)

    def _check_format(self) -> None:
        try:
            (application,) = self.source.execute("PRAGMA application_id").fetchone()
            (self.format,) = self.source.execute("PRAGMA user_version").fetchone()
            has_our_tables = format.has_our_tables(self.source)
        except FAULTS as error:
            raise StorageError(
                "damaged",
                "Nothing can be saved from {path}, since its first page is damaged ({cause}). "
                "`restore BACKUP` goes back to a backup.",
                path=self.damaged.path,
                cause=error,
            ) from None
        if application != format.APPLICATION_ID and not has_our_tables:
            raise self.damaged.foreign()
        if self.format > format.FORMAT:
            raise self.damaged.newer()
        self.format = self.format if self.format > 0 else format.FORMAT

    def _rows(self, table: str, columns: str) -> RecoveredRows:
        return read_rows(self.source, table, columns, self.format)

    def _checked_rows(self, table: format.ChecksummedTable, columns: str) -> tuple[RecoveredRows, list[Any]]:
        """Return the rows that match their checksums, and then those that do not."""
        rows = self._rows(table, f"{columns}, {format.is_intact(table, self.format)}")
        whole = [row[:-1] for row in rows.found if row[-1]]
        return rows._replace(found=whole), [row[:-1] for row in rows.found if not row[-1]]

    def _copy_cards(self) -> None:
        cards, broken = self._checked_rows("cards", "kind, pack, key, card")
        for _id, kind, pack, key, card in cards.found:
            packs = self._pack_formats.get(kind)
            if packs and None not in (pack, key) and is_card(packs, card):
                self.target.library.put_stored(kind, pack, key, card)
                self.cards += 1
        if broken or cards.hidden or self.cards < len(cards.found):
            self.lost.append(Loss(Text("Some known cards. Import or type them again.")))
        elif not cards.are_all:
            self._note_possible_loss(Text("Some known cards. Their pages are damaged, so there may have been more."))

    def _copy_packs(self) -> None:
        """Copy the frozen packs under the same ids, since games and the tournament name them by those."""
        frozen, _broken = self._checked_rows("frozen", "cards")
        for number, cards in frozen.found:
            if any(is_pack(packs, cards) for packs in self._pack_formats.values()):
                self._put_pack(number, cards)
                self._packs.add(number)

    def _put_pack(self, number: int, cards: str) -> None:
        self.target.database.write("INSERT INTO frozen (id, cards) VALUES (?, ?)", (number, cards))
        self.target.database.update_row_checksum("frozen", number)

    def _saved_pack(self, pack: int | None) -> int | None:
        """Return the id of a pack if it was saved. Otherwise note its loss, and return None."""
        if pack is None or pack in self._packs:
            return pack
        loss = Loss(Text("A pack. Games that started with it keep the cards that they have used."))
        if loss not in self.lost:
            self.lost.append(loss)
        return None

    def _copy_tournament(self) -> None:
        """Copy the tournament's record up to the first change that is damaged or missing."""
        rows = self._rows("tournament", "verb, start, size, changes, checksum")
        changes = [Change(*row[1:-1]) for row in rows.found]
        checksums = list(accumulate(changes, checksum, initial=0))
        whole = max((n for n, row in enumerate(rows.found, 1) if row[-1] == checksums[n]), default=0)
        lost = len(changes) + len(rows.hidden) - whole
        store = Store(self.target)
        if whole:
            store.put_changes(changes[:whole])
            self.has_tournament = (rows.are_all and not lost) or self._fits_tables(store)
        if not self.has_tournament:
            self.target.database.write("DELETE FROM tournament")
            if whole or lost or not rows.are_all:
                what = Text("The tournament's own record. Its tables are saved as ordinary games.")
                self.lost.append(Loss(what, is_certain=bool(whole or lost)))
            return
        pack = store.load().settings.frozen
        if pack is not None and self._saved_pack(pack) is None:
            self._put_pack(pack, "[]")  # An empty pack lets later rounds be seated.
        if lost:
            what = Text(
                "The end of the tournament's own record: {n:change|changes}, such as a penalty or a drop. "
                "`tournament log` shows what is saved.",
                n=lost,
            )
            self.lost.append(Loss(what))
        elif not rows.are_all:
            self._note_possible_loss(
                Text("The tournament's latest changes, since its pages are damaged. Check `tournament log`.")
            )
        else:
            self.is_tournament_whole = True

    def _fits_tables(self, store: Store) -> bool:
        """Tell whether a record that may be cut short still seats every table that was found, with the same players."""
        seating = {name: set(players) for tables in store.load().rounds for name, players in tables.items()}
        games, _broken = self._checked_rows("games", "key, round, players")
        with suppress(ValueError, TypeError):  # Format 1 has no row checksums, so the JSON may be broken.
            return all(seating.get(key) == set(json.loads(players)) for _id, key, n, players in games.found if n)
        return False

    def _copy_games(self) -> None:
        changes: dict[int, list[Change]] = defaultdict(list)
        times: dict[int, list[str]] = defaultdict(list)
        for _id, game, at, *change in self._rows("changes", "game, at, verb, start, size, entries").found:
            changes[game].append(Change(*change))
            times[game].append(at)
        games, broken = self._checked_rows("games", "name, kind, version, round, pack, status, checksum")
        for number, name, kind, version, table_round, pack, status, stored_checksum in games.found:
            log = changes[number]
            if status == "retired":
                if matches_checksum(log, stored_checksum):
                    self.target.games.archive(name, kind, log, version)
            elif matches_checksum(log, stored_checksum) and kinds.is_known(kind):
                self._copy_game(name, kind, version, table_round, self._saved_pack(pack), log, times[number])
            else:
                self._note_lost_game(name)
        names = [*(name for _id, name, *_rest in broken), *games.hidden.values()]
        saved = set(map(fold, self.saved))
        for name in names:
            if isinstance(name, str) and name.isprintable() and not name.startswith("/") and fold(name) not in saved:
                self._note_lost_game(name)
        if broken or not games.are_all:
            self._note_possible_loss(Text("Other games, since the list of games is damaged. Check `games`."))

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
        """Copy a game's log, and work out its status and result afresh."""
        database = self.target.database
        games = self.target.games
        database.write("SAVEPOINT game")
        try:
            table_round = table_round if self.has_tournament else None
            games.extend(games.create_empty(name, kinds.ruleset(kind), version, pack, table_round), changes, times)
            self.saved.append(name)
        except RefereeError:
            database.write("ROLLBACK TO game")
            self._note_lost_game(name)
        database.write("RELEASE game")
        games.forget()

    def _copy_replies(self) -> None:
        """Copy the replies to phones, so that an entry which is sent again is still not made twice."""
        if self.format < format.FIRST_WITH_REPLIES:
            return
        replies, _broken = self._checked_rows("replies", "address, request, reply")
        for _id, address, request, reply in replies.found:
            Replies(self.target.database).put_stored(address, request, reply)

    def _note_lost_game(self, game: str) -> None:
        self.lost.append(Loss(Text("The game {game}.", game=game), game))

    def _note_possible_loss(self, what: Text) -> None:
        self.lost.append(Loss(what, is_certain=False))

    def _list_lost_tables(self) -> None:
        if not self.has_tournament:
            return
        tables = [game for game, status in Store(self.target).table_states().items() if status == "damaged"]
        self.lost = [loss for loss in self.lost if loss.game not in tables]
        for game in tables:
            advice = Text("The table {game}. In the new file, `tournament report` or `abandon` it.", game=game)
            self.lost.append(Loss(advice, game))
