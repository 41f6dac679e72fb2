"""What a desk, a table or a hand may do. Each check lets the organiser pass."""

from referee.framework.callers import Caller, ForbiddenError
from referee.framework.declaration import Command, CommandGroup, Values
from referee.framework.options import Options
from referee.framework.session import Session
from referee.framework.types import Word
from referee.games import kinds
from referee.journal.entries import Entry
from referee.journal.games import Game
from referee.journal.position import Position
from rulesets.errors import N_
from rulesets.words import fold, pick_player

_FOR_REFEREES = ("force", "price", "save")  # These options overrule the rules, or change the known cards.


def check_options(session: Session, typed: Options) -> None:
    if session.caller and typed != Options():
        raise ForbiddenError(N_("Options such as -t, --json and --dry-run cannot be typed at this address."))


def check_command(session: Session, command: Command | CommandGroup | None) -> None:
    """Refuse a command that is not declared for the address. This comes before its words are read."""
    if session.caller and not (isinstance(command, Command) and session.caller.kind in command.at):
        raise ForbiddenError(N_("That command cannot be given at this address. Ask the organiser."))


def check_values(session: Session, command: Command, values: Values) -> None:
    """Refuse a command for what it names: a file, another's game or hand, or something that is held."""
    caller = session.caller
    if not caller:
        return
    paths = [param for param in command.params if isinstance(param.type, Word) and param.type.is_path]
    if any(values[str(param.name)] not in (None, ()) for param in paths):
        raise ForbiddenError(N_("No file can be read or written from this address."))
    for name in _FOR_REFEREES:
        if caller.kind != "desk" and values.get(name) is not None and values[name] is not False:
            raise ForbiddenError(N_("Only a referee can use {option}."), option=f"--{name}")
    named = [name for name in (session.line.game, values.get("game"), *values.get("games", ())) if name is not None]
    if caller.game and any(fold(name) != fold(caller.game) for name in named):
        raise ForbiddenError(N_("This address is for {game} alone."), game=caller.game)
    _check_not_held(session, caller, command, named)
    if caller.kind == "hand":
        _check_hand(session, caller, command, values)


def _check_not_held(session: Session, caller: Caller, command: Command, games: list[str]) -> None:
    from referee.tournament.store import store_of
    from referee.tournament.views.public import held_part, is_held

    held = ForbiddenError(N_("The organiser is holding this back for now."))
    tournament = store_of(session).find()
    if command.shows and tournament and is_held(tournament, command.shows):
        raise held
    for header in filter(None, map(session.games.named, games)):
        part = held_part(tournament, header)
        if header.is_retired or part == "seats":
            raise held
        if part and caller.kind == "hand" and session.load(header).position.outcome:
            raise held


def _check_hand(session: Session, caller: Caller, command: Command, values: Values) -> None:
    """This comes before the rules see the command, since their refusal could tell what another player holds."""
    position = session.game(write=command.role == "play").position
    if "player" in values:
        typed = values["player"]
        if typed is not None and pick_player(typed, position.state.seats) != caller.name:
            raise _not_yours(caller)
        values["player"] = typed or caller.name
    if command.role == "play" and caller.name not in kinds.dealer(position.kind).rules.waiting(position.state):
        raise ForbiddenError(N_("The game is not waiting for {player} just now."), player=caller.name)


def _not_yours(caller: Caller) -> ForbiddenError:
    return ForbiddenError(N_("This address is for {player}'s own cards and decisions."), player=caller.name)


def _cards_are_hidden() -> ForbiddenError:
    return ForbiddenError(
        N_("In a dealt game that could show a hidden card, so it is for the player or the organiser.")
    )


def check_amending(session: Session, game: Game) -> None:
    if session.caller and game.position.is_dealt:
        raise _cards_are_hidden()


def check_undoing(session: Session, position: Position) -> None:
    """The end of a dealt game turns cards up, so a desk may not go back to when they were hidden."""
    if session.caller and position.is_dealt and position.ruleset.outcome(position.state):
        raise _cards_are_hidden()


def check_play(session: Session, command: Command, position: Position) -> None:
    """Keep a desk from trying a player's cards, since the refusal would tell whether they hold them."""
    caller = session.caller
    if caller and caller.kind == "desk" and position.is_dealt and command.group and not command.is_public:
        raise _cards_are_hidden()


def check_decision(session: Session, position: Position, entry: Entry) -> None:
    """Refuse a hand's entry unless it is its own player's decision, and ends nobody's turn for them."""
    caller = session.caller
    if not caller or caller.kind != "hand":
        return
    rules = kinds.dealer(position.kind).rules
    state = position.state
    if rules.actor(state, entry.action) != caller.name or rules.implied_pass(state, state, entry.action):
        raise _not_yours(caller)
