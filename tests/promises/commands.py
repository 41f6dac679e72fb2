"""Every command, option, Chinese name and error code, one to a line.

`python -m tests.promises.commands` adds what is new to `commands.txt`. It never takes a line away.
"""

import ast
from pathlib import Path

import click

import referee
from referee.commands import registry
from referee.framework.options import GLOBAL_OPTIONS

LISTING = Path(__file__).with_name("commands.txt")
SOURCE = Path(referee.__file__).parent.parent
EXIT_CODES = {"InputError": 2, "RuleError": 3, "StorageError": 4, "BudgetError": 5}


def command_lines(command):
    yield f"command {command.path}"
    yield from (f"command {command.path} is also {name}" for name in command.chinese)
    for option in command.params:
        if isinstance(option, click.Option):
            yield from (
                f"command {command.path} takes {name}{'' if option.is_flag else ' VALUE'}" for name in option.opts
            )


def error_lines(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        match node:
            case ast.Call(func=ast.Name(id=name), args=[ast.Constant(value=code), *_]) if name in EXIT_CODES:
                yield f"error {code} exits {EXIT_CODES[name]}"


def lines():
    found = {line for command in registry.everything() for line in command_lines(command)}
    for option in GLOBAL_OPTIONS:
        found |= {f"any command takes {name}{' VALUE' if option.metavar else ''}" for name in option.names}
    for package in ("referee", "rulesets", "solvers"):
        found |= {line for path in (SOURCE / package).rglob("*.py") for line in error_lines(path)}
    return found


def listed():
    return set(LISTING.read_text("utf-8").splitlines())


if __name__ == "__main__":
    LISTING.write_text("\n".join(sorted(listed() | lines())) + "\n", "utf-8", newline="\n")
