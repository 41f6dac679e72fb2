"""G7 and G8: buying and selling goods, and buying votes."""

from collections.abc import Mapping

from rulesets.errors import N_, RuleError, Text
from rulesets.island.actions import Buy, Sell, Vote, making_up
from rulesets.island.cards import CAMPS, Lots, cards_in
from rulesets.island.events import Bought, GameEvent, Sold, Voted
from rulesets.island.state import MOST_GOODS, Player, State, Step
from rulesets.island.turns import take_turn
from rulesets.island.words import camp_name, good_name, lots_text


def no_cash(name: str, lack: int, rule: str, template: str, /, **values: object) -> RuleError:
    """Build a refusal for want of cash, with the correction that would make it up."""
    error = RuleError("no_cash", rule, template, player=name, **values)
    if lack > 0:
        error.remedy = making_up(name, lack)
    return error


def purchase(
    state: State, name: str, lots: Lots, prices: Mapping[str, int], rule: str, *, is_discounted: bool = False
) -> Step:
    """A purchase needs the cash and the supply, and moves no price."""
    _check_supply(state, lots, rule)
    _check_cash(state, name, lots, prices, rule)
    events: list[GameEvent] = []
    for good, n in lots:
        price = prices[good]
        cost = n * price
        state = state.with_goods(name, good, n, cost)
        bought: Bought = {
            "kind": "bought",
            "rule": rule,
            "player": name,
            "good": good,
            "n": n,
            "price": price,
            "amount": -cost,
            "balance": state.cash(name),
        }
        if is_discounted and price != state.prices[good]:
            bought["discount"] = state.prices[good] - price
        events.append(bought)
    return state, events


def _check_supply(state: State, lots: Lots, rule: str) -> None:
    for good, n in lots:
        left = state.supply[good]
        if n > left:
            raise RuleError(
                "no_supply", rule, "The supply has {left} {good}, not {n}.", left=left, good=good_name(good), n=n
            )


