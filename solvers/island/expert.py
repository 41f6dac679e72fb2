"""The `expert` bot. It plans the rest of its turn, since order matters: lower a price, buy, raise it, vote.

now ─┬─ card ─┬─ buy ─── card ─── vote     Each plan grows by one action at a time, played by the rules, and is
     │        └─ skill ✗                   judged as if the turn ended there. Only the best few grow further.
     ├─ buy ──── skill ✗                   Those that have yet to trade are kept apart from those that have, so
     └─ vote                               that a quick purchase does not crowd out a better one, prepared for.

It uses no randomness, and guesses at no hidden card: one that it has not seen counts as an average one.
As a bot it keeps to its plan for as long as the turn goes as it foresaw.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import permutations
from random import Random
from typing import NamedTuple

from rulesets.dealing import Pass
from rulesets.errors import RefereeError
from rulesets.game import Action
from rulesets.island.actions import Buy, FirstRole, Hire, PlayEvent, Sell, Start, Vote
from rulesets.island.cards import CAMPS, GOODS, START_PRICES, EventCard, Lots, Role
from rulesets.island.choices import LegalActions, legal_actions
from rulesets.island.dealt.observation import Observation
from rulesets.island.hiring import price_of
from rulesets.island.state import MOST_GOODS, Standing, State
from rulesets.island.turns import end_turn
from solvers.dealer import Advice, Strategy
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
    shorter: "TurnPlan | None"  # This is the plan without its last action.
    state: State  # This is the state after the actions.
    hand: tuple[EventCard, ...]
    ended: State  # This is the state once the turn has then ended.
    in_hand: float  # This is what the cards and roles that are then held are worth.
    chance: float

    def foresaw(self, observation: Observation) -> bool:
        """Tell whether the actions led here, with no card drawn and no die that fell otherwise."""
        seen = observation.state
        # What waits is only counted, since a real game notes on each the entry that laid it.
        return (
            seen.standing._replace(waiting=()) == self.state.standing._replace(waiting=())
            and len(seen.waiting) == len(self.state.waiting)
            and tuple(observation.events) == self.hand
        )


def expert_bot() -> Strategy[Observation]:
    return _PlanFollower().act


class _PlanFollower:
    """Plans a turn once, and again only after a surprise."""

    def __init__(self) -> None:
        self.stages: list[TurnPlan] = []  # The whole plan is first, and the part that has been played is last.

    def act(self, observation: Observation, _rng: Random) -> Action:
        played = self.stages.pop() if self.stages else None
        with guessing():
            if observation.task != "turn":
                return Planner(observation).plan()[0]
            if not played or not played.foresaw(observation) or len(played.actions) == _LONGEST:
                self._plan(observation)
            if not self.stages:
                return Planner(observation).best_ending()
        return self.stages[-1].actions[-1]

    def _plan(self, observation: Observation) -> None:
        plan = Planner(observation).best_turn()
        self.stages = []
        while plan.shorter:
            self.stages.append(plan)
            plan = plan.shorter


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
        self._ending_with: dict[int, Hire | Pass] = {}

    def plan(self) -> tuple[Action, ...]:
        """Return the action to take now, and those that are meant to follow."""
        if self.observation.task == "role":
            card = max(self.observation.roles, key=lambda card: self.roles[card.role.number])
            return (FirstRole(self.me, card.role),)
        if self.observation.task == "start":
            return (self._start(),)
        return self.best_turn().actions or (self.best_ending(),)

    def best_turn(self) -> TurnPlan:
        """Return the best plan found. It has no actions if nothing is left that is worth doing."""
        best = self._judged(None, (), self.observation.state, tuple(self.observation.events))
        growing = [best]
        for _length in range(_LONGEST):
            longer = self._longer(growing, best.chance)
            for plan in longer:
                if plan.chance > best.chance + _SAME:
                    best = plan
            growing = self._best_few(longer)
        return best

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

    def _longer(self, plans: list[TurnPlan], to_beat: float) -> list[TurnPlan]:
        """Add one action to each plan in every way. Of the orders that come to the same, the first stands for all."""
        longer = []
        reached: dict[tuple[int, ...], list[tuple[Standing, tuple[EventCard, ...]]]] = {}
        for plan in plans:
            for action in self._next_actions(plan, to_beat):
                try:
                    state = after_action(plan.state, action)
                except RefereeError:  # An amount would pass its limit.
                    continue
                hand = self._hand_after(plan.hand, action, state)
                alike = reached.setdefault((state.cash(self.me), *state.prices.values()), [])
                result = state.standing, hand
                if result not in alike:
                    alike.append(result)
                    longer.append(self._judged(plan, (*plan.actions, action), state, hand))
        return longer

    def _hand_after(self, hand: tuple[EventCard, ...], action: Action, state: State) -> tuple[EventCard, ...]:
        if isinstance(action, PlayEvent):
            played = next(n for n, card in enumerate(hand) if card.name == action.name)
            hand = hand[:played] + hand[played + 1 :]
        discarded = max(len(hand) - state.players[self.me].hand, 0)
        return hand[discarded:]

    def _next_actions(self, plan: TurnPlan, to_beat: float) -> list[Action]:
        legal = legal_actions(plan.state, self.me)
        uses = legal.skill_uses(self.observation.skill)
        plays = legal.event_plays(list(dict.fromkeys(plan.hand)))
        return [*uses, *plays, *self._trades(legal), *self._votes(plan, legal, to_beat)]

    def _votes(self, plan: TurnPlan, legal: LegalActions, to_beat: float) -> list[Vote]:
        open_camps = legal.votes()
        useful = self._useful_camps(plan, to_beat) if open_camps else ()
        return [
            Vote(self.me, camp, n + 1)
            for camp, most in open_camps.items()
            if camp in useful
            for n in range(min(most, _MOST_VOTES))
        ]

    def _useful_camps(self, plan: TurnPlan, to_beat: float) -> Sequence[str]:
        """A vote ends a plan, so it must lead towards a better result, and some result must beat the best plan."""
        if plan.state.decrees or plan.state.waiting:  # A card may have changed what a vote does.
            return CAMPS
        blue, green, tie = self.evaluator.chances_by_result(plan.ended, plan.in_hand)
        if max(blue, green, tie) <= to_beat:
            return ()
        is_useful = {"blue": blue > tie or tie > green, "green": green > tie or tie > blue}
        return [camp for camp in CAMPS if is_useful[camp]]

    def _trades(self, legal: LegalActions) -> list[Action]:
        player = legal.player
        prices = legal.state.buying_prices(player)
        purchases = baskets(legal.purchases(), prices, player.cash, legal.goods_left, self.guesses)
        held = tuple(legal.sales().items())
        sales: list[Lots] = [(lot,) for lot in held]
        if len(held) > 1:
            sales.insert(0, held)
        return [*(Buy(self.me, lots) for lots in purchases), *(Sell(self.me, lots) for lots in sales)]

    @cached_property
    def guesses(self) -> list[dict[str, float]]:
        """Guess what each good would gain under each result, with the rises that my own cards could add."""
        prices = self.observation.state.prices
        gains = {name: float(good.income) for name, good in GOODS.items()}
        for effects in (self.observation.skill, *(card.effects for card in self.observation.events)):
            for good, price in self.card_values.tried(effects).prices.items():
                gains[good] += max(price - prices[good], 0)
        by_result = self.evaluator.gains
        return [{good: gains[good] + by_result[good][result] for good in GOODS} for result in range(3)]

    def _best_few(self, plans: list[TurnPlan]) -> list[TurnPlan]:
        """Keep the best plans. Of those that have the same actions and chance, one is enough."""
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

    def _judged(
        self, shorter: TurnPlan | None, actions: tuple[Action, ...], state: State, hand: tuple[EventCard, ...]
    ) -> TurnPlan:
        ended, in_hand = self._ended(state, hand, self._likely_ending(state))
        return TurnPlan(actions, shorter, state, hand, ended, in_hand, self.evaluator.chance(ended, in_hand))

    def _likely_ending(self, state: State) -> Hire | Pass:
        """The market stays as it is through a turn, so the cash alone decides, unless goods must be sold."""
        cash = state.cash(self.me)
        ending = self._ending_with.get(cash)
        if not ending:
            ending = max(legal_actions(state, self.me).endings(), key=self._rough_value)
            if isinstance(ending, Pass) or sum(map(price_of, ending.roles)) <= cash:
                self._ending_with[cash] = ending
        return ending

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

    def best_ending(self) -> Hire | Pass:
        state = self.observation.state
        hand = self.observation.events
        legal = legal_actions(state, self.me)
        endings = list(legal.endings())
        if self.evaluator.later_rounds > 1 and not legal.player.spares:
            best_first: Sequence[Role] = sorted(state.market, key=lambda role: -self.roles[role.number])
            pairs = [pair for pair in permutations(best_first, 2) if legal.may_hire(pair)]
            endings += [Hire(self.me, pair) for pair in pairs]
        return max(endings, key=lambda ending: self.evaluator.chance(*self._ended(state, hand, ending)))

    def _ended(self, state: State, hand: Sequence[EventCard], ending: Hire | Pass) -> tuple[State, float]:
        """Return the state after this ending, and what the cards and roles in hand are then worth."""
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
        return after, in_hand
