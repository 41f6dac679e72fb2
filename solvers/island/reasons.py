"""The sentences that explain the expert's advice. Each figure is read from the states before and after the action."""

from collections.abc import Sequence

from rulesets.errors import Text
from rulesets.game import Action
from rulesets.island.actions import Buy, FirstRole, Hire, PlayEvent, Sell, Skill, Start, Vote
from rulesets.island.cards import CAMPS, GOODS, Lots
from rulesets.island.hiring import price_of
from rulesets.island.settlement import pay_income, settled
from rulesets.island.state import ROUNDS, State
from rulesets.island.words import camp_name, good_name, trait_name
from solvers.island.evaluator import after_action


def reason_for(state: State, me: str, action: Action, later: Sequence[Action]) -> Text:
    """Explain an action to a newcomer. `later` is the rest of the plan."""
    match action:
        case FirstRole():
            return Text("Of the roles offered, its skill and values look the most useful.")
        case Start() | Buy():
            return _for_buying(state, me, action, later)
        case Sell():
            return _for_selling(state, me, action, later)
        case Vote():
            return _for_voting(state, me, action.camp)
        case PlayEvent() | Skill():
            return _for_playing(state, after_action(state, action), me, later)
        case Hire():
            return _for_hiring(state, action)
    if state.starting:
        return Text("No starting goods look better than keeping the cash.")
    return Text("Nothing else this turn looks likely to help you win.")


def _moved_later(state: State, lots: Lots, later: Sequence[Action], direction: int) -> str | None:
    """Return one of these goods whose price the rest of the plan moves up (1) or down (-1)."""
    after = state
    for action in later:
        after = after_action(after, action)
    return next((good for good, _n in lots if direction * (after.prices[good] - state.prices[good]) > 0), None)


def _income(state: State, me: str) -> int:
    paid, _events = pay_income(state)
    return paid.cash(me) - state.cash(me)


def _for_buying(state: State, me: str, action: Start | Buy, later: Sequence[Action]) -> Text:
    after = after_action(state, action)
    if good := _moved_later(after, action.goods, later, 1):
        return Text("Buy first: you can then raise the price of {good} this turn.", good=good_name(good))
    if income := _income(after, me) - _income(state, me):
        return Text("This adds {n} to your income this round, and cash earns nothing.", n=income)
    if all(GOODS[good].drift > 0 for good, _n in action.goods):
        return Text("Gold and oil drift up each round, and cash earns nothing.")
    return Text("These goods look likely to be worth more than they cost.")


def _for_selling(state: State, me: str, action: Sell, later: Sequence[Action]) -> Text:
    after = after_action(state, action)
    if good := _moved_later(after, action.goods, later, -1):
        return Text("Sell first: you can then lower the price of {good} this turn.", good=good_name(good))
    if bonus := after.worth(me) - state.worth(me):
        return Text("Your role's management makes this sell for {n} over the board's price.", n=bonus)
    return Text("The cash looks more useful than these goods now.")


def _for_voting(state: State, me: str, camp: str) -> Text:
    if_blue, _events = settled(state, "blue")
    if_green, _events = settled(state, "green")
    won, lost = (if_blue, if_green) if camp == "blue" else (if_green, if_blue)
    if (gain := won.worth(me) - lost.worth(me)) > 0:
        return Text("Your goods are worth {n} more if {camp} wins than if it loses.", n=gain, camp=camp_name(camp))
    if rival := _richest_loser(lost, won, me):
        loss = lost.worth(rival) - won.worth(rival)
        return Text(
            "{player}'s goods are worth {n} less if {camp} wins than if it loses.",
            player=rival,
            n=loss,
            camp=camp_name(camp),
        )
    return Text("It makes the result that suits you best more likely.")


def _richest_loser(before: State, after: State, me: str) -> str | None:
    losers = [name for name in before.present if name != me and after.worth(name) < before.worth(name)]
    return max(losers, key=before.worth, default=None)


def _for_playing(state: State, after: State, me: str, later: Sequence[Action]) -> Text:
    to_buy = [good for action in later if isinstance(action, Buy) for good, _n in action.goods]
    for good in to_buy:
        if after.buying_prices(after.players[me])[good] < state.buying_prices(state.players[me])[good]:
            return Text("It makes {good} cheaper, for you to buy this turn.", good=good_name(good))
    if (gain := after.worth(me) - state.worth(me)) > 0:
        return Text("It adds {n} to your worth in cash and goods.", n=gain)
    if (income := _income(after, me) - _income(state, me)) > 0:
        return Text("It adds {n} to your income this round.", n=income)
    if rival := _richest_loser(state, after, me):
        loss = state.worth(rival) - after.worth(rival)
        return Text("It takes {n} off {player}'s worth in cash and goods.", player=rival, n=loss)
    return _for_side_effect(state, after, me)


def _for_side_effect(state: State, after: State, me: str) -> Text:
    """Explain a card or skill that changes nobody's worth for the better."""
    was = state.players[me]
    now = after.players[me]
    for camp in CAMPS:
        if after.votes[camp] > state.votes[camp]:
            votes = after.votes[camp] - state.votes[camp]
            return Text("It brings {camp} {n:vote|votes}.", camp=camp_name(camp), n=votes)
    if now.hand + now.events > was.hand + was.events:
        return Text("It draws you more event cards to choose from.")
    for trait in ("politics", "management", "discount", "buys", "plays"):
        if after.trait(now, trait) > state.trait(was, trait):
            return Text("It raises your {trait} to {n}.", trait=trait_name(trait), n=after.trait(now, trait))
    for name in state.present:
        if name != me and after.players[name].banned and not state.players[name].banned:
            return Text("It stops {player} from trading stocks for a turn.", player=name)
    return Text("It looks a little better for you than for your rivals.")


def _for_hiring(state: State, action: Hire) -> Text:
    if action.sell:
        return Text("You must take a new role and lack the cash, so you sell goods to pay for the cheapest.")
    if not action.roles:
        return Text("Your turn must end with a new role, and your spare one is paid for already.")
    if price_of(action.roles[0]) > state.cash(action.player):
        return Text("You must take a new role and can afford none, so you pay all you have for the cheapest.")
    if len(action.roles) > 1:
        return Text("Both roles look worth their price: one is for next round, and one is a spare for later.")
    if state.round == ROUNDS:
        return Text("You must take a new role but will never use it, so pay as little as you can.")
    return Text("Your turn must end with a new role, and this looks the best buy for your cash.")
