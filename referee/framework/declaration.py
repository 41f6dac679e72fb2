"""How a command is declared, and how its words are read."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal

import click

from referee.framework.answer import Answer, Reply
from referee.framework.parameters import SEED_HELP, bot_option, deal_option, name_of, number, pack_option
from referee.text.language import _
from rulesets.errors import N_, InputError, Text
from rulesets.game import Action
from rulesets.words import aliases

Answers = Answer | Iterable[Answer | Reply]
Values = dict[str, Any]  # of a command's parameters, as click gives them

# What a command's function returns. Every one is given the session first.
# answer: an Answer, or several.  new: a game's first action.  play: an action, from the game's state.
Role = Literal["answer", "new", "play"]


class Command(click.Command):
    role: Role = "answer"
    family = ""  # the word before its name, if it has one
    examples: Sequence[str] = ()

    @property
    def path(self) -> str:
        return f"{self.family} {self.name}".strip()

    @property
    def options(self) -> list[click.Option]:
        """Those that help and completion offer."""
        return [param for param in self.params if isinstance(param, click.Option) and not param.hidden]

    def usage(self) -> str:
        words = [self.path]
        for param in self.params:
            if isinstance(param, click.Argument):
                words.append(_argument_usage(param))
            elif param.required:
                words.append(f"{param.opts[0]} {param.metavar}")
        return " ".join(words)

    def read(self, words: list[str]) -> Values:
        """Click's complaints are put in our words, so that they translate."""
        try:
            context = self.make_context(self.name, words, allow_extra_args=True)
            if not context.args:
                return context.params
            cause = Text("'{word}' is one word too many.", word=context.args[0])
        except click.MissingParameter as error:
            assert error.param
            cause = Text("{what} is missing.", what=name_of(error.param))
        except click.NoSuchOption as error:
            cause = _no_such_option(error, words)
        except click.BadOptionUsage as error:
            if any(option.is_flag and error.option_name in option.opts for option in self.options):
                cause = Text("The option {option} takes no value.", option=error.option_name)
            else:
                cause = Text("The option {option} needs a value.", option=error.option_name)
        raise InputError(
            "usage",
            "{cause} Usage: `{usage}`, as in `{example}`.",
            cause=cause,
            usage=self.usage(),
            example=self.examples[0],
        )

    def get_short_help_str(self, limit: int = 45) -> str:
        return _(str(self.help)).split("\n")[0]


def _argument_usage(argument: click.Argument) -> str:
    word = argument.metavar or str(argument.name).upper()
    if not argument.required and not word.startswith("["):
        word = f"[{word}]"
    takes_any_number = argument.nargs < 0 and "×" not in word
    return word + "..." if takes_any_number else word


def _no_such_option(error: click.NoSuchOption, words: Sequence[str]) -> Text:
    if error.possibilities:
        near = list(error.possibilities)
        return Text("There is no option {option}. Nearest: {near}.", option=error.option_name, near=near)
    typed = next((word for word in words if word.startswith(error.option_name)), error.option_name)
    if typed[1:2].isdigit():
        return Text("'{word}' looks like an option. An amount is attached to its effect, as in power-2.", word=typed)
    return Text("There is no option {option}.", option=typed)


_force_option = click.option(
    "--force",
    metavar="REASON",
    help=N_("Waive turn order and the limits on a turn, when a card bends them. The log shows why."),
)
_NEW_OPTIONS = (
    click.option("--name", metavar="GAME", help=N_("The game's name (default g1, g2 and so on).")),
    click.option("--rules-version", metavar="N", callback=number(1), hidden=True),  # `export` writes it
)
_CARD_OPTIONS = (
    pack_option,
    deal_option,
    bot_option,
    click.option("--seed", "deal_seed", metavar="N", callback=number(), help=SEED_HELP),
)


class CommandGroup:
    """The commands of one module. A help text's first line is its summary."""

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.commands: dict[str, Command] = {}
        self.shorthands: dict[str, str] = {}
        self.chinese: dict[str, str] = {}

    def also_called(self, names: Mapping[str, str]) -> None:
        """Give commands their Chinese names, which are separated by spaces, Taiwan's first."""
        self.chinese |= names
        self.shorthands |= aliases(names)

    def find(self, word: str) -> Command | None:
        return self.commands.get(self.shorthands.get(word, word))

    def answer(
        self, name: str, text: str, *examples: str, raw: bool = False
    ) -> Callable[[Callable[..., Answers]], Command]:
        """With `raw`, words that look like options are passed on as arguments."""
        return lambda function: self._declare(function, "answer", name, text, examples, raw)

    def play(
        self, name: str, text: str, *examples: str, raw: bool = False
    ) -> Callable[[Callable[..., Action]], Command]:
        def declare(function: Callable[..., Action]) -> Command:
            return _force_option(self._declare(function, "play", name, text, examples, raw))

        return declare

    def new(self, text: str, *examples: str, has_cards: bool = False) -> Callable[[Callable[..., Action]], Command]:
        def declare(function: Callable[..., Action]) -> Command:
            command = self._declare(function, "new", "new", text, examples, raw=False)
            for add_option in _NEW_OPTIONS + _CARD_OPTIONS if has_cards else _NEW_OPTIONS:
                add_option(command)
            return command

        return declare

    def _declare(
        self, function: Callable[..., object], role: Role, name: str, text: str, examples: Sequence[str], raw: bool
    ) -> Command:
        settings = {"ignore_unknown_options": raw}
        declare = click.command(name, cls=Command, help=text, add_help_option=False, context_settings=settings)
        command = declare(function)
        command.role = role
        command.family = self.name
        command.examples = examples
        self.commands[name] = command
        return command
