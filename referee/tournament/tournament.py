"""What a tournament's steps come to: its roster and its rounds."""

from collections.abc import Iterable, Mapping
from typing import assert_never

from referee.tournament.changes import Add, Drop, MovePlayer, New, Players, Rename, Seat, Step, Tables, Unseat
from rulesets.words import fold

TableStates = Mapping[str, str]  # each table's, by the name of its game: open, over or abandoned


def open_tables(states: TableStates) -> list[str]:
    return [game for game, state in states.items() if state == "open"]


class Tournament:
    def __init__(self, settings: New, steps: Iterable[Step]) -> None:
        self.settings = settings
        self.names: dict[str, str] = {}  # everyone ever added, by their folded names
        self.dropped: set[str] = set()
        self.rounds: list[Tables] = []
        self.seatings: list[Seat] = []
        for step in steps:
            self.apply(step)

    @property
    def active(self) -> list[str]:
        return [name for name in self.names.values() if name not in self.dropped]

    @property
    def round(self) -> int:
        """The number of this round. It is 0 until one is seated."""
        return len(self.rounds)

    @property
    def rounds_left(self) -> int:
        return self.settings.rounds - self.round

    @property
    def tables(self) -> Tables:
        """This round's."""
        return self.rounds[-1] if self.rounds else {}

    @property
    def unseated(self) -> list[str]:
        seated = {player for players in self.tables.values() for player in players}
        return [player for player in self.active if player not in seated]

    def table_of(self, player: str) -> str | None:
        return next((game for game, players in self.tables.items() if player in players), None)

    def apply(self, step: Step) -> None:
        match step:
            case New():
                self.settings = step
            case Add(players):
                self.names |= {fold(name): name for name in players}
                self.dropped.difference_update(players)
            case Drop(players):
                self.dropped.update(players)
            case Rename(old, new):
                self._rename(old, new)
            case Seat(tables):
                self.rounds.append({f"r{self.round + 1}t{n}": players for n, players in enumerate(tables, 1)})
                self.seatings.append(step)
            case Unseat():
                self.rounds.pop()
                self.seatings.pop()
            case MovePlayer():
                self._move(step)
            case _:
                assert_never(step)

    def _move(self, step: MovePlayer) -> None:
        tables = dict(self.tables)  # a copy, since the store compares the round with how it was
        source = self.table_of(step.player)
        if source and step.dissolve:
            del tables[source]
        elif source:
            tables[source] = tuple(other for other in tables[source] if other != step.player)
        if step.game:
            tables[step.game] += (step.player,)
        self.rounds[-1] = tables

    def _rename(self, old: str, new: str) -> None:
        def renamed(players: Iterable[str]) -> Players:
            return tuple(new if name == old else name for name in players)

        self.names = {fold(name): name for name in renamed(self.names.values())}
        self.dropped = set(renamed(self.dropped))
        self.rounds = [{game: renamed(players) for game, players in tables.items()} for tables in self.rounds]
        for n, seat in enumerate(self.seatings):
            plan = tuple(tuple(map(renamed, tables)) for tables in seat.plan)
            self.seatings[n] = seat._replace(plan=plan)
