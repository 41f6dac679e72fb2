"""A round's seats as answers."""

import time
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from referee.framework.answer import Answer, Data
from referee.games import kinds
from referee.text.language import _, render
from referee.text.layout import pad, table
from referee.text.lists import first_few, quoted_name, quoted_names
from referee.tournament.model.tournament import TableStates, Tournament, open_tables
from referee.tournament.scoring.cuts import CutLine
from referee.tournament.seating.violations import breaches
from referee.tournament.views.clock import clock_data, clock_lines
from referee.tournament.views.public import held_data, held_lines
from referee.tournament.views.summary import next_step, settings_data
from rulesets.errors import N_, Text
from rulesets.words import fold

if TYPE_CHECKING:
    from referee.tournament.seating.next_round import Seating

STATE_MARKS = {"open": "", "over": N_(" (over)"), "abandoned": N_(" (abandoned)"), "damaged": N_(" (damaged)")}
_MOST_WARNINGS = 20


def round_words(tournament: Tournament, shown: int) -> Text:
    """Name a round, with its game if the event has several."""
    words = Text("Round {round} of {rounds}", round=shown, rounds=tournament.last_round)
    if any(seat.kind for seat in tournament.seatings):
        return Text("{round}: {kind}", round=words, kind=Text(kinds.title(tournament.kind_of(shown))))
    return words


class _RoundView:
    """This is a copy of one round, taken when the answer is made, since a script may go on to change it."""

    def __init__(self, tournament: Tournament, states: TableStates, shown: int) -> None:
        is_current = shown == tournament.round
        self.round = shown
        self.heading = round_words(tournament, shown)
        self.kind = tournament.kind_of(shown)
        self.absent = tournament.absent if is_current else []
        self.held = held_data(tournament)
        self.held_lines = held_lines(tournament)
        self.settings = settings_data(tournament)
        self.states = states
        self.tables = tournament.rounds[shown - 1] if shown else {}
        self.unseated = tournament.unseated if is_current else []
        self.dropped = [name for name in tournament.names.values() if name in tournament.dropped]
        self.marked = set(self.dropped) if is_current else set()
        self.next_step = next_step(tournament, states)

    def data(self) -> Data:
        tables = self.tables.items()
        return {
            **self.settings,
            "round": self.round,
            "tables": [{"game": game, "players": players, "status": self.states[game]} for game, players in tables],
            "open": open_tables(self.states),
            "unseated": self.unseated,
            "absent": self.absent,
            "round_kind": self.kind,
            "held": self.held,
            "dropped": self.dropped,
        }

    def _name(self, player: str) -> str:
        name = quoted_name(player)
        return _("{player} (dropped)", player=name) if player in self.marked else name

    def by_table(self, games: Collection[str | None]) -> list[str]:
        """Return a line for each of these tables.

        They are not aligned in columns, since long lists must be free to wrap.
        """
        room = max(map(len, self.tables), default=0) + 1
        lines = []
        for game, players in self.tables.items():
            if game in games:
                names = _("{names}", names=[self._name(player) for player in players])
                mark = _(STATE_MARKS[self.states[game]])
                lines.append(f"{pad(game + ':', room)} {names}{mark}")
        return lines

    def seats(self) -> list[tuple[str, str, int]]:
        """Return each player with their table and seat, in order of name."""
        seats = [(player, game, n) for game, players in self.tables.items() for n, player in enumerate(players, 1)]
        return sorted(seats, key=lambda seat: fold(seat[0]))

    def by_name(self) -> list[str]:
        rows = [(self._name(player), game, n) for player, game, n in self.seats()]
        return [table([_("Player"), _("Table"), _("Seat")], rows, right=[2])] if rows else []

    def open_lines(self) -> list[str]:
        games = open_tables(self.states)
        return [_("Still open: {games}", games=first_few(games))] if games else []

    def text(self, seats: Sequence[str], remarks: Sequence[str]) -> str:
        lines = [render(self.heading), *seats] if self.round else [_("No round has been seated.")]
        if self.unseated:
            lines.append(_("Not seated: {names}", names=first_few(self.unseated)))
        if self.absent:
            lines.append(_("Not checked in: {names}", names=first_few(self.absent)))
        return "\n".join([*lines, *remarks, *map(render, self.held_lines), render(self.next_step)])


