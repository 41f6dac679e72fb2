"""G11, G12 and G14: income, drift, the election and the final valuation."""

from collections.abc import Mapping

from rulesets.effects.grammar import StandingMark, standing
from rulesets.errors import RuleError
from rulesets.game import Outcome, places
from rulesets.island.actions import Settle
from rulesets.island.cards import GOODS, Lots
from rulesets.island.effects.apply import moved
from rulesets.island.effects.lasting import end_what_lasted
from rulesets.island.effects.moments import at_settlement, reach
from rulesets.island.events import (
    Election,
    GameEvent,
    Holding,
    IncomePart,
    Prices,
    Result,
    TableSource,
    TieBreak,
    Valuation,
    Worth,
)
from rulesets.island.state import ROUNDS, Player, State, Step
from rulesets.island.switches import HOUSE, IslandRules, parse_moves
from rulesets.island.turns import check_playing, end_turn, must_hire_first, start_round

_DRIFT = tuple((name, good.drift) for name, good in GOODS.items() if good.drift)
_TABLES: dict[Result, Lots] = {
    "blue": tuple((name, good.if_blue) for name, good in GOODS.items()),
    # The rulebook prints neither of these. They are ours.
    "green": tuple((name, -good.if_blue) for name, good in GOODS.items()),
    "tie": (),
}


def _income_parts(player: Player, rules: IslandRules) -> list[IncomePart]:
    parts: list[IncomePart] = []
    for name, n in player.goods.items():
        good = GOODS[name]
        if good.income:
            times = player.income_times(name, rules)
            parts.append({"good": name, "n": n, "income": good.income, "times": times})
    return parts


def pay_income(state: State) -> Step:
    """G11: every card pays its income."""
    events: list[GameEvent] = []
    players = dict(state.players)
    for name in state.order:
        player = players[name]
        parts = _income_parts(player, state.rules)
        total = sum(part["n"] * part["income"] * part["times"] for part in parts)
        balance = player.cash + total
        if total:
            players[name] = player._replace(cash=balance)
        events.append(
            {"kind": "income", "rule": "G11", "player": name, "parts": parts, "amount": total, "balance": balance}
        )
    return state._replace(players=players), events


def election_table(result: Result, rules: IslandRules) -> tuple[Lots, TableSource]:
    """G12: return how prices move for a result, and whose table that is."""
    if result == "blue":
        return _TABLES[result], "rulebook"
    if rules[result] == HOUSE:
        return _TABLES[result], "house"
    return parse_moves([rules[result]]), "own"


def _shifted(prices: Mapping[str, int], moves: Lots, rules: IslandRules) -> dict[str, int]:
    after = dict(prices)
    for good, spaces in moves:
        after[good] = moved(after[good], spaces, rules)
    return after


def settled(state: State, result: Result, moves: Lots | None = None) -> Step:
    """Pay income, then apply the drift and the election. `settle` and a forecast both use this."""
    state, events = pay_income(state)
    source: TableSource = "typed"
    if moves is None:
        moves, source = election_table(result, state.rules)
    drifted = _shifted(state.prices, _DRIFT, state.rules)
    prices = _shifted(drifted, moves, state.rules)
    votes = state.votes
    election = Election(
        kind="election", rule="G12", blue=votes["blue"], green=votes["green"], result=result, table=source
    )
    if state.decree:
        election["decree"] = state.decree
    events.append(election)
    events.append(Prices(kind="prices", rule="G12", before=state.prices, drifted=drifted, after=prices))
    state = state._replace(prices=prices, over=state.round == ROUNDS)
    if not state.waiting:
        return state, events
    state, set_off = at_settlement(state, is_end=state.over)
    return state, events + set_off


def settle(state: State, action: Settle, strict: bool) -> Step:
    """End the round, and start the next or value each player's holdings."""
    check_playing(state)
    while name := state.in_turn:
        if strict and state.must_hire:
            raise must_hire_first(name)
        state = end_turn(state, name)
    state, set_off = reach(state, "count") if state.waiting else (state, [])
    state, paid = settled(state, state.result, action.moves)
    state, ended = end_what_lasted(state)
    events = set_off + paid + ended
    if state.over:
        return state, [*events, valuation(state)]
    state, started = start_round(state)
    return state, events + started


def _rank(state: State, name: str) -> tuple[int, ...]:
    """G14: players rank by worth, then the lower conscience, then the lower number. G15: those who left come last."""
    if name in state.left:
        return ()
    role = state.players[name].acting
    return state.worth(name), -role.conscience, -role.number


def outcome(state: State) -> Outcome | None:
    if not state.over:
        return None
    ranked = places({name: _rank(state, name) for name in state.seats})
    return Outcome(ranked[0], {name: state.worth(name) for name in state.seats}, ranked)


def reported(worth: Mapping[str, float], winner: str | None) -> Outcome:
    """G14's tie-break needs the roles, so the table must say who won a tie."""
    leaders = places({name: (n,) for name, n in worth.items()})[0]
    is_settled = winner in leaders if winner else len(leaders) == 1
    if not is_settled:
        raise RuleError(
            "wrong_winner",
            "G14",
            "The highest worth wins, and a tie needs --winner. That must be one of: {players}.",
            players=leaders,
        )
    ranked = places({name: (n, name == winner) for name, n in worth.items()})
    return Outcome(ranked[0], worth, ranked)


def standing_marks(state: State) -> list[StandingMark]:
    return [mark for name in state.present for mark in standing(name, state.players[name].marks)]


def valuation(state: State) -> Valuation:
    """G14: value each player's holdings, and show the working."""
    ranked = sorted(state.present, key=lambda name: _rank(state, name), reverse=True)
    worths = [_worth(state, state.players[name]) for name in ranked]
    return Valuation(
        kind="result",
        rule="G14",
        players=worths,
        winner=ranked[0],
        tie_break=_tie_break(worths),
        marks=standing_marks(state),
    )


def _worth(state: State, player: Player) -> Worth:
    return Worth(
        player=player.name,
        cash=player.cash,
        goods=[Holding(good=good, n=n, price=state.prices[good]) for good, n in player.goods.items()],
        worth=state.worth(player.name),
        conscience=player.acting.conscience,
        number=player.acting.number,
    )


def _tie_break(ranked: list[Worth]) -> TieBreak:
    """Return what set the winner apart from the runner-up, if worth did not."""
    if len(ranked) == 1:
        return None
    winner, runner_up = ranked[:2]
    if winner["worth"] != runner_up["worth"]:
        return None
    return "conscience" if winner["conscience"] != runner_up["conscience"] else "number"
