"""Ghost Island's whole table, for `status`."""

from typing import assert_never

import attrs

from referee.framework.answer import Data
from referee.games.island.in_force import bent_rules, in_force, waiting_data
from referee.games.island.sentences import signed, verdict_lines
from referee.games.island.view import PlayerView, TableView, table_view
from referee.text.language import _
from referee.text.layout import clip, table, width
from rulesets.effects.grammar import mark_texts
from rulesets.game import Outcome
from rulesets.island.cards import GOODS, Role
from rulesets.island.choices import legal_actions
from rulesets.island.settlement import valuation
from rulesets.island.state import State

_MOST_WITH_LEGEND = 5  # With more players, the screen has no line for the legend.
_NAME_ROOM = 24
_HOLDERS_ROOM = 36  # This is what 80 columns leave for "Held by".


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


def _player_data(player: PlayerView) -> Data:
    return {
        **player._asdict(),
        "role": _role_data(player.role),
        "next_role": _role_data(player.next_role),
        "marks": [mark.text for mark in player.marks],
    }


def status_data(state: State, reported: Outcome | None) -> Data:
    view = table_view(state, reported)
    data: dict[str, object] = {
        "prices": view.prices,
        "changes": view.changes,
        "supply": view.supply,
        "votes": view.votes,
        "vote_price": view.vote_price,
        "order": view.order,
        "left": view.left,
        "rules": state.rules,
        "market": [*map(_role_data, view.market)],
        "may": _may(state, view.turn) if view.turn else None,
        "players": [*map(_player_data, view.players.values())],
        "waiting": waiting_data(state, view.waiting),
        "bent_rules": bent_rules(state),
    }
    if reported:
        data["scores"] = reported.scores
    return data


def _holders(view: TableView, good: str) -> str:
    """List the holders by name, or by seat if their names would not fit."""
    held = {name: player.goods[good] for name, player in view.players.items() if player.goods[good]}
    by_name = ", ".join(f"{name} {n}" for name, n in held.items())
    if width(by_name) <= _HOLDERS_ROOM:
        return by_name
    return " ".join(f"#{view.seats.index(name) + 1}×{n}" for name, n in held.items())


def _goods(view: TableView) -> str:
    rows = []
    for good, price in view.prices.items():
        this_round = signed(view.changes[good])
        this_game = signed(price - GOODS[good].start)
        rows.append([_(good), price, this_round, this_game, view.supply[good], _holders(view, good)])
    return table([_("Good"), _("Price"), _("± round"), _("± game"), _("Left"), _("Held by")], rows, right=range(1, 5))


def _remarks(view: TableView, player: PlayerView) -> str:
    remarks = []
    if player.name in view.left:
        remarks.append(_("left"))
    if player.next_role:
        remarks.append(_("next {n}", n=player.next_role.number))
    if player.spares:
        remarks.append(_("{n:spare|spares}", n=player.spares))
    if player.banned:
        remarks.append(_("no stocks"))
    if player.dividends != 1:
        remarks.append(_("income ×{n}", n=player.dividends))
    if player.discount:
        remarks.append(_("discount {n}", n=player.discount))
    return _("{names}", names=[*remarks, *mark_texts(player.marks)])


def _role_cells(player: PlayerView) -> list[object]:
    if not player.role:
        return [None, None]
    return [player.role.number, f"{player.politics}/{player.management}/{player.conscience}"]


def _players(view: TableView) -> str:
    out_of_play = [name for name in view.seats if name not in view.order]
    rows = []
    for name in [*view.order, *out_of_play]:
        player = view.players[name]
        pointer = ">" if name == view.turn else " "
        label = f"{view.seats.index(name) + 1}{pointer}{clip(name, _NAME_ROOM)}"
        rows.append([label, *_role_cells(player), player.cash, player.worth, _remarks(view, player)])
    text = table([_("Seat"), _("Role"), _("P/M/C"), _("Cash"), _("Worth"), ""], rows, right=(1, 3, 4))
    if len(rows) > _MOST_WITH_LEGEND:
        return text
    return text + "\n" + _("In order of play.  > in turn   P/M/C politics/management/conscience")


def _heading(view: TableView) -> str:
    match view.phase:
        case "setup":
            return _("Setting up")
        case "turns":
            return _(
                "Round {n} of 5. Votes: blue {blue}, green {green}, at {price} each.",
                n=view.round,
                price=view.vote_price,
                **view.votes,
            )
        case "over":
            return _("Over")
    assert_never(view.phase)


def status_text(state: State) -> str:
    view = table_view(state)
    sections = [_heading(view), _goods(view), _players(view)]
    if lines := in_force(state):
        sections.append("\n".join(lines))
    if view.market:
        sections.append(_("On sale: {roles}", roles=[str(attrs.evolve(role, name=None)) for role in view.market]))
    if view.phase == "over":
        sections.append("\n".join(verdict_lines(valuation(state))))
    return "\n\n".join(sections)