def warning_lines(unmet: Sequence[Text]) -> list[str]:
    return [_("Warning: {cause}", cause=cause) for cause in first_few(unmet, _MOST_WARNINGS)]


def _cut_lines(cut: CutLine) -> list[str]:
    lines = [_("The top {n} go on: {players}", n=len(cut.players), players=first_few(cut.players))]
    if cut.passed_over:
        lines.append(_("Passed over, as guests, dropped or absent: {players}", players=first_few(cut.passed_over)))
    if cut.drawn:
        lines.append(_("Level across the line, in the order drawn by lot: {players}", players=first_few(cut.drawn)))
    return lines


def seated_answer(tournament: Tournament, states: TableStates, seating: "Seating", cut: CutLine | None) -> Answer:
    """Answer `seat`. `cut` is the planned cut that it made, if any."""
    view = _RoundView(tournament, states, tournament.round)

    def text() -> str:
        repeats = _("Repeat meetings in this round: {n}.", n=seating.repeats)
        if seating.step.plan:
            repeats += _(" Planned for the later rounds: {n}.", n=seating.planned_repeats)
        return view.text(
            view.by_table(view.tables), [*(_cut_lines(cut) if cut else []), repeats, *warning_lines(seating.unmet)]
        )

    def data() -> Data:
        return {
            **view.data(),
            "cut": cut and {"players": cut.players, "passed_over": cut.passed_over, "drawn": cut.drawn},
            "repeats": seating.repeats,
            "planned_repeats": seating.planned_repeats,
            "unmet": [{"message": render(wish)} for wish in seating.unmet],
        }

    return Answer(data, text)


def moved_answer(
    tournament: Tournament, states: TableStates, players: Sequence[str], source: str | None = None
) -> Answer:
    """Answer a change of seats. The text shows only the players' tables, and the `source` that one has left."""
    view = _RoundView(tournament, states, tournament.round)
    games = [source, *map(tournament.table_of, players)]
    unmet = breaches(tournament, tournament.tables, players)
    return Answer(
        lambda: {**view.data(), "unmet": [{"message": render(wish)} for wish in unmet]},
        lambda: view.text(view.by_table(games), [*warning_lines(unmet), *view.open_lines()]),
    )


def plain_lines(tournament: Tournament, states: TableStates, shown: int) -> str:
    """Return a line for each table. Tabs part the fields safely, since no name has a control character."""
    tables = tournament.rounds[shown - 1] if shown else {}
    return "\n".join("\t".join([game, states[game], *players]) for game, players in tables.items())


def status_answer(tournament: Tournament, states: TableStates, shown: int, *, by_name: bool) -> Answer:
    view = _RoundView(tournament, states, shown)
    now = time.time()
    clock = clock_data(tournament, now)
    time_left = clock_lines(tournament, now) if open_tables(states) else []
    is_finished = tournament.is_finished(states)
    pins = tournament.pins.copy()
    guests = [name for name in tournament.names.values() if name in tournament.guests]
    apart = [players for players in tournament.kept_apart if len(players) > 1]
    groups = [Text("({names})", names=quoted_names(players)) for players in tournament.apart]
    clubs = [label for label, players in tournament.clubs.items() if len(players) > 1]

    def text() -> str:
        remarks = []
        if pins:
            pinned = [Text("{player} at table {n}", player=quoted_name(player), n=n) for player, n in pins.items()]
            remarks.append(_("Pinned: {pins}", pins=first_few(pinned)))
        if apart:
            remarks.append(_("Kept apart: {groups}", groups=first_few([*groups, *clubs])))
        if guests:
            remarks.append(_("Guests: {names}", names=first_few(guests)))
        seats = view.by_name() if by_name else view.by_table(view.tables)
        return view.text(seats, [*remarks, *view.open_lines(), *map(render, time_left)])

    def data() -> Data:
        whole = {**view.data(), "pins": pins, "guests": guests, "apart": apart, "clock": clock, "finished": is_finished}
        if by_name:
            whole["seats"] = [{"player": player, "game": game, "seat": n} for player, game, n in view.seats()]
        return whole

    return Answer(data, text)
