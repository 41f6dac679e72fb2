"""Ghost Island's tables: the board, a ledger and a forecast."""

from collections.abc import Sequence
from typing import Any

from referee.command.answer import Answer, said
from referee.journal.position import Played
from referee.text.language import _
from referee.text.layout import clip, table
from referee.games.island.sentences import RESULTS, allowance, blanks, events_held, income_sum, signed, valuation_text
from rulesets.errors import N_
from rulesets.game import Event
from rulesets.island.cards import GOODS, Role
from rulesets.island.settlement import election_result, valuation
from rulesets.island.state import State
from solvers.island.forecast import forecast, votes_to_come


def _role_data(role: Role | None) -> dict[str, Any] | None:
    return vars(role) if role else None


def status_data(state: State) -> dict[str, Any]:
    return {
        "prices": state.prices,
        "changes": {good: price - state.opening[good] for good, price in state.prices.items()},
        "supply": state.supply,
        "votes": state.votes,
        "vote_price": state.vote_price,
        "order": state.order,
        "left": state.left,
        "rules": state.rules,
        "market": [*map(_role_data, state.market)],
        "may": allowance(state, state.in_turn) if state.in_turn else None,
        "players": [
            {
                "name": name,
                "cash": player.cash,
                "goods": {good: player.goods.get(good, 0) for good in GOODS},
                "worth": state.worth(name),
                "role": _role_data(player.role),
                "next_role": _role_data(player.hired),
                "spares": len(player.spares),
                "events": events_held(state, name),
                "banned": player.banned,
                "dividends": player.dividends,
            }
            for name, player in state.players.items()
        ],
    }


def _goods(state: State) -> str:
    def holders(good: str) -> str:
        held = [(name, player.goods[good]) for name, player in state.players.items() if good in player.goods]
        room = max(29 // max(len(held), 1) - 4, 3)
        return ", ".join(f"{clip(name, room)} {n}" for name, n in held)

    rows = (
        [
            _(good),
            price,
            signed(price - state.opening[good]),
            signed(price - GOODS[good].start),
            state.supply[good],
            holders(good),
        ]
        for good, price in state.prices.items()
    )
    return table([_("Good"), _("Price"), _("± round"), _("± game"), _("Left"), _("Held by")], rows, right=range(1, 5))


def _players(state: State) -> str:
    def row(name: str) -> list[object]:
        player = state.players[name]
        role = player.role
        notes = {
            _("left"): name in state.left,
            _("next {n}", n=player.hired and player.hired.number): player.hired,
            _("{n:spare|spares}", n=len(player.spares)): player.spares,
            _("no stocks"): player.banned,
            _("income ×{n}", n=player.dividends): player.dividends != 1,
        }
        return [
            (">" if name == state.in_turn else "") + clip(name, 12),
            role and role.number,
            role and f"{role.politics}/{role.management}/{role.conscience}",
            player.cash,
            state.worth(name),
            _("{names}", names=[note for note, holds in notes.items() if holds]),
        ]

    names = [*state.order, *(name for name in state.seats if name not in state.order)]
    text = table([_("Player"), _("Role"), _("P/M/C"), _("Cash"), _("Worth"), ""], map(row, names), right=(1, 3, 4))
    return text + "\n" + _("In order of play.  > in turn   P/M/C politics/management/conscience")


def status_text(state: State) -> str:
    heading = _("Over") if state.over else _("Setting up")
    if state.phase == "turns":
        heading = _(
            "Round {n} of 5. Votes: blue {blue}, green {green}, at {price} each.",
            n=state.round,
            price=state.vote_price,
            **state.votes,
        )
    sections = [heading, _goods(state), _players(state)]
    if state.market:
        sections.append(_("On sale: {roles}", roles=[*map(str, state.market)]))
    if state.over:
        sections.append(valuation_text(valuation(state).facts))
    return "\n\n".join(sections)


_PAYMENTS = {
    "capital": N_("capital"),
    "bought": N_("buys {good}: {n} × {price}"),
    "sold": N_("sells {good}: {n} × ({price} + {management})"),
    "voted": N_("votes for {camp}: {n} × {price}"),
    "hired_spare": N_("buys a spare role"),
    "fee": N_("event fee"),
    "hired": N_("buys role {number}"),
}
_CAUSES = {"G5": N_("an event"), "G6": N_("a skill"), None: N_("a correction")}


def _purpose(event: Event) -> str:
    if event.kind == "income":
        return _("income: {terms}", terms=income_sum(event.facts))
    return _(_CAUSES[event.rule]) if event.kind == "cash" else _(_PAYMENTS[event.kind], **blanks(event))


def ledger_answer(name: str, played: Sequence[Played]) -> Answer:
    rounds = [0, *(entry.position.state.round for entry in played)]  # as each entry was made
    payments = [
        (entry.n, rounds[entry.n - 1], event)
        for entry in played
        for event in entry.events
        if "balance" in event.facts and event.facts["player"] == name and event.facts["amount"]
    ]

    def data() -> dict[str, Any]:
        rows = [
            {
                "n": n,
                "round": at,
                "event": event.kind,
                "rule": event.rule,
                "amount": event.facts["amount"],
                "balance": event.facts["balance"],
                "message": _purpose(event),
            }
            for n, at, event in payments
        ]
        return {"player": name, "cash": played[-1].position.state.players[name].cash, "payments": rows}

    def text() -> str:
        rows = (
            [n, at or "", signed(event.facts["amount"]), event.facts["balance"], _purpose(event)]
            for n, at, event in payments
        )
        headers = [_("Entry"), _("Round"), _("Amount"), _("Balance"), _("For")]
        return _("{player}'s ledger", player=name) + "\n" + table(headers, rows, right=range(4))

    return Answer(data, text)


_COLUMNS = {"blue": N_("Blue wins"), "green": N_("Green wins"), "tie": N_("Tie")}


def forecast_answer(state: State) -> Answer:
    prospects, leading, to_come = forecast(state), election_result(state.votes), votes_to_come(state)

    def text() -> str:
        rows = [
            [
                clip(name, 24),
                state.worth(name),
                *("*" * (name in p.winners) + str(p.worth[name]) for p in prospects.values()),
            ]
            for name in state.order
        ]
        lines = [
            _("Worth after round {n} is settled, if nothing else happens", n=state.round),
            table([_("Player"), _("Now"), *map(_, _COLUMNS.values())], rows, right=range(1, 5)),
            *([_("* wins the game")] if prospects[leading].winners else []),
            "",
            _("As it stands: blue {blue}, green {green}, so {outcome}.", outcome=_(RESULTS[leading]), **state.votes),
        ]
        for result, prospect in prospects.items():
            camp = result if result != "tie" else "green" if leading == "blue" else "blue"
            if result != leading:
                template = (
                    N_("With {n:more blue vote|more blue votes}, {outcome}.")
                    if camp == "blue"
                    else N_("With {n:more green vote|more green votes}, {outcome}.")
                )
                lines.append(_(template, n=prospect.votes_needed, outcome=_(RESULTS[result])))
        if to_come:
            lines.append(
                _("The turns to come may buy up to {n:vote|votes}, at {price} each.", n=to_come, price=state.vote_price)
            )
        if house := [_(_COLUMNS[result]) for result, prospect in prospects.items() if prospect.table == "house"]:
            lines.append(_("Our house table, not the rulebook's, is used for: {results} (G12).", results=house))
        return "\n".join(lines)

    outcomes = {result: prospect._asdict() for result, prospect in prospects.items()}
    return said(text, round=state.round, votes=state.votes, leading=leading, votes_to_come=to_come, outcomes=outcomes)
