"""mypy cannot see what click passes to a command's function, so these tests compare the two."""

import inspect
import typing

import click
import pytest

from referee.commands import registry
from referee.framework.types import Word
from referee.games.common.opening import Opening

COMMANDS = list(registry.everything())


def given_type(param):
    if isinstance(param, click.Option) and param.is_flag:
        return bool
    gives = param.type.gives if isinstance(param.type, Word) else str
    if param.multiple or param.nargs < 0:
        return tuple[gives, ...]
    return gives if param.required or isinstance(param.default, str) else gives | None


def annotations(command):
    function = command.callback
    hints = {name: param.annotation for name, param in inspect.signature(function).parameters.items()}
    for name, param in inspect.signature(function).parameters.items():
        if param.kind is param.VAR_KEYWORD:
            (options,) = typing.get_args(hints.pop(name))
            hints |= typing.get_type_hints(options)
    return {name: hint for name, hint in hints.items() if name not in ("session", "state")}


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.path)
def test_each_parameter_is_annotated_with_what_its_click_type_gives(command):
    taken_by_dispatch = {"new": Opening._fields, "play": ["force", "blanks"], "answer": []}[command.role]
    given = {param.name: given_type(param) for param in command.params if param.name not in taken_by_dispatch}
    assert annotations(command) == given


def test_no_game_hides_a_general_command_except_by_its_own_hint():
    def names(command):
        return {command.name, *command.chinese}

    general = {name for command in COMMANDS if not command.group for name in names(command)}
    of_games = [command for command in COMMANDS if command.group not in ("", "tournament", "cards")]
    assert [command.path for command in of_games if names(command) & general] == ["escape hint"]
