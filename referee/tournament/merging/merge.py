"""Merging one file into ours, inside the command's transaction. Any conflict that is left rolls all of it back."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from referee.framework.session import Session
from referee.games import kinds
from referee.journal.games import StoredGame
from referee.journal.headers import is_table_name
from referee.journal.lineage import Lineage, lineage_of, settlement
from referee.journal.log import TOUCH, Change
from referee.journal.renaming import renamed_all
from referee.tournament.merging.conflicts import (
    TOURNAMENT,
    ChosenSides,
    Conflict,
    Side,
    commands_for,
    commands_of,
    own_commands,
)
from referee.tournament.merging.copies import FileCopy
from referee.tournament.merging.identity import changes_towards, standing_steps
from referee.tournament.merging.joining import Joined, RecordPair, missing_from
from referee.tournament.store import settings_in
from rulesets.errors import InputError, Text
from rulesets.words import LONGEST_NAME, fold


class SeatedTable(NamedTuple):
    """This is a table as the merged tournament has it."""

    round: int
    players: tuple[str, ...]  # The players go by their keys.


class LostEntries(NamedTuple):
    """These are entries that one file had, and that the merged file lacks."""

    game: str
    file: str
    commands: list[str]
    kept_as: str | None = None  # The game that lost can still be read under this name.


def _ahead(ours: Lineage, theirs: Lineage) -> Side | None:
    """Return the side that has all of the other's work, if either has."""
    if ours.continues(theirs):
        return "ours"
    return "theirs" if theirs.continues(ours) else None


def _start_of(game: StoredGame) -> tuple[Change, str]:
    return game.changes[0], game.times[0]


def _losing_commands(joined: Joined) -> list[str]:
    """Return the commands of the copy that loses."""
    undos = [f"tournament undo  # {command}" for command in commands_for(joined.brought_back)]
    return [*undos, *commands_for(joined.discarded)]


