"""What the commands of Escape share."""

import click

from referee.framework.declaration import CommandGroup
from rulesets.errors import N_, InputError
from rulesets.words import LARGEST_NUMBER, fold

commands = CommandGroup("escape")
commands.also_called(
    {
        "solve": "求解",
        "check": "檢查 检查",
        "feasible": "可行",
        "design": "出題 出题",
        "census": "普查",
        "rate": "評級 评级",
        "print": "列印 打印",
        "hint": "提示",
        "new": "開局 开局",
        "move": "移動 移动",
    }
)


def _seconds(context: click.Context, param: click.Parameter, word: str) -> float:
    digits = fold(word)
    if digits.isascii() and digits.replace(".", "", 1).isdigit() and float(digits) <= LARGEST_NUMBER:
        return float(digits)
    raise InputError(
        "bad_number", "'{word}' will not do for --max-seconds: type a number such as 60 or 0.5.", word=word
    )


seconds_option = click.option(
    "--max-seconds",
    "seconds",
    default="60",
    metavar="S",
    callback=_seconds,
    help=N_("Give up a search after this long (default 60)."),
)
hard_option = click.option("--hard", is_flag=True, help=N_("Hard mode, with the protester."))
