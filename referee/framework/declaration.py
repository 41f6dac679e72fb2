"""How a command is declared, and how its words are read."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, Literal, TypedDict, Unpack

import click

from referee.framework.answer import Answer, Reply
from referee.framework.callers import CallerKind
from referee.framework.parameters import SEED_HELP, bot_option, deal_option, pack_option, with_option
from referee.framework.parser import Parser
from referee.framework.types import Number, name_of
from referee.text.language import _
from rulesets.errors import N_, InputError, Text
from rulesets.game import Action
from rulesets.words import fold

Answers = Answer | Iterable[Answer | Reply]
Values = dict[str, Any]  # of a command's parameters, as click gives them

# What a command's function returns. Every one is given the session first.
# answer: an Answer, or several.  new: a game's first action.  play: an action, from the game's state.
Role = Literal["answer", "new", "play"]

# The section of the help that lists a command. Nobody types those that are for scripts, so no list offers them.
Topic = Literal["table", "mending", "event", "dealt", "design", "files", "scripts"]

# The organiser may hold back who has made a cut, or that and also who sits where.
Holdable = Literal["cut", "seats"]


class Details(TypedDict, total=False):
    """What a declaration may say besides a command's name, help and examples."""

    chinese: str  # its Chinese names, separated by spaces, with Taiwan's first
    short: str  # a shorthand for its name
    topic: Topic  # if it is not that of its group
    is_public: bool  # whether a dealt game may try it with --dry-run, since it reads no hidden card
    at: tuple[CallerKind, ...]  # the server's addresses at which it is allowed, which by default are none
    shows: Holdable  # what its answer can tell, so that no address may give it while that is held
    raw: bool  # whether words that look like options are passed on as arguments


class Command(click.Command):
    role: Role = "answer"
    group = ""  # the word before its name, if it has one
    topic: Topic = "table"
    is_public: bool = False
    at: tuple[CallerKind, ...] = ()
    shows: Holdable | None = None
    chinese: Sequence[str] = ()  # its Chinese names, with Taiwan's first
    examples: Sequence[str] = ()

    @property
    def path(self) -> str:
        return f"{self.group} {self.name}".strip()

    @property
    def options(self) -> list[click.Option]:
        """The options that help and completion offer."""
        return [param for param in self.params if isinstance(param, click.Option) and not param.hidden]

    def usage(self) -> str:
        words = [self.path]
        for param in self.params:
            if isinstance(param, click.Argument):
                words.append(_argument_usage(param))
            elif param.required:
                words.append(f"{param.opts[0]} {param.metavar}")
        return " ".join(words)

    @cached_property
    def _parser(self) -> Parser:
        return Parser(self)

    def read(self, words: list[str]) -> Values:
        """Parse the words after the name. Click's complaints are put in our words, so that they translate."""
        try:
            values, extra = self._parser.parse(self._with_signed_values(words))
            if not extra:
                return values
            cause = Text("'{word}' is one word too many.", word=extra[0])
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

    def _with_signed_values(self, words: list[str]) -> list[str]:
        """Give a negative value after a card's name a true minus sign, which click does not take for an option."""
        has_dash = any(word.startswith("-") for word in words)
        if not has_dash or not any("--says" in option.opts for option in self.options):
            return words
        return [
            word if before.startswith("--") else re.sub(r"^-(?=[0-9]+$)", "\N{MINUS SIGN}", word)
            for before, word in zip(["", *words], words, strict=False)
        ]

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
    click.option("--rules-version", metavar="N", type=Number(1), hidden=True),  # `export` writes it
)
_CARD_OPTIONS = (
    pack_option,
    deal_option,
    bot_option,
    click.option("--seed", "deal_seed", metavar="N", type=Number(), help=SEED_HELP),
)


class CommandGroup:
    """Commands that share a word before their names, or a module. A help text's first line is its summary."""

    def __init__(self, name: str = "", *, topic: Topic = "table") -> None:
        self.name = name
        self.topic = topic
        self.commands: dict[str, Command] = {}
        self.aliases: dict[str, Command] = {}  # by their shorthands and Chinese names

    def find(self, word: str) -> Command | None:
        return self.commands.get(word) or self.aliases.get(word)

    def answer(
        self, name: str, text: str, *examples: str, **details: Unpack[Details]
    ) -> Callable[[Callable[..., Answers]], Command]:
        """Declare a command whose function returns its answer."""
        return lambda function: self._declare(function, "answer", name, text, examples, details)

    def play(
        self, name: str, text: str, *examples: str, **details: Unpack[Details]
    ) -> Callable[[Callable[..., Action]], Command]:
        """Declare a command whose function is given a game's state, and returns an action for its log."""

        def declare(function: Callable[..., Action]) -> Command:
            command = self._declare(function, "play", name, text, examples, details)
            return with_option(_force_option(command))

        return declare

    def new(
        self, text: str, *examples: str, has_cards: bool = False, **details: Unpack[Details]
    ) -> Callable[[Callable[..., Action]], Command]:
        """Declare the command that starts a game."""

        def declare(function: Callable[..., Action]) -> Command:
            command = self._declare(function, "new", "new", text, examples, details)
            for add_option in _NEW_OPTIONS + _CARD_OPTIONS if has_cards else _NEW_OPTIONS:
                add_option(command)
            return command

        return declare

    def _declare(
        self,
        function: Callable[..., object],
        role: Role,
        name: str,
        text: str,
        examples: Sequence[str],
        details: Details,
    ) -> Command:
        settings = {"ignore_unknown_options": details.get("raw", False)}
        declare = click.command(name, cls=Command, help=text, add_help_option=False, context_settings=settings)
        command = declare(function)
        command.role = role
        command.group = self.name
        command.examples = examples
        command.topic = details.get("topic", self.topic)
        command.is_public = details.get("is_public", False)
        command.at = details.get("at", ())
        command.shows = details.get("shows")
        command.chinese = details.get("chinese", "").split()
        self.commands[name] = command
        for alias in (*command.chinese, *details.get("short", "").split()):
            self.aliases[fold(alias)] = command
        return command
