"""Arguments and options that several commands take."""

import os
from collections.abc import Callable, Sequence
from typing import TypeVar

import click

from rulesets.errors import N_, Text
from rulesets.words import LARGEST_NUMBER, parse_number, pick, spellings

Function = TypeVar("Function", bound=Callable[..., object])
T = TypeVar("T")
Reader = Callable[[click.Context, click.Parameter, str | None], T | None]  # a parameter's callback


def name_of(param: click.Parameter) -> str:
    """As the usage line has it."""
    return param.opts[0] if isinstance(param, click.Option) else param.metavar or param.human_readable_name


def number(low: int = 0, high: int = LARGEST_NUMBER) -> Reader[int]:
    """Reads a whole number, full-width too."""

    def read(context: click.Context, param: click.Parameter, word: str | None) -> int | None:
        if word is None or context.resilient_parsing:
            return None
        return parse_number(word, Text("{option}", option=name_of(param)), low, high)

    return read


def choice_from(values: Callable[[], Sequence[str]]) -> Reader[str]:
    """Reads one of a few words, in any case or width."""

    def read(context: click.Context, param: click.Parameter, word: str | None) -> str | None:
        if word is None or context.resilient_parsing:
            return None
        key = param.opts[0] if isinstance(param, click.Option) else param.name
        return pick(word, Text("{key} value", key=key), spellings(tuple(values())), prefix=False)

    return read


def choice(*values: str) -> Reader[str]:
    return choice_from(lambda: values)


def many(name: str, metavar: str, *, required: bool = True) -> Callable[[Function], Function]:
    return click.argument(name, nargs=-1, metavar=metavar, required=required)


def fresh_seed(seed: int | None) -> int:
    """The seed given, or one that differs every time."""
    return int.from_bytes(os.urandom(8)) % LARGEST_NUMBER if seed is None else seed


SEED_HELP = N_("The same seed gives the same result.")

rule_option = click.option(
    "--rule",
    "switches",
    multiple=True,
    metavar="KEY=VALUE",
    help=N_("Change a ruling, or add a house rule (not the designers'); see `rules`."),
)
winner_option = click.option("--winner", metavar="PLAYER", help=N_("Who won a tie for first in Ghost Island (G14)."))
pack_option = click.option(
    "--pack", metavar="NAME|FILE", help=N_("A pack whose cards are known by name; `sample` and `wild` are built in.")
)
deal_option = click.option(
    "--deal", is_flag=True, help=N_("Play without cards: the tool deals the pack (default sample).")
)
bot_option = click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="PLAYER[=KIND]",
    help=N_("Let a bot play this player, or all: greedy (the default), random or expert."),
)
why_option = click.option("--why", required=True, metavar="TEXT", help=N_("The reason, for the log."))
seed_option = click.option("--seed", metavar="N", callback=number(), help=SEED_HELP)
csv_option = click.option("--csv", "as_csv", is_flag=True, help=N_("Print CSV that a spreadsheet opens."))
output_option = click.option(
    "-o", "--output", metavar="FILE", help=N_("Write the script, CSV or TOML to this file, in UTF-8.")
)
