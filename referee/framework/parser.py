"""Turning a command's words into the values of its parameters."""

from typing import Any

import click


class Parser:
    """This is click's parser for one command, with the command's defaults.

    `make_context` works both out afresh for every line, which would be over a quarter of a script's time.
    """

    def __init__(self, command: click.Command) -> None:
        self._context = command.make_context(command.name, [], resilient_parsing=True)
        self._context.resilient_parsing = False
        self._parser = command.make_parser(self._context)
        self._defaults = self._context.params
        self._required = [param for param in command.params if param.required]

    def parse(self, words: list[str]) -> tuple[dict[str, Any], list[str]]:
        """Return each parameter's value, and the words that are left over. A fault raises click's own error."""
        typed, extra, in_typed_order = self._parser.parse_args(list(words))
        values = self._defaults.copy()
        for param in dict.fromkeys([*in_typed_order, *self._required]):
            name = str(param.name)
            if name in typed and not param.value_is_missing(typed[name]):
                values[name] = param.type_cast_value(self._context, typed[name])
            elif param.required:
                raise click.MissingParameter(param=param)
        return values, extra
