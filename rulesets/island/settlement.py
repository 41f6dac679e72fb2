"""G11, G12 and G14: income, drift, the election and the final valuation."""

from collections.abc import Mapping
from typing import Any

from rulesets.errors import Illegal
from rulesets.game import Event, Outcome, changed, places
from rulesets.island.actions import Settle
from rulesets.island.cards import GOODS, Lots
from rulesets.island.effects import moved
from rulesets.island.state import ROUNDS, State, Step
from rulesets.island.switches import HOUSE, parse_moves
from rulesets.island.turns import check_playing, end_turn, must_hire_first, start_round
from rulesets.switches import Rules

_DRIFT = tuple((name, good.drift) for name, good in GOODS.items())
_TABLES: dict[str, Lots] = {
    "blue": tuple((name, good.if_blue) for name, good in GOODS.items()),
    # The rulebook prints neither of these. They are ours.
    "green": tuple((name, -good.if_blue) for name, good in GOODS.items()),
    "tie": (),
}


def pay_income(state: State) -> Step:
    """G11: every card pays its income."""
    events = []
    for name in state.order:
        player = state.players[name]
        parts: list[dict[str, Any]] = [
            {
                "good": good,
                "n": n,
                "income": GOODS[good].income,
                "times": player.dividends if GOODS[good].is_stock or state.rules["dividends"] == "all" else 1,
            }
            for good, n in player.goods.items()
            if GOODS[good].income
        ]
        total = sum(part["n"] * part["income"] * part["times"] for part in parts)
        state, event = state.pay(name, total, "income", "G11", parts=parts)
        events.append(event)
    return state, events


def election_result(votes: Mapping[str, int]) -> str:
    return "blue" if votes["blue"] > votes["green"] else "green" if votes["green"] > votes["blue"] else "tie"


def election_table(result: str, rules: Rules) -> tuple[Lots, str]:
    """G12: how prices move for a result, and whose table that is."""
    if result == "blue":
        return _TABLES[result], "rulebook"
    return (_TABLES[result], HOUSE) if rules[result] == HOUSE else (parse_moves([rules[result]]), "own")


def _shifted(prices: Mapping[str, int], moves: Lots, rules: Rules) -> dict[str, int]:
    after = dict(prices)
    for good, spaces in moves:
        after[good] = moved(after[good], spaces, rules)
    return after


def settled(state: State, result: str, moves: Lots | None = None) -> Step:
    """Income, then drift, then the election. `settle` and a forecast both come here."""
    state, events = pay_income(state)
    table, source = election_table(result, state.rules) if moves is None else (moves, "typed")
    drifted = _shifted(state.prices, _DRIFT, state.rules)
    prices = _shifted(drifted, table, state.rules)
    events.append(Event("election", "G12", {**state.votes, "result": result, "table": source}))
    events.append(Event("prices", "G12", {"before": state.prices, "drifted": drifted, "after": prices}))
    return changed(state, prices=prices, over=state.round == ROUNDS), events


def settle(state: State, action: Settle, strict: bool) -> Step:
    check_playing(state)
    while name := state.in_turn:
        if strict and state.must_hire:
            raise must_hire_first(name)
        state = end_turn(state, name)
    state, events = settled(state, election_result(state.votes), action.moves)
    if state.over:
        return state, [*events, valuation(state)]
    state, started = start_round(state)
    return state, events + started


def _rank(state: State, name: str) -> tuple[int, ...]:
    """G14: worth, then the lower conscience, then the lower number. G15: those who left come last."""
    if name in state.left:
        return ()
    role = state.players[name].acting
    return state.worth(name), -role.conscience, -role.number


def outcome(state: State) -> Outcome | None:
    if not state.over:
        return None
    ranked = places({name: _rank(state, name) for name in state.seats})
    return Outcome(ranked[0], {name: state.worth(name) for name in state.seats}, ranked)


def reported(worth: Mapping[str, int], winner: str | None) -> Outcome:
    """G14's tie-break needs the roles, so the table must say who won a tie."""
    leaders = places(worth)[0]
    if winner not in leaders and (winner or leaders[1:]):
        raise Illegal(
            "wrong_winner",
            "G14",
            "The highest worth wins, and a tie needs --winner. That must be one of: {players}.",
            players=leaders,
        )
    ranked = places({name: (n, name == winner) for name, n in worth.items()})
    return Outcome(ranked[0], worth, ranked)


def valuation(state: State) -> Event:
    """G14, with its working."""
    ranked = sorted(state.present, key=lambda name: _rank(state, name), reverse=True)
    rows = [
        {
            "player": name,
            "cash": state.players[name].cash,
            "goods": [
                {"good": good, "n": n, "price": state.prices[good]} for good, n in state.players[name].goods.items()
            ],
            "worth": state.worth(name),
            "conscience": state.players[name].acting.conscience,
            "number": state.players[name].acting.number,
        }
        for name in ranked
    ]
    tied = [row for row in rows if row["worth"] == rows[0]["worth"]]
    tie_break = None if len(tied) == 1 else "conscience" if tied[0]["conscience"] != tied[1]["conscience"] else "number"
    return Event("result", "G14", {"players": rows, "winner": ranked[0], "tie_break": tie_break})
