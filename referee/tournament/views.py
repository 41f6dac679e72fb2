"""A tournament's roster, seats and log as answers. Each takes what it needs at once: a script may change the rest."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from referee.command.answer import Answer, Data, said
from referee.games import kinds
from referee.text.language import _, render
from referee.text.layout import clip, pad
from referee.tournament.changes import Seat, Step, Tables
from referee.tournament.tournament import TableStates, Tournament, open_tables
from rulesets.errors import N_, Text
from rulesets.words import command_line

if TYPE_CHECKING:
    from referee.tournament.roster import Roster
    from referee.tournament.seating import Seating

_MARKS = {"open": "", "over": N_(" (over)"), "abandoned": N_(" (abandoned)")}


class HeldSeat(NamedTuple):
    """One that a dropped player still has."""

    player: str
    game: str
    has_started: bool


def some(items: Sequence[object], most: int = 30) -> list[object]:
    if len(items) <= most:
        return list(items)
    return [*items[:most], Text("and {n} more", n=len(items) - most)]


def _next_step(tournament: Tournament, states: TableStates) -> Text:
    if games := open_tables(states):
        return Text(
            "Next: referee each open table, as in `status -t {game}`, or `tournament report {game} PLAYER=SCORE ...`",
            game=games[0],
        )
    if not tournament.rounds_left:
        return Text("The last round has been played. See `tournament standings`.")
    if tournament.names:
        return Text("Next: `tournament seat`")
    return Text("Next: `tournament add PLAYER ...`, or `tournament add --from ROSTER`")


def _settings_data(tournament: Tournament) -> Data:
    settings = tournament.settings
    return {
        "kind": settings.kind,
        "rounds": settings.rounds,
        "table_size": settings.table_size,
        "seating": settings.seating,
        "seed": settings.seed,
        "rules": settings.rules,
        "pack": settings.pack,
        "round": tournament.round,
        "deal": bool(settings.shuffling),
    }


def new_answer(tournament: Tournament) -> Answer:
    settings = tournament.settings
    heading = Text(
        "New tournament of {kind}: {rounds:round|rounds}, tables of up to {table_size}, {seating} seating, seed "
        "{seed}.",
        kind=Text(kinds.title(settings.kind)),
        rounds=settings.rounds,
        table_size=settings.table_size,
        seating=settings.seating,
        seed=settings.seed,
    )
    next_step = _next_step(tournament, {})
    return said(lambda: f"{render(heading)}\n{render(next_step)}", **_settings_data(tournament))


def _listed(names: Sequence[str]) -> list[str]:
    shown = names if len(names) <= 200 else [*names[:50], "…", *names[-5:]]
    return [f"'{name}'" if "," in name else name for name in shown]


def added_answer(
    tournament: Tournament, names: Sequence[str], back: Sequence[str], roster: "Roster", states: TableStates
) -> Answer:
    active = len(tournament.names) - len(tournament.dropped)
    if open_tables(states):
        next_step = Text(
            "They join from the next round. For this one: `tournament move {player:q} GAME`", player=names[0]
        )
    else:
        next_step = _next_step(tournament, states)

    def text() -> str:
        lines = []
        if roster.column:
            lines.append(_("Read the column '{column}', below row {row}.", column=roster.column, row=roster.header))
        lines.append(_("Added {n:player|players}: {names}", n=len(names), names=_listed(names)))
        if back:
            lines.append(_("Back after a drop: {names}", names=back))
        if roster.skipped:
            lines.append(_("Passed over, with no name in that column: rows {rows}", rows=some(roster.skipped)))
        lines.append(_("The tournament has {n:player|players}.", n=active))
        lines.append(render(next_step))
        return "\n".join(lines)

    return said(text, added=names, returned=back, players=active, column=roster.column, skipped=roster.skipped)


def _held_seat_advice(seat: HeldSeat) -> str:
    if seat.has_started:
        template = N_("{player} is still playing at {game}. If they have gone: `leave {player:q} -t {game}`")
    else:
        template = N_("{player} still has a seat at {game}. If they will not play: `tournament move {player:q} none`")
    return _(template, player=seat.player, game=seat.game)


def dropped_answer(names: Sequence[str], held: Sequence[HeldSeat]) -> Answer:
    def text() -> str:
        heading = _(
            "Dropped from the rounds to come: {names}. Their results stand. `tournament add` takes a drop back.",
            names=names,
        )
        return "\n".join([heading, *map(_held_seat_advice, held)])

    return said(text, dropped=names, seated={seat.player: seat.game for seat in held})


def _round_heading(tournament: Tournament) -> Text:
    if not tournament.round:
        return Text("No round has been seated.")
    return Text("Round {round} of {rounds}", round=tournament.round, rounds=tournament.settings.rounds)


def _seat_lines(tables: Tables, states: TableStates, shown: Collection[str | None]) -> list[str]:
    """Not laid out as a `table`, since fifteen names must be free to wrap."""
    room = max(map(len, tables), default=0) + 1
    lines = []
    for game, players in tables.items():
        if game in shown:
            names = _("{names}", names=players)
            mark = _(_MARKS[states[game]])
            lines.append(f"{pad(game + ':', room)} {names}{mark}")
    return lines


def _repeats_line(seating: "Seating", has_plan: bool) -> str:
    line = _("Repeat meetings in this round: {n}.", n=seating.repeats)
    if has_plan:
        line += _(" Planned for the later rounds: {n}.", n=seating.planned_repeats)
    return line


def seats_answer(
    tournament: Tournament,
    states: TableStates,
    *,
    seating: "Seating | None" = None,
    only: Collection[str | None] = (),
) -> Answer:
    """This round's tables, with the `seating` if it has just been made. The text may keep to `only` some of them."""
    tables = tournament.tables
    unseated = tournament.unseated
    still_open = open_tables(states)
    heading = _round_heading(tournament)
    next_step = _next_step(tournament, states)
    has_plan = tournament.settings.seating == "mix" and tournament.rounds_left > 0

    def text() -> str:
        lines = [render(heading), *_seat_lines(tables, states, only or tables)]
        if unseated:
            lines.append(_("Not seated: {names}", names=some(unseated)))
        if seating:
            lines.append(_repeats_line(seating, has_plan))
        elif still_open:
            lines.append(_("Still open: {games}", games=some(still_open)))
        lines.append(render(next_step))
        return "\n".join(lines)

    data = {
        **_settings_data(tournament),
        "tables": [{"game": game, "players": players, "status": states[game]} for game, players in tables.items()],
        "open": still_open,
        "unseated": unseated,
        "dropped": [name for name in tournament.names.values() if name in tournament.dropped],
    }
    if seating:
        data |= {"repeats": seating.repeats, "planned_repeats": seating.planned_repeats}
    return Answer(lambda: data, text)


def _step_data(n: int, step: Step) -> Data:
    return {"n": n, "command": command_line(step.words())}


def log_answer(steps: Sequence[Step]) -> Answer:
    numbered = list(enumerate(steps, 1))

    def text() -> str:
        lines = []
        for n, step in numbered:
            lines.append(f"#{n} {command_line(step.words())}")
            if isinstance(step, Seat):
                lines += [f"  t{table}: {_('{names}', names=players)}" for table, players in enumerate(step.tables, 1)]
        return "\n".join(lines)

    return Answer(lambda: {"entries": [_step_data(n, step) for n, step in numbered]}, text)


def undone_answer(n: int, step: Step) -> Answer:
    command = clip(command_line(step.words()), 200)
    return said(lambda: _("Taken back: #{n} {command}", n=n, command=command), removed=[_step_data(n, step)])
