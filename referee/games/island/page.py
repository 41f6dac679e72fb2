"""Ghost Island's page: prices and worth, round by round."""

from collections.abc import Sequence

from referee.command.answer import Data
from referee.journal.position import Played
from referee.pages.charts import line_chart
from referee.text.language import _
from rulesets.island.events import GameEvent
from rulesets.island.state import State

TEMPLATE = "games/island/page.html"


def values(played: Sequence[Played[State, GameEvent]]) -> Data:
    first = played[0].position.state
    now = played[-1].position.state
    settled = [
        entry.position.state for entry in played[:-1] if any(event["kind"] == "prices" for event in entry.events)
    ]
    states = [first, *settled, now]
    rounds = [str(n) for n in range(1, len(settled) + 1)]
    columns = [_("start"), *rounds, _("end") if now.over else _("now")]
    prices = {_(good): [state.prices[good] for state in states] for good in now.prices}
    worth = {name: [state.worth(name) for state in states] for name in now.seats}
    return {"prices": line_chart(prices, columns), "worth": line_chart(worth, columns)}


def has_own_section(event: GameEvent) -> bool:
    return event["kind"] == "prices"
