"""What a tournament's steps come to: its roster and its rounds."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, assert_never

from referee.tournament.model.changes import (
    Add,
    AddTable,
    Adjust,
    Apart,
    CheckIn,
    Claim,
    Clock,
    Cut,
    Drop,
    Guest,
    Hold,
    MovePlayer,
    New,
    Pin,
    Players,
    Publish,
    Remove,
    Rename,
    Seat,
    Set,
    Step,
    Strike,
    Swap,
    Tables,
    Tag,
    Unseat,
)
from referee.tournament.model.tags import Tags
from rulesets.words import fold, look_of

TableStates = Mapping[str, str]  # Each table's game is open, over, abandoned or damaged.


def table_name(round_number: int, number: int) -> str:
    return f"r{round_number}t{number}"


def table_number(game: str) -> int:
    return int(game.partition("t")[2])


def damaged_tables(states: TableStates) -> list[str]:
    return [game for game, state in states.items() if state == "damaged"]


def open_tables(states: TableStates) -> list[str]:
    """Return the tables that await a result, including damaged ones."""
    return [game for game, state in states.items() if state in ("open", "damaged")]


class Adjustment(NamedTuple):
    round: int  # It counts with this round, which is 0 before the first.
    after_cuts: int  # This many cuts had been seated by then.
    step: Adjust
    number: int  # This is its number in the log.


class MadeCut(NamedTuple):
    """Until its first round is seated, a cut is waiting, and the store keeps its players in step with the standings."""

    after_round: int
    players: Players  # These players go on, best first.
    size: int
    lots: bool
    level: Players = ()  # These are tied for the last seats, and so are not among the players.
    barred: Players = ()  # These were guests, had dropped or were absent when the cut's round was seated.


class Tournament:
    def __init__(self, settings: New, steps: Iterable[Step]) -> None:
        self.settings = settings
        self.names: dict[str, str] = {}  # This has everyone who was ever added, by folded name.
        self.looks: dict[str, str] = {}  # This has the same names, by how they look.
        self.dropped: set[str] = set()
        self.walked_out: dict[str, str] = {}  # Whoever dropped after a cut maps to the table that they left unfinished.
        self.guests: set[str] = set()
        self.pins: dict[str, int] = {}
        self.tags = Tags()
        self.apart: list[Players] = []  # The organiser named these groups with `tournament apart`.
        self.adjustments: list[Adjustment] = []
        self.struck: list[int] = []  # These are the numbers of the penalties that were struck out, in that order.
        self.log_length = 1
        self.table_sizes: list[int] = []  # Each round was seated with this setting.
        self.cuts: list[MadeCut] = []
        self.rounds: list[Tables] = []
        self.seatings: list[Seat] = []
        self.left_out: list[set[str]] = []  # In each round, the organiser's own seating gave these players no seat.
        self.has_check_in = False
        self.checked_in: set[str] = set()
        self.holds: list[Hold] = []  # The first of these keeps the standings from the public.
        self.published = 0  # This many rounds had been seated when rounds were last published.
        self.clock_steps: list[Clock] = []
        self.claims: dict[str, Claim] = {}  # This has each table's latest claim, whatever has become of it.
        for step in steps:
            self.apply(step)

    @property
    def _still_in(self) -> list[str]:
        """Return all who have not dropped, or those of them who made the last cut, best first."""
        names = self.cuts[-1].players if self.cuts else self.names.values()
        return [name for name in names if name not in self.dropped]

    @property
    def active(self) -> list[str]:
        """Return those whom the next round would seat. After a cut, the best is first."""
        return [name for name in self._still_in if self.is_present(name)]

    @property
    def absent(self) -> list[str]:
        """Return those who would be seated if they checked in."""
        return [name for name in self._still_in if not self.is_present(name)]

    def is_active(self, player: str) -> bool:
        """Tell whether the next round would seat a player who has been added."""
        has_made_cut = not self.cuts or player in self.cuts[-1].players
        return has_made_cut and player not in self.dropped and self.is_present(player)

    def is_present(self, player: str) -> bool:
        return not self.has_check_in or player in self.checked_in

    @property
    def barred(self) -> set[str]:
        """Return those whom a cut passes over."""
        return self.guests | self.dropped | {name for name in self.names.values() if not self.is_present(name)}

    @property
    def cuts_to_come(self) -> list[int]:
        """Return the sizes of the planned cuts that are smaller than any cut made so far."""
        return [size for size in self.settings.cuts if all(size < cut.size for cut in self.cuts)]

    @property
    def due_cut(self) -> int | None:
        """Return the size of the planned cut that the next round starts with, if it does."""
        return next(iter(self.cuts_to_come), None) if self.round >= self.settings.rounds else None

    @property
    def seated_cuts(self) -> list[MadeCut]:
        return [cut for cut in self.cuts if cut.after_round < self.round]

    @property
    def waiting_cuts(self) -> list[MadeCut]:
        return [cut for cut in self.cuts if cut.after_round >= self.round]

    @property
    def clubs(self) -> dict[str, Players]:
        """Return the groups of the tags that are kept apart, by labels such as Club=Tainan."""
        return self.tags.apart_groups()

    @property
    def kept_apart(self) -> list[Players]:
        """Return the groups whose members should not share a table."""
        return [*self.apart, *self.clubs.values()]

    @property
    def round(self) -> int:
        """Return the number of this round, which is 0 until one is seated."""
        return len(self.rounds)

    @property
    def last_round(self) -> int:
        """Return the number of rounds in all, with one for each planned cut."""
        return self.settings.rounds + len(self.cuts_to_come)

    @property
    def rounds_left(self) -> int:
        return self.last_round - self.round

    def kind_of(self, round_number: int) -> str:
        """Return the game that a round is played with."""
        seated = self.seatings[round_number - 1].kind if 0 < round_number <= self.round else None
        return seated or self.settings.kind

    @property
    def kind(self) -> str:
        """Return the game of this round."""
        return self.kind_of(self.round)

    @property
    def public_round(self) -> int:
        """Return the last round that the public may see. The rounds after a held one are held with it."""
        unpublished = enumerate(self.seatings[self.published :], self.published)
        return next((n for n, seat in unpublished if seat.is_held), self.round)

    @property
    def is_holding(self) -> bool:
        return bool(self.holds) or self.public_round < self.round

    @property
    def tables(self) -> Tables:
        """Return this round's tables."""
        return self.rounds[-1] if self.rounds else {}

    @property
    def unseated(self) -> list[str]:
        seated = {player for players in self.tables.values() for player in players}
        return [player for player in self.active if player not in seated]

    def is_finished(self, states: TableStates) -> bool:
        return not self.rounds_left and not open_tables(states)

    def table_of(self, player: str) -> str | None:
        return next((game for game, players in self.tables.items() if player in players), None)

    def has_been_seated(self, player: str) -> bool:
        return any(player in players for tables in self.rounds for players in tables.values())

    def apply(self, step: Step) -> None:
        self.log_length += 1
        match step:
            case New():
                self.settings = step
            case Set():
                self._set(step)
            case Add(players):
                self.tags.follow(step)
                self._enter(players)
                self.dropped.difference_update(players)
                if step.checks_in:
                    self.checked_in.update(players)
                self.walked_out = {player: game for player, game in self.walked_out.items() if player in self.dropped}
            case Drop(players, unfinished):
                self.dropped.update(players)
                self.walked_out |= {
                    player: game for player in players for game in unfinished if self.table_of(player) == game
                }
            case Remove(players):
                self._remove(set(players))
            case CheckIn(players, is_present):
                self.has_check_in = bool(players)  # A step with no players turns check-in off.
                self.checked_in = self.checked_in.union(players) if is_present else self.checked_in.difference(players)
            case Hold():
                self.holds.append(step)
            case Publish():
                self.holds = [] if step.standings else self.holds
                self.published = self.round if step.rounds else self.published
            case Clock():
                self.clock_steps.append(step)
            case Claim():
                self.claims[step.game] = step
            case Rename(old, new):
                self._rename(old, new)
            case Apart(players):
                self.apart.append(players)
            case Pin(player, table):
                self.pins.pop(player, None)
                if table:
                    self.pins[player] = table
            case Guest(player, is_guest):
                self.guests = self.guests | {player} if is_guest else self.guests - {player}
            case Adjust():
                self._adjust(step)
            case Strike():
                self._strike(step)
            case Tag():
                self._tag(step)
            case Cut(players, lots):
                self.cuts.append(MadeCut(self.round, players, len(players), lots))
                if self.round >= self.settings.rounds:
                    self.settings = self.settings._replace(rounds=self.round + 1)
            case Seat():
                self._seat(step)
            case Unseat():
                self._unseat()
            case MovePlayer():
                self._move(step)
            case Swap((one, other)):
                self._reseat({one: other, other: one})
            case AddTable(players):
                number = max(map(table_number, self.tables), default=0) + 1
                self.rounds[-1] = {**self.tables, table_name(self.round, number): players}
                self.left_out[-1].difference_update(players)
            case _:
                assert_never(step)

    def _enter(self, players: Players) -> None:
        self.names |= {fold(name): name for name in players}
        self.looks |= {look_of(name): name for name in players}

    def _replace_names(self, players: Players) -> None:
        self.names = {}
        self.looks = {}
        self._enter(players)

    def _set(self, step: Set) -> None:
        was = self.settings
        self.settings = was._replace(
            rounds=step.rounds or was.rounds,
            title=was.title if step.title is None else step.title,
            rank=was.rank if step.rank is None else step.rank,
            place_points=was.place_points if step.place_points is None else step.place_points,
            shorter_place_points=was.shorter_place_points if step.place_points is None else step.shorter_place_points,
            scores=None if step.scores == "none" else step.scores or was.scores,
            table_total=None if step.table_total == "none" else step.table_total or was.table_total,
            seating=step.seating or was.seating,
            table_size=step.table_size or was.table_size,
            cuts=was.cuts if step.cuts is None else step.cuts,
            minutes=step.minutes or was.minutes,
        )

    def _remove(self, gone: set[str]) -> None:
        def staying(players: Players) -> Players:
            return tuple(name for name in players if name not in gone)

        self._replace_names(staying(tuple(self.names.values())))
        self.dropped -= gone
        self.guests -= gone
        self.checked_in -= gone
        self.pins = {name: table for name, table in self.pins.items() if name not in gone}
        self.tags.forget(gone)
        self.apart = [staying(players) for players in self.apart if len(staying(players)) > 1]
        self.cuts = [cut._replace(players=staying(cut.players)) for cut in self.cuts]
        self.left_out = [players - gone for players in self.left_out]
        self.adjustments = [made for made in self.adjustments if made.step.player not in gone]

    def _tag(self, step: Tag) -> None:
        for player in step.players:
            self.tags.put(player, step.name, step.value)
        if step.apart:
            self.tags.keep_apart([step.name])

    def _adjust(self, step: Adjust) -> None:
        round_number = step.round or self.round
        after_cuts = sum(cut.after_round < round_number for cut in self.seated_cuts)
        self.adjustments.append(Adjustment(round_number, after_cuts, step, self.log_length))

    def _strike(self, step: Strike) -> None:
        """Strike out the penalty that the step describes. In a merge it may be gone, which raises IndexError."""
        described = Adjust(step.player, step.key, step.amount, step.why)
        alike = [made for made in self.adjustments if made.step._replace(round=None, by=None) == described]
        alike.sort(key=lambda made: (made.round == step.round, made.number == step.number))
        self.adjustments.remove(alike[-1])
        self.struck.append(alike[-1].number)

    def _seat(self, step: Seat) -> None:
        if step.cut:
            self.cuts.append(MadeCut(self.round, (), step.cut, step.lots))
            self.settings = self.settings._replace(rounds=self.round + 1)
        waiting = self.waiting_cuts
        qualified = step.qualified or [cut.players for cut in waiting]
        barred = tuple(self.barred)
        for n, (cut, players) in enumerate(zip(waiting, qualified, strict=False), len(self.seated_cuts)):
            self.cuts[n] = cut._replace(players=players, level=(), barred=barred)
        numbered = enumerate(step.tables, 1)
        self.rounds.append({table_name(self.round + 1, n): players for n, players in numbered if players})
        self.seatings.append(step)
        self.table_sizes.append(self.settings.table_size)
        self.left_out.append(set(self.unseated) if step.file else set())

    def _unseat(self) -> None:
        """Take back the last round.

        A cut that led to it is waiting again, or only planned again, so penalties given since count towards it.
        """
        closed = self.rounds.pop()
        self.claims = {game: claim for game, claim in self.claims.items() if game not in closed}
        if self.seatings.pop().cut:
            self.cuts = [cut for cut in self.cuts if cut.after_round < self.round]
            self.settings = self.settings._replace(rounds=self.round)
        self.published = min(self.published, self.round)
        self.clock_steps = [step for step in self.clock_steps if step.round <= self.round]
        self.left_out.pop()
        self.table_sizes.pop()
        self.cuts = [cut._replace(after_round=min(cut.after_round, self.round)) for cut in self.cuts]
        seated = len(self.seated_cuts)
        for n, adjustment in enumerate(self.adjustments):
            if adjustment.after_cuts > seated:
                self.adjustments[n] = adjustment._replace(round=self.round, after_cuts=seated)

    def _reseat(self, replacements: Mapping[str, str]) -> None:
        self.rounds[-1] = {
            game: tuple(replacements.get(player, player) for player in players) for game, players in self.tables.items()
        }

    def _move(self, step: MovePlayer) -> None:
        tables = dict(self.tables)  # The store compares the round with how it was, so it is copied.
        source = self.table_of(step.player)
        if source and step.dissolve:
            del tables[source]
        elif source:
            tables[source] = tuple(other for other in tables[source] if other != step.player)
        if step.game:
            tables[step.game] += (step.player,)
            self.left_out[-1].discard(step.player)
        self.rounds[-1] = tables

    def _rename(self, old: str, new: str) -> None:
        def renamed(players: Iterable[str]) -> Players:
            return tuple(new if name == old else name for name in players)

        self._replace_names(renamed(self.names.values()))
        self.dropped = set(renamed(self.dropped))
        self.walked_out = dict(zip(renamed(self.walked_out), self.walked_out.values(), strict=True))
        self.guests = set(renamed(self.guests))
        self.checked_in = set(renamed(self.checked_in))
        self.pins = dict(zip(renamed(self.pins), self.pins.values(), strict=True))
        self.claims = {game: claim._replace(players=renamed(claim.players)) for game, claim in self.claims.items()}
        self.tags.rename(old, new)
        self.apart = [renamed(players) for players in self.apart]
        self.cuts = [cut._replace(players=renamed(cut.players), barred=renamed(cut.barred)) for cut in self.cuts]
        self.left_out = [set(renamed(players)) for players in self.left_out]
        for n, adjustment in enumerate(self.adjustments):
            if adjustment.step.player == old:
                self.adjustments[n] = adjustment._replace(step=adjustment.step._replace(player=new))
        self.rounds = [{game: renamed(players) for game, players in tables.items()} for tables in self.rounds]
        for n, seat in enumerate(self.seatings):
            plan = tuple(tuple(map(renamed, tables)) for tables in seat.plan)
            self.seatings[n] = seat._replace(plan=plan)
