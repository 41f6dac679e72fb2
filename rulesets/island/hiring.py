"""G9 and G10: the role market, the change of role and the forced sale."""

from collections.abc import Sequence

from attrs import evolve

from rulesets.errors import N_, RuleError, Text
from rulesets.game import game_over
from rulesets.island.actions import Hire, Market
from rulesets.island.cards import Lots, Role, lot_words
from rulesets.island.events import GameEvent, MarketShown, Short
from rulesets.island.state import MARKET, Player, State, Step
from rulesets.island.trade import no_cash, sale
from rulesets.island.turns import after_turn, take_turn
from rulesets.island.words import lots_text


def price_of(role: Role) -> int:
    if role.price is None:
        raise RuleError(
            "missing_value",
            "G9",
            "Role {n} needs its price: type it as {role}:PRICE.",
            n=role.number,
            role=str(evolve(role, name=None)),
        )
    return role.price


def check_not_held(state: State, roles: Sequence[Role], rule: str) -> None:
    """Refuse a role that is named twice or already held, since there is one card of each number."""
    numbers = [role.number for role in roles]
    if len(set(numbers)) < len(numbers):
        raise RuleError("role_held", rule, "Role {n} is named twice.", n=max(numbers, key=numbers.count))
    for player in state.players.values():
        for held in (player.role, player.hired, *player.spares):
            if held and held.number in numbers:
                raise RuleError(
                    "role_held",
                    rule,
                    "Role {n} is in {player}'s hands. Check its number.",
                    n=held.number,
                    player=player.name,
                )


def show_market(state: State, action: Market, strict: bool) -> Step:
    """G9: five roles are on sale."""
    if state.over:
        raise game_over()
    if strict:
        if len(action.roles) > MARKET:
            raise RuleError("turn_limit", "G9", "The market shows 5 roles, not {n}.", n=len(action.roles))
        check_not_held(state, action.roles, "G9")
    cheapest = min(map(price_of, action.roles))
    shown = MarketShown(kind="market", rule="G9", roles=action.roles, cheapest=cheapest)
    return state._replace(market=action.roles), [shown]


def hire(state: State, action: Hire, strict: bool) -> Step:
    """G9: buy any number of roles, take a new one for the next round, and end the turn."""
    state = take_turn(state, action.player, strict)
    player = state.players[action.player]
    cost = sum(map(price_of, action.roles))
    if strict:
        _check_offer(state, action.roles)
    hired = _next_role(player, action)
    events: list[GameEvent] = []
    if action.sell or cost > player.cash:
        state, events = _forced_sale(state, player, action, cost, strict)
    name = player.name
    cash = state.cash(name)
    for role in action.roles:
        price = price_of(role)
        paid = min(price, cash)  # G10: a player who is still short pays all that they have.
        cash -= paid
        events.append(
            {
                "kind": "hired",
                "rule": "G9",
                "player": name,
                "role": role,
                "price": price,
                "amount": -paid,
                "balance": cash,
            }
        )
    in_hand = (player.hired, *player.spares, *action.roles)
    spares = tuple(role for role in in_hand if role and role is not hired)
    player = after_turn(state.players[name]._replace(cash=cash, hired=hired, spares=spares))
    events.append({"kind": "next_role", "rule": "G9", "player": name, "role": hired, "spares": len(spares)})
    return state._replace(players={**state.players, name: player}, market=()), events


def _is_on_sale(role: Role, market: Sequence[Role]) -> bool:
    return any(role.is_like(other) for other in market if other.price == role.price)


def _check_offer(state: State, roles: Sequence[Role]) -> None:
    if not state.must_hire:
        raise RuleError(
            "no_hire", "G9", "Round 5 has no change of role. A turn ends when a later player acts, or on `settle`."
        )
    check_not_held(state, roles, "G9")
    if not state.market:
        return
    for role in roles:
        if not _is_on_sale(role, state.market):
            raise RuleError(
                "not_on_sale",
                "G9",
                "{role} is not on sale. The market has: {market}.",
                role=str(role),
                market=[*map(str, state.market)],
            )


