"""Ghost Island in words: every sum with its working."""

from collections.abc import Iterator
from typing import assert_never

import attrs

from referee.games.island.describe import bent_rule, source_of
from referee.games.island.prompts import next_step, progress
from referee.text.language import _, name_in_language, render
from referee.text.layout import pad, width
from rulesets.dealing import Pass
from rulesets.effects.grammar import reminder, unsettled
from rulesets.errors import N_, Text
from rulesets.game import Action
from rulesets.island import actions
from rulesets.island.cards import EVENT_CARDS, Effect, Role, named_in
from rulesets.island.events import Election, GameEvent, Income, Prices, Reordered, Result, Transferred, Valuation
from rulesets.island.state import State
from rulesets.island.words import camp_name, good_name, trait_name
from rulesets.seats import Leave

__all__ = ["next_step", "progress", "reminders", "sentence"]

RESULTS: dict[Result, str] = {"blue": N_("blue wins"), "green": N_("green wins"), "tie": N_("it is a tie")}
_HOUSE: dict[Result, str] = {
    "green": N_("The rulebook gives no table for green, so this is our house table: the opposite of blue."),
    "tie": N_("The rulebook gives no table for a tie, so this is our house table: nothing moves."),
}


def sentence(event: GameEvent) -> str:
    facts = blanks(event)
    match event["kind"]:
        case "capital":
            if not event["rule"]:
                return _("{player} has a capital of {amount} (a house rule).", **facts)
            return _("{player} has a capital of {amount} (G2).", **facts)
        case "dealt_out":
            return _("Everyone is dealt three roles (G1).")
        case "role":
            return _("{player} starts as {role} (G1).", **facts)
        case "no_start":
            return _("{player} takes no starting goods (G2).", **facts)
        case "round":
            return _("Round {round}: the order is {players} (G3), and a vote costs {vote_price}.", **facts)
        case "order":
            return _order(event)
        case "turn_ended":
            return _("{player}'s turn ends (G3).", **facts)
        case "left":
            return _("{player} leaves, and their goods return to the supply (G15).", **facts)

        case "bought":
            return _("{player} buys {good}: {n} × {price} = {size}, leaving {balance} ({rule}).", **facts)
        case "sold":
            if event.get("is_typed_price"):
                return _("{player} sells {good}: {n} × {price} = {size}, making {balance} ({rule}).", **facts)
            return _(
                "{player} sells {good}: {n} × ({price} + {management}) = {size}, making {balance} ({rule}).", **facts
            )
        case "voted":
            return _(
                "{player} votes for {camp}: {n} × {price} = {size}, leaving {balance}. "
                "Blue {blue}, green {green} (G8).",
                **facts,
            )

        case "fee":
            return _("{player} pays a fee of {size}, leaving {balance} (G5).", **facts)
        case "no_fee":
            return _("{player} has conscience 3, so pays no fee (G5).", **facts)
        case "moved":
            went_all_the_way = event["new"] == event["old"] + event["spaces"]
            remark = "" if went_all_the_way else _(" The track ends there (G13).")
            return _("{good} {spaces:+}: {old} → {new}.", **facts) + remark
        case "votes":
            return _("The votes are now blue {blue}, green {green}.", **facts)
        case "no_effect":
            return _("The card changes nothing.")
        case "cash":
            return _("{player}: cash {amount:+}, now {balance}.", **facts) + _shortfall(event["asked"], event["amount"])
        case "held":
            return _("{player}: {good} cards {n:+}.", **facts) + _shortfall(event["asked"], event["n"])
        case "drew":
            return _("{player} draws {n:event card|event cards}.", **facts)
        case "discarded":
            if not event["n"]:
                return _("{player} has no event card to discard.", **facts)
            return _("{player} discards {n:event card|event cards}.", **facts) + _shortfall(event["asked"], event["n"])
        case "transfer":
            return _transfer(event) + _shortfall(event["asked"], event["n"])
        case "nobody":
            return _("`{effect}` finds nobody to act on.", **facts)
        case "trait":
            if event["value"] is None:
                return _("{player}: {trait} {change}, until round {until} is settled.", **facts)
            return _("{player}: {trait} {change}, now {value}, until round {until} is settled.", **facts)
        case "trait_ended":
            return _("{player}: {trait} {change} ends.", **facts)
        case "laid":
            return _("{card} leaves an effect waiting for its moment.", card=source_of(event["card"], None))
        case "set_off":
            return _("{card} now takes effect:", card=source_of(event["card"], event["entry"]))
        case "copied":
            if not event["effects"]:
                return _("There is no earlier card to copy.")
            return _("The last card's effects happen again:")
        case "cancelled":
            return _("The card just played is cancelled. Its fee stays paid.")
        case "trade":
            return _bent(Effect("trade", good=event.get("good"), text=event["trade"]), event["player"], event["until"])
        case "decreed":
            return _bent(Effect("result", text=event["result"]), None, event["until"])
        case "marked":
            if event["until"]:
                return _("{player} is marked '{mark}', until round {until} is settled.", **facts)
            return _("{player} is marked '{mark}'.", **facts)
        case "unmarked":
            if not event["marks"]:
                return _("{player} has no such mark.", **facts)
            return _("{player}'s mark ends: {marks}.", **facts)
        case "dividends":
            if "until" in event:
                return _bent(Effect("dividends", event["times"], event.get("good")), event["player"], event["until"])
            return _("{player}'s dividends count × {times} this round (G11).", **facts)
        case "banned":
            return _("{player} may not trade stocks until their turn next ends (G7).", **facts)

        case "market":
            return _("On sale: {roles}. The cheapest costs {cheapest} (G9).", **facts)
        case "short":
            return _(
                "Warning: {player} can raise only {cash} of {price}, and pays that (G10). "
                "If the price is a typo, `undo`.",
                **facts,
            )
        case "hired":
            return _("{player} buys role {number} for {size}, leaving {balance} (G9).", **facts)
        case "hired_spare":
            return _("{player} buys a spare role for {size}, leaving {balance} (G9).", **facts)
        case "next_role":
            return _("{player}'s turn ends. Next round they are {role}.", **facts)

        case "income":
            return _income(event)
        case "election":
            return _election(event) + _own_table_advice(event)
        case "prices":
            return _prices(event)
        case "finished":
            return _(
                "The game is ended in round {n}, unsettled, at today's prices (G16, our ruling).", n=event["round"]
            )
        case "result":
            return _valuation(event)
        case _:
            assert_never(event)


