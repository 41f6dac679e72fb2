"""A tournament as text, JSON and CSV. Each answer takes what it needs at once, as a script may change the rest."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from referee.command.answer import Answer, said
from referee.games.kinds import KINDS
from referee.text.language import _, render
from referee.text.layout import clip, pad, table
from referee.tournament.changes import Change, Seat, Tournament
from referee.tournament.standings import Standing
from rulesets.errors import N_, Text
from rulesets.words import line

if TYPE_CHECKING:
    from referee.tournament.roster import Roster

States = Mapping[str, str]  # each table's: open, over or abandoned


def some(items: Sequence[object], most: int = 30) -> list[object]:
    return [*items[:most], Text("and {n} more", n=len(items) - most)] if len(items) > most else [*items]


def command_of(change: Change) -> str:
    return line(change.words())


def _open(states: States) -> list[str]:
    return [game for game, state in states.items() if state == "open"]


def _next_step(tournament: Tournament, states: States) -> Text:
    if games := _open(states):
        return Text(
            "Next: referee each open table, as in `status -t {game}`, or `tournament report {game} PLAYER=SCORE ...`",
            game=games[0],
        )
    if len(tournament.rounds) == tournament.settings.rounds:
        return Text("The last round has been played. See `tournament standings`.")
    return (
        Text("Next: `tournament seat`")
        if tournament.names
        else Text("Next: `tournament add PLAYER ...`, or `tournament add --from ROSTER`")
    )


def _settings(tournament: Tournament) -> dict[str, Any]:
    settings = tournament.settings._asdict() | {"round": len(tournament.rounds)}
    del settings["frozen"]
    return settings | {"deal": bool(settings.pop("shuffling"))}


def new_answer(tournament: Tournament) -> Answer:
    settings, step = tournament.settings, _next_step(tournament, {})
    heading = Text(
        "New tournament of {kind}: {rounds:round|rounds}, tables of up to {table_size}, {seating} seating, seed "
        "{seed}.",
        **settings._asdict() | {"kind": Text(KINDS[settings.kind])},
    )
    return said(lambda: f"{render(heading)}\n{render(step)}", **_settings(tournament))


def added_answer(
    tournament: Tournament,
    names: Sequence[str],
    back: Sequence[str],
    roster: "Roster",
    states: States,
) -> Answer:
    active, step = len(tournament.names) - len(tournament.dropped), _next_step(tournament, states)
    _rows, column, header, skipped = roster
    is_late = bool(_open(states))

    def text() -> str:
        shown = names if len(names) <= 200 else [*names[:50], "…", *names[-5:]]
        lines = [_("Read the column '{column}', below row {row}.", column=column, row=header)] if column else []
        lines.append(
            _(
                "Added {n:player|players}: {names}",
                n=len(names),
                names=[f"'{name}'" if "," in name else name for name in shown],
            )
        )
        lines += [_("Back after a drop: {names}", names=back)] if back else []
        lines += [_("Passed over, with no name in that column: rows {rows}", rows=some(skipped))] if skipped else []
        lines.append(_("The tournament has {n:player|players}.", n=active))
        late = _("They join from the next round. For this one: `tournament move {player:q} GAME`", player=names[0])
        return "\n".join([*lines, late if is_late else render(step)])

    return said(text, added=names, returned=back, players=active, column=column, skipped=skipped)


def dropped_answer(names: Sequence[str], seated: Mapping[str, tuple[str, bool]]) -> Answer:
    def text() -> str:
        lines = [
            _(
                "Dropped from the rounds to come: {names}. Their results stand. `tournament add` takes a drop back.",
                names=names,
            )
        ]
        for player, (game, has_started) in seated.items():
            template = (
                N_("{player} is still playing at {game}. If they have gone: `leave {player:q} -t {game}`")
                if has_started
                else N_("{player} still has a seat at {game}. If they will not play: `tournament move {player:q} none`")
            )
            lines.append(_(template, player=player, game=game))
        return "\n".join(lines)

    return said(text, dropped=names, seated={player: game for player, (game, _started) in seated.items()})


def seats_answer(
    tournament: Tournament,
    states: States,
    repeats: tuple[int, int] | None = None,
    only: Collection[str | None] | None = None,
) -> Answer:
    """This round's tables. Their lines are not a `table`, since fifteen names must be free to wrap."""
    tables, settings, step = tournament.tables, _settings(tournament), _next_step(tournament, states)
    seated, active = {player for players in tables.values() for player in players}, tournament.active
    waiting = [player for player in active if player not in seated]
    marks = {"open": "", "over": N_(" (over)"), "abandoned": N_(" (abandoned)")}

    def text() -> str:
        lines = [_("Round {round} of {rounds}", **settings) if settings["round"] else _("No round has been seated.")]
        room = max(map(len, tables), default=0) + 1
        lines += [
            f"{pad(game + ':', room)} {_('{names}', names=players)}{_(marks[states[game]])}"
            for game, players in tables.items()
            if only is None or game in only
        ]
        lines += [_("Not seated: {names}", names=some(waiting))] if waiting else []
        if repeats:
            later = (
                _(" Planned for the later rounds: {n}.", n=repeats[1])
                if settings["seating"] == "mix" and settings["round"] < settings["rounds"]
                else ""
            )
            lines.append(_("Repeat meetings in this round: {n}.", n=repeats[0]) + later)
        elif _open(states):
            lines.append(_("Still open: {games}", games=some(_open(states))))
        return "\n".join([*lines, render(step)])

    data = {
        **settings,
        "tables": [{"game": game, "players": players, "status": states[game]} for game, players in tables.items()],
        "open": _open(states),
        "unseated": waiting,
        "dropped": [name for name in tournament.names.values() if name in tournament.dropped],
        **({"repeats": repeats[0], "planned_repeats": repeats[1]} if repeats else {}),
    }
    return Answer(lambda: data, text)


