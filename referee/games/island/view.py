"""The views of Ghost Island's table and of a hand, which `status`, `hand`, `play` and the pages all render."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from rulesets.effects.grammar import Marks
from rulesets.game import Action, Outcome
from rulesets.island.cards import GOODS, START_PRICES, EventCard, Role, RoleCard
from rulesets.island.choices import Most, legal_actions
from rulesets.island.dealt.observation import observe
from rulesets.island.state import MOST_GOODS, State, WaitingEffect


class PlayerView(NamedTuple):
    """What everyone can see of a player. The traits and `discount` include any changes."""

    name: str
    cash: int
    goods: dict[str, int]
    worth: float
    role: Role | None
    next_role: Role | None
    spares: int
    events: int | None
    banned: bool
    dividends: int
    marks: Marks
    politics: int | None
    management: int | None
    conscience: int | None
    discount: int


class TableView(NamedTuple):
    """What everyone can see of the game."""

    phase: Literal["setup", "turns", "over"]
    round: int
    is_starting: bool  # Players are still taking their starting goods.
    turn: str | None
    seats: Sequence[str]
    order: Sequence[str]
    left: Sequence[str]
    prices: Mapping[str, int]
    changes: Mapping[str, int]  # These are the prices' moves in this round.
    supply: Mapping[str, int]
    votes: Mapping[str, int]
    vote_price: int
    market: Sequence[Role]
    players: dict[str, PlayerView]
    waiting: Sequence[WaitingEffect]


class TurnView(NamedTuple):
    """What a player may still do in their turn, apart from buying goods."""

    sell: Most
    vote: Most
    vote_price: int
    may_use_skill: bool
    playable_events: list[str | None]
    events_left: int
    endings: Sequence[Action]


class HandView(NamedTuple):
    """What only one player can see, and what the game waits for them to do."""

    player: PlayerView
    roles: list[RoleCard]
    events: list[EventCard]
    fees: dict[str, int]
    on_sale: list[RoleCard]
    task: str | None
    within_reach: Most | None  # This is None unless it is the player's time to buy.
    goods_left: int
    turn: TurnView | None
    costs: Mapping[str, int]  # The player pays this for each good, after any discount.
    fetches: Mapping[str, int]  # The player gets this for each good that they hold, with their management.


def _player_view(state: State, name: str, reported: Outcome | None = None) -> PlayerView:
    player = state.players[name]
    return PlayerView(
        name=name,
        cash=player.cash,
        goods={good: player.goods.get(good, 0) for good in GOODS},
        worth=reported.scores[name] if reported else state.worth(name),
        role=player.role,
        next_role=player.hired,
        spares=len(player.spares),
        events=state.events_held(name),
        banned=player.banned,
        dividends=player.dividends,
        marks=player.marks,
        politics=player.politics if player.role else None,
        management=player.management if player.role else None,
        conscience=player.conscience if player.role else None,
        discount=player.discount if player.role else 0,
    )


def table_view(state: State, reported: Outcome | None = None) -> TableView:
    """A reported score takes the place of a player's worth."""
    return TableView(
        phase=state.phase,
        round=state.round,
        is_starting=bool(state.starting),
        turn=state.in_turn,
        seats=state.seats,
        order=state.order,
        left=state.left,
        prices=state.prices,
        changes={good: price - state.opening[good] for good, price in state.prices.items()},
        supply=state.supply,
        votes=state.votes,
        vote_price=state.vote_price,
        market=state.market,
        players={name: _player_view(state, name, reported) for name in state.players},
        waiting=() if state.over else state.waiting,
    )


def hand_view(state: State, name: str) -> HandView:
    seen = observe(state, name)
    player = state.players[name]
    hand = HandView(
        player=_player_view(state, name),
        roles=seen.roles,
        events=seen.events,
        fees={card.name: player.fee_for(card) if player.role else 0 for card in seen.events},
        on_sale=seen.market if seen.task in ("start", "turn") and state.must_hire else [],
        task=seen.task,
        within_reach=None,
        goods_left=0,
        turn=None,
        costs=START_PRICES if seen.task == "start" else state.buying_prices(player),
        fetches={good: state.sale_price(player, good) for good, n in player.goods.items() if n and player.role},
    )
    if seen.task not in ("start", "turn"):
        return hand
    may = legal_actions(seen.state, name)
    if seen.task == "start":
        return hand._replace(within_reach=may.starting_goods(), goods_left=MOST_GOODS - state.taken[name])
    turn = TurnView(
        sell=may.sales(),
        vote=may.votes(),
        vote_price=may.vote_price,
        may_use_skill=bool(may.skill_uses(seen.skill)),
        playable_events=list(dict.fromkeys(play.name for play in may.event_plays(seen.events))),
        events_left=may.events_left,
        endings=may.endings(),
    )
    return hand._replace(within_reach=may.purchases(), goods_left=may.goods_left, turn=turn)
