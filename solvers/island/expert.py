"""The `expert` bot. It plans the rest of its turn, since order matters: lower a price, buy, raise it, vote.

now ─┬─ card ─┬─ buy ─── card ─── vote     Each plan grows by one action at a time, played by the rules, and is
     │        └─ skill ✗                   judged as if the turn ended there. Only the best few grow further.
     ├─ buy ──── skill ✗                   Those that have yet to trade are kept apart from those that have, so
     └─ vote                               that a quick purchase does not crowd out a better one, prepared for.

It uses no randomness, and guesses at no hidden card: one that it has not seen counts as an average one.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from rulesets.dealing import Pass
from rulesets.errors import RefereeError
from rulesets.game import Action
from rulesets.island.actions import Buy, FirstRole, Hire, PlayEvent, Sell, Start, Vote
from rulesets.island.cards import GOODS, START_PRICES, EventCard, Lots, Role
from rulesets.island.choices import LegalActions, legal_actions
from rulesets.island.dealt.observation import Observation
from rulesets.island.hiring import price_of
from rulesets.island.state import MOST_GOODS, State
from rulesets.island.turns import end_turn
from solvers.dealer import Advice
from solvers.island.baskets import baskets
from solvers.island.card_values import CardValues
from solvers.island.evaluator import INTEREST, UNSEEN_CARD, Evaluator, after_action
from solvers.island.foresight import guessing
from solvers.island.reasons import reason_for

_WIDTH = 2  # This many plans of each of the two sorts grow further.
_LONGEST = 7  # A plan has at most this many actions.
_MOST_VOTES = 5  # One action buys at most this many votes, whatever a card has made of politics.
_SAME = 1e-9  # Chances that differ by less are equal, and the shorter plan wins.


def expert(observation: Observation) -> Advice:
    with guessing():
        action, *later = Planner(observation).plan()
        return Advice(action, reason_for(observation.state, observation.player, action, later))


class TurnPlan(NamedTuple):
    actions: tuple[Action, ...]
    state: State  # This is the state after the actions.
    hand: tuple[EventCard, ...]
    chance: float


class Planner:
    def __init__(self, observation: Observation) -> None:
        self.observation = observation
        self.me = observation.player
        self.evaluator = Evaluator(observation.state, self.me)
        self.card_values = CardValues(observation.state, self.evaluator, observation.events)
        acting = observation.state.players[self.me].role
        cards = [card for card in (*observation.market, *observation.roles) if card.role != acting]
        self.roles = {card.role.number: 0.0 for card in cards}
        if self.evaluator.later_rounds:
            self.roles = {card.role.number: self.card_values.role(card) for card in cards}
        self.guesses = self._guesses()

    def plan(self) -> tuple[Action, ...]:
        """Return the action to take now, and those that are meant to follow."""
        if self.observation.task == "role":
            card = max(self.observation.roles, key=lambda card: self.roles[card.role.number])
            return (FirstRole(self.me, card.role),)
        if self.observation.task == "start":
            return (self._start(),)
        return self._turn()

    def _turn(self) -> tuple[Action, ...]:
        """Return the best plan found, or the way to end the turn if nothing is left that is worth doing."""
        best = self._judged((), self.observation.state, tuple(self.observation.events))
        growing = [best]
        for _length in range(_LONGEST):
            longer = [plan for shorter in growing for plan in self._longer(shorter)]
            for plan in longer:
                if plan.chance > best.chance + _SAME:
                    best = plan
            growing = self._best_few(longer)
        return best.actions or (self._best_ending(best),)

    def _start(self) -> Start | Pass:
        """Choose the starting goods (G2)."""
        state = self.observation.state
        most = legal_actions(state, self.me).starting_goods()
        room = MOST_GOODS - state.taken[self.me]
        starts = [Start(self.me, lots) for lots in baskets(most, START_PRICES, state.cash(self.me), room, self.guesses)]

        def chance(start: Start | Pass) -> float:
            after = state if isinstance(start, Pass) else after_action(state, start)
            return self.evaluator.chance(after, 0)

        ways: list[Start | Pass] = [Pass(self.me), *starts]
        return max(ways, key=chance)

    # Growing a plan

    def _longer(self, plan: TurnPlan) -> Iterator[TurnPlan]:
        for action in self._next_actions(plan):
            try:
                state = after_action(plan.state, action)
            except RefereeError:  # An amount would pass its limit.
                continue
            hand = list(plan.hand)
            if isinstance(action, PlayEvent):
                hand.remove(next(card for card in hand if card.name == action.name))
            discarded = max(len(hand) - state.players[self.me].hand, 0)
            yield self._judged((*plan.actions, action), state, tuple(hand[discarded:]))

    def _next_actions(self, plan: TurnPlan) -> list[Action]:
        legal = legal_actions(plan.state, self.me)
        uses = legal.skill_uses(self.observation.skill)
        plays = legal.event_plays(list(dict.fromkeys(plan.hand)))
        votes = [
            Vote(self.me, camp, n + 1) for camp, most in legal.votes().items() for n in range(min(most, _MOST_VOTES))
        ]
        return [*uses, *plays, *self._trades(legal), *votes]

    def _trades(self, legal: LegalActions) -> list[Action]:
        player = legal.player
        prices = legal.state.buying_prices(player)
        purchases = baskets(legal.purchases(), prices, player.cash, legal.goods_left, self.guesses)
        held = tuple(legal.sales().items())
        sales: list[Lots] = [(lot,) for lot in held]
        if len(held) > 1:
            sales.insert(0, held)
        return [*(Buy(self.me, lots) for lots in purchases), *(Sell(self.me, lots) for lots in sales)]

    def _guesses(self) -> list[dict[str, float]]:
        """Guess what each good would gain under each result, with the rises that my own cards could add."""
        prices = self.observation.state.prices
        gains = {name: float(good.income) for name, good in GOODS.items()}
        for effects in (self.observation.skill, *(card.effects for card in self.observation.events)):
            for good, price in self.card_values.tried(effects).prices.items():
                gains[good] += max(price - prices[good], 0)
        by_result = self.evaluator.gains
        return [{good: gains[good] + by_result[good][result] for good in GOODS} for result in range(3)]

    def _best_few(self, plans: list[TurnPlan]) -> list[TurnPlan]:
        """Keep the best plans. Where the order of some actions makes no difference, the first order stands for all."""
        by_trade: dict[bool, list[TurnPlan]] = {False: [], True: []}
        for plan in sorted(plans, key=lambda plan: -round(plan.chance / _SAME)):
            player = plan.state.players[self.me]
            kept = by_trade[player.sold or player.bought > 0]
            if len(kept) == _WIDTH or isinstance(plan.actions[-1], Vote):  # Nothing is gained by voting sooner.
                continue
            equals = [set(other.actions) for other in kept if other.chance - plan.chance < _SAME]
            if set(plan.actions) not in equals:
                kept.append(plan)
        return by_trade[False] + by_trade[True]

    # Ending the turn

    def _judged(self, actions: tuple[Action, ...], state: State, hand: tuple[EventCard, ...]) -> TurnPlan:
        ending = max(legal_actions(state, self.me).endings(), key=self._rough_value)
        return TurnPlan(actions, state, hand, self._chance(state, hand, ending))

    def _rough_value(self, ending: Hire | Pass) -> float:
        """Value an ending roughly, which saves playing out every ending of every plan."""
        if isinstance(ending, Pass):
            return 0
        if ending.use:
            return self.roles[ending.use] - self._spare(ending.use)
        role = ending.roles[0]
        return self.roles[role.number] - price_of(role) * (1 + INTEREST * self.evaluator.later_rounds)

    def _spare(self, number: int) -> float:
        """A role kept beyond next round is worth nothing unless a round is left for it."""
        return self.roles[number] if self.evaluator.later_rounds > 1 else 0

    def _best_ending(self, plan: TurnPlan) -> Hire | Pass:
        legal = legal_actions(plan.state, self.me)
        endings = list(legal.endings())
        if self.evaluator.later_rounds > 1 and not legal.player.spares:
            best_first: Sequence[Role] = sorted(plan.state.market, key=lambda role: -self.roles[role.number])
            pairs = [pair for pair in permutations(best_first, 2) if legal.may_hire(pair)]
            endings += [Hire(self.me, pair) for pair in pairs]
        return max(endings, key=lambda ending: self._chance(plan.state, plan.hand, ending))

    def _chance(self, state: State, hand: Sequence[EventCard], ending: Hire | Pass) -> float:
        after = end_turn(state, self.me) if isinstance(ending, Pass) else after_action(state, ending)
        player = after.players[self.me]
        unseen = max(player.hand - len(hand), 0)
        in_hand = self.card_values.events(hand, unseen)
        if not self.evaluator.later_rounds:
            in_hand += UNSEEN_CARD * min(unseen, legal_actions(state, self.me).events_left)
        if player.hired:
            in_hand += self.roles.get(player.hired.number, 0)
        for role in player.spares:
            in_hand += self._spare(role.number)
        return self.evaluator.chance(after, in_hand)
