"""The sentences that explain the expert's advice. They give its chances of a seat as the guesses that they are."""

from collections.abc import Sequence

from rulesets.election.cards import Character
from rulesets.election.state import State
from rulesets.errors import Text
from solvers.election.boards import Move
from solvers.election.evaluator import Evaluator, chance_to_land
from solvers.election.forecast import NO_CHANCE


def for_line(state: State, line: Sequence[Character]) -> Text:
    strongest = max(line, key=lambda card: card.power)
    district = line.index(strongest) + 1
    if strongest.power >= state.council(district).power:
        return Text(
            "This line did well against sampled rivals. Your strongest card goes to district {n}, "
            "where its power is enough for the council too.",
            n=district,
        )
    return Text("This line did well against sampled rivals. Your strongest card goes to district {n}.", n=district)


def for_play(evaluator: Evaluator, move: Move) -> Text:
    lands = _percent(chance_to_land(evaluator.board, move))
    if move.aim.target.player == evaluator.player:
        odds = Text("Its chance to land is about {n}%.", n=lands)
    else:
        odds = Text("Its chance to land is about {n}%, against a press conference.", n=lands)
    change = _change(evaluator, move, is_good=True) or Text(
        "It does little alone, but may help with cards that follow."
    )
    return Text("{odds} {change}", odds=odds, change=change)


def for_conference(evaluator: Evaluator, move: Move) -> Text:
    change = _change(evaluator, move, is_good=False)
    if change:
        return Text("A press conference may cancel the card. {change}", change=change)
    return Text("The card does little or nothing for you, and a press conference is free.")


def for_no_conference(evaluator: Evaluator, move: Move) -> Text:
    change = _change(evaluator, move, is_good=True)
    if change:
        return Text("The card helps you. {change}", change=change)
    return Text("Let the card land: on the whole it does you no harm.")


def for_ending(*, could_play: bool, is_last_turn: bool, held: int, discards: int) -> Text:
    why = Text("No card is worth playing now.") if could_play else Text("You can play no more in this turn.")
    if is_last_turn or not held:
        return why
    if discards:
        return Text(
            "{why} Your hand is refilled next turn, and new cards should serve you better than those discarded.",
            why=why,
        )
    return Text("{why} You hold nothing that a new card is likely to beat.", why=why)


def _change(evaluator: Evaluator, move: Move, *, is_good: bool) -> Text | None:
    """Describe what the card would do in the district where it does the player most good, or most harm."""
    sign = 1 if is_good else -1
    after_this_turn = move.aim.player == evaluator.player  # Their own card is judged as if it were their last.
    effects = []
    for now, then in evaluator.changes(evaluator.board.after(move)):
        before = evaluator.forecast_in(now, after_this_turn=after_this_turn)
        after = evaluator.forecast_in(then, after_this_turn=after_this_turn)
        effects.append(
            (sign * evaluator.gain_in(now, then, after_this_turn=after_this_turn), now.number, before, after)
        )
    if not effects:
        return None
    size, district, before, after = max(effects, key=lambda effect: effect[0])
    if size <= 0:
        return None

    def seat_chances(player: str) -> tuple[int, int]:
        return _percent(before.get(player, NO_CHANCE).seat), _percent(after.get(player, NO_CHANCE).seat)

    old, new = seat_chances(evaluator.player)
    if sign * (new - old) > 0:
        return Text(
            "If it lands, your chance in district {n} goes from about {old}% to {new}%.", n=district, old=old, new=new
        )
    council_before = before.get(evaluator.player, NO_CHANCE).council
    council_after = after.get(evaluator.player, NO_CHANCE).council
    if new and is_good and council_after > council_before:
        return Text("If it lands, you are likelier to take the council of district {n}.", n=district)
    # Find the rival whose loss of ground is good, or whose gain is bad.
    rises = {player: seat_chances(player) for player in evaluator.state.seats if player != evaluator.player}
    rival = max(rises, key=lambda player: sign * (rises[player][0] - rises[player][1]))
    old, new = rises[rival]
    if sign * (old - new) > 0:
        return Text(
            "If it lands, {rival}'s chance in district {n} goes from about {old}% to {new}%, which bears on the title.",
            rival=rival,
            n=district,
            old=old,
            new=new,
        )
    return None


def _percent(chance: float) -> int:
    return round(100 * chance)
