"""The one command of any other table game, and its `GameDefinition`."""

from referee.framework.declaration import CommandGroup
from referee.framework.parameters import many
from referee.framework.session import Session
from referee.games.definition import GameDefinition
from referee.games.other import view
from rulesets.errors import N_
from rulesets.game import Event
from rulesets.other import rules
from rulesets.words import parse_players

commands = CommandGroup("other", topic="event")


@commands.new(
    N_(
        "Start a game of which only the result is kept, by `report`.\nFor an event of such games, use "
        "`tournament new --game other`."
    ),
    "other new Ann Bob Cy",
    chinese="開局 开局",
)
@many("players", "PLAYER")
def new(session: Session, players: tuple[str, ...]) -> rules.New:
    return rules.New(parse_players(players))


KIND: GameDefinition[rules.State, Event] = GameDefinition(
    ruleset=rules, commands=commands, sentences=view, board=lambda: view, rulebook=lambda: view
)
