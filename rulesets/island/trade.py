"""G7 and G8: buying and selling goods, and buying votes."""

from collections.abc import Mapping

from rulesets.errors import Illegal, Text
from rulesets.game import changed
from rulesets.island.actions import Buy, Sell, Vote
from rulesets.island.cards import CAMPS, Lots, cards_in
from rulesets.island.events import Bought, GameEvent, Sold, Voted
from rulesets.island.state import MOST_GOODS, Player, State, Step
from rulesets.island.turns import take_turn
from rulesets.island.words import camp_name, good_name, lots_text


def purchase(state: State, name: str, lots: Lots, prices: Mapping[str, int], rule: str) -> Step:
    """A purchase needs the cash and the supply, and moves no price."""
    _check_supply(state, lots, rule)
    _check_cash(state, name, lots, prices, rule)
    events: list[GameEvent] = []
    for good, n in lots:
        price = prices[good]
        cost = n * price
        state = state.with_goods(name, good, n).with_cash(name, -cost)
        events.append(
            Bought(
                kind="bought",
                rule=rule,
                player=name,
                good=good,
                n=n,
                price=price,
                amount=-cost,
                balance=state.cash(name),
            )
        )
    return state, events


def _check_supply(state: State, lots: Lots, rule: str) -> None:
    for good, n in lots:
        left = state.supply[good]
        if n > left:
            raise Illegal(
                "no_supply", rule, "The supply has {left} {good}, not {n}.", left=left, good=good_name(good), n=n
            )


def _check_cash(state: State, name: str, lots: Lots, prices: Mapping[str, int], rule: str) -> None:
    cash = state.cash(name)
    cost = sum([prices[good] * n for good, n in lots])
    if cost <= cash:
        return
    most = {good: min(cash // max(price, 1), state.supply[good], MOST_GOODS) for good, price in prices.items()}
    if within_reach := [(good, n) for good, n in most.items() if n]:
        hint = Text("That is enough for any one of: {lots}.", lots=lots_text(within_reach))
    else:
        hint = Text("No good is that cheap.")
    raise Illegal(
        "no_cash",
        rule,
        "That costs {cost}, and {player} has {cash}. {hint}",
        cost=cost,
        player=name,
        cash=cash,
        hint=hint,
    )


def sale(state: State, name: str, lots: Lots, rule: str) -> Step:
    """Each card sells for its price plus the role's management, and returns to the supply."""
    player = state.players[name]
    events: list[GameEvent] = []
    for good, n in lots:
        if not 0 < n <= player.goods.get(good, 0):
            raise _not_held(player, good, rule)
        proceeds = n * state.sale_price(player, good)
        state = state.with_goods(name, good, -n).with_cash(name, proceeds)
        events.append(
            Sold(
                kind="sold",
                rule=rule,
                player=name,
                good=good,
                n=n,
                price=state.prices[good],
                management=player.acting.management,
                amount=proceeds,
                balance=state.cash(name),
            )
        )
    return state, events


def _not_held(player: Player, good: str, rule: str) -> Illegal:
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
    if player.banned and not all(player.may_trade(good) for good, _n in lots):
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
    bought = player.bought + cards_in(action.goods)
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
    state = state.with_player(changed(player, bought=bought))
    return purchase(state, player.name, action.goods, state.prices, "G7")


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
    state = state.with_player(changed(player, sold=True))
    return sale(state, player.name, action.goods, "G7")


def vote(state: State, action: Vote, strict: bool) -> Step:
    """G8: as many votes as the role's politics, at this round's price."""
    state = take_turn(state, action.player, strict)
    player = state.players[action.player]
    if strict:
        _check_vote(state, player, action)
    price = state.vote_price
    cost = action.n * price
    if cost > player.cash:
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
    state = state.with_player(changed(player, votes=player.votes + action.n, camp=action.camp))
    state = changed(state, votes=votes).with_cash(player.name, -cost)
    voted = Voted(
        kind="voted",
        rule="G8",
        player=player.name,
        camp=action.camp,
        n=action.n,
        price=price,
        blue=votes["blue"],
        green=votes["green"],
        amount=-cost,
        balance=state.cash(player.name),
    )
    return state, [voted]


def open_camps(state: State, player: Player) -> tuple[str, ...]:
    """G8: unless votes may be split, a turn's first vote settles its camp."""
    if player.camp and state.rules["split-votes"] == "off":
        return (player.camp,)
    return CAMPS


def _check_vote(state: State, player: Player, action: Vote) -> None:
    if action.n > player.votes_left:
        raise Illegal(
            "turn_limit",
            "G8",
            "{player} has politics {politics}, so may buy {n:more vote|more votes}.",
            player=player.name,
            politics=player.acting.politics,
            n=player.votes_left,
        )
    camps = open_camps(state, player)
    if action.camp not in camps:
        raise Illegal(
            "split_votes",
            "G8",
            "With split-votes=off, {player} stays with {camp} this turn.",
            player=player.name,
            camp=camp_name(camps[0]),
        )