def _bent(effect: Effect, player: str | None, until: int) -> str:
    return _("Until round {until} is settled, {rule}.", until=until, rule=bent_rule(effect, player))


def newcomer_sentence(event: GameEvent) -> str:
    """Say what happened without advice on what to type, and with each role's name in one language."""
    if event["kind"] == "election":
        return _election(event)
    if event["kind"] == "nobody":
        return _("One of the card's effects finds nobody to act on.")
    if event["kind"] == "short":
        return _("{player} can raise only {cash} of {price}, and pays that (G10).", **blanks(event))
    if event["kind"] == "market":
        event = event.copy()
        event["roles"] = tuple(map(_in_one_language, event["roles"]))
    elif event["kind"] == "role" or event["kind"] == "next_role":
        event = event.copy()
        event["role"] = _in_one_language(event["role"])
    return sentence(event)


def _in_one_language(role: Role) -> Role:
    return attrs.evolve(role, name=role.name and name_in_language(role.name))


def blanks(event: GameEvent) -> dict[str, object]:
    """Return an event's facts as they are read out."""
    facts: dict[str, object] = dict(event)
    if isinstance(amount := facts.get("amount"), int):
        facts["size"] = abs(amount)
    if isinstance(good := facts.get("good"), str):
        facts["good"] = good_name(good)
    if isinstance(camp := facts.get("camp"), str):
        facts["camp"] = camp_name(camp)
    if isinstance(role := facts.get("role"), Role):
        facts["number"] = role.number
        facts["role"] = _role_text(role)
    if event["kind"] == "trait" or event["kind"] == "trait_ended":
        facts["trait"] = trait_name(event["trait"])
        facts["change"] = f"{event['change']:+}{'%' if event.get('is_percent') else ''}"
        if "good" in event:
            facts["trait"] = Text("discount on {good}", good=facts["good"])
    if event["kind"] == "bought" and (discount := event.get("discount")):
        facts["price"] = f"({event['price'] + discount} - {discount})"
    return facts


def reminders(state: State, action: Action) -> Iterator[Text]:
    bearers = [player for player in state.players.values() if player.marks]
    named = _named(action) if bearers else []
    return (reminder(player.name, player.marks) for player in bearers if player.name in named)


def _named(action: Action) -> list[str | None]:
    match action:
        case actions.PlayEvent() | actions.Skill():
            return [action.player, *named_in(action.effects)]
        case actions.Adjust():
            return [*named_in(action.effects)]
        case actions.Order():
            return [*action.players]
        case actions.Buy() | actions.Sell() | actions.Vote() | actions.Hire() | actions.Start() | actions.FirstRole():
            return [action.player]
        case Pass() | Leave():
            return [action.player]
    return []


