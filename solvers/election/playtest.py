"""War of Election between bots: its dealer, and what a simulation can count wins by."""

from collections.abc import Iterator, Sequence

from rulesets.election import rules
from rulesets.election.actions import News, Place
from rulesets.election.dealt import piles
from rulesets.election.dealt import rules as dealt
from rulesets.election.dealt.observation import observe
from rulesets.election.events import ElectionEvent
from rulesets.election.state import State
from solvers.dealer import AppliedAction, Dealer
from solvers.election.bots import BOTS
from solvers.election.expert import expert, expert_bot
from solvers.simulation import Playtest

WholeGame = Sequence[AppliedAction[State, ElectionEvent]]


def by_seat(game: WholeGame) -> Iterator[tuple[str, str]]:
    """Yield each player's place in round 1's order of play."""
    for n, player in enumerate(game[-1].state.youngest_first, 1):
        yield player, str(n)


def by_card(game: WholeGame) -> Iterator[tuple[str, str]]:
    """Yield the characters that each player placed, and the news cards that they played."""
    for applied in game:
        match applied.action:
            case Place(player=player, cards=cards):
                yield from ((player, card.name) for card in cards if card.name)
            case News(player=player, card=card) if card:
                yield player, card.name


def by_drawn(game: WholeGame) -> Iterator[tuple[str, str]]:
    """Yield the characters that each player was dealt, and the news cards of their first draw, played or not."""
    laid = next(applied.state for applied in game if applied.state.round)
    for player in laid.seats:
        yield from ((player, candidate.card.name) for candidate in laid.lines[player] if candidate.card.name)
        hands = (piles.news_in(applied.state.dealt, player) for applied in game if applied.state.dealt)
        yield from ((player, card.name) for card in next(filter(None, hands), []))


PLAYTEST: Playtest[State, ElectionEvent] = Playtest(
    rules,
    Dealer(dealt, observe, BOTS, expert, expert_bot),
    groupings={"seat": by_seat, "card": by_card, "drawn": by_drawn},
)
