"""One player's payments in Ghost Island, with the running balance."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeGuard, assert_never

from referee.framework.answer import Answer, Data
from referee.games.island.describe import source_of
from referee.games.island.sentences import blanks, income_sum, signed
from referee.journal.position import Played
from referee.text.language import _
from referee.text.layout import table, wrap
from rulesets.game import Action
from rulesets.island.actions import Adjust, PlayEvent, Skill
from rulesets.island.cards import EVENT_CARDS
from rulesets.island.events import GameEvent, Payment, Transferred
from rulesets.island.state import State
from rulesets.packs import join_effects

_PURPOSE_ROOM = 41  # This is what 80 columns leave for "For".


class Source(NamedTuple):
    """Name the card or correction behind a payment."""

    text: str = ""
    card: str | None = None
    by: str | None = None


class Item(NamedTuple):
    n: int  # This is the number of the payment's entry.
    round: int  # This is the round in which the entry was made.
    event: Payment | Transferred
    amount: int
    balance: int
    source: Source


def _is_payment(event: GameEvent) -> TypeGuard[Payment]:
    return "balance" in event


def _source(action: Action, before: State) -> Source:
    match action:
        case PlayEvent():
            card = action.name or join_effects(action.effects)
            return Source(_("{card}, played by {player}", card=card, player=action.player), action.name, action.player)
        case Skill():
            role = before.players[action.player].acting
            card = role.name or _("role {n}", n=role.number)
            return Source(_("{player}'s skill as {card}", card=card, player=action.player), role.name, action.player)
        case Adjust():
            return Source(_("a correction: {why}", why=action.why))
    return Source()


def _items(name: str, played: Sequence[Played[State, GameEvent]]) -> Iterator[Item]:
    before = played[0].position.state
    balance = 0
    for entry in played:
        source = _source(entry.entry.action, before)
        for event in entry.events:
            if event["kind"] == "set_off":
                source = Source(source_of(event["card"], event["entry"]), event["card"], event["bearer"])
            elif _is_payment(event) and event["player"] == name and event["amount"]:
                balance = event["balance"]
                yield Item(entry.n, before.round, event, event["amount"], balance, source)
            elif event["kind"] == "transfer" and name in (event["giver"], event["taker"]) and event["n"]:
                if event["good"] == EVENT_CARDS:
                    continue
                cash = 0 if event["good"] else event["n"]
                amount = cash if name == event["taker"] else -cash
                balance += amount
                yield Item(entry.n, before.round, event, amount, balance, source)
        before = entry.position.state


def _transfer(name: str, event: Transferred, source: str) -> str:
    facts = blanks(event) | {"source": source}
    is_taker = name == event["taker"]
    if event["good"] and is_taker:
        return _("{n} {good} from {giver}: {source}", **facts)
    if event["good"]:
        return _("{n} {good} to {taker}: {source}", **facts)
    return _("from {giver}: {source}", **facts) if is_taker else _("to {taker}: {source}", **facts)


def _purpose(name: str, item: Item) -> str:
    payment = item.event
    facts = blanks(payment)
    match payment["kind"]:
        case "capital":
            return _("capital")
        case "bought":
            return _("buys {good}: {n} × {price}", **facts)
        case "sold":
            if payment.get("is_typed_price"):
                return _("sells {good}: {n} × {price}", **facts)
            return _("sells {good}: {n} × ({price} + {management})", **facts)
        case "voted":
            return _("votes for {camp}: {n} × {price}", **facts)
        case "fee":
            return _("fee: {source}", source=item.source.text)
        case "cash":
            return item.source.text
        case "transfer":
            return _transfer(name, payment, item.source.text)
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
                "n": item.n,
                "round": item.round,
                "event": item.event["kind"],
                "rule": item.event["rule"],
                "amount": item.amount,
                "balance": item.balance,
                "card": item.source.card,
                "by": item.source.by,
                "message": _purpose(name, item),
            }
            for item in items
        ]
        return {"player": name, "cash": played[-1].position.state.cash(name), "payments": payments}

    def text() -> str:
        headers = [_("Entry"), _("Round"), _("Amount"), _("Balance"), _("For")]
        rows = [
            [item.n, item.round or "", signed(item.amount), item.balance, wrap(_purpose(name, item), _PURPOSE_ROOM)]
            for item in items
        ]
        return _("{player}'s ledger", player=name) + "\n" + table(headers, rows, right=range(4))

    return Answer(data, text)
