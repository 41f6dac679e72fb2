"""The commands for a tournament's standings, and for what moves them besides the games."""

import click

from referee.framework.answer import Answer, said
from referee.framework.parameters import csv_option, output_option, why_option
from referee.framework.saving import saved
from referee.framework.session import Session
from referee.framework.types import Number
from referee.text.language import _, render
from referee.text.lists import first_few
from referee.tournament import checks
from referee.tournament.commands.group import ENTRANT, commands, find_player
from referee.tournament.model.changes import Adjust, Cut, Guest
from referee.tournament.scoring import keys
from referee.tournament.scoring.cuts import new_cut_line
from referee.tournament.scoring.standings import standings
from referee.tournament.store import Store, store_of
from referee.tournament.views.account import account_answer, adjustment_data
from referee.tournament.views.standings import standings_answer
from referee.tournament.views.summary import next_step
from rulesets.errors import N_, RuleError, Text
from rulesets.words import parse_remark


def _rank_of(store: Store, player: str) -> int | None:
    return next(row.rank for row in standings(store.load(), store.table_results()) if row.player == player)


@commands.answer(
    "adjust",
    N_("Give a penalty or bonus.\nIt is in wins, points, score or place-points, and changes nobody else's numbers."),
    "tournament adjust Bob score-5 --why 'came late'",
    "tournament adjust Ann wins+1 --why 'a bye'",
    chinese="加扣分",
)
@click.argument("player", type=ENTRANT)
@click.argument("change", metavar="KEY+N|KEY-N")
@why_option
def adjust(session: Session, player: str, change: str, why: str) -> Answer:
    store = store_of(session)
    tournament = store.load(write=True)
    name = find_player(tournament, player)
    key, amount = keys.parse_adjustment(change)
    step = Adjust(name, key, amount, parse_remark([why]))
    was = _rank_of(store, name)
    store.change(step)
    rank = _rank_of(store, name)
    heading = Text(keys.HEADINGS[key])
    lines = [Text("{player}: {key} {amount} ({why}).", player=name, key=heading, amount=amount, why=step.why)]
    if key not in keys.with_parts(keys.in_use(tournament.settings)):
        lines.append(Text("It moves nobody, since {key} is not among the keys of `tournament set --rank`.", key=key))
    elif rank != was:
        lines.append(Text("Their rank goes from {was} to {rank}.", was=was, rank=rank))
    elif rank:
        lines.append(Text("Their rank stays {rank}.", rank=rank))
    if tournament.cuts and not tournament.waiting_cuts and name in tournament.cuts[-1].players:
        lines.append(Text("It counts with their games since the cut."))
    lines.append(Text("`tournament undo` takes it back."))
    return said(lambda: "\n".join(map(render, lines)), player=name, rank=rank, **adjustment_data(step))


@commands.answer(
    "guest",
    N_("Let a player play with no rank.\nTheir games count for their opponents, and a cut passes over them."),
    "tournament guest Zoe",
    "tournament guest Zoe --off",
    chinese="來賓 来宾",
)
@click.argument("player", type=ENTRANT)
@click.option("--off", is_flag=True, help=N_("Rank them again."))
def guest(session: Session, player: str, off: bool) -> Answer:
    store = store_of(session)
    tournament = store.load(write=True)
    name = find_player(tournament, player)
    if off and name not in tournament.guests:
        raise RuleError("already_entered", None, "{player} is not a guest.", player=name)
    if not off and name in tournament.guests:
        raise RuleError("already_entered", None, "{player} is a guest already. Add --off to rank them.", player=name)
    store.change(Guest(name, not off))
    if off:
        template = N_("{player} is no longer a guest, and all their games count.")
    else:
        template = N_("{player} is a guest, who plays and has no rank. `tournament guest {player:q} --off` ranks them.")
    return said(lambda: _(template, player=name), player=name, guest=not off)


@commands.answer(
    "cut",
    N_(
        "Seat only the top N from the next round: a final or semi-final.\nGuests and those who dropped are passed "
        "over, and a round is added if none is left. The top N rank above all others: by their games after the cut, "
        "then by their rank at it. Until its round is seated, the cut follows the standings."
    ),
    "tournament cut 4",
    "tournament cut 8 --lots",
    chinese="晉級 晋级",
)
@click.argument("size", metavar="N", type=Number())
@click.option("--lots", is_flag=True, help=N_("Settle a tie across the line by lot, drawn from the seed."))
def cut(session: Session, size: int, lots: bool) -> Answer:
    store = store_of(session)
    tournament = store.load(write=True)
    states = store.table_states()
    checks.check_tables_are_done(states)
    line = new_cut_line(tournament, store.table_results(), size, lots)
    adds_round = not tournament.rounds_left
    store.change(Cut(line.players, lots))
    rounds = tournament.settings.rounds
    lines = [Text("The top {n} go on: {players}", n=size, players=first_few(line.players))]
    if line.passed_over:
        lines.append(Text("Passed over, as guests or dropped: {players}", players=first_few(line.passed_over)))
    if line.drawn:
        lines.append(Text("Level across the line, in the order drawn by lot: {players}", players=first_few(line.drawn)))
    if adds_round:
        lines.append(Text("Round {n} is added for them.", n=rounds))
    lines.append(next_step(tournament, states))
    return said(
        lambda: "\n".join(map(render, lines)),
        players=line.players,
        passed_over=line.passed_over,
        drawn=line.drawn,
        round=tournament.round,
        rounds=rounds,
    )


@commands.answer(
    "standings",
    N_("Show the standings, with every tie-break."),
    "tournament standings",
    "tournament standings --round 2",
    "tournament standings --csv -o final.csv",
    chinese="排名",
)
@click.option("--round", "up_to", metavar="N", type=Number(1), help=N_("Count only up to the end of this round."))
@csv_option
@output_option
def show_standings(session: Session, up_to: int | None, as_csv: bool, output: str | None) -> Answer:
    store = store_of(session)
    tournament = store.load()
    if up_to and up_to > tournament.round:
        raise RuleError(
            "wrong_phase", None, "Round {n} has not been seated. Rounds so far: {last}.", n=up_to, last=tournament.round
        )
    as_csv = as_csv or output is not None
    answer = standings_answer(tournament, store.table_results(up_to), store.table_states(), as_csv, up_to)
    return saved(session, answer, output)


@commands.answer(
    "player",
    N_("Show each table, opponent and penalty behind a player's standing."),
    "tournament player Ann",
    chinese="玩家 選手 选手",
)
@click.argument("player", type=ENTRANT)
def show_player(session: Session, player: str) -> Answer:
    store = store_of(session)
    tournament = store.load()
    return account_answer(tournament, store.table_results(), store.table_states(), find_player(tournament, player))
