"""Playtesting with bots."""

from itertools import cycle, islice

import click

from referee.files.writing import is_same_file
from referee.framework.answer import Answer
from referee.framework.declaration import CommandGroup
from referee.framework.parameters import csv_option, fresh_seed, output_option, rule_option, seed_option
from referee.framework.saving import check_output, check_page, saved, write_page
from referee.framework.session import Session
from referee.framework.types import BOTS, PACK, PATH, SWITCH, Number, OneOf, offering
from referee.games import kinds
from rulesets.errors import N_, InputError, Text
from rulesets.packs import check_dealable
from rulesets.switches import parse_rules
from rulesets.words import parse_number, pick, spellings, split

commands = CommandGroup(topic="design")


@commands.answer(
    "simulate",
    N_(
        "Play many games between bots, and give win rates with 95% intervals.\nThe results describe these bots and "
        "this pack, not people or the published cards."
    ),
    "simulate election --players 4 --games 10000",
    "simulate island --players 5 --games 2000 --by role --page roles.html",
    "simulate island --players 4 --games 500 --bots greedy,random,random,random --by bot",
    "simulate election --players 4 --games 2000 --against-rule first=rotate",
    chinese="模擬 模拟",
)
@click.argument("kind", metavar="election|island", type=OneOf(kinds.with_cards))
@click.option("--players", required=True, metavar="N", help=N_("How many players."))
@click.option("--games", required=True, metavar="N", type=Number(1), help=N_("How many games."))
@click.option("--pack", type=PACK, default="sample", metavar="NAME|FILE", help=N_("The cards (default sample)."))
@click.option(
    "--bots",
    type=BOTS,
    default="greedy",
    metavar="KIND,...",
    help=N_("greedy (the default), random or expert, seat by seat; a short list repeats."),
)
@click.option(
    "--by",
    type=offering("seat", "role", "card", "drawn", "good", "bot"),
    default="seat",
    metavar="seat|role|card|drawn|good|bot",
    help=N_("What the rows are (default seat)."),
)
@click.option("--jobs", metavar="N", type=Number(1, 256), help=N_("How many processes (default one for each core)."))
@csv_option
@click.option("--page", type=PATH, metavar="FILE.html", help=N_("Also write a page with charts."))
@click.option("--export", metavar="N", type=Number(1), help=N_("Print game number N as a script instead."))
@output_option
@seed_option
@rule_option
@click.option(
    "--against-rule",
    "changed_switches",
    type=SWITCH,
    multiple=True,
    metavar="KEY=VALUE",
    help=N_("Play each game again with this switch changed, and compare."),
)
@click.option(
    "--against-pack",
    "changed_pack",
    type=PACK,
    metavar="NAME|FILE",
    help=N_("Play each game again with this pack, and compare."),
)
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
    output: str | None,
    seed: int | None,
    switches: tuple[str, ...],
    changed_switches: tuple[str, ...],
    changed_pack: str | None,
) -> Answer:
    from referee.games.common.dealt import parse_bot_kind
    from referee.games.common.opening import named_pack
    from referee.simulation import answers, workers
    from solvers.simulation import BY_BOT, SimulationSpec

    table = kinds.table_rules(kind)
    seats = parse_number(players, Text("{option}", option="--players"), table.players[0], table.players[-1])
    bot_kinds = [parse_bot_kind(word) for word in split(bots, ",")]
    if len(bot_kinds) > seats:
        raise InputError("usage", "There are more --bots than players.")
    if export:
        parse_number(str(export), Text("{option}", option="--export"), 1, games)
    groupings = (*kinds.card_game(kind).playtest().groupings, BY_BOT)
    by = pick(by, Text("{key} value", key="--by"), spellings(groupings))
    cards = named_pack(session, kind, pack)
    changed_cards = cards if changed_pack is None else named_pack(session, kind, changed_pack)
    check_dealable(kinds.card_game(kind).packs(), [*cards, *changed_cards])
    session.database.release()
    if output is not None:
        check_output(session, output)
        if page and is_same_file(page, output):
            raise InputError("usage", "--page and -o name the same file. Give each its own.")
        as_csv = True

    seated_bots = tuple(islice(cycle(bot_kinds), seats))
    spec = SimulationSpec(kind, cards, table.parse_switches(switches), seated_bots, by, fresh_seed(seed))
    if changed_switches or changed_pack is not None:
        merged = parse_rules(changed_switches, kinds.ruleset(kind).SWITCHES, otherwise=spec.rules)
        changed_rules = table.parse_switches(f"{key}={value}" for key, value in merged.items())  # checks them together
        spec = spec._replace(against=spec._replace(cards=changed_cards, rules=changed_rules))
    simulation = workers.simulation_of(spec)
    if export:
        return saved(session, answers.game_script(simulation, export), output)
    if page:
        check_page(session, page)
    totals = workers.simulate(simulation, games, jobs or workers.cores())
    forms = answers.forms_of(spec, pack, changed_pack or pack, totals)
    if page:
        write_page(session, page, forms.page())
    return saved(session, Answer(forms.data, forms.csv if as_csv else forms.text, verbatim=as_csv), output)