class Merge:
    def __init__(self, session: Session, chosen: ChosenSides) -> None:
        self.session = session
        self.games = session.games
        self.chosen = chosen
        self.ours = FileCopy(session)
        self.our_names: dict[str, str] = {}  # This maps the other file's players to their names here.
        self.merged: dict[str, None] = {}  # These games changed, in this order.
        self.copied_as: dict[str, str] = {}  # These new games were renamed because their names were taken.
        self.losses: list[LostEntries] = []
        self.on_both: list[str] = []  # These commands were typed on both copies, and count once.
        self.conflicts: list[Conflict] = []
        self.cards_added = 0
        self.cards_kept: list[str] = []  # The other file has another version of these cards.

    def bring_in(self, theirs: FileCopy) -> None:
        self.ours.catch_up()
        self.theirs = theirs
        self._check_event()
        is_seating_settled = self._merge_tournament()
        if not theirs.tournament:  # The other file may have a table that was exported and played on.
            theirs.original_names = self.ours.original_names
        self.our_names = theirs.names_in(self.ours)
        seating = self._seating()
        for key in self._table_names(seating):
            self._merge_table(key, seating.get(key), is_seating_settled)
        for record, ours in self._other_games(seating):
            if ours:
                self._merge_game(ours, record, None)
            else:
                self._copy_new(record)
        added, differing = self.session.library.add_from(theirs.session.library)
        self.cards_added += added
        self.cards_kept += differing

    def _check_event(self) -> None:
        if not self.theirs.tournament:
            return
        if not self.ours.tournament:
            raise InputError(
                "other_event",
                "{path} has a tournament and this file has none. Merge the other way: `-f {path:q} merge {ours:q}`.",
                path=self.theirs.path,
                ours=self.ours.path,
            )
        if self.ours.steps[0] != self.theirs.steps[0]:
            raise InputError(
                "other_event",
                "{path} is of another event: its `tournament new` is not this file's. Start each laptop from a copy.",
                path=self.theirs.path,
            )

    # The tournament's own record

    def _merge_tournament(self) -> bool:
        """Merge the tournament's own record, and return whether that left no conflict."""
        if not self.theirs.tournament:
            return True
        our_changes = self.ours.step_changes
        their_changes = self.theirs.step_changes
        ours = lineage_of(our_changes)
        theirs = lineage_of(their_changes)
        if ours.continues(theirs):
            return True
        changes = their_changes if theirs.continues(ours) else self._joined(our_changes, their_changes)
        if changes is None:
            return False
        if lost := missing_from(standing_steps(our_changes), standing_steps(changes)):
            self.games.archive(TOURNAMENT, TOURNAMENT, our_changes)
            self.losses.append(LostEntries(TOURNAMENT, self.ours.path, commands_for(lost)))
        self._put_tournament(changes)
        return True

    def _joined(self, our_changes: list[Change], their_changes: list[Change]) -> list[Change] | None:
        """Return our log, extended to hold the steps of both copies, or None if a conflict is not settled."""
        records = RecordPair(our_changes, their_changes)
        joined = if_kept = records.joined("ours")
        if not if_kept.is_complete:
            joined = if_taken = records.joined("theirs")
            winner = "theirs" if if_taken.is_complete else self.chosen.side(TOURNAMENT)
            if winner is None:
                self._conflict(TOURNAMENT, _losing_commands(if_taken), _losing_commands(if_kept))
                return None
            if winner == "ours":
                joined = if_kept
                self.games.archive(TOURNAMENT, TOURNAMENT, their_changes)
                self.losses.append(LostEntries(TOURNAMENT, self.theirs.path, _losing_commands(if_kept)))
            elif if_taken.brought_back:
                self.losses.append(
                    LostEntries(TOURNAMENT, self.ours.path, _losing_commands(if_taken._replace(discarded=[])))
                )
        self.on_both += commands_for(records.on_both)
        return [*our_changes, *changes_towards(our_changes, joined.steps, lineage_of(their_changes))]

    def _put_tournament(self, changes: list[Change]) -> None:
        """Replace the tournament's record, and give the players at our tables the names that it has for them."""
        before = self.ours
        before.store.put_changes(changes)
        self.merged[TOURNAMENT] = None
        self.ours = FileCopy(self.session)
        self.our_names = self.theirs.names_in(self.ours)
        names = before.names_in(self.ours)
        tables = [record for record in before.records.values() if record.header.round]
        renamed = [table for table in tables if any(names.get(name, name) != name for name in table.players)]
        for table in renamed:
            self.games.rewrite(self.session.load(table.header), partial(renamed_all, names=names))
            self.merged[table.header.name] = None
        self.ours.catch_up()

    # The tournament's tables

    def _seating(self) -> dict[str, SeatedTable]:
        rounds = self.ours.tournament.rounds if self.ours.tournament else []
        original_names = self.ours.original_names
        return {
            game: SeatedTable(n, tuple(map(original_names.key, players)))
            for n, tables in enumerate(rounds, 1)
            for game, players in tables.items()
        }

    def _table_names(self, seating: dict[str, SeatedTable]) -> list[str]:
        """Return the tables in the seating, and any that either copy has besides."""
        records = (*self.ours.records.items(), *self.theirs.records.items())
        return list(dict.fromkeys([*seating, *(key for key, record in records if record.header.round)]))

    def _merge_table(self, name: str, seated: SeatedTable | None, is_seating_settled: bool) -> None:
        """Merge one table, which can stand only with the players whom the tournament's record seats there."""
        ours = self.ours.records.get(name)
        theirs = self.theirs.records.get(name)
        if ours and theirs and ours.header.checksum == theirs.header.checksum and TOURNAMENT not in self.merged:
            return  # Nearly all tables are the same in both copies.
        ours_fits = bool(ours and seated and set(self.ours.players_at(ours)) == set(seated.players))
        theirs_fits = bool(theirs and seated and set(self.theirs.players_at(theirs)) == set(seated.players))
        if ours and theirs and ours_fits and theirs_fits:
            self._merge_game(ours, theirs, seated)
            return
        if not is_seating_settled:
            return
        if theirs and not theirs_fits and not self._may_discard(name, "theirs", theirs):
            return
        if ours and not ours_fits:
            if not self._may_discard(name, "ours", ours):
                return
            self.games.retire(ours.header)
            del self.ours.records[name]
            self.merged[name] = None
        if theirs and seated and theirs_fits:
            self._adopt(theirs, name, seated.round, self._with_our_names(theirs, is_table=True))
        elif seated and not ours_fits and (ours or theirs):
            self._open(name, seated.round)

    def _open(self, name: str, table_round: int) -> None:
        """Start a table that neither copy has with these players."""
        tournament = self.ours.tournament
        assert tournament
        settings = settings_in(tournament, table_round)
        opening = self.ours.store.opening(settings, name, tournament.rounds[table_round - 1][name])
        self.games.create(name, kinds.ruleset(settings.kind).VERSION, opening, settings.frozen, table_round)
        self.merged[name] = None

    def _may_discard(self, name: str, side: Side, table: StoredGame) -> bool:
        """Tell whether a table that the seating no longer has may be discarded.

        One that has started needs a settlement.
        """
        copy = self.ours if side == "ours" else self.theirs
        if not copy.has_started(table):
            return True
        record = lineage_of(self.ours.step_changes)
        lost = copy.lineage(table, is_table=True)
        if record.continues(lost):
            return True
        if self.chosen.side(name) in (None, side):
            option = "--take" if side == "ours" else "--keep"
            advice = Text(
                "{game} was played by {players}, but the tournament's record has changed that table. Only `{option} "
                "{game}` can settle it: then seat them, and enter the result again.",
                game=name,
                players=table.players,
                option=option,
            )
            self._game_conflict(name, self.ours.records.get(name), self.theirs.records.get(name), advice)
            return False
        kept_as = f"/{table.header.id}" if side == "ours" else self._archive_theirs(table)
        self.losses.append(LostEntries(name, copy.path, own_commands(commands_of(copy, table), []), kept_as))
        self._put_tournament([*self.ours.step_changes, settlement(record, lost)])
        return True

    # Any game

    def _other_games(self, seating: dict[str, SeatedTable]) -> Iterator[tuple[StoredGame, StoredGame | None]]:
        """Yield each of their games that is no table, with ours that started alike at the same moment, if any."""
        unmatched = {key: record for key, record in self.ours.records.items() if not record.header.round}
        games = {key: game for key, game in self.theirs.records.items() if not game.header.round and key not in seating}
        by_name = {
            key: unmatched.pop(key)
            for key, game in games.items()
            if key in unmatched and _start_of(unmatched[key]) == _start_of(game)
        }
        by_start: dict[tuple[Change, str], list[StoredGame]] = {}
        for record in unmatched.values():
            by_start.setdefault(_start_of(record), []).append(record)
        for key, game in games.items():
            started_alike = by_start.get(_start_of(game))
            if key in by_name:
                yield game, by_name[key]
            else:
                yield game, started_alike.pop(0) if started_alike else None

    def _merge_game(self, our_game: StoredGame, their_game: StoredGame, seated: SeatedTable | None) -> None:
        if our_game.header.checksum == their_game.header.checksum:
            return
        name = our_game.header.name
        is_table = seated is not None
        ours = self.ours.lineage(our_game, is_table=is_table)
        theirs = self.theirs.lineage(their_game, is_table=is_table)
        ahead = _ahead(ours, theirs) or _ahead(
            lineage_of(self.ours.normalized_changes(our_game, is_table=is_table)),
            lineage_of(self.theirs.normalized_changes(their_game, is_table=is_table)),
        )
        if ahead == "theirs":
            if self._was_overruled(our_game, their_game, is_table=is_table):
                self._discard(our_game, their_game, "theirs")
            self._put_game(our_game, their_game, self._with_our_names(their_game, is_table=is_table))
        if ahead:
            return
        winner: Side | None
        if self.ours.net_entries(our_game, is_table=is_table) == self.theirs.net_entries(their_game, is_table=is_table):
            winner = "ours" if ours.head < theirs.head else "theirs"  # The other copy would choose the same.
        elif not (winner := self._unopposed(our_game, their_game, seated)):
            winner = self.chosen.side(name)
            if not winner:
                self._game_conflict(name, our_game, their_game)
                return
            self._discard(our_game, their_game, winner)
        if winner == "ours":
            self.games.extend(self.session.load(our_game.header), [settlement(ours, theirs)])
            self.merged[name] = None
        else:
            changes = self._with_our_names(their_game, is_table=is_table)
            self._put_game(our_game, their_game, [*changes, settlement(theirs, ours)])

    def _was_overruled(self, our_game: StoredGame, their_game: StoredGame, *, is_table: bool) -> bool:
        """Tell whether their game continues ours only by a settlement that discards some of our entries."""
        if self.ours.net_entries(our_game, is_table=is_table) == self.theirs.net_entries(their_game, is_table=is_table):
            return False
        ours = self.ours.normalized_changes(our_game, is_table=is_table)
        theirs = self.theirs.normalized_changes(their_game, is_table=is_table)
        return self.ours.has_started(our_game) and theirs[: len(ours)] != ours

    def _discard(self, our_game: StoredGame, their_game: StoredGame, winner: Side) -> None:
        header = our_game.header
        ours = commands_of(self.ours, our_game)
        theirs = commands_of(self.theirs, their_game)
        if winner == "ours":
            loss = LostEntries(
                header.name, self.theirs.path, own_commands(theirs, ours), self._archive_theirs(their_game)
            )
        else:
            loss = LostEntries(header.name, self.ours.path, own_commands(ours, theirs), f"/{header.id}")
        self.losses.append(loss)

    def _unopposed(self, our_game: StoredGame, their_game: StoredGame, seated: SeatedTable | None) -> Side | None:
        """Choose between two seatings of the same players in different orders.

        The one that was played wins, if only one was.
        """
        our_order = self.ours.players_at(our_game)
        if not seated or our_order == self.theirs.players_at(their_game):
            return None
        if not self.ours.has_started(our_game):
            is_ours_current = not self.theirs.has_started(their_game) and our_order == seated.players
            return "ours" if is_ours_current else "theirs"
        return None if self.theirs.has_started(their_game) else "ours"

    def _with_our_names(self, their_game: StoredGame, *, is_table: bool) -> list[Change]:
        return self.theirs.changes_of(their_game, self.our_names if is_table else {})

    def _put_game(self, our_game: StoredGame, their_game: StoredGame, changes: list[Change]) -> None:
        header = our_game.header
        shared = len(our_game.changes)
        if changes[:shared] == our_game.changes:
            self.games.extend(self.session.load(header), changes[shared:], their_game.times[shared:])
            self.merged[header.name] = None
            return
        revision = self.session.load(header).log.revision
        self.games.retire(header)
        self._adopt(their_game, header.name, header.round, changes, past_revision=revision)

    def _copy_new(self, their_game: StoredGame) -> None:
        name = wanted = their_game.header.name
        n = 1
        while self.games.named(name) or (self.ours.tournament and is_table_name(name)):
            n += 1
            name = f"{wanted[: LONGEST_NAME - 8]}-{n}"
        if name != wanted:
            self.copied_as[name] = wanted
        self._adopt(their_game, name, None, their_game.changes)

    def _adopt(
        self, their_game: StoredGame, name: str, table_round: int | None, changes: list[Change], past_revision: int = 0
    ) -> None:
        theirs = self.theirs.session.load(their_game.header)  # This refuses a game that a newer referee wrote.
        pack = self.session.library.freeze_from(self.theirs.session.library, their_game.header.pack)
        game = self.games.create_empty(name, theirs.ruleset, their_game.header.version, pack, table_round)
        self.games.extend(game, changes, their_game.times)
        while game.log.revision <= past_revision:
            self.games.extend(game, [TOUCH])
        self.merged[name] = None

    def _archive_theirs(self, their_game: StoredGame) -> str:
        header = their_game.header
        return self.games.archive(header.name, header.kind, their_game.changes, header.version)

    def _game_conflict(
        self, name: str, ours: StoredGame | None, theirs: StoredGame | None, advice: Text | None = None
    ) -> None:
        here = commands_of(self.ours, ours)
        there = commands_of(self.theirs, theirs)
        self._conflict(name, own_commands(here, there), own_commands(there, here), advice)

    def _conflict(self, game: str, ours: list[str], theirs: list[str], advice: Text | None = None) -> None:
        if not advice and self.chosen.was_taken(fold(game)):
            advice = Text("It was taken from an earlier file already. Merge these files one at a time.")
        self.conflicts.append(Conflict(game, self.theirs.path, ours, theirs, advice))