def _check_cash(state: State, name: str, lots: Lots, prices: Mapping[str, int], rule: str) -> None:
    cash = state.cash(name)
    cost = sum(prices[good] * n for good, n in lots)
    if cost <= cash:
        return
    most = {good: min(cash // max(price, 1), state.supply[good], MOST_GOODS) for good, price in prices.items()}
    if within_reach := [(good, n) for good, n in most.items() if n]:
        hint = Text("That is enough for any one of: {lots}.", lots=lots_text(within_reach))
    else:
        hint = Text("No good is that cheap.")
    template = N_("That costs {cost}, and {player} has {cash}. {hint}")
    raise no_cash(name, cost - cash, rule, template, cost=cost, cash=cash, hint=hint)


def sale(state: State, name: str, lots: Lots, rule: str, typed_price: int | None = None) -> Step:
    """Each card sells for its price plus the role's management, and returns to the supply."""
    player = state.players[name]
    management = player.management if typed_price is None else 0
    events: list[GameEvent] = []
    for good, n in lots:
        if not 0 < n <= player.goods.get(good, 0):
            raise _not_held(player, good, rule)
        price = state.prices[good] if typed_price is None else typed_price
        proceeds = n * (price + management)
        state = state.with_goods(name, good, -n, cost=-proceeds)
        sold: Sold = {
            "kind": "sold",
            "rule": rule,
            "player": name,
            "good": good,
            "n": n,
            "price": price,
            "management": management,
            "amount": proceeds,
            "balance": state.cash(name),
        }
        if typed_price is not None:
            sold["is_typed_price"] = True
        events.append(sold)
    return state, events


def _not_held(player: Player, good: str, rule: str) -> RuleError:
    held = lots_text(player.goods.items()) or Text("nothing")
    return RuleError(
        "not_held",
        rule,
        "{player} has too little {good} to sell, and holds: {held}.",
        player=player.name,
        good=good_name(good),
        held=held,
    )


def _check_open(player: Player) -> None:
    decree = player.trade_decree()
    if decree and decree.word == "none":
        raise RuleError(
            "banned",
            "G7",
            "A card stops {player} from buying or selling until round {n} is settled.",
            player=player.name,
            n=decree.until,
        )


def _check_ban(player: Player, lots: Lots) -> None:
    for good, _n in lots if player.trading else ():
        if decree := player.trade_decree(good):
            raise RuleError(
                "banned",
                "G7",
                "A card stops {player} from trading {good} until round {n} is settled.",
                player=player.name,
                good=good_name(good),
                n=decree.until,
            )
    if player.banned and not all(player.may_trade(good) for good, _n in lots):
        raise RuleError(
            "banned",
            "G7",
            "{player} may not trade stocks until this turn ends. Currencies, gold and oil are open.",
            player=player.name,
        )


def buy(state: State, action: Buy, strict: bool) -> Step:
    """G7: a turn buys up to three goods, and never both buys and sells."""
    state = take_turn(state, action.player, strict)
    player = state.players[action.player]
    bought = player.bought + cards_in(action.goods)
    if strict:
        _check_open(player)
        if not player.may_buy:
            raise RuleError(
                "buy_and_sell", "G7", "{player} has sold this turn, so may sell more but not buy.", player=player.name
            )
        if bought > player.most_goods:
            raise RuleError(
                "turn_limit",
                "G7",
                "A turn buys {most} goods at most, so {player} may buy {n} more.",
                most=player.most_goods,
                player=player.name,
                n=max(player.most_goods - player.bought, 0),
            )
        _check_ban(player, action.goods)
    state = state.with_player(player._replace(bought=bought))
    if action.price is not None:
        typed_prices = {good: action.price for good, _n in action.goods}
        return purchase(state, player.name, action.goods, typed_prices, "G7")
    prices = state.buying_prices(player)
    return purchase(state, player.name, action.goods, prices, "G7", is_discounted=True)


def sell(state: State, action: Sell, strict: bool) -> Step:
    """G7: a turn sells any number of goods, and never both buys and sells."""
    state = take_turn(state, action.player, strict)
    player = state.players[action.player]
    if strict:
        _check_open(player)
        if not player.may_sell:
            raise RuleError(
                "buy_and_sell",
                "G7",
                "{player} has bought this turn, so may sell only to afford a role, with `hire --sell`.",
                player=player.name,
            )
        _check_ban(player, action.goods)
    state = state.with_player(player._replace(sold=True))
    return sale(state, player.name, action.goods, "G7", action.price)


def vote(state: State, action: Vote, strict: bool) -> Step:
    """G8: a turn buys as many votes as the role's politics, at this round's price."""
    state = take_turn(state, action.player, strict)
    player = state.players[action.player]
    if strict:
        _check_vote(state, player, action)
    price = player.vote_price(state.vote_price) if action.price is None else action.price
    cost = action.n * price
    if cost > player.cash:
        raise no_cash(
            player.name,
            cost - player.cash,
            "G8",
            N_("A vote costs {price}, and {player} has {cash}: enough for {n}."),
            price=price,
            cash=player.cash,
            n=player.cash // price,
        )
    votes = {**state.votes, action.camp: state.votes[action.camp] + action.n}
    backed = (*player.backed, action.camp)
    player = player._replace(votes=player.votes + action.n, camp=action.camp, backed=backed, cash=player.cash - cost)
    state = state._replace(votes=votes, players={**state.players, player.name: player})
    voted: Voted = {
        "kind": "voted",
        "rule": "G8",
        "player": player.name,
        "camp": action.camp,
        "n": action.n,
        "price": price,
        "blue": votes["blue"],
        "green": votes["green"],
        "amount": -cost,
        "balance": player.cash,
    }
    return state, [voted]


def open_camps(state: State, player: Player) -> tuple[str, ...]:
    """G8: unless votes may be split, a turn's first vote settles its camp."""
    if player.camp and state.rules["split-votes"] == "off":
        return (player.camp,)
    return CAMPS


def _check_vote(state: State, player: Player, action: Vote) -> None:
    if action.n > player.votes_left:
        raise RuleError(
            "turn_limit",
            "G8",
            "{player} has politics {politics}, so may buy {n:more vote|more votes}.",
            player=player.name,
            politics=player.politics,
            n=player.votes_left,
        )
    camps = open_camps(state, player)
    if action.camp not in camps:
        raise RuleError(
            "split_votes",
            "G8",
            "With split-votes=off, {player} stays with {camp} this turn.",
            player=player.name,
            camp=camp_name(camps[0]),
        )