def standings_rows(tournament: Tournament, standings: Sequence[Standing]) -> list[dict[str, Any]]:
    return [
        row._asdict()
        | {"points": float(row.points), "opponents": float(row.opponents), "dropped": row.player in tournament.dropped}
        for row in standings
    ]


def standings_answer(tournament: Tournament, standings: Sequence[Standing], states: States, as_csv: bool) -> Answer:
    settings, rows = _settings(tournament), standings_rows(tournament, standings)

    def csv() -> str:
        from referee.files.sheets import write_csv

        keys = (*Standing._fields, "dropped")
        return write_csv(
            [keys, *([round(row[key], 6) if key != "player" else row[key] for key in keys] for row in rows)]
        )

    def text() -> str:
        headers = [_("Rank"), _("Player"), _("Played"), _("Wins"), _("Points"), _("Opponents"), ""]
        cells = (
            [
                row["rank"],
                clip(row["player"], 40),
                row["played"],
                row["wins"],
                f"{row['points']:.3f}",
                f"{row['opponents']:.4f}",
                _("dropped") * row["dropped"],
            ]
            for row in rows
        )
        lines = [
            _("Standings in round {round} of {rounds}", **settings),
            table(headers, cells, right=(0, 2, 3, 4, 5)),
            _("Order: wins, then points, then the mean points a game of the opponents met."),
            _("Points at a table: (players beaten + half of those tied) ÷ other players."),
        ]
        return "\n".join(lines + [_("Still open: {games}", games=some(_open(states)))] * bool(_open(states)))

    return Answer(
        lambda: {"round": settings["round"], "open": _open(states), "standings": rows},
        csv if as_csv else text,
        verbatim=as_csv,
    )


def log_answer(changes: Sequence[Change]) -> Answer:
    def lines(n: int, change: Change) -> list[str]:
        tables = change.tables if isinstance(change, Seat) else ()
        return [
            f"#{n} {command_of(change)}",
            *(f"  t{t}: {_('{names}', names=players)}" for t, players in enumerate(tables, 1)),
        ]

    entries = [{"n": n, "command": command_of(change)} for n, change in enumerate(changes, 1)]
    return said(
        lambda: "\n".join(text for n, change in enumerate(changes, 1) for text in lines(n, change)), entries=entries
    )
