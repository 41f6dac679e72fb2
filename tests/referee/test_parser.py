"""A command's parser is made once, and reads every line as click would by itself."""

import random
import shlex

import click
import pytest

from referee.commands import registry
from referee.framework.parser import Parser
from rulesets.errors import RefereeError


def outcome(parse, words):
    try:
        return parse(list(words))
    except click.UsageError as error:
        return type(error), getattr(error, "param", None), getattr(error, "option_name", None)
    except RefereeError as error:
        return error.code, error.text.template, error.text.values.get("word")


@pytest.mark.parametrize("command", list(registry.everything()), ids=lambda command: command.path)
def test_a_parser_that_is_used_again_agrees_with_a_fresh_context(command):
    def by_click(words):
        context = command.make_context(command.name, words, allow_extra_args=True)
        return context.params, context.args

    parser = Parser(command)
    chance = random.Random(1)
    lines = [shlex.split(example)[len(command.path.split()) :] for example in command.examples]
    options = [name for param in command.params for name in param.opts if name.startswith("-")]
    stock = [*(word for line in lines for word in line), *options, "--", "--nothing", "-1", "2", "x", ""]
    lines += [chance.choices(stock, k=chance.randrange(7)) for _ in range(40)]
    for words in lines:
        assert outcome(parser.parse, words) == outcome(by_click, words), words