def signed(n: int) -> str:
    return f"{n:+}" if n else ""


def role_values(role: Role) -> str:
    """Write the role's politics, management and conscience, for a column headed P/M/C."""
    return f"{role.politics}/{role.management}/{role.conscience}"


def _role_text(role: Role) -> str:
    return _(
        "{title} (politics {politics}, management {management}, conscience {conscience})",
        title=f"{role.number} {role.name}" if role.name else _("role {n}", n=role.number),
        politics=role.politics,
        management=role.management,
        conscience=role.conscience,
    )


def _shortfall(asked: int, done: int) -> str:
    return "" if done == asked else _(" That is all there is (G5).")


def _order(event: Reordered) -> str:
    lines = [_("Yet to play this round: {players}.", **event)]
    if event["skipped"]:
        lines.append(_("Skipped: {skipped} (G3).", **event))
    if event["again"]:
        lines.append(_("Another turn, with its own draw and limits: {again} (G3).", **event))
    return "\n".join(lines)


def _transfer(event: Transferred) -> str:
    facts = blanks(event)
    if event["good"] == EVENT_CARDS:
        return _("{giver} hands {taker} {n:event card|event cards}.", **facts)
    if event["good"]:
        return _("{giver} hands {taker} {n} {good}: {giver} holds {giver_has}, {taker} {taker_has}.", **facts)
    return _("{giver} pays {taker} {n}: {giver} has {giver_has}, {taker} {taker_has}.", **facts)


def income_sum(event: Income) -> str:
    terms = []
    for part in event["parts"]:
        term = _("{good} {n} × {income}", good=good_name(part["good"]), n=part["n"], income=part["income"])
        terms.append(term if part["times"] == 1 else f"{term} × {part['times']}")
    return " + ".join(terms)


def _income(event: Income) -> str:
    if not event["parts"]:
        return _("{player} has no income, and keeps {balance} (G11).", **event)
    return _("{player}'s income: {terms} = {amount}, making {balance} (G11).", terms=income_sum(event), **event)


def _election(event: Election) -> str:
    result = event["result"]
    count = _("The election: blue {blue}, green {green}, so {outcome} (G12).", outcome=_(RESULTS[result]), **event)
    if "decree" in event:
        count = _(
            "The election: blue {blue}, green {green}, but a card decides it, and {outcome} (G12).",
            outcome=_(RESULTS[result]),
            **event,
        )
    match event["table"]:
        case "rulebook":
            return count
        case "house":
            return "\n".join([count, _(_HOUSE[result])])
        case "own" | "typed":
            return "\n".join([count, _("Prices move by the table that you gave.")])
    assert_never(event["table"])


def _own_table_advice(event: Election) -> str:
    if event["table"] != "house":
        return ""
    return "\n" + _(
        "For your own, give `new` the option `--rule {result}=usd+3,gold+1`, or with physical cards `undo` and "
        "`settle usd+3 gold+1`.",
        result=event["result"],
    )


def _prices(event: Prices) -> str:
    room = max(width(_(good)) for good in event["before"])
    lines = [_("Prices: before → after drift → after the election (G11, G12)")]
    for good, before in event["before"].items():
        drifted = event["drifted"][good]
        after = event["after"][good]
        line = f"  {pad(_(good), room)} {before:>3} → {drifted:>2} → {after:>2}  {signed(after - before)}"
        lines.append(line.rstrip())
    return "\n".join(lines)


def _valuation(event: Valuation) -> str:
    lines = []
    for each in event["players"]:
        terms = [_("cash {n}", n=each["cash"])]
        terms += [f"{_(lot['good'])} {lot['n']} × {lot['price']}" for lot in each["goods"]]
        lines.append(_("{player} is worth {worth}: {terms}.", terms=" + ".join(terms), **each))
    return "\n".join([*lines, *verdict_lines(event)])


def verdict_lines(event: Valuation) -> list[str]:
    lines = []
    best = event["players"][0]
    tied = [each for each in event["players"] if each["worth"] == best["worth"]]
    if event["tie_break"]:
        consciences = [f"{each['player']} {each['conscience']}" for each in tied]
        lines.append(_("A tie goes to the lower conscience: {players}.", players=consciences))
    if event["tie_break"] == "number":
        numbers = [f"{each['player']} {each['number']}" for each in tied if each["conscience"] == best["conscience"]]
        lines.append(_("Then to the lower role number: {players}.", players=numbers))
    lines.append(_("{winner} wins (G14).", winner=event["winner"]))
    if event["marks"]:
        lines.append(render(unsettled(event["marks"])))
    return lines
