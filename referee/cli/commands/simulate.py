"""Playtesting with bots."""

from itertools import cycle, islice

import click

from referee.games import kinds
from referee.command.answer import Answer
from referee.command.declaration import Family, choice, fresh_seed, number, rule_option, seed_option
from referee.files.reading import check_page_name, write_page
from referee.journal.position import Entry
from referee.command.session import Session
from rulesets.errors import N_, Text, Unreadable
from rulesets.words import parse_number, pick, spellings, split

commands = Family()


@commands.answer(
    "simulate",
    N_(
        "Play many games between bots, and give win rates with 95% intervals.\nThe results describe these bots and "
        "this pack, not people or the published cards."
    ),
    "simulate election --players 4 --games 10000",
    "simulate island --players 5 --games 2000 --by role --page roles.html",
    "simulate island --players 4 --games 500 --bots greedy,random,random,random --by bot",
)
@click.argument("kind", metavar="election|island", callback=choice(*kinds.TABLE_KINDS))
@click.option("--players", required=True, metavar="N", help=N_("How many players."))
@click.option("--games", required=True, metavar="N", callback=number(1), help=N_("How many games."))
@click.option("--pack", default="sample", metavar="NAME|FILE", help=N_("The cards (default sample)."))
@click.option(
    "--bots",
    default="greedy",
    metavar="KIND,...",
    help=N_("greedy (the default) or random, seat by seat; a short list repeats."),
)
@click.option("--by", default="seat", metavar="seat|role|card|good|bot", help=N_("What the rows are (default seat)."))
@click.option(
    "--jobs", metavar="N", callback=number(1, 256), help=N_("How many processes (default one for each core).")
)
@click.option("--csv", "as_csv", is_flag=True, help=N_("Print CSV that a spreadsheet opens."))
@click.option("--page", metavar="FILE.html", help=N_("Also write a page with charts."))
@click.option("--export", metavar="N", callback=number(1), help=N_("Print game number N as a script instead."))
@seed_option
@rule_option
def simulate(
    session: Session,
    kind: str,
    players: str,
    games: int,
    pack: str,
    bots: str,
    by: str,
    jobs: int | None,
    as_csv: bool,
    page: str | None,
    export: int | None,
    seed: int | None,
    switches: tuple[str, ...],
) -> Answer:
    from referee import workers
    from referee.games.playing import parse_bot_kind
    from referee.views import simulation as view
    from referee.games.telling import script_answer
    from solvers.simulation import GROUPINGS, Plan, Simulation

    rules = kinds.table_ruleset(kind)
    seats = parse_number(players, Text("{option}", option="--players"), rules.PLAYERS[0], rules.PLAYERS[-1])
    kinds_of_bot = [*map(parse_bot_kind, split(bots, ","))]
    if len(kinds_of_bot) > seats:
        raise Unreadable("usage", "There are more --bots than players.")
    if export:
        parse_number(str(export), Text("{option}", option="--export"), 1, games)
    by = pick(by, Text("{key} value", key="--by"), spellings(GROUPINGS[kind]))
    cards = session.library.find_pack(kind, pack).cards
    session.database.release()
    plan = Plan(
        kind, cards, rules.parse_switches(switches), tuple(islice(cycle(kinds_of_bot), seats)), by, fresh_seed(seed)
    )
    simulation = Simulation(plan)
    if export:
        actions = [*simulation.opening, *(move.action for move in simulation.play(export))]
        return script_answer(f"s{plan.seed}-{export}", kind, [*map(Entry, actions)])
    if page:
        check_page_name(page)
    data = view.results(plan, pack, workers.simulate(simulation, games, jobs or workers.cores()))
    if page:
        write_page(page, view.page(data))
    return Answer(
        lambda: data | {"message": view.caveat(data)},
        lambda: view.csv(data) if as_csv else view.text(data),
        verbatim=as_csv,
    )
