"""The commands for a tournament's standings, and for what moves them besides the games."""

import click

from referee.framework.answer import Answer, said
from referee.framework.callers import DESK
from referee.framework.parameters import csv_option, output_option
from referee.framework.saving import saved
from referee.framework.session import Session
from referee.framework.types import Number
from referee.text.language import _, render
from referee.text.lists import first_few
from referee.tournament import checks
from referee.tournament.commands.group import ENTRANT, commands, find_player
from referee.tournament.commands.tags import best_option, by_option, only_option
from referee.tournament.model.changes import Adjust, Cut, Guest, Strike
from referee.tournament.model.tournament import Tournament
from referee.tournament.scoring import keys
from referee.tournament.scoring.cuts import new_cut_line
from referee.tournament.scoring.selection import find_selection
from referee.tournament.scoring.standings import standings
from referee.tournament.store import Store, store_of
from referee.tournament.views.account import account_answer, adjustment_data
from referee.tournament.views.groups import groups_answer
from referee.tournament.views.standings import progress_of, standings_answer
from referee.tournament.views.summary import next_step
from rulesets.errors import N_, InputError, RuleError, Text
from rulesets.words import parse_remark


def _rank_of(store: Store, player: str) -> int | None:
    return next(row.rank for row in standings(store.load(), store.table_results()) if row.player == player)


def _check_is_seated(tournament: Tournament, round_number: int | None) -> None:
    if round_number and round_number > tournament.round:
        raise RuleError(
            "wrong_phase",
            None,
            "Round {n} has not been seated. Rounds so far: {last}.",
            n=round_number,
            last=tournament.round,
        )


def _change_and_tell_rank(store: Store, step: Adjust | Strike) -> tuple[int | None, list[Text]]:
    """Make the change, and return the player's new rank with a line on how it moved."""
    if store.hides_ranks:
        store.change(step)
        return None, []
    was = _rank_of(store, step.player)
    store.change(step)
    rank = _rank_of(store, step.player)
    if step.key not in keys.with_parts(keys.in_use(store.load().settings)):
        return rank, [
            Text("It moves nobody, since {key} is not among the keys of `tournament set --rank`.", key=step.key)
        ]
    if rank != was:
        return rank, [Text("Their rank goes from {was} to {rank}.", was=was, rank=rank)]
    return rank, [Text("Their rank stays {rank}.", rank=rank)] if rank else []


def _described(step: Adjust) -> Text:
    heading = Text(keys.HEADINGS[step.key])
    return Text("{player}: {key} {amount} ({why}).", player=step.player, key=heading, amount=step.amount, why=step.why)


def _strike_out(store: Store, number: int) -> Answer:
    tournament = store.load(write=True)
    made = next((made for made in tournament.adjustments if made.number == number), None)
    if number in tournament.struck:
        raise RuleError("already_entered", None, "#{n} has been struck out already.", n=number)
    if not made:
        raise InputError(
            "unknown_name",
            "#{n} is not a penalty or bonus. `tournament results` lists them, with their numbers.",
            n=number,
        )
    step = made.step
    rank, moved = _change_and_tell_rank(store, Strike(number, step.player, step.key, step.amount, step.why, made.round))
    lines = [Text("Struck out #{n}. {penalty}", n=number, penalty=_described(step)), *moved]
    lines.append(Text("`tournament undo` takes it back."))
    return said(
        lambda: "\n".join(map(render, lines)), removed=number, player=step.player, rank=rank, **adjustment_data(step)
    )


@commands.answer(
    "adjust",
    N_("Give a penalty or bonus.\nIt is in wins, points, score or place-points, and changes nobody else's numbers."),
    "tournament adjust Bob score-5 --why 'came late'",
    "tournament adjust Ann wins+1 --why 'a bye' --round 1",
    "tournament adjust --remove 7",
    chinese="加扣分",
    at=DESK,
)
@click.argument("player", type=ENTRANT, required=False)
@click.argument("change", metavar="[KEY+N|KEY-N]", required=False)
@click.option("--why", metavar="TEXT", help=N_("The reason, for the log."))
@click.option("--round", "round_number", metavar="N", type=Number(1), help=N_("Count it with this round."))
@click.option("--remove", metavar="N", type=Number(1), help=N_("Strike out the one with this number in the log."))
def adjust(
    session: Session,
    player: str | None,
    change: str | None,
    why: str | None,
    round_number: int | None,
    remove: int | None,
) -> Answer:
    store = store_of(session)
    if remove and player is None and round_number is None:
        return _strike_out(store, remove)
    if remove or player is None or change is None or why is None:
        raise InputError("usage", "Give either a player, a change such as score-5 and --why TEXT, or --remove N.")
    tournament = store.load(write=True)
    _check_is_seated(tournament, round_number)
    name = find_player(tournament, player)
    key, amount = keys.parse_adjustment(change)
    step = Adjust(name, key, amount, parse_remark([why]), round_number)
    rank, moved = _change_and_tell_rank(store, step)
    made = tournament.adjustments[-1]
    lines = [_described(step), *moved]
    if round_number:
        lines.append(Text("It counts with round {n}.", n=round_number))
    elif rank and tournament.cuts and not tournament.waiting_cuts and name in tournament.cuts[-1].players:
        lines.append(Text("It counts with their games since the cut."))
    lines.append(Text("`tournament undo` takes it back."))
    return said(
        lambda: "\n".join(map(render, lines)),
        player=name,
        rank=rank,
        n=made.number,
        round=made.round,
        **adjustment_data(step),
    )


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
    rounds = tournament.last_round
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
    "tournament standings --by Team --best 3",
    "tournament standings --only Age=Junior",
    "tournament standings --csv -o final.csv",
    chinese="排名",
)
@click.option("--round", "up_to", metavar="N", type=Number(1), help=N_("Count only up to the end of this round."))
@by_option
@best_option
@only_option
@csv_option
@output_option
def show_standings(
    session: Session,
    up_to: int | None,
    by: str | None,
    best: int | None,
    only: str | None,
    as_csv: bool,
    output: str | None,
) -> Answer:
    store = store_of(session)
    tournament = store.load()
    _check_is_seated(tournament, up_to)
    selection = find_selection(tournament, by, best, only)
    rows = selection.of(standings(tournament, store.table_results(up_to), up_to))
    progress = progress_of(tournament, store.table_states(), up_to, selection.only)
    as_csv = as_csv or output is not None
    if selection.by:
        answer = groups_answer(tournament, rows, progress, selection.by, best, as_csv)
    else:
        answer = standings_answer(tournament, rows, progress, as_csv)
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
