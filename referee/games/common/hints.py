"""What the expert bot would do in a person's seat of a dealt game, as a line to type."""

from typing import NamedTuple

from referee.games import kinds
from referee.journal.position import Position
from referee.text.language import render
from rulesets.dealing import dealt_out
from rulesets.errors import RuleError, Text
from rulesets.game import game_over
from rulesets.words import command_line
from solvers.dealer import Advice


class Hint(NamedTuple):
    command: str
    advice: Advice
    message: str  # This is the advice's reason, translated.


def hint_for(position: Position, player: str) -> Hint:
    """Ask the expert bot. The hint is refused unless the game waits for this person."""
    _check_awaited(position, player)
    advice = kinds.dealer(position.kind).advise(position.state, player)
    words = kinds.card_game(position.kind).hand().as_typed(position.state, advice.action)
    return Hint(command_line(words), advice, render(advice.reason))


def check_going_on(position: Position) -> None:
    if position.stuck:
        raise position.stuck.refusal()
    if position.abandoned:
        raise RuleError("game_over", None, "This game is abandoned. `undo` takes that back.")
    if position.outcome:
        raise game_over()


def _check_awaited(position: Position, player: str) -> None:
    check_going_on(position)
    bots = dict(dealt_out(position.state.dealt).bots)
    if player in bots:
        raise RuleError(
            "dealt_game",
            None,
            "{player} is a bot, and plays by itself. If it is waiting, type `autoplay`.",
            player=player,
        )
    waiting = kinds.dealer(position.kind).rules.waiting(position.state)
    if player in waiting:
        return
    refusal = RuleError("out_of_turn", None, "{player} has nothing to decide just now.", player=player)
    if any(name in bots for name in waiting):
        refusal.lines.append(Text("Next: `autoplay`, for the bots to go on"))
    elif waiting:
        refusal.lines.append(Text("The game waits for {players}.", players=waiting))
    raise refusal
