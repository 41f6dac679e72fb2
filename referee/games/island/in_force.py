"""What cards have left on Ghost Island's table, for `status` and the page: waiting effects and bent rules."""

from collections.abc import Iterator, Sequence

from referee.framework.answer import Data
from referee.games.island.describe import bent_rule, waiting_in_words
from referee.text.language import _, render
from rulesets.island.cards import Effect
from rulesets.island.state import Player, State, WaitingEffect


def waiting_data(state: State, waiting: Sequence[WaitingEffect]) -> list[Data]:
    return [
        {
            "bearer": one.bearer,
            "moment": one.when.moment,
            "card": one.card,
            "message": waiting_in_words(one, state.seats),
        }
        for one in waiting
    ]


def _bent_for(player: Player) -> Iterator[tuple[Effect, int]]:
    """Yield each rule that is bent for a player and has no column of its own, with its last round."""
    for change in player.changes:
        if change.good or change.trait in ("buys", "plays", "vote-price"):
            yield Effect(change.trait, change.amount, change.good, is_percent=change.is_percent), change.until
    for multiplier in player.multipliers:
        yield Effect("dividends", multiplier.times, multiplier.good), multiplier.until
    for decree in player.trading:
        if decree.good or decree == player.trade_decree():
            yield Effect("trade", good=decree.good, text=decree.word), decree.until


def bent_rules(state: State) -> list[str]:
    """Say each bent rule once if it holds for everyone, and otherwise for each player."""
    if state.over:
        return []
    bearers: dict[tuple[Effect, int], list[str]] = {}
    for name in state.present:
        for bent in _bent_for(state.players[name]):
            bearers.setdefault(bent, []).append(name)
    rules = [(bent_rule(Effect("result", text=word), None), until) for word, until, _good in state.decrees[-1:]]
    for (effect, until), names in bearers.items():
        rules += [(bent_rule(effect, who), until) for who in ([_("every player")] if names == state.present else names)]
    return [_("Until round {until} is settled, {rule}.", until=until, rule=rule) for rule, until in rules]


def in_force_for(state: State, name: str) -> Iterator[str]:
    """Say in short clauses what is bent for one player, and what waits that they laid or may set off."""
    if state.decree:
        yield render(bent_rule(Effect("result", text=state.decree), None))
    for effect, _until in _bent_for(state.players[name]):
        yield render(bent_rule(effect, name))
    for one in state.waiting:
        if one.bearer == name or one.when.whom:
            yield waiting_in_words(one, state.seats)


def in_force(state: State) -> list[str]:
    waiting = () if state.over else state.waiting
    return [*(waiting_in_words(one, state.seats) for one in waiting), *bent_rules(state)]
