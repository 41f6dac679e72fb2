"""Ghost Island in words: every sum with its working, and what the table does next."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from referee.text.language import _
from referee.text.layout import pad, width
from rulesets.errors import N_
from rulesets.game import Event, Outcome
from rulesets.island.cards import GOODS, EventCard, Role, RoleCard
from rulesets.island.state import MOST_EVENTS, MOST_GOODS, State
from rulesets.island.turns import without_role
from rulesets.island.words import camp_name, good_name
from rulesets.packs import Known

Facts = Mapping[str, Any]

_SENTENCES = {
    "capital": N_("{player} has a capital of {amount} (G2)."),
    "role": N_("{player} starts as {role} (G1)."),
    "round": N_("Round {round}: the order is {players} (G3), and a vote costs {vote_price}."),
    "bought": N_("{player} buys {good}: {n} × {price} = {size}, leaving {balance} ({rule})."),
    "sold": N_("{player} sells {good}: {n} × ({price} + {management}) = {size}, making {balance} ({rule})."),
    "voted": N_(
        "{player} votes for {camp}: {n} × {price} = {size}, leaving {balance}. Blue {blue}, green {green} (G8)."
    ),
    "fee": N_("{player} pays a fee of {size}, leaving {balance} (G5)."),
    "no_fee": N_("{player} has conscience 3, so pays no fee (G5)."),
    "moved": N_("{good} {spaces:+}: {old} → {new}."),
    "votes": N_("The votes are now blue {blue}, green {green}."),
    "no_effect": N_("The card changes nothing."),
    "cash": N_("{player}: cash {amount:+}, now {balance}."),
    "held": N_("{player}: {good} cards {n:+}."),
    "drew": N_("{player} draws {n:event card|event cards}."),
    "dividends": N_("{player}'s dividends count × {times} this round (G11)."),
    "banned": N_("{player} may not trade stocks until their turn next ends (G7)."),
    "market": N_("On sale: {roles}. The cheapest costs {cheapest} (G9)."),
    "short": N_(
        "Warning: {player} can raise only {cash} of {price}, and pays that (G10). If the price is a typo, `undo`."
    ),
    "hired": N_("{player} buys role {number} for {size}, leaving {balance} (G9)."),
    "next_role": N_("{player}'s turn ends. Next round they are {role}."),
    "dealt_out": N_("Everyone is dealt three roles (G1)."),
    "no_start": N_("{player} takes no starting goods (G2)."),
    "turn_ended": N_("{player}'s turn ends (G3)."),
    "hired_spare": N_("{player} buys a spare role for {size}, leaving {balance} (G9)."),
    "left": N_("{player} leaves, and their goods return to the supply (G15)."),
}
RESULTS = {"blue": N_("blue wins"), "green": N_("green wins"), "tie": N_("it is a tie")}
_HOUSE = {
    "green": N_("The rulebook gives no table for green, so this is our house table: the opposite of blue."),
    "tie": N_("The rulebook gives no table for a tie, so this is our house table: nothing moves."),
}


def role_text(role: Role) -> str:
    return _(
        "{title} (politics {politics}, management {management}, conscience {conscience})",
        title=f"{role.number} {role.name}" if role.name else _("role {n}", n=role.number),
        politics=role.politics,
        management=role.management,
        conscience=role.conscience,
    )


def income_sum(facts: Facts) -> str:
    terms = (
        _("{good} {n} × {income}", **part | {"good": good_name(part["good"])})
        + (f" × {part['times']}" if part["times"] != 1 else "")
        for part in facts["parts"]
    )
    return " + ".join(terms)


def _income(facts: Facts) -> str:
    if not facts["parts"]:
        return _("{player} has no income, and keeps {balance} (G11).", **facts)
    return _("{player}'s income: {terms} = {amount}, making {balance} (G11).", terms=income_sum(facts), **facts)


def _election(facts: Facts) -> str:
    lines = [
        _("The election: blue {blue}, green {green}, so {outcome} (G12).", outcome=_(RESULTS[facts["result"]]), **facts)
    ]
    if facts["table"] == "house":
        lines.append(_(_HOUSE[facts["result"]]))
        lines.append(
            _(
                "For your own, give `new` the option `--rule {result}=usd+3,gold+1`, or with physical cards `undo` and "
                "`settle usd+3 gold+1`.",
                **facts,
            )
        )
    elif facts["table"] != "rulebook":
        lines.append(_("Prices move by the table that you gave."))
    return "\n".join(lines)


def _prices(facts: Facts) -> str:
    """Not a `table`, whose import would double the time that `settle` takes."""
    room = max(width(_(good)) for good in facts["before"])
    lines = []
    for good, before in facts["before"].items():
        drifted, after = facts["drifted"][good], facts["after"][good]
        lines.append(
            f"  {pad(_(good), room)} {before:>3} → {drifted:>2} → {after:>2}  {signed(after - before)}".rstrip()
        )
    return "\n".join([_("Prices: before → after drift → after the election (G11, G12)"), *lines])


def signed(n: int) -> str:
    return f"{n:+}" if n else ""


def valuation_text(facts: Facts) -> str:
    lines = []
    for row in facts["players"]:
        terms = [
            _("cash {n}", n=row["cash"]),
            *(f"{_(lot['good'])} {lot['n']} × {lot['price']}" for lot in row["goods"]),
        ]
        lines.append(_("{player} is worth {worth}: {terms}.", terms=" + ".join(terms), **row))
    best = facts["players"][0]
    tied = [row for row in facts["players"] if row["worth"] == best["worth"]]
    if facts["tie_break"]:
        lines.append(
            _(
                "A tie goes to the lower conscience: {players}.",
                players=[f"{row['player']} {row['conscience']}" for row in tied],
            )
        )
    if facts["tie_break"] == "number":
        still = [f"{row['player']} {row['number']}" for row in tied if row["conscience"] == best["conscience"]]
        lines.append(_("Then to the lower role number: {players}.", players=still))
    return "\n".join([*lines, _("{winner} wins (G14).", **facts)])


_PARAGRAPHS: dict[str, Callable[[Facts], str]] = {
    "income": _income,
    "election": _election,
    "prices": _prices,
    "result": valuation_text,
}


def blanks(event: Event) -> dict[str, Any]:
    """An event's facts as they are read out."""
    facts = {**event.facts, "rule": event.rule, "size": abs(event.facts.get("amount", 0))}
    if "good" in facts:
        facts["good"] = good_name(facts["good"])
    if "camp" in facts:
        facts["camp"] = camp_name(facts["camp"])
    if "role" in facts:
        facts |= {"number": facts["role"].number, "role": role_text(facts["role"])}
    return facts


