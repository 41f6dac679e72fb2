"""The definition of Ghost Island."""

from typing import TYPE_CHECKING

from referee.games.definition import (
    BoardView,
    CardGame,
    Ending,
    GameDefinition,
    HandView,
    PageView,
)
from referee.games.island import describe, sentences
from referee.games.island.commands import commands
from rulesets.island import pack, rulebook, rules
from rulesets.island.events import GameEvent
from rulesets.island.settlement import standing_marks
from rulesets.island.state import State

if TYPE_CHECKING:
    from referee.games.guide.definition import Guide
    from referee.games.subjects import Explainer
    from solvers.simulation import Playtest


def _board() -> BoardView[State]:
    from referee.games.island import board

    return board


def _page() -> PageView[State, GameEvent]:
    from referee.games.island import page

    return page


def _playtest() -> "Playtest[State, GameEvent]":
    from solvers.island.playtest import PLAYTEST

    return PLAYTEST


def _hand() -> HandView[State]:
    from referee.games.island import hand

    return hand


def _guide() -> "Guide[State, GameEvent]":
    from referee.games.island import guide

    return guide


def _why() -> "Explainer[State, GameEvent]":
    from referee.games.island import why

    return why


KIND: GameDefinition[State, GameEvent] = GameDefinition(
    ruleset=rules,
    commands=commands,
    sentences=sentences,
    board=_board,
    rulebook=lambda: rulebook,
    page=_page,
    why=_why,
    cards=CardGame(packs=lambda: pack, playtest=_playtest, hand=_hand, plain=lambda: describe, guide=_guide),
    ending=Ending(
        has_begun=lambda state: state.over,
        marks=standing_marks,
        adjustment=lambda bearer, effect: ["adjust", f"{effect}@{bearer}"],
        example="cash+20",
    ),
)
