"""Pages: the same data as `status --json`, put through the templates, which escape every value."""

import os
from collections.abc import Sequence
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from referee import kinds
from referee.clock import watching
from referee.game import Entry, Played, replay
from referee.language import _, spoken
from referee.tournament.record import Tournament
from referee.tournament.standings import standings
from referee.views.charts import line_chart
from referee.views.record import sentence, status_answer
from referee.views.tournament import States, standings_rows
from rulesets.escape.board import Board, Move, judge
from rulesets.game import Outcome
from rulesets.switches import Rules
from solvers.budget import OutOfBudget
from solvers.escape.solver import Solver

_SECONDS = 10  # for a shortest path; after that the page shows a quick one


@cache
def _environment() -> Environment:
    folder = os.path.join(os.path.dirname(os.path.dirname(__file__)), "templates")
    return Environment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def fill(template: str, title: str, *, refresh: bool = False, **values: Any) -> str:
    return (
        _environment()
        .get_template(f"{template}.html")
        .render(values, title=title, refresh=refresh, language=spoken(), _=_)
    )


def _election(played: Sequence[Played]) -> dict[str, Any]:
    from referee.views.election import TITLES, shown

    state = played[-1].position.state
    return {
        "shown": shown,
        "titles": TITLES,
        "counts": [[sentence("election", event) for event in race.events] for race in state.races],
    }


def _island(played: Sequence[Played]) -> dict[str, Any]:
    states = [played[0].position.state]
    states += [entry.position.state for entry in played[:-1] if any(event.kind == "prices" for event in entry.events)]
    states.append(now := played[-1].position.state)
    columns = [_("start"), *map(str, range(1, len(states) - 1)), _("end") if now.over else _("now")]
    return {
        "prices": line_chart({_(good): [state.prices[good] for state in states] for good in now.prices}, columns),
        "worth": line_chart({name: [state.worth(name) for state in states] for name in now.seats}, columns),
    }


def _panels(board: Board, moves: Sequence[Move], rules: Rules) -> list[dict[str, Any]]:
    from referee.views.escape_boards import face

    titles = [_("start"), *(f"{n}. {board.move_name(move)}" for n, move in enumerate(moves, 1))]
    return [
        {
            "title": title,
            "width": board.width,
            "cards": [(card, face(card), square in move) for square, card in enumerate(after.cards)],
        }
        for title, after, move in zip(titles, judge(board, moves, rules).boards, [(), *moves], strict=True)
    ]


def _solution(board: Board, rules: Rules) -> dict[str, Any]:
    from referee.views.escape_boards import legend, solution_heading

    with watching(2 * _SECONDS) as patient, watching(_SECONDS) as watch:
        try:
            solution = Solver(rules).solve(board, watch)
        except OutOfBudget:
            solution = Solver(rules).solve(board, patient, quick=True)
    return {
        "verdict": solution_heading(board, solution),
        "solution": _panels(board, solution.moves or (), rules),
        "legend": legend(board),
    }


def _escape(played: Sequence[Played]) -> dict[str, Any]:
    state = played[-1].position.state
    return {"played": _panels(state.deal, state.moves, state.rules), **_solution(state.deal, state.rules)}


def game_page(name: str, kind: str, entries: Sequence[Entry], refresh: bool) -> str:
    played = list(replay(kind, entries))
    latest = next(entry for entry in reversed(played) if entry.events)
    # The board and the count have sections of their own.
    told = [
        event
        for event in latest.events
        if event.kind not in ("prices", "swapped", "dealt") and event.rule not in ("E10", "E11")
    ]
    return fill(
        kind,
        _("{game}: {kind}", game=name, kind=_(kinds.KINDS[kind])),
        refresh=refresh,
        status=status_answer(name, played[-1].position).data(),
        latest=[line for event in told for line in sentence(kind, event).split("\n")][-8:],
        **{"election": _election, "island": _island, "escape": _escape}[kind](played),
    )


def solution_page(board: Board, rules: Rules) -> str:
    return fill("escape", _(kinds.KINDS["escape"]), status=None, **_solution(board, rules))


def tournament_page(tournament: Tournament, states: States, results: Sequence[Outcome], refresh: bool) -> str:
    return fill(
        "tournament",
        _("Tournament: {kind}", kind=_(kinds.KINDS[tournament.settings.kind])),
        refresh=refresh,
        round=len(tournament.rounds),
        rounds=tournament.settings.rounds,
        tables=[(game, players, states[game]) for game, players in tournament.tables.items()],
        standings=standings_rows(tournament, standings(tournament.names.values(), results)),
    )
