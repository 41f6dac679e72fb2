"""The commands for what the room sees: holding, publishing and the clock."""

import time
from typing import Literal

import click

from referee.framework.answer import Answer, said
from referee.framework.callers import DESK
from referee.framework.session import Session
from referee.framework.types import offering
from referee.text.language import _, render
from referee.tournament import checks
from referee.tournament.commands.group import commands
from referee.tournament.model.changes import Clock, Hold, Publish
from referee.tournament.model.clock import MOST_MINUTES, RoundClock
from referee.tournament.model.tournament import Tournament
from referee.tournament.store import store_of
from referee.tournament.views.clock import clock_data, clock_lines
from referee.tournament.views.public import held_data, held_lines, shown_result
from rulesets.errors import N_, InputError, RuleError, Text
from rulesets.words import fold, parse_number

_ACTIONS: dict[Literal["start", "pause", "stop"], str] = {
    "start": "start resume 開始 开始 繼續 继续",
    "pause": "pause 暫停 暂停",
    "stop": "stop 停止",
}
_PARTS = {
    **dict.fromkeys(("round", "本輪", "本轮", "座位"), Publish(standings=False)),
    **dict.fromkeys(("standings", "排名"), Publish(rounds=False)),
}


@commands.answer(
    "hold",
    N_(
        "Keep later results and ranks off the pages and printouts.\nThey stay as they are now until `tournament "
        "publish`. The command line shows everything."
    ),
    "tournament hold standings",
    chinese="暫不公布 暂不公布 封榜",
)
@click.argument("what", metavar="standings", type=offering("standings"))
def hold(session: Session, what: str) -> Answer:
    if fold(what) not in ("standings", "排名"):
        raise InputError("usage", "Type `tournament hold standings`. To hold a round, use `tournament seat --hold`.")
    store = store_of(session)
    tournament = store.load(write=True)
    if tournament.holds:
        raise RuleError("already_entered", None, "The standings are held already. `tournament publish` shows them.")
    results = store.table_results(tournament.public_round)
    store.change(Hold(tuple(shown_result(tournament, result) for result in results)))
    return said(
        lambda: _("The standings are held: pages and printouts show no later result until `tournament publish`."),
        held=held_data(tournament),
    )


@commands.answer(
    "publish",
    N_("Show the room all that is held, or only the round or the standings."),
    "tournament publish",
    "tournament publish round",
    chinese="公布 公佈 發布 发布",
)
@click.argument("what", required=False, metavar="[round|standings]", type=offering("round", "standings"))
def publish(session: Session, what: str | None) -> Answer:
    step = Publish() if what is None else _PARTS.get(fold(what))
    if step is None:
        raise InputError("usage", "Type `tournament publish` alone, or with round or standings.")
    store = store_of(session)
    tournament = store.load(write=True)
    lines = []
    if step.rounds and tournament.public_round < tournament.round:
        lines.append(Text("Round {n} is published.", n=tournament.round))
    if step.standings and tournament.holds:
        lines.append(Text("The standings are published."))
    if not lines:
        raise RuleError("wrong_phase", None, "There is nothing to publish. `tournament status` shows what is held.")
    store.change(step)
    lines += held_lines(tournament)
    return said(lambda: "\n".join(map(render, lines)), held=held_data(tournament))


def _parse_clock(word: str, tournament: Tournament, now: float) -> Clock:
    typed = fold(word)
    if typed.startswith("+"):
        minutes = parse_number(typed[1:], Text("the extra minutes"), 1, MOST_MINUTES)
        return Clock("add", tournament.round, now, minutes)
    for action, spellings in _ACTIONS.items():
        if typed in spellings.split():
            return Clock(action, tournament.round, now)
    raise InputError("usage", "The clock takes start, pause, stop or minutes such as +5, not '{word}'.", word=word)


def _check_clock(step: Clock, clock: RoundClock) -> None:
    if step.action == "start" and clock.is_running:
        raise RuleError("already_entered", None, "The clock is running already. `tournament clock stop` resets it.")
    if step.action != "start" and not clock.is_on:
        raise RuleError("wrong_phase", None, "The clock has not been started. Use `tournament clock start`.")
    if step.action == "pause" and not clock.is_running:
        raise RuleError("already_entered", None, "The clock is paused already. `tournament clock start` resumes it.")


def _table_meant(session: Session, tournament: Tournament) -> str | None:
    if not session.line.game:
        return None
    game = session.games.find(session.line.game).name
    if game not in tournament.tables:
        raise RuleError("table_started", None, "{game} is not a table of this round.", game=game)
    return game


@commands.answer(
    "clock",
    N_(
        "Show or work this round's clock.\nWith -t, +MINUTES is extra time for one table. The clock never ends a "
        "game: `finish` does."
    ),
    "tournament clock start",
    "tournament clock +5 -t r1t2",
    chinese="計時 计时",
    at=DESK,
)
@click.argument("action", required=False, type=offering(*_ACTIONS), metavar="[start|pause|+MINUTES|stop]")
def clock(session: Session, action: str | None) -> Answer:
    store = store_of(session)
    tournament = store.load(write=action is not None)
    now = round(time.time(), 3)
    step = None if action is None else _parse_clock(action, tournament, now)
    minutes = tournament.settings.minutes
    if not minutes:
        raise RuleError("wrong_phase", None, "The clock has no minutes. Set them, as in `tournament set --minutes 50`.")
    if step:
        checks.check_has_round(tournament)
        game = _table_meant(session, tournament)
        if game and step.action != "add":
            raise InputError("usage", "The clock is the whole round's. Only +MINUTES takes -t.")
        _check_clock(step, RoundClock(tournament))
        store.change(step._replace(minutes=step.minutes or minutes, game=game))
    lines = clock_lines(tournament, now)
    return said(lambda: "\n".join(map(render, lines)), round=tournament.round, clock=clock_data(tournament, now))
