"""The one command of any other table game, and its `Kind`."""

from referee.command.declaration import Family
from referee.command.parameters import many
from referee.command.session import Session
from referee.games.kind import Kind
from referee.games.other import view
from rulesets.errors import N_
from rulesets.game import Event
from rulesets.other import rules
from rulesets.words import parse_players

commands = Family("other")
commands.also_called({"new": "開局 开局"})


@commands.new(
    N_(
        "Start a game of which only the result is kept, by `report`.\nFor an event of such games, use "
        "`tournament new --game other`."
    ),
    "other new Ann Bob Cy",
)
@many("players", "PLAYER")
def new(session: Session, players: tuple[str, ...]) -> rules.New:
    return rules.New(parse_players(players))


KIND: Kind[rules.State, Event] = Kind(rules, commands, view, board=lambda: view, rulebook=lambda: view)
