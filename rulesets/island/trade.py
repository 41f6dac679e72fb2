"""G7 and G8: buying and selling goods, and buying votes."""

from collections.abc import Mapping

from rulesets.errors import Illegal, Text
from rulesets.game import changed
from rulesets.island.actions import Buy, Sell, Vote
from rulesets.island.cards import GOODS, Lots
from rulesets.island.state import MOST_GOODS, Player, State, Step
from rulesets.island.turns import take_turn
from rulesets.island.words import camp_name, good_name, lots_text


def purchase(state: State, name: str, lots: Lots, prices: Mapping[str, int], rule: str) -> Step:
    """A purchase needs the cash and the supply, and moves no price."""
    for good, n in lots:
        if n > state.supply[good]:
            raise Illegal(
                "no_supply",
                rule,
                "The supply has {left} {good}, not {n}.",
                left=state.supply[good],
                good=good_name(good),
                n=n,
            )
    cash, cost = state.players[name].cash, sum(prices[good] * n for good, n in lots)
    if cost > cash:
        within = [
            (good, n)
            for good, price in prices.items()
            if (n := min(cash // max(price, 1), state.supply[good], MOST_GOODS))
        ]
        hint = (
            Text("That is enough for any one of: {lots}.", lots=lots_text(within))
            if within
            else Text("No good is that cheap.")
        )
        raise Illegal(
            "no_cash",
            rule,
            "That costs {cost}, and {player} has {cash}. {hint}",
            cost=cost,
            player=name,
            cash=cash,
            hint=hint,
        )
    events = []
    for good, n in lots:
        state, event = state.with_goods(name, good, n).pay(
            name, -n * prices[good], "bought", rule, good=good, n=n, price=prices[good]
        )
        events.append(event)
    return state, events


def sale(state: State, name: str, lots: Lots, rule: str) -> Step:
    """Each card sells for its price plus the role's management, and returns to the supply."""
    player = state.players[name]
    management = player.acting.management
    events = []
    for good, n in lots:
        if not 0 < n <= player.goods.get(good, 0):
            raise not_held(player, good, rule)
        price = state.prices[good]
        state, event = state.with_goods(name, good, -n).pay(
            name, n * (price + management), "sold", rule, good=good, n=n, price=price, management=management
        )
        events.append(event)
    return state, events


def not_held(player: Player, good: str, rule: str) -> Illegal:
    held = lots_text(player.goods.items()) or Text("nothing")
    return Illegal(
        "not_held",
        rule,
        "{player} has too little {good} to sell, and holds: {held}.",
        player=player.name,
        good=good_name(good),
        held=held,
    )


def _check_ban(player: Player, lots: Lots) -> None:
    if player.banned and any(GOODS[good].is_stock for good, _n in lots):
        raise Illegal(
            "banned",
            "G7",
            "{player} may not trade stocks until this turn ends. Currencies, gold and oil are open.",
            player=player.name,
        )


def buy(state: State, action: Buy, strict: bool) -> Step:
    """G7: up to three goods, and never in a turn with a sale."""
    state = take_turn(state, action.player, strict)
    player = state.players[action.player]
    bought = player.bought + sum(n for _good, n in action.goods)
    if strict:
        if player.sold:
            raise Illegal(
                "buy_and_sell", "G7", "{player} has sold this turn, so may sell more but not buy.", player=player.name
            )
        if bought > MOST_GOODS:
            raise Illegal(
                "turn_limit",
                "G7",
                "A turn buys 3 goods at most, so {player} may buy {n} more.",
                player=player.name,
                n=max(MOST_GOODS - player.bought, 0),
            )
        _check_ban(player, action.goods)
    return purchase(state.with_player(player.name, bought=bought), player.name, action.goods, state.prices, "G7")


def sell(state: State, action: Sell, strict: bool) -> Step:
    """G7: any number of goods, and never in a turn with a purchase."""
    state = take_turn(state, action.player, strict)
    player = state.players[action.player]
    if strict:
        if player.bought:
            raise Illegal(
                "buy_and_sell",
                "G7",
                "{player} has bought this turn, so may sell only to afford a role, with `hire --sell`.",
                player=player.name,
            )
        _check_ban(player, action.goods)
    return sale(state.with_player(player.name, sold=True), player.name, action.goods, "G7")


def vote(state: State, action: Vote, strict: bool) -> Step:
    """G8: as many votes as the role's politics, at this round's price."""
    state = take_turn(state, action.player, strict)
    player, price = state.players[action.player], state.vote_price
    if strict and player.votes + action.n > player.acting.politics:
        raise Illegal(
            "turn_limit",
            "G8",
            "{player} has politics {politics}, so may buy {n:more vote|more votes}.",
            player=player.name,
            politics=player.acting.politics,
            n=max(player.acting.politics - player.votes, 0),
        )
    if strict and state.rules["split-votes"] == "off" and player.camp and player.camp != action.camp:
        raise Illegal(
            "split_votes",
            "G8",
            "With split-votes=off, {player} stays with {camp} this turn.",
            player=player.name,
            camp=camp_name(player.camp),
        )
    if action.n * price > player.cash:
        raise Illegal(
            "no_cash",
            "G8",
            "A vote costs {price}, and {player} has {cash}: enough for {n}.",
            price=price,
            player=player.name,
            cash=player.cash,
            n=player.cash // price,
        )
    votes = {**state.votes, action.camp: state.votes[action.camp] + action.n}
    state = changed(state.with_player(player.name, votes=player.votes + action.n, camp=action.camp), votes=votes)
    state, event = state.pay(
        player.name, -action.n * price, "voted", "G8", camp=action.camp, n=action.n, price=price, **votes
    )
    return state, [event]