def sentence(event: Event) -> str:
    kind, facts = event.kind, event.facts
    if kind in _PARAGRAPHS:
        return _PARAGRAPHS[kind](facts)
    text = _(_SENTENCES[kind], **blanks(event))
    if kind == "moved" and facts["new"] != facts["old"] + facts["spaces"]:
        return text + _(" The track ends there (G13).")
    if "asked" in facts and facts["asked"] != facts.get("amount", facts.get("n")):
        return text + _(" That is all there is (G5).")
    return text


def awaiting(state: State) -> str | None:
    if state.phase != "turns":
        return None if state.over else "role"
    return "start" if state.starting else "turn" if state.in_turn else "settle"


def deciding(state: State) -> str | None:
    return next((name for name in state.order if name in state.starting), state.in_turn)


def events_held(state: State, name: str) -> int:
    return len(state.dealt.piles.get(name, ())) if state.dealt else state.players[name].hand


def progress(state: State) -> dict[str, Any]:
    return {"phase": state.phase, "round": state.round, "turn": deciding(state), "awaiting": awaiting(state)}


def allowance(state: State, name: str) -> dict[str, int | bool]:
    """What a player's turn still allows."""
    player = state.players[name]
    return {
        "buy": 0 if player.sold else max(MOST_GOODS - player.bought, 0),
        "sell": bool(player.goods) and not player.bought,
        "events": max(min(MOST_EVENTS - player.events, events_held(state, name)), 0),
        "skill": not player.used_skill,
        "votes": max(player.acting.politics - player.votes, 0),
        "stocks": not player.banned,
    }


def next_step(state: State) -> str:
    if state.over:
        return _("The game is over. `status` shows the table, and `export` prints the game as a script.")
    if not state.round:
        waiting = without_role(state)
        if state.dealt:
            return _("Next: `hand {player:q}`, then keep one of its roles, `role {player:q} NUMBER`", player=waiting[0])
        return _(
            "Next: the roles of {players}, `role {first:q} NUMBER:POLITICS:MANAGEMENT:CONSCIENCE`",
            players=waiting,
            first=waiting[0],
        )
    if state.starting:
        return _("Next: {player}'s starting goods, `start {player:q} GOODS` or `pass`", player=deciding(state))
    if not (name := state.in_turn):
        return _("Next: everyone has played in round {n}, so `settle`", n=state.round)
    may = allowance(state, name)
    offers = {
        "buy": _("`buy` up to {n}", n=may["buy"]),
        "sell": "`sell`",
        "events": _("`event` up to {n}", n=may["events"]),
        "skill": "`skill`",
        "votes": _("`vote` up to {n} at {price} each", n=may["votes"], price=state.vote_price),
    }
    cash = state.players[name].cash
    if not may["sell"]:  # or more cash could be raised first
        may |= {
            "buy": may["buy"] * (cash >= min(state.prices.values())),
            "votes": may["votes"] * (cash >= state.vote_price),
        }
    options = [text for key, text in offers.items() if may[key]] or [_("do no more")]
    ending = _("`hire {player:q} ROLE`", player=name) if state.must_hire else _("a later player or `settle`")
    ending = "`pass`" if state.dealt and not state.must_hire else ending
    text = _(
        "Next: {player} (cash {cash}) may {options}; then {ending}",
        player=name,
        cash=cash,
        options=options,
        ending=ending,
    )
    if not may["stocks"]:
        text += _(" (no stocks)")
    if state.dealt:
        return text + _(". `hand {player:q}` shows the cards.", player=name)
    return text if state.begun else _("First, any starting goods: `start PLAYER GOODS`") + "\n" + text


def status_data(state: State) -> dict[str, Any]:
    from referee.views import island_board

    return island_board.status_data(state)


def status_text(state: State) -> str:
    from referee.views import island_board

    return island_board.status_text(state)


def reported_data(state: State, outcome: Outcome) -> dict[str, Any]:
    players = [player | {"worth": outcome.scores[player["name"]]} for player in status_data(state)["players"]]
    return {"scores": outcome.scores, "players": players}


def vocabulary(state: State, parameter: str, known: Known) -> Iterable[str]:
    goods = [*GOODS, *map(_, GOODS)]
    if parameter in ("role", "roles"):
        roles = state.market or [card.role for card in known() if isinstance(card, RoleCard)]
        return (str(word) for role in roles for word in (role.number, role.name) if word)
    if parameter == "card":
        return (card.name for card in known() if isinstance(card, EventCard))
    if parameter == "effects":
        return [*goods, "cash+", "cash-", "hold.", "draw+", "blue+", "green+", "dividends=", "ban-stocks", "none"]
    return goods if parameter in ("goods", "sell", "moves") else ()
