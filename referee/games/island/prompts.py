"""Where a game of Ghost Island stands, and what the table does next."""

from typing import assert_never

from referee.games.definition import Stage
from referee.text.language import _
from rulesets.island.choices import LegalActions, legal_actions
from rulesets.island.state import State
from rulesets.island.turns import deciding, without_role


def _awaiting(state: State) -> str | None:
    match state.phase:
        case "setup":
            return "role"
        case "turns":
            if state.starting:
                return "start"
            return "turn" if state.in_turn else "settle"
        case "over":
            return None
    assert_never(state.phase)


def progress(state: State) -> Stage:
    return Stage(phase=state.phase, round=state.round, turn=deciding(state), awaiting=_awaiting(state))


def next_step(state: State) -> str:
    if state.over:
        return _("The game is over. `status` shows the table, and `export` prints the game as a script.")
    if not state.round:
        return _first_roles(state)
    if state.starting:
        return _("Next: {player}'s starting goods, `start {player:q} GOODS` or `pass`", player=deciding(state))
    if not state.in_turn:
        return _("Next: everyone has played in round {n}, so `settle`", n=state.round)
    return _turn(state, state.in_turn)


def _first_roles(state: State) -> str:
    waiting = without_role(state)
    if state.dealt:
        return _("Next: `hand {player:q}`, then keep one of its roles, `role {player:q} NUMBER`", player=waiting[0])
    return _(
        "Next: the roles of {players}, `role {first:q} NUMBER:POLITICS:MANAGEMENT:CONSCIENCE`",
        players=waiting,
        first=waiting[0],
    )


def _turn(state: State, name: str) -> str:
    choices = legal_actions(state, name)
    text = _(
        "Next: {player} (cash {cash}) may {options}; then {ending}",
        player=name,
        cash=state.cash(name),
        options=_options(choices) or [_("do no more")],
        ending=_ending(state, name),
    )
    if choices.player.trade == "none":
        text += _(" (no trading)")
    elif not choices.may_trade_stocks:
        text += _(" (no stocks)")
    if state.dealt:
        return text + _(". `hand {player:q}` shows the cards.", player=name)
    if not state.begun:
        return _("First, any starting goods: `start PLAYER GOODS`") + "\n" + text
    return text


def _options(choices: LegalActions) -> list[str]:
    """A sale can pay for votes, but forbids buying (G7)."""
    may_sell = bool(choices.sales())
    options = []
    if choices.purchases():
        options.append(_("`buy` up to {n}", n=choices.goods_left))
    if may_sell:
        options.append("`sell`")
    if choices.events_left:
        options.append(_("`event` up to {n}", n=choices.events_left))
    if choices.has_skill_left:
        options.append("`skill`")
    if choices.votes_left and (may_sell or choices.votes()):
        options.append(_("`vote` up to {n} at {price} each", n=choices.votes_left, price=choices.vote_price))
    return options


def _ending(state: State, name: str) -> str:
    if state.must_hire:
        return _("`hire {player:q} ROLE`", player=name)
    return "`pass`" if state.dealt else _("a later player or `settle`")
