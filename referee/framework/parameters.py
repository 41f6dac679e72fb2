"""Arguments and options that several commands take."""

import os
from collections.abc import Callable
from typing import TypeVar

import click

from referee.framework.types import PACK, PATH, PLAYER, PLAYER_AND_BOT, SWITCH, Number, Word
from rulesets.errors import N_
from rulesets.words import LARGEST_NUMBER

Function = TypeVar("Function", bound=Callable[..., object])


def many(name: str, metavar: str, *, type: Word | None = None, required: bool = True) -> Callable[[Function], Function]:
    return click.argument(name, type=type, nargs=-1, metavar=metavar, required=required)


def fresh_seed(seed: int | None) -> int:
    """Return the seed that was given, or one that differs every time."""
    return int.from_bytes(os.urandom(8)) % LARGEST_NUMBER if seed is None else seed


SEED_HELP = N_("The same seed gives the same result.")

rule_option = click.option(
    "--rule",
    "switches",
    type=SWITCH,
    multiple=True,
    metavar="KEY=VALUE",
    help=N_("Change a ruling, or add a house rule (not the designers'); see `rules`."),
)
winner_option = click.option(
    "--winner", type=PLAYER, metavar="PLAYER", help=N_("Who won a tie for first in Ghost Island (G14).")
)
pack_option = click.option(
    "--pack",
    type=PACK,
    metavar="NAME|FILE",
    help=N_("A pack whose cards are known by name; `sample` and `wild` are built in."),
)
deal_option = click.option(
    "--deal", is_flag=True, help=N_("Play without cards: the tool deals the pack (default sample).")
)
bot_option = click.option(
    "--bot",
    "bots",
    type=PLAYER_AND_BOT,
    multiple=True,
    metavar="PLAYER[=KIND]",
    help=N_("Let a bot play this player, or all: greedy (the default), random or expert."),
)
with_option = click.option(
    "--with",
    "blanks",
    multiple=True,
    metavar="VALUE",
    help=N_("Fill the next blank or die of a card. Repeat it for each one."),
)
why_option = click.option("--why", required=True, metavar="TEXT", help=N_("The reason, for the log."))
seed_option = click.option("--seed", metavar="N", type=Number(), help=SEED_HELP)
csv_option = click.option("--csv", "as_csv", is_flag=True, help=N_("Print CSV that a spreadsheet opens."))
output_option = click.option(
    "-o", "--output", type=PATH, metavar="FILE", help=N_("Write the script, CSV or TOML to this file, in UTF-8.")
)
