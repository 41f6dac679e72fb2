"""How a command is declared, and how its words are read."""

import os
from collections.abc import Callable, Sequence
from typing import Any

import click

from referee.kinds import TABLE_KINDS
from referee.language import _
from rulesets.errors import N_, Text, Unreadable
from rulesets.words import LARGEST_NUMBER, parse_number, pick, spellings

Callback = Callable[..., Any]

_DEAL = N_("Play without cards: the tool deals the pack (default sample).")
_BOT = N_("Let a bot play this player, or all: greedy (the default) or random.")


class Command(click.Command):
    """`role` says what the callback returns, after the session that every one is given first.

    answer: an Answer, or several.  new: a game's first action.  play: an action, from the game's state.
    """

    role = "answer"
    family = ""  # the word before its name, if it has one
    examples: Sequence[str] = ()

    @property
    def path(self) -> str:
        return f"{self.family} {self.name}".strip()

    def usage(self) -> str:
        words = [self.path]
        for param in self.params:
            if isinstance(param, click.Argument):
                word = param.metavar or str(param.name).upper()
                word = word if param.required or word.startswith("[") else f"[{word}]"
                words.append(word + "..." if param.nargs < 0 and "×" not in word else word)
            elif param.required:
                words.append(f"{param.opts[0]} {param.metavar}")
        return " ".join(words)

    def read(self, words: list[str]) -> dict[str, Any]:
        """The values of its parameters. Click's complaints are put in our words, so that they translate."""
        try:
            context = self.make_context(self.name, words, allow_extra_args=True)
            if not context.args:
                return context.params
            cause = Text("'{word}' is one word too many.", word=context.args[0])
        except click.MissingParameter as error:
            param = error.param
            assert param
            cause = Text(
                "{what} is missing.",
                what=param.opts[0] if isinstance(param, click.Option) else param.metavar or param.human_readable_name,
            )
        except click.NoSuchOption as error:
            typed = next((word for word in words if word.startswith(error.option_name)), error.option_name)
            cause = Text("There is no option {option}.", option=typed)
            if typed[1:2].isdigit():
                cause = Text(
                    "'{word}' looks like an option. An amount is attached to its effect, as in power-2.", word=typed
                )
            if error.possibilities:
                cause = Text(
                    "There is no option {option}. Nearest: {near}.",
                    option=error.option_name,
                    near=list(error.possibilities),
                )
        except click.BadOptionUsage as error:
            cause = Text("The option {option} needs a value.", option=error.option_name)
            if any(error.option_name in param.opts and getattr(param, "is_flag", False) for param in self.params):
                cause = Text("The option {option} takes no value.", option=error.option_name)
        raise Unreadable(
            "usage",
            "{cause} Usage: `{usage}`, as in `{example}`.",
            cause=cause,
            usage=self.usage(),
            example=self.examples[0],
        )

    def get_short_help_str(self, limit: int = 45) -> str:
        return _(str(self.help)).split("\n")[0]


class Family(click.Group):
    """The commands of one module. A help text's first line is its summary."""

    def __init__(self, name: str = "") -> None:
        super().__init__(name)
        self.shorthands: dict[str, str] = {}

    def find(self, word: str) -> Command | None:
        command = self.commands.get(self.shorthands.get(word, word))
        return command if isinstance(command, Command) else None

    def answer(self, name: str, text: str, *examples: str, raw: bool = False) -> Callable[[Callback], Command]:
        """With `raw`, words that look like options are passed on as arguments."""

        def declare(callback: Callback) -> Command:
            settings = {"ignore_unknown_options": raw}
            command = click.command(name, cls=Command, help=text, add_help_option=False, context_settings=settings)(
                callback
            )
            command.family, command.examples = str(self.name), examples
            self.add_command(command)
            return command

        return declare

    def play(self, name: str, text: str, *examples: str, raw: bool = False) -> Callable[[Callback], Command]:
        force = click.Option(
            ["--force"],
            metavar="REASON",
            help=N_("Waive turn order and the limits on a turn, when a card bends them. The log shows why."),
        )
        return self._with_role("play", [force], self.answer(name, text, *examples, raw=raw))

    def new(self, text: str, *examples: str) -> Callable[[Callback], Command]:
        name = click.Option(["--name"], metavar="GAME", help=N_("The game's name (default g1, g2 and so on)."))
        dealing = [
            click.Option(
                ["--pack"], metavar="NAME|FILE", help=N_("A pack whose cards are known by name; `sample` is built in.")
            ),
            click.Option(["--deal"], is_flag=True, help=_DEAL),
            click.Option(["--bot", "bots"], multiple=True, metavar="PLAYER[=KIND]", help=_BOT),
            click.Option(
                ["--seed", "deal_seed"], metavar="N", callback=number(), help=N_("The same seed gives the same result.")
            ),
        ]
        return self._with_role(
            "new", [name, *dealing] if self.name in TABLE_KINDS else [name], self.answer("new", text, *examples)
        )

    def _with_role(
        self, role: str, options: list[click.Option], declare: Callable[[Callback], Command]
    ) -> Callable[[Callback], Command]:
        def declare_role(callback: Callback) -> Command:
            command = declare(callback)
            command.role = role
            command.params += options
            return command

        return declare_role


def number(
    low: int = 0, high: int = LARGEST_NUMBER
) -> Callable[[click.Context, click.Parameter, str | None], int | None]:
    """A parameter's callback that reads a whole number, full-width too."""

    def read(context: click.Context, param: click.Parameter, word: str | None) -> int | None:
        what = param.opts[0] if isinstance(param, click.Option) else param.metavar or param.human_readable_name
        return (
            None
            if word is None or context.resilient_parsing
            else parse_number(word, Text("{option}", option=what), low, high)
        )

    return read


def choice(*values: str) -> Callable[[click.Context, click.Parameter, str | None], str | None]:
    """A parameter's callback that reads one of a few words, in any case or width."""

    def read(context: click.Context, param: click.Parameter, word: str | None) -> str | None:
        if word is None or context.resilient_parsing:
            return None
        return pick(
            word,
            Text("{key} value", key=param.opts[0] if isinstance(param, click.Option) else param.name),
            spellings(values),
            prefix=False,
        )

    return read


def many(name: str, metavar: str, *, required: bool = True) -> Callable[[Callback], Callback]:
    return click.argument(name, nargs=-1, metavar=metavar, required=required)


rule_option = click.option(
    "--rule",
    "switches",
    multiple=True,
    metavar="KEY=VALUE",
    help=N_("Read a ruling another way; `rules` lists the switches."),
)
winner_option = click.option("--winner", metavar="PLAYER", help=N_("Who won a tie for first in Ghost Island (G14)."))
deal_option = click.option("--deal", is_flag=True, help=_DEAL)
bot_option = click.option("--bot", "bots", multiple=True, metavar="PLAYER[=KIND]", help=_BOT)
why_option = click.option("--why", required=True, metavar="TEXT", help=N_("The reason, for the log."))
seed_option = click.option("--seed", metavar="N", callback=number(), help=N_("The same seed gives the same result."))


def fresh_seed(seed: int | None) -> int:
    """The seed given, or one that differs every time."""
    return int.from_bytes(os.urandom(8)) % LARGEST_NUMBER if seed is None else seed
