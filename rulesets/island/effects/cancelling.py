"""`cancel`: taking back what the last card changed, and nothing else."""

from rulesets.island.cards import CAMPS, GOODS, Effect
from rulesets.island.effects.apply import apply_effects
from rulesets.island.events import Cancelled, Cause
from rulesets.island.state import LastCard, Standing, State, Step


def cancel(state: State, card: LastCard, cause: Cause) -> Step:
    """Undo the card's effects. Its fee stays paid, and so does that of the card that cancels it."""
    before = card.before
    state, events = apply_effects(state, None, _opposites(before, card.after), cause)
    for name, was in before.players.items():
        now = state.players[name]
        drawn = card.after.players[name].hand - was.hand
        restored = now._replace(
            hand=max(now.hand - drawn, 0),
            banned=was.banned,
            marks=was.marks,
            changes=was.changes,
            multipliers=was.multipliers,
            trading=was.trading,
            dividends=was.dividends,
        )
        state = state.with_player(restored)
    used_up = [one for one in card.after.waiting if one not in state.waiting]
    waiting = tuple(one for one in before.waiting if one not in used_up)
    return state._replace(decrees=before.decrees, waiting=waiting), [Cancelled(kind="cancelled", rule=cause), *events]


def _opposites(before: Standing, after: Standing) -> list[Effect]:
    """List the effects that put prices, votes, cash and goods back. Goods are returned before any are handed out."""
    effects = [Effect("price", before.prices[good] - after.prices[good], good) for good in GOODS]
    effects += [Effect(camp, before.votes[camp] - after.votes[camp]) for camp in CAMPS]
    for name, was in before.players.items():
        now = after.players[name]
        effects.append(Effect("cash", was.cash - now.cash, player=name))
        effects += [Effect("hold", was.held(good) - now.held(good), good, name) for good in GOODS]
    return sorted((effect for effect in effects if effect.amount), key=lambda effect: effect.amount > 0)
