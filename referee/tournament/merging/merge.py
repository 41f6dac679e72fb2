"""Merging one file into ours, inside the command's transaction. Any conflict that is left rolls all of it back."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from referee.command.session import Session
from referee.journal.games import Record
from referee.journal.headers import is_table_name
from referee.journal.lineage import Lineage, lineage_of, settlement
from referee.journal.log import Change
from referee.journal.renaming import renamed_all
from referee.tournament.merging.conflicts import TOURNAMENT, Choices, Conflict, Side, commands_of, steps_of
from referee.tournament.merging.copies import Copy
from rulesets.errors import Text, Unreadable
from rulesets.words import LONGEST_NAME, fold


class Seated(NamedTuple):
    """A table as the merged tournament has it."""

    round: int
    players: frozenset[str]  # by their first names


class Loser(NamedTuple):
    game: str
    kept_as: str | None  # the name by which it can still be read


class Merge:
    def __init__(self, session: Session, choices: Choices) -> None:
        self.session = session
        self.games = session.games
        self.choices = choices
        self.ours = Copy(session)
        self.merged: dict[str, None] = {}  # the games that changed, in order
        self.copied_as: dict[str, str] = {}  # new games whose names were taken
        self.losers: list[Loser] = []
        self.conflicts: list[Conflict] = []
        self.cards_added = 0
        self.cards_kept: list[str] = []  # where theirs differs

    def bring_in(self, theirs: Copy) -> None:
        self.ours.catch_up()
        self.theirs = theirs
        self._check_event()
        is_seating_settled = self._merge_tournament()
        if not theirs.tournament:  # it may have a table that was exported and played on
            theirs.first_names = self.ours.first_names
        seating = self._seating()
        for key in self._table_names(seating):
            self._merge_table(key, seating.get(key), is_seating_settled)
        for record, ours in self._other_games(seating):
            if ours:
                self._merge_game(ours, record, is_table=False)
            else:
                self._copy_new(record)
        added, differing = self.session.library.add_from(theirs.session.library)
        self.cards_added += added
        self.cards_kept += differing

    def _check_event(self) -> None:
        if not self.theirs.tournament:
            return
        if not self.ours.tournament:
            raise Unreadable(
                "other_event",
                "{path} has a tournament and this file has none. Merge the other way: `-f {path:q} merge {ours:q}`.",
                path=self.theirs.path,
                ours=self.ours.path,
            )
        if self.ours.steps[0] != self.theirs.steps[0]:
            raise Unreadable(
                "other_event",
                "{path} is of another event: its `tournament new` is not this file's. Start each laptop from a copy.",
                path=self.theirs.path,
            )

    # The tournament's own record

    def _merge_tournament(self) -> bool:
        """Whether it is settled."""
        if not self.theirs.tournament:
            return True
        our_changes = self.ours.step_changes
        their_changes = self.theirs.step_changes
        ours = lineage_of(our_changes)
        theirs = lineage_of(their_changes)
        if ours.goes_on_from(theirs):
            return True
        if theirs.goes_on_from(ours):
            self._put_tournament(their_changes)
            return True
        winner = self.choices.winner(TOURNAMENT, ours, theirs)
        if winner == "ours":
            self.games.bury(TOURNAMENT, TOURNAMENT, their_changes)
            self._put_tournament([*our_changes, settlement(ours, theirs)])
        elif winner == "theirs":
            self._put_tournament([*their_changes, settlement(theirs, ours)])
        else:
            self._conflict(TOURNAMENT, steps_of(self.ours), steps_of(self.theirs))
        return winner is not None

    def _put_tournament(self, changes: list[Change]) -> None:
        """And give our tables the names that it has for their players."""
        before = self.ours
        if changes[: len(before.step_changes)] != before.step_changes:
            self.games.bury(TOURNAMENT, TOURNAMENT, before.step_changes)
            self.losers.append(Loser(TOURNAMENT, None))
        before.store.put_changes(changes)
        self.merged[TOURNAMENT] = None
        self.ours = Copy(self.session)
        names = before.names_in(self.ours)
        tables = [record for record in before.records.values() if record.header.round]
        renamed = [table for table in tables if any(names.get(name, name) != name for name in table.players)]
        for table in renamed:
            self.games.rewrite(self.session.load(table.header), partial(renamed_all, names=names))
            self.merged[table.header.name] = None
        self.ours.catch_up()

    # Its tables

    def _seating(self) -> dict[str, Seated]:
        rounds = self.ours.tournament.rounds if self.ours.tournament else []
        first_names = self.ours.first_names
        return {
            game: Seated(n, frozenset(first_names[player] for player in players))
            for n, tables in enumerate(rounds, 1)
            for game, players in tables.items()
        }

    def _table_names(self, seating: dict[str, Seated]) -> list[str]:
        """Those in the seating, and any that either copy has besides."""
        records = (*self.ours.records.items(), *self.theirs.records.items())
        return list(dict.fromkeys([*seating, *(key for key, record in records if record.header.round)]))

    def _merge_table(self, name: str, seated: Seated | None, is_seating_settled: bool) -> None:
        """A table can stand only with the players whom the tournament's record seats there."""
        ours = self.ours.records.get(name)
        theirs = self.theirs.records.get(name)
        if ours and theirs and ours.header.checksum == theirs.header.checksum and TOURNAMENT not in self.merged:
            return  # as nearly all are
        ours_fits = bool(ours and seated and self.ours.players_at(ours) == seated.players)
        theirs_fits = bool(theirs and seated and self.theirs.players_at(theirs) == seated.players)
        if ours and theirs and ours_fits and theirs_fits:
            self._merge_game(ours, theirs, is_table=True)
            return
        if not is_seating_settled:
            return
        if theirs and not theirs_fits and not self._may_go(name, "theirs", theirs):
            return
        if ours and not ours_fits:
            if not self._may_go(name, "ours", ours):
                return
            self.games.retire(ours.header)
            del self.ours.records[name]
            self.merged[name] = None
        if theirs and seated and theirs_fits:
            self._adopt(theirs, name, seated.round, self._translated(theirs, is_table=True))

    def _may_go(self, name: str, side: Side, table: Record) -> bool:
        """For a table that the seating has no place for. If it has started, that takes a settlement."""
        copy = self.ours if side == "ours" else self.theirs
        if not copy.has_started(table):
            return True
        record = lineage_of(self.ours.step_changes)
        lost = copy.lineage(table, is_table=True)
        if record.goes_on_from(lost):
            return True
        if self.choices.side(name) in (None, side):
            option = "--take" if side == "ours" else "--keep"
            advice = Text(
                "{game} was played by {players}, but the tournament's record has changed that table. Only `{option} "
                "{game}` can settle it: then seat them, and enter the result again.",
                game=name,
                players=table.players,
                option=option,
            )
            ours = commands_of(self.ours, self.ours.records.get(name))
            self._conflict(name, ours, commands_of(self.theirs, self.theirs.records.get(name)), advice)
            return False
        kept_as = f"/{table.header.id}" if side == "ours" else self._bury_theirs(table)
        self.losers.append(Loser(name, kept_as))
        self._put_tournament([*self.ours.step_changes, settlement(record, lost)])
        return True

    # Any game

    def _other_games(self, seating: dict[str, Seated]) -> Iterator[tuple[Record, Record | None]]:
        """Each of theirs that is no table, with ours that started alike: of that name, or else at the same moment."""
        unmatched = {key: record for key, record in self.ours.records.items() if not record.header.round}
        games = {key: game for key, game in self.theirs.records.items() if not game.header.round and key not in seating}
        by_name = {
            key: unmatched.pop(key)
            for key, game in games.items()
            if key in unmatched and unmatched[key].changes[0] == game.changes[0]
        }
        by_start: dict[tuple[Change, str], list[Record]] = {}
        for record in unmatched.values():
            by_start.setdefault((record.changes[0], record.times[0]), []).append(record)
        for key, game in games.items():
            started_alike = by_start.get((game.changes[0], game.times[0]))
            if key in by_name:
                yield game, by_name[key]
            else:
                yield game, started_alike.pop(0) if started_alike else None

    def _merge_game(self, our_game: Record, their_game: Record, *, is_table: bool) -> None:
        if our_game.header.checksum == their_game.header.checksum:
            return
        name = our_game.header.name
        ours = self.ours.lineage(our_game, is_table=is_table)
        theirs = self.theirs.lineage(their_game, is_table=is_table)
        if ours.goes_on_from(theirs):
            return
        changes = self._translated(their_game, is_table=is_table)
        if theirs.goes_on_from(ours):
            self._put_game(our_game, their_game, changes)
            return
        winner = self._unopposed(our_game, their_game, ours, theirs) or self.choices.winner(name, ours, theirs)
        if winner == "ours":
            self.games.extend(self.session.load(our_game.header), [settlement(ours, theirs)])
            self.losers.append(Loser(name, self._bury_theirs(their_game)))
            self.merged[name] = None
        elif winner == "theirs":
            self._put_game(our_game, their_game, [*changes, settlement(theirs, ours)])
        else:
            self._conflict(name, commands_of(self.ours, our_game), commands_of(self.theirs, their_game))

    def _unopposed(self, our_game: Record, their_game: Record, ours: Lineage, theirs: Lineage) -> Side | None:
        """For a table that was seated again with the same players in another order: the one that was played, if any."""
        if ours.root == theirs.root:
            return None
        if not self.ours.has_started(our_game):
            is_ours_current = not self.theirs.has_started(their_game) and TOURNAMENT not in self.merged
            return "ours" if is_ours_current else "theirs"
        return None if self.theirs.has_started(their_game) else "ours"

    def _translated(self, their_game: Record, *, is_table: bool) -> list[Change]:
        return self.theirs.changes_of(their_game, self.theirs.names_in(self.ours) if is_table else {})

    def _put_game(self, our_game: Record, their_game: Record, changes: list[Change]) -> None:
        header = our_game.header
        shared = len(our_game.changes)
        if changes[:shared] == our_game.changes:
            self.games.extend(self.session.load(header), changes[shared:], their_game.times[shared:])
            self.merged[header.name] = None
            return
        revision = self.session.load(header).log.revision
        self.games.retire(header)
        self.losers.append(Loser(header.name, f"/{header.id}"))
        self._adopt(their_game, header.name, header.round, changes, past_revision=revision)

    def _copy_new(self, their_game: Record) -> None:
        name = wanted = their_game.header.name
        n = 1
        while self.games.named(name) or (self.ours.tournament and is_table_name(name)):
            n += 1
            name = f"{wanted[: LONGEST_NAME - 8]}-{n}"
        if name != wanted:
            self.copied_as[name] = wanted
        self._adopt(their_game, name, None, their_game.changes)

    def _adopt(
        self, their_game: Record, name: str, table_round: int | None, changes: list[Change], past_revision: int = 0
    ) -> None:
        theirs = self.theirs.session.load(their_game.header)  # which refuses a game of a newer referee
        pack = self.session.library.freeze_from(self.theirs.session.library, their_game.header.pack)
        game = self.games.create_empty(name, theirs.ruleset, their_game.header.version, pack, table_round)
        self.games.extend(game, changes, their_game.times)
        while game.log.revision <= past_revision:
            self.games.touch(game)
        self.merged[name] = None

    def _bury_theirs(self, their_game: Record) -> str:
        header = their_game.header
        return self.games.bury(header.name, header.kind, their_game.changes, header.version)

    def _conflict(self, game: str, ours: list[str], theirs: list[str], advice: Text | None = None) -> None:
        if not advice and self.choices.was_taken(fold(game)):
            advice = Text("It was taken from an earlier file already. Merge these files one at a time.")
        self.conflicts.append(Conflict(game, self.theirs.path, ours, theirs, advice))
