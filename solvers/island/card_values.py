"""The expert's estimate, in cash, of what a role or a kept event card is worth in a later round."""

from collections.abc import Sequence
from functools import cached_property
from math import fsum

from rulesets.errors import RefereeError
from rulesets.island.cards import GOODS, Effects, EventCard, RoleCard, aimed
from rulesets.island.effects.reading import try_card
from rulesets.island.state import State
from solvers.island.evaluator import UNSEEN_CARD, Evaluator

_KEPT = 0.7  # A card is likely to gain later this share of what it would gain now.
_OPTION = 0.7  # Any kept card may come to be worth this, as holdings change.
_VOTE = 1.0  # A vote that a card or skill brings is worth this.
_POLITICS = 0.6
_MANAGEMENT = 0.9  # A point is worth this, beside what it adds to a sale of the goods now held.
_LATE = 0.05  # Each role number adds this, since a later turn knows more of the election.
_FEES = {1: 1.0, 2: 0.6, 3: 0.0}  # At each conscience, fees and penalties on unseen cards cost this.
_FEE_SHARE = 0.5  # A role's fee on a card in hand counts this much, since the card could wait for another role.


class CardValues:
    """Values cards by the state in which the expert is asked."""

    def __init__(self, state: State, evaluator: Evaluator, hand: Sequence[EventCard]) -> None:
        self.state = state
        self.evaluator = evaluator
        self.hand = hand
        self.lead = evaluator.lead(state)
        self.rival = max(evaluator.rivals, key=state.worth, default=evaluator.me)

    @cached_property
    def gains(self) -> dict[str, float]:
        return {card.name: self.gain(card.effects) for card in self.hand}

    def tried(self, effects: Effects) -> State:
        """Return the state after these effects, aimed at the richest rival."""
        try:
            return try_card(self.state, self.evaluator.me, aimed(effects, self.rival))
        except RefereeError:  # An amount would pass its limit.
            return self.state

    def gain(self, effects: Effects) -> float:
        after = self.tried(effects)
        me = self.evaluator.me
        drawn = after.players[me].hand - self.state.players[me].hand
        votes = max(after.votes[camp] - n for camp, n in self.state.votes.items())
        return max(self.evaluator.lead(after) - self.lead + UNSEEN_CARD * drawn + _VOTE * votes, 0)

    def events(self, kept: Sequence[EventCard], unseen: int) -> float:
        """Value the event cards that are kept. Only the best count, since later turns bring cards of their own."""
        if not self.evaluator.later_rounds:
            return 0.0
        worths = [_OPTION + _KEPT * max(self.gains[card.name] - (card.fee2 or 0) / 2, 0) for card in kept]
        worths += [UNSEEN_CARD] * unseen
        worths.sort(reverse=True)
        return fsum(worths[: 2 * self.evaluator.later_rounds])

    def role(self, card: RoleCard) -> float:
        """Value a role, before its price is taken off."""
        role = card.role
        worth = self.gain(card.skill) + _POLITICS * role.politics + _MANAGEMENT * role.management
        worth += _LATE * role.number - _FEES[role.conscience]
        for event in self.hand:
            worth -= _FEE_SHARE * min(event.fee(role.conscience) or 0, self.gains[event.name])
        for name, n in self.state.players[self.evaluator.me].goods.items():
            good = GOODS[name]
            worth += n * max(role.management - good.income - good.drift, 0)
        return worth
