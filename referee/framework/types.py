"""The click types of parameters. Each reads a word, and knows which words to offer in completion."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import click

from referee.cards.library import SAMPLE, WILD
from referee.framework.session import Session
from rulesets.errors import Text
from rulesets.words import LARGEST_NUMBER, aliases, fold, parse_number, pick


class Typing(NamedTuple):
    """A word that is being typed."""

    session: Session
    group: str  # of the command that it belongs to
    partial: str


Suggest = Callable[[Typing], Iterable[str]]


def name_of(param: click.Parameter | None) -> str:
    """Return a parameter's name as the usage line has it."""
    assert param
    return param.opts[0] if isinstance(param, click.Option) else param.metavar or param.human_readable_name


def _nothing(typing: Typing) -> Iterable[str]:
    return ()


class Word(click.ParamType):  # type: ignore[type-arg]  # It is generic only in later versions of click.
    """Text that the command reads itself. If it may name a file, `~` and backslashes are read as in a path."""

    name = "text"
    gives: type = str  # A test compares this with the annotation of each parameter that has the type.

    def __init__(self, suggest: Suggest = _nothing, *, is_path: bool = False) -> None:
        self.suggest = suggest
        self.is_path = is_path


class Number(Word):
    """A whole number, in digits of either width."""

    gives = int

    def __init__(self, low: int = 0, high: int = LARGEST_NUMBER) -> None:
        super().__init__()
        self.low = low
        self.high = high

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> int:
        return parse_number(str(value), Text("{option}", option=name_of(param)), self.low, self.high)


Choices = Sequence[str] | Mapping[str, str]  # A mapping gives each word's other names, separated by spaces.


class OneOf(Word):
    """One of a few words, in any case or width."""

    def __init__(self, choices: Choices | Callable[[], Choices]) -> None:
        self._choices = choices if callable(choices) else lambda: choices
        super().__init__(lambda typing: self._choices())

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> str:
        assert param
        choices = self._choices()
        names = choices if isinstance(choices, Mapping) else dict.fromkeys(choices, "")
        key = param.opts[0] if isinstance(param, click.Option) else param.name
        return pick(str(value), Text("{key} value", key=key), aliases(names), prefix=False)


def offering(*words: str) -> Word:
    """Return the type of a word that is usually one of these."""
    return Word(lambda typing: words)


def _games(typing: Typing) -> list[str]:
    return [game.header.name for game in typing.session.games.headers.listed(check_logs=False)]


def seats(typing: Typing) -> Sequence[str]:
    return typing.session.game().position.state.seats


class PlayerInTurn(Word):
    """A player whom the shell lets one leave out, if it is their turn."""

    def __init__(self, find: Callable[[Session], str | None]) -> None:
        super().__init__(seats)
        self.find = find


def _packs(typing: Typing) -> list[str]:
    session = typing.session
    stored = session.library.packs() if session.database.exists else []
    return [SAMPLE, WILD, *(pack for _kind, pack in stored if pack)]


def _switches(typing: Typing) -> Iterable[str]:
    """A value in capitals stands for one to be typed, so it is not offered."""
    kinds = typing.session.kinds
    for kind in [typing.group] if kinds.is_known(typing.group) else kinds.names():
        for switch in kinds.ruleset(kind).SWITCHES:
            yield from (f"{switch.key}={value}" for value in switch.values if value == fold(value))


def _bots_after(mark: str, typing: Typing) -> list[str]:
    from solvers.dealer import BOT_KINDS

    before, mark, _kind = typing.partial.rpartition(mark)
    return [before + mark + kind for kind in BOT_KINDS]


PATH = Word(is_path=True)
GAME = Word(_games)
PLAYER = Word(seats)
PACK = Word(_packs, is_path=True)
SWITCH = Word(_switches)
BOTS = Word(lambda typing: _bots_after(",", typing))
PLAYER_AND_BOT = Word(lambda typing: _bots_after("=", typing) if "=" in typing.partial else ())
