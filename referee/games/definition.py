"""What a kind of game offers the program. Its folder's `offer` module fills in one `GameDefinition`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple, Protocol, TypedDict, TypeVar

from referee.framework.answer import Data
from referee.framework.declaration import CommandGroup
from referee.framework.session import Session
from referee.journal.position import Played
from rulesets.effects.grammar import StandingMark
from rulesets.errors import Text
from rulesets.game import Action, E, Event, Outcome, Ruleset, S, State
from rulesets.packs import Card, Known, PackFormat
from rulesets.switches import Rule

if TYPE_CHECKING:
    from referee.games.guide import Guide
    from solvers.simulation import Playtest

S_in = TypeVar("S_in", bound=State, contravariant=True)
E_in = TypeVar("E_in", bound=Event, contravariant=True)


class Stage(TypedDict):
    """Where a game stands. A game may add fields of its own, which every answer about it then has."""

    phase: str
    round: int
    turn: str | None
    awaiting: str | None


class Sentences(Protocol[S_in, E_in]):
    """A game's `sentences` module: what every answer needs."""

    def sentence(self, event: E_in) -> str: ...

    def progress(self, state: S_in) -> Stage: ...

    def next_step(self, state: S_in) -> str: ...

    def reminders(self, state: S_in, action: Action) -> Iterable[Text]:
        """The marks on whoever the action names, in the state before it."""

    def vocabulary(self, state: S_in, parameter: str, known: Known) -> Iterable[str]:
        """Words to offer for the parameter of this name, in any of the game's commands; `whom` is after an @."""


class BoardView(Protocol[S_in]):
    """A game's `board` module: the whole table, for `status`."""

    def status_data(self, state: S_in, reported: Outcome | None) -> Data:
        """A reported result stands in place of any that the state has."""

    def status_text(self, state: S_in) -> str: ...


class Face(NamedTuple):
    """A card in a hand, in plain words."""

    number: int | None  # by which the referee is told of it; None if that is by its name
    name: str
    facts: str
    words: str = ""  # what it does
    colour: str = ""


class PaperFace(NamedTuple):
    """A card to cut out, with all that is printed on it."""

    type: str
    name: str
    figures: Mapping[str, str]  # by their labels
    words: str = ""  # what it does
    corner: str = ""  # what it is sorted by: its colour in words, or its number
    colour: str = ""


class HandView(Protocol[S_in]):
    """A game's `hand` module: one player's secrets in a dealt game. No other view shows them."""

    def hand_data(self, state: S_in, player: str) -> Data: ...

    def hand_sections(self, state: S_in, player: str) -> list[str]: ...

    def who_left(self, state: S_in) -> Sequence[str]: ...

    def hand_faces(self, state: S_in, player: str) -> dict[str, list[Face]]:
        """The cards of `hand_sections` for a page, under their headings."""

    def paper_face(self, card: Card) -> PaperFace: ...

    def hand_options(self, state: S_in, player: str) -> list[str]:
        """What a player for whom the game waits may do, as they would tell it to the referee."""

    def as_typed(self, state: S_in, action: Action) -> list[str]:
        """The words in which a player would type an action with their own cards."""


class PageView(Protocol[S, E]):
    """A game's `page` module."""

    @property
    def TEMPLATE(self) -> str:
        """Its path inside the `referee` package. It extends `games/common/templates/page.html`."""

    def values(self, played: Sequence[Played[S, E]], is_live: bool) -> Data:
        """For a live page, this starts no long search."""

    def has_own_section(self, event: E) -> bool:
        """Whether the page shows the event elsewhere than among the latest."""

    def introduction(self, action: Action) -> str:
        """Who did what, where only the command says so and its events do not. Otherwise empty."""


class Rulebook(Protocol):
    """A game's `rulebook` module."""

    @property
    def ABOUT(self) -> str: ...

    @property
    def RULES(self) -> Sequence[Rule]: ...


class PlainWords(Protocol):
    """A game's `plain` module: its cards in plain words."""

    def describe(self, card: Card) -> str:
        """What the card does. Empty if it has no effects."""

    def effects_help(self) -> str:
        """The whole notation of effects, on one screen."""


class CardGame(NamedTuple, Generic[S, E]):
    """What a game adds if it has packs and can be dealt."""

    packs: Callable[[], PackFormat]
    playtest: "Callable[[], Playtest[S, E]]"  # with the dealer
    hand: Callable[[], HandView[S]]
    plain: Callable[[], PlainWords]
    guide: "Callable[[], Guide[S, E]]"
    # The cards of a pack as a game plays them, with one spelling for each thing that has several.
    respelt: Callable[[Session, Sequence[Card]], Sequence[Card]] = lambda session, cards: cards


class Ending(NamedTuple, Generic[S]):
    """What a game adds if its cards leave marks, which the referee must settle before the game is decided."""

    has_begun: Callable[[S], bool]  # whether the game is being decided, or has been
    marks: Callable[[S], Sequence[StandingMark]]
    adjustment: Callable[[str, str], list[str]]  # the words of an `adjust` for this bearer and this effect
    example: str  # an effect that a mark might come to


class GameDefinition(NamedTuple, Generic[S, E]):
    """Parts that few commands need are functions that import them, to keep start-up short."""

    ruleset: Ruleset[S, E]
    commands: CommandGroup
    sentences: Sentences[S, E]
    board: Callable[[], BoardView[S]]
    rulebook: Callable[[], Rulebook]
    page: Callable[[], PageView[S, E]] | None = None
    cards: CardGame[S, E] | None = None
    ending: Ending[S] | None = None