def _next_role(player: Player, action: Hire) -> Role:
    """Return the role named by `--use`, or else the first one bought."""
    if action.use is None and action.roles:
        return action.roles[0]
    roles = (*action.roles, *player.spares)
    for role in roles:
        if role.number == action.use:
            return role
    if not roles:
        raise RuleError(
            "no_role",
            "G9",
            "{player} must take a new role and has no spare: `hire {player:q} ROLE`.",
            player=player.name,
        )
    raise RuleError(
        "no_role",
        "G9",
        "Name {player}'s next role with --use, one of: {numbers}.",
        player=player.name,
        numbers=[role.number for role in roles],
    )


def to_raise(state: State, player: Player, price: int) -> Lots:
    """Choose a forced sale with no card more than is needed, or everything if that falls short."""
    value = {good: state.sale_price(player, good) for good in player.goods}
    cheapest_first = [good for good in sorted(value, key=value.__getitem__) for _card in range(player.goods[good])]
    short = price - player.cash
    sold: dict[str, int] = {}
    while cheapest_first and short > 0:
        enough = [good for good in cheapest_first if value[good] >= short]
        good = enough[0] if enough else cheapest_first[-1]
        cheapest_first.remove(good)
        sold[good] = sold.get(good, 0) + 1
        short -= value[good]
    return tuple(sold.items())


def _forced_sale(state: State, player: Player, action: Hire, cost: int, strict: bool) -> Step:
    """G10: whoever cannot pay for a new role sells just enough, or sells all and pays what they have."""
    if strict:
        _check_forced(state, player, action, cost)
    after, events = sale(state, player.name, action.sell, "G10")
    seller = after.players[player.name]
    surplus = seller.cash - cost
    if surplus < 0 and seller.goods:
        raise no_cash(player.name, -surplus, "G10", "{advice}", advice=_what_to_sell(state, player, cost))
    could_keep_a_card = any(surplus >= state.sale_price(player, good) for good, _n in action.sell)
    if strict and could_keep_a_card:
        advice = _what_to_sell(state, player, cost)
        raise RuleError("sale_not_needed", "G10", "That sells more than is needed. {advice}", advice=advice)
    if surplus < 0:
        if len(action.roles) > 1:
            raise _one_role_only(player, cost, -surplus)
        events.append(Short(kind="short", rule="G10", player=player.name, cash=seller.cash, price=cost))
    return after, events


def _raised(state: State, player: Player, lots: Lots) -> int:
    return sum(n * state.sale_price(player, good) for good, n in lots)


def _what_to_sell(state: State, player: Player, cost: int) -> Text:
    lots = to_raise(state, player, cost)
    return Text(
        "{player} has {cash} and needs {cost}; selling {lots} raises {raised}: add `--sell {words}`.",
        player=player.name,
        cash=player.cash,
        cost=cost,
        lots=lots_text(lots),
        raised=_raised(state, player, lots),
        words=",".join(lot_words(lots)),
    )


def _one_role_only(player: Player, cost: int, lack: int) -> RuleError:
    return no_cash(
        player.name,
        lack,
        "G10",
        N_("Those roles cost {cost}, and {player} has {cash}. A forced sale is for one role only."),
        cost=cost,
        cash=player.cash,
    )


def _check_forced(state: State, player: Player, action: Hire, cost: int) -> None:
    """G10: a forced sale is only for a player who cannot pay and has no spare, and only for the cheapest role."""
    if cost <= player.cash:
        raise RuleError(
            "sale_not_needed",
            "G10",
            "{player} has {cash} and needs {cost}, so leave out --sell.",
            player=player.name,
            cash=player.cash,
            cost=cost,
        )
    lack = cost - player.cash - _raised(state, player, action.sell)
    if player.spares:
        raise no_cash(
            player.name,
            lack,
            "G10",
            N_(
                "{player} has {cash} and needs {cost}, and with a spare role there is no forced sale: `hire {player:q} "
                "--use {n}`."
            ),
            cash=player.cash,
            cost=cost,
            n=player.spares[0].number,
        )
    if len(action.roles) > 1:
        raise _one_role_only(player, cost, lack)
    cheapest = min(state.market, key=price_of, default=None)
    if cheapest and cost > price_of(cheapest):
        raise no_cash(
            player.name,
            lack,
            "G10",
            N_("{player} has {cash} and needs {cost}. A forced sale is only for the cheapest role: {n}, at {price}."),
            cash=player.cash,
            cost=cost,
            n=cheapest.number,
            price=cheapest.price,
        )
