"""Ghost Island: what this round's settlement would bring under each result."""

from typing import NamedTuple

from rulesets.island.cards import has_blanks
from rulesets.island.effects.moments import reach
from rulesets.island.events import Result, TableSource
from rulesets.island.settlement import election_table, outcome, settled
from rulesets.island.state import ROUNDS, Decree, State, WaitingEffect
from rulesets.island.turns import check_playing


class Prospect(NamedTuple):
    worth: dict[str, int]
    prices: dict[str, int]
    votes_needed: int | None  # This result needs at least this many more votes. None means that a card rules it out.
    table: TableSource  # This says whose price table the result uses.
    winners: tuple[str, ...]  # These players win the game, if this is its last settlement.


def left_out(state: State) -> list[WaitingEffect]:
    """List what waits for this settlement but needs a value, and so cannot be foreseen."""
    moments = ("count", "settle", "end") if state.round == ROUNDS else ("count", "settle")
    return [one for one in state.waiting if one.when.moment in moments and has_blanks(one.words)]


def forecast(state: State) -> dict[Result, Prospect]:
    check_playing(state)
    known = tuple(one for one in state.waiting if one not in left_out(state))
    state, _events = reach(state._replace(waiting=known), "count")
    lead = state.votes["blue"] - state.votes["green"]
    if state.decree == "reverse":
        lead = -lead
    votes_needed: dict[Result, int | None] = {"blue": max(1 - lead, 0), "green": max(1 + lead, 0), "tie": abs(lead)}
    if state.decree in votes_needed:
        votes_needed = {result: 0 if result == state.decree else None for result in votes_needed}
    prospects = {}
    for result, needed in votes_needed.items():
        supposed = state._replace(decrees=(Decree(result, state.round),))
        after, _events = settled(supposed, result)
        worth = {name: after.worth(name) for name in state.seats}
        _moves, source = election_table(result, state.rules)
        ending = outcome(after)
        winners = ending.winners if ending else ()
        prospects[result] = Prospect(worth, dict(after.prices), needed, source, winners)
    return prospects


def votes_to_come(state: State) -> int:
    """Count the votes that the roles still to play allow."""
    players = [state.players[name] for name in state.order]
    return sum(player.votes_left for player in players if not player.done)
