"""Ghost Island's page: prices and worth, round by round."""

from collections.abc import Sequence

from referee.framework.answer import Data
from referee.games.island.in_force import in_force
from referee.games.island.view import PlayerView, table_view
from referee.journal.position import Played, Position
from referee.pages.charts import line_chart
from referee.text.language import _, name_in_language
from referee.text.layout import width
from rulesets.game import Action
from rulesets.island.actions import PlayEvent, Skill
from rulesets.island.events import GameEvent
from rulesets.island.state import State

TEMPLATE = "games/island/page.html"

_LONGEST_LABEL = 10  # If a name has more columns than this, the chart goes by seats.


def _ranked(position: Position[State, GameEvent]) -> list[str]:
    """List the players in the running, from the leader down."""
    if position.outcome:
        in_the_running = position.state.seats if position.reported else position.state.present
        return [name for tied in position.outcome.places for name in tied if name in in_the_running]
    return sorted(position.state.present, key=position.state.worth, reverse=True)


def _labels(state: State) -> dict[str, str]:
    if max(map(width, state.seats)) <= _LONGEST_LABEL:
        return {name: name for name in state.seats}
    return {name: f"(#{seat})" for seat, name in enumerate(state.seats, 1)}


def _row(player: PlayerView, seat: int) -> Data:
    return {
        "seat": seat,
        "name": player.name,
        "marks": [mark.text for mark in player.marks],
        "worth": player.worth,
        "cash": player.cash,
        "lots": [f"{_(good)} {n}" for good, n in player.goods.items() if n],
    }


def values(played: Sequence[Played[State, GameEvent]], is_live: bool) -> Data:
    position = played[-1].position
    now = position.state
    view = table_view(now, position.reported)
    settled = [made.position.state for made in played if any(event["kind"] == "prices" for event in made.events)]
    earlier = [played[0].position.state, *(state for state in settled if state is not now)]
    rounds = [str(n) for n in range(1, len(earlier))]
    columns = [_("start"), *rounds, _("end") if position.outcome else _("now")]
    prices = {_(good): [state.prices[good] for state in (*earlier, now)] for good in now.prices}

    ranked = _ranked(position)
    labels = _labels(now)
    worth = {}
    for name in ranked:
        worth[labels[name]] = [*(state.worth(name) for state in earlier), view.players[name].worth]
    return {
        "prices": line_chart(prices, columns),
        "worth": line_chart(worth, columns, colours=[now.seats.index(name) for name in ranked]),
        "rows": [_row(view.players[name], now.seats.index(name)) for name in dict.fromkeys([*ranked, *now.seats])],
        "in_force": in_force(now),
        "round_text": _("Round {n} of 5", n=view.round),
        "votes_text": _("blue {blue}, green {green}", **view.votes),
    }


def has_own_section(event: GameEvent) -> bool:
    return False


def introduction(action: Action) -> str:
    if isinstance(action, PlayEvent | Skill) and action.says:
        return _("{play} It says: {says}", play=_who_plays(action), says=action.says)
    return _who_plays(action)


def _who_plays(action: Action) -> str:
    if isinstance(action, Skill):
        return _("{player} uses their role's skill.", player=action.player)
    if not isinstance(action, PlayEvent):
        return ""
    if action.name:
        return _("{player} plays the event {card}.", player=action.player, card=name_in_language(action.name))
    return _("{player} plays an event card.", player=action.player)
