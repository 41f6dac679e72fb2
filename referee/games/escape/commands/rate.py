"""The command that says how hard a layout is."""

from collections.abc import Iterator

import click

from referee.framework.answer import Answer
from referee.framework.parameters import many, rule_option
from referee.framework.progress import watching
from referee.framework.session import Session
from referee.framework.types import PATH
from referee.games.escape.answers.batches import answer_each, read_batch
from referee.games.escape.answers.paths import with_reason
from referee.games.escape.answers.ratings import rating_answer, rating_line
from referee.games.escape.commands.group import commands, seconds_option
from rulesets.errors import N_, InputError
from rulesets.escape.notation import parse_layout
from rulesets.escape.switches import SWITCHES
from rulesets.switches import parse_rules
from solvers.escape.rating import Surveys, rating_of


@commands.answer(
    "rate",
    N_(
        "Say how hard a layout is.\nIt gives the fewest swaps and, up to 12 squares, the number of shortest paths, "
        "how unlikely one is to be found by chance, and a grade from easy to expert."
    ),
    "escape rate PML/LCC/MLC",
    "escape rate PCL/CLM/LMX --rule caught=always",
    "escape rate --batch layouts.txt",
    chinese="評級 评级",
)
@many("layout", "LAYOUT", required=False)
@click.option(
    "--batch", type=PATH, metavar="FILE", help=N_("Rate a layout on each line of a file, or of - for standard input.")
)
@seconds_option
@rule_option
def rate(
    session: Session, layout: tuple[str, ...], batch: str | None, seconds: float, switches: tuple[str, ...]
) -> Answer | Iterator[Answer]:
    rules = parse_rules(switches, SWITCHES)
    if bool(layout) == (batch is not None):
        raise InputError("usage", "Give either a layout, as in `escape rate PML/LCC/MLC`, or --batch FILE.")
    surveys: Surveys = {}

    def rated(text: str) -> Answer:
        board = parse_layout(text)
        with watching(seconds) as progress:
            rating = rating_of(board, rules, progress, surveys)
            if batch is not None:
                return rating_line(board, rating)
            return with_reason(rating_answer(board, rating), board, rules, progress)

    if batch is None:
        return rated(" ".join(layout))
    return answer_each(read_batch(batch, session), lambda line: rated(line.text))
