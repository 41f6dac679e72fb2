"""The definition of War of Election."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from referee.framework.session import Session
from referee.games.definition import (
    BoardView,
    CardGame,
    Ending,
    GameDefinition,
    HandView,
    PageView,
)
from referee.games.election import describe, parties, sentences
from referee.games.election.commands import commands
from rulesets.election import pack, rulebook, rules
from rulesets.election.count_moments import before_count
from rulesets.election.state import State
from rulesets.election.titles import standing_marks
from rulesets.packs import Card

if TYPE_CHECKING:
    from referee.games.guide.definition import Guide
    from referee.games.subjects import Explainer
    from rulesets.election.events import ElectionEvent
    from solvers.simulation import Playtest


def _board() -> BoardView[State]:
    from referee.games.election import board

    return board


def _page() -> PageView[State, ElectionEvent]:
    from referee.games.election import page

    return page


def _playtest() -> Playtest[State, ElectionEvent]:
    from solvers.election.playtest import PLAYTEST

    return PLAYTEST


def _hand() -> HandView[State]:
    from referee.games.election import hand

    return hand


def _guide() -> Guide[State, ElectionEvent]:
    from referee.games.election import guide

    return guide


def _why() -> Explainer[State, ElectionEvent]:
    from referee.games.election import why

    return why


def _respelt(session: Session, cards: Sequence[Card]) -> Sequence[Card]:
    return parties.respelt(session, tuple(cards))


_ENDING: Ending[State] = Ending(
    has_begun=lambda state: bool(state.races),
    marks=lambda state: standing_marks(before_count(state)),  # A mark that appears in the count refuses nothing.
    adjustment=lambda bearer, effect: ["adjust", bearer, effect],
    example="power-1",
)

KIND: GameDefinition[State, ElectionEvent] = GameDefinition(
    ruleset=rules,
    commands=commands,
    sentences=sentences,
    board=_board,
    rulebook=lambda: rulebook,
    page=_page,
    cards=CardGame(
        packs=lambda: pack, playtest=_playtest, hand=_hand, plain=lambda: describe, guide=_guide, respelt=_respelt
    ),
    ending=_ENDING,
    why=_why,
)
