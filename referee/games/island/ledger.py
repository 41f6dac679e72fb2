"""One player's payments in Ghost Island, with the running balance."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeGuard, assert_never

from referee.command.answer import Answer, Data
from referee.games.island.sentences import blanks, income_sum, signed
from referee.journal.position import Played
from referee.text.language import _
from referee.text.layout import table
from rulesets.errors import N_
from rulesets.island.events import Cause, GameEvent, Payment
from rulesets.island.state import State

_CAUSES: dict[Cause, str] = {"G5": N_("an event"), "G6": N_("a skill"), None: N_("a correction")}


class Item(NamedTuple):
    n: int  # of its entry
    round: int  # as the entry was made
    payment: Payment


def _is_payment(event: GameEvent) -> TypeGuard[Payment]:
    return "balance" in event


def _items(name: str, played: Sequence[Played[State, GameEvent]]) -> Iterator[Item]:
    round_before = 0
    for entry in played:
        for event in entry.events:
            if _is_payment(event) and event["player"] == name and event["amount"]:
                yield Item(entry.n, round_before, event)
        round_before = entry.position.state.round


def _purpose(payment: Payment) -> str:
    facts = blanks(payment)
    match payment["kind"]:
        case "capital":
            return _("capital")
        case "bought":
            return _("buys {good}: {n} × {price}", **facts)
        case "sold":
            return _("sells {good}: {n} × ({price} + {management})", **facts)
        case "voted":
            return _("votes for {camp}: {n} × {price}", **facts)
        case "fee":
            return _("event fee")
        case "cash":
            return _(_CAUSES[payment["rule"]])
        case "hired":
            return _("buys role {number}", **facts)
        case "hired_spare":
            return _("buys a spare role")
        case "income":
            return _("income: {terms}", terms=income_sum(payment))
        case _:
            assert_never(payment)


def ledger_answer(name: str, played: Sequence[Played[State, GameEvent]]) -> Answer:
    items = list(_items(name, played))

    def data() -> Data:
        payments = [
            {
                "n": n,
                "round": round_,
                "event": payment["kind"],
                "rule": payment["rule"],
                "amount": payment["amount"],
                "balance": payment["balance"],
                "message": _purpose(payment),
            }
            for n, round_, payment in items
        ]
        return {"player": name, "cash": played[-1].position.state.cash(name), "payments": payments}

    def text() -> str:
        headers = [_("Entry"), _("Round"), _("Amount"), _("Balance"), _("For")]
        rows = [
            [n, round_ or "", signed(payment["amount"]), payment["balance"], _purpose(payment)]
            for n, round_, payment in items
        ]
        return _("{player}'s ledger", player=name) + "\n" + table(headers, rows, right=range(4))

    return Answer(data, text)
