"""The parts that make up a game. Each game's `definition` module fills in one `GameDefinition`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple, Protocol, TypedDict, TypeVar

from referee.framework.answer import Data
from referee.framework.declaration import CommandGroup
from referee.framework.session import Session
from referee.journal.position import Played
from rulesets.effects.grammar import StandingMark
from rulesets.errors import Text
from rulesets.game import Action, E, Event, Outcome, Ruleset, S, State
from rulesets.packs import Card, PackFormat
from rulesets.switches import Rule, Rules

if TYPE_CHECKING:
    from referee.games.guide.definition import Guide
    from referee.games.subjects import Explainer
    from solvers.simulation import Playtest

S_in = TypeVar("S_in", bound=State, contravariant=True)
E_in = TypeVar("E_in", bound=Event, contravariant=True)


class Stage(TypedDict):
    """A stage says where a game stands. A game may add fields of its own, which every answer about it then has."""

    phase: str
    round: int
    turn: str | None
    awaiting: str | None


class Sentences(Protocol[S_in, E_in]):
    """A game's `sentences` module provides the words that every answer needs."""

    def sentence(self, event: E_in) -> str: ...

    def progress(self, state: S_in) -> Stage: ...

    def next_step(self, state: S_in) -> str: ...

    def reminders(self, state: S_in, action: Action) -> Iterable[Text]:
        """List the marks on whoever the action names, in the state before it."""


class BoardView(Protocol[S_in]):
    """A game's `board` module renders the whole table for `status`."""

    def status_data(self, state: S_in, reported: Outcome | None) -> Data:
        """A reported result stands in place of any that the state has."""

    def status_text(self, state: S_in) -> str: ...


class CardFace(NamedTuple):
    """A card in a hand is shown in these plain words."""

    number: int | None  # The player calls the card by this number, or by its name if this is None.
    name: str
    facts: str
    words: str = ""  # These say what the card does.
    colour: str = ""


class PrintedCard(NamedTuple):
    """All of this is printed on a card to cut out."""

    type: str
    name: str
    figures: Mapping[str, str]  # Each figure is keyed by its label.
    words: str = ""  # These say what the card does.
    corner: str = ""  # Cards are sorted by this: a colour in words, or a number.
    colour: str = ""


class HandView(Protocol[S_in]):
    """A game's `hand` module renders one player's secrets in a dealt game. No other view shows them."""

    def hand_data(self, state: S_in, player: str) -> Data: ...

    def hand_sections(self, state: S_in, player: str) -> list[str]: ...

    def hand_faces(self, state: S_in, player: str) -> dict[str, list[CardFace]]:
        """Return the cards of `hand_sections` for a page, under their headings."""

    def printed_card(self, card: Card) -> PrintedCard: ...

    def hand_options(self, state: S_in, player: str) -> list[str]:
        """Say what a player for whom the game waits may do, as they would tell it to the referee."""

    def as_typed(self, state: S_in, action: Action) -> list[str]:
        """Return the words in which a player would type an action with their own cards."""


class PageView(Protocol[S, E]):
    """A game's `page` module fills in its page."""

    @property
    def TEMPLATE(self) -> str:
        """This is the template's path inside the `referee` package. It extends `games/common/templates/page.html`."""

    def values(self, played: Sequence[Played[S, E]], is_live: bool) -> Data:
        """Return the template's values. For a live page, this starts no long search."""

    def has_own_section(self, event: E) -> bool:
        """Say whether the page shows the event elsewhere than among the latest."""

    def plain_sentence(self, event: E) -> str:
        """Say what happened with no notation and no advice on what to type, or return an empty string."""

    def house_rules(self, rules: Rules) -> list[str]:
        """Say each house rule in force in a clause of plain words."""

    def introduction(self, action: Action) -> str:
        """Say who did what, if the action's events do not. Otherwise return an empty string."""


class Rulebook(Protocol):
    """A game's `rulebook` module states its rules."""

    @property
    def ABOUT(self) -> str: ...

    @property
    def RULES(self) -> Sequence[Rule]: ...


class PlainWords(Protocol):
    """A game's `describe` module puts its cards in plain words."""

    def describe(self, card: Card) -> str:
        """Say what the card does, or return an empty string if it has no effects."""

    def effects_help(self) -> str:
        """Explain the whole notation of effects, on one screen."""


class CardGame(NamedTuple, Generic[S, E]):
    """A game has these parts if it has packs and can be dealt."""

    packs: Callable[[], PackFormat]
    playtest: "Callable[[], Playtest[S, E]]"  # This includes the dealer.
    hand: Callable[[], HandView[S]]
    plain: Callable[[], PlainWords]
    guide: "Callable[[], Guide[S, E]]"
    # This returns a pack's cards as a game plays them, with one spelling for each thing that has several.
    respelt: Callable[[Session, Sequence[Card]], Sequence[Card]] = lambda session, cards: cards


class Ending(NamedTuple, Generic[S]):
    """A game has these parts if its cards leave marks, which the referee must settle before the game is decided."""

    has_begun: Callable[[S], bool]  # This is true once the game is being decided.
    marks: Callable[[S], Sequence[StandingMark]]
    adjustment: Callable[[str, str], list[str]]  # This writes an `adjust` for a bearer and an effect.
    example: str  # This is an effect that a mark might stand for.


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
    why: "Callable[[], Explainer[S, E]] | None" = None
