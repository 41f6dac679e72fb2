"""Ghost Island's page: prices and worth, round by round."""

from collections.abc import Sequence
from itertools import groupby

from referee.framework.answer import Data
from referee.games.island.in_force import in_force
from referee.games.island.sentences import newcomer_sentence
from referee.games.island.view import PlayerView, table_view
from referee.journal.position import Played, Position
from referee.pages.charts import line_chart
from referee.pages.ranks import ranks_of
from referee.text.language import _, name_in_language
from referee.text.layout import clip
from rulesets.game import Action
from rulesets.island.actions import PlayEvent, Skill
from rulesets.island.events import GameEvent
from rulesets.island.state import State
from rulesets.switches import Rules

TEMPLATE = "games/island/page.html"

_LONGEST_LABEL = 10  # The chart cuts a name to this many columns. Its colour is that of the player's row.


def _ranks(position: Position[State, GameEvent]) -> dict[str, int]:
    """Return the rank of each player in the running, from the leader down. Those who are level share a rank."""
    state = position.state
    in_the_running = state.seats if position.reported else state.present
    if position.outcome:
        places = [[name for name in tied if name in in_the_running] for tied in position.outcome.places]
    else:
        richest_first = sorted(in_the_running, key=state.worth, reverse=True)
        places = [list(tied) for _worth, tied in groupby(richest_first, key=state.worth)]
    return ranks_of(places)


def _labels(state: State) -> dict[str, str]:
    """Return a short label for each player. If two would be alike, all are named by their seats."""
    labels = {name: clip(name, _LONGEST_LABEL) for name in state.seats}
    if len(set(labels.values())) == len(labels):
        return labels
    return {name: _("seat {n}", n=seat) for seat, name in enumerate(state.seats, 1)}


def _row(player: PlayerView, seat: int, rank: int | None) -> Data:
    return {
        "seat": seat,
        "rank": rank,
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

    ranks = _ranks(position)
    ranked = list(ranks)
    listed = dict.fromkeys([*ranked, *now.seats])
    labels = _labels(now)
    worth = {}
    for name in ranked:
        worth[labels[name]] = [*(state.worth(name) for state in earlier), view.players[name].worth]
    return {
        "prices": line_chart(prices, columns),
        "worth": line_chart(worth, columns, colours=[now.seats.index(name) for name in ranked]),
        "rows": [_row(view.players[name], now.seats.index(name), ranks.get(name)) for name in listed],
        "is_led": not position.outcome and len(set(ranks.values())) > 1,
        "in_force": in_force(now),
        "round_text": _("Round {n} of 5", n=view.round),
        "votes_text": _("blue {blue}, green {green}", **view.votes),
    }


def has_own_section(event: GameEvent) -> bool:
    return False


def plain_sentence(event: GameEvent) -> str:
    return newcomer_sentence(event)


def house_rules(rules: Rules) -> list[str]:
    return [_("everyone starts with {n}", n=rules["capital"])] if "capital" in rules else []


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
