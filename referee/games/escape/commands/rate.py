"""The command that says how hard a layout is."""

from referee.framework.answer import Answer
from referee.framework.parameters import many, rule_option
from referee.framework.progress import watching
from referee.framework.session import Session
from referee.games.escape.answers.ratings import rating_answer
from referee.games.escape.commands.group import commands, seconds_option
from rulesets.errors import N_
from rulesets.escape.notation import parse_layout
from rulesets.escape.switches import SWITCHES
from rulesets.switches import parse_rules
from solvers.escape.rating import rating_of


@commands.answer(
    "rate",
    N_(
        "Say how hard a layout is.\nIt gives the fewest swaps and, up to 12 squares, the number of shortest paths, "
        "how unlikely one is to be found by chance, and a grade from easy to expert."
    ),
    "escape rate PML/LCC/MLC",
    "escape rate PCL/CLM/LMX --rule caught=always",
    chinese="評級 评级",
)
@many("layout", "LAYOUT")
@seconds_option
@rule_option
def rate(session: Session, layout: tuple[str, ...], seconds: float, switches: tuple[str, ...]) -> Answer:
    board = parse_layout(" ".join(layout))
    rules = parse_rules(switches, SWITCHES)
    with watching(seconds) as progress:
        rating = rating_of(board, rules, progress)
    return rating_answer(board, rating)
