"""Ghost Island's whole table, for `status`."""

from typing import assert_never

import attrs

from referee.framework.answer import Data
from referee.games.island.sentences import signed, valuation_text
from referee.text.language import _
from referee.text.layout import clip, table, width
from rulesets.effects.grammar import mark_texts
from rulesets.game import Outcome, changed
from rulesets.island.cards import GOODS, Role
from rulesets.island.choices import legal_actions
from rulesets.island.settlement import valuation
from rulesets.island.state import Player, State

_MOST_WITH_LEGEND = 5  # players; with more, the screen has no line for it
_NAME_ROOM = 24
_HOLDERS_ROOM = 36  # what 80 columns leave for "Held by"


def _role_data(role: Role | None) -> Data | None:
    return attrs.asdict(role) if role else None


def _may(state: State, name: str) -> Data:
    choices = legal_actions(state, name)
    return {
        "buy": choices.goods_left,
        "sell": bool(choices.sales()),
        "events": choices.events_left,
        "skill": choices.has_skill_left,
        "votes": choices.votes_left,
        "stocks": choices.may_trade_stocks,
    }


def _player_data(state: State, player: Player, reported: Outcome | None) -> Data:
    name = player.name
    return {
        "name": name,
        "cash": player.cash,
        "goods": {good: player.goods.get(good, 0) for good in GOODS},
        "worth": reported.scores[name] if reported else state.worth(name),
        "role": _role_data(player.role),
        "next_role": _role_data(player.hired),
        "spares": len(player.spares),
        "events": state.events_held(name),
        "banned": player.banned,
        "dividends": player.dividends,
        "marks": [mark.text for mark in player.marks],
        "politics": player.politics if player.role else None,
        "management": player.management if player.role else None,
        "discount": player.discount if player.role else 0,
    }


def status_data(state: State, reported: Outcome | None) -> Data:
    data: dict[str, object] = {
        "prices": state.prices,
        "changes": {good: price - state.opening[good] for good, price in state.prices.items()},
        "supply": state.supply,
        "votes": state.votes,
        "vote_price": state.vote_price,
        "order": state.order,
        "left": state.left,
        "rules": state.rules,
        "market": [*map(_role_data, state.market)],
        "may": _may(state, state.in_turn) if state.in_turn else None,
        "players": [_player_data(state, player, reported) for player in state.players.values()],
    }
    if reported:
        data["scores"] = reported.scores
    return data


def _holders(state: State, good: str) -> str:
    """By name; or by seat, where the names would not fit."""
    held = {name: player.goods[good] for name, player in state.players.items() if good in player.goods}
    by_name = ", ".join(f"{name} {n}" for name, n in held.items())
    if width(by_name) <= _HOLDERS_ROOM:
        return by_name
    return " ".join(f"#{state.seats.index(name) + 1}×{n}" for name, n in held.items())


def _goods(state: State) -> str:
    rows = []
    for good, price in state.prices.items():
        this_round = signed(price - state.opening[good])
        this_game = signed(price - GOODS[good].start)
        rows.append([_(good), price, this_round, this_game, state.supply[good], _holders(state, good)])
    return table([_("Good"), _("Price"), _("± round"), _("± game"), _("Left"), _("Held by")], rows, right=range(1, 5))


def _remarks(state: State, player: Player) -> str:
    remarks = []
    if player.name in state.left:
        remarks.append(_("left"))
    if player.hired:
        remarks.append(_("next {n}", n=player.hired.number))
    if player.spares:
        remarks.append(_("{n:spare|spares}", n=len(player.spares)))
    if player.banned:
        remarks.append(_("no stocks"))
    if player.dividends != 1:
        remarks.append(_("income ×{n}", n=player.dividends))
    if player.role and player.discount:
        remarks.append(_("discount {n}", n=player.discount))
    return _("{names}", names=[*remarks, *mark_texts(player.marks)])


def _role_cells(player: Player) -> list[object]:
    """The role as it stands, with any changes."""
    if not player.role:
        return [None, None]
    return [player.role.number, f"{player.politics}/{player.management}/{player.role.conscience}"]


def _players(state: State) -> str:
    out_of_play = [name for name in state.seats if name not in state.order]
    rows = []
    for name in [*state.order, *out_of_play]:
        player = state.players[name]
        pointer = ">" if name == state.in_turn else " "
        label = f"{state.seats.index(name) + 1}{pointer}{clip(name, _NAME_ROOM)}"
        rows.append([label, *_role_cells(player), player.cash, state.worth(name), _remarks(state, player)])
    text = table([_("Seat"), _("Role"), _("P/M/C"), _("Cash"), _("Worth"), ""], rows, right=(1, 3, 4))
    if len(rows) > _MOST_WITH_LEGEND:
        return text
    return text + "\n" + _("In order of play.  > in turn   P/M/C politics/management/conscience")


def _heading(state: State) -> str:
    match state.phase:
        case "setup":
            return _("Setting up")
        case "turns":
            return _(
                "Round {n} of 5. Votes: blue {blue}, green {green}, at {price} each.",
                n=state.round,
                price=state.vote_price,
                **state.votes,
            )
        case "over":
            return _("Over")
    assert_never(state.phase)


def status_text(state: State) -> str:
    sections = [_heading(state), _goods(state), _players(state)]
    if state.market:
        sections.append(_("On sale: {roles}", roles=[str(changed(role, name=None)) for role in state.market]))
    if state.over:
        lines = valuation_text(valuation(state)).split("\n")
        sections.append("\n".join(lines[len(state.present) :]))  # each player's sum is in the log
    return "\n\n".join(sections)
