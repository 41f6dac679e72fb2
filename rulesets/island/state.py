"""A game of Ghost Island at one moment."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from rulesets.dealing import Dealt
from rulesets.effects.grammar import Marks, percent_of
from rulesets.effects.waiting import Waiting
from rulesets.island.cards import GOODS, VOTE_PRICES, AnyCard, Effect, EventCard, Role, Trait, goods_of
from rulesets.island.events import GameEvent, Result
from rulesets.island.switches import IslandRules

PLAYERS = range(3, 8)
ROUNDS = 5
MOST_GOODS = 3  # This many may be bought at the start (G2), or in a turn (G7).
MOST_EVENTS = 3  # G5 allows this many event cards in a turn.
EVENTS_DRAWN = 2  # G4 draws this many event cards in a turn.
MARKET = 5  # G9 shows this many roles.

Phase = Literal["setup", "turns", "over"]


class TraitChange(NamedTuple):
    """A temporary change to a trait, which stays with the player through a change of role."""

    trait: Trait
    amount: int
    until: int  # This is its last round.
    good: str | None = None  # A discount may be for one good or sort alone.
    is_percent: bool = False


class Dividend(NamedTuple):
    """A multiplier of the income from one good or sort, or with no good, of all dividends (G11)."""

    good: str | None
    times: int
    until: int


class Decree(NamedTuple):
    """What a card has laid down with `trade=` or `result=`. Of those in force, the latest counts."""

    word: str
    until: int
    good: str | None = None  # `trade=none` may close one good or sort alone.


class Player(NamedTuple):
    name: str
    cash: int
    goods: Mapping[str, int]  # Only the goods held are listed.
    role: Role | None = None
    hired: Role | None = None  # This is next round's role.
    spares: tuple[Role, ...] = ()
    hand: int = 0  # This counts event cards, with this round's draw.
    banned: bool = False
    marks: Marks = ()
    changes: tuple[TraitChange, ...] = ()
    multipliers: tuple[Dividend, ...] = ()
    trading: tuple[Decree, ...] = ()
    # The rest starts afresh each round.
    dividends: int = 1
    bought: int = 0
    sold: bool = False
    events: int = 0
    used_skill: bool = False
    votes: int = 0
    camp: str | None = None
    backed: tuple[str, ...] = ()  # These are the camps for which the player has bought a vote.
    is_put_off: bool = False  # This says whether the turn began, and a new order moved the rest of it later.
    done: bool = False

    @property
    def acting(self) -> Role:
        """The role of a player who has one, as all do once round 1 starts."""
        assert self.role
        return self.role

    @property
    def politics(self) -> int:
        return self._after_changes("politics", self.acting.politics)

    @property
    def management(self) -> int:
        return self._after_changes("management", self.acting.management)

    @property
    def conscience(self) -> int:
        """A card may change it for a time, within 1 to 3."""
        printed = self.acting.conscience
        return min(max(self._after_changes("conscience", printed), 1), 3) if self.changes else printed

    @property
    def discount(self) -> int:
        return self._after_changes("discount", 0)

    @property
    def most_goods(self) -> int:
        return self._after_changes("buys", MOST_GOODS) if self.changes else MOST_GOODS

    @property
    def most_events(self) -> int:
        return self._after_changes("plays", MOST_EVENTS) if self.changes else MOST_EVENTS

    @property
    def trade(self) -> str | None:
        """`both` or `none`, while a card bends G7."""
        decree = self.trade_decree()
        return decree.word if decree else None

    def trade_decree(self, good: str | None = None) -> Decree | None:
        """Return the latest `trade=` in force on all goods, or with a good, the latest that closes it alone."""
        for decree in reversed(self.trading):
            if good in goods_of(decree.good) if decree.good else good is None:
                return decree
        return None

    def discount_on(self, good: str) -> int:
        return self._after_changes("discount", 0, good)

    def vote_price(self, usual: int) -> int:
        return self._after_changes("vote-price", usual) if self.changes else usual

    def income_times(self, good: str, rules: IslandRules) -> int:
        """G11: return how many times over a good pays its income to this player."""
        is_dividend = GOODS[good].is_stock or rules["dividends"] == "all"
        times = self.dividends if is_dividend else 1
        for multiplier in reversed(self.multipliers):
            if good in goods_of(multiplier.good) if multiplier.good else is_dividend:
                return times * multiplier.times
        return times

    def _after_changes(self, trait: Trait, printed: int, good: str | None = None) -> int:
        """G6: changes add up, and the sum is never below 0."""
        if not self.changes:
            return printed
        value = printed
        for change in self.changes:
            if change.trait == trait and (not change.good or good in goods_of(change.good)):
                value += percent_of(max(value, 0), change.amount) if change.is_percent else change.amount
        return max(value, 0)

    def held(self, word: str) -> int:
        """Count the player's cards of a good, or of a sort of goods."""
        return sum(self.goods.get(good, 0) for good in goods_of(word))

    @property
    def votes_left(self) -> int:
        """G8: a turn buys as many votes as the role's politics."""
        return max(self.politics - self.votes, 0)

    def may_trade(self, good: str) -> bool:
        """G7: a ban is on stocks only, and `trade=none` on everything or on the goods that it names."""
        if self.trade == "none" or self.trade_decree(good):
            return False
        return not (self.banned and GOODS[good].is_stock)

    @property
    def may_buy(self) -> bool:
        """G7: a turn that has sold buys nothing, unless a card says otherwise."""
        return self.trade == "both" if self.trading and self.trade else not self.sold

    @property
    def may_sell(self) -> bool:
        """G7: a turn that has bought sells nothing, unless a card says otherwise."""
        return self.trade == "both" if self.trading and self.trade else not self.bought

    def fee_for(self, card: EventCard) -> int:
        """G5: in a dealt game, a card whose pack gives no fee charges none."""
        return card.fee(self.conscience) or 0


WaitingEffect = Waiting[str | None]  # One that the referee laid may have no bearer.


class Standing(NamedTuple):
    """All that a card's effects can change."""

    players: Mapping[str, Player]
    prices: Mapping[str, int]
    votes: Mapping[str, int]
    decrees: tuple[Decree, ...]
    waiting: tuple[WaitingEffect, ...]


class LastCard(NamedTuple):
    """The event or skill that was played last, for `copy` and `cancel`."""

    effects: tuple[Effect, ...]  # These are the plain effects that it came to.
    before: Standing
    after: Standing
    final: Standing  # This follows whatever the card set off. While the table is so, nothing else has been played.


class State(NamedTuple):
    seats: tuple[str, ...]
    rules: IslandRules
    version: int  # This is the version of the rules that it is played by.
    players: Mapping[str, Player]
    prices: Mapping[str, int]
    opening: Mapping[str, int]  # These are the prices as this round began.
    supply: Mapping[str, int]
    votes: Mapping[str, int]
    taken: Mapping[str, int]  # This counts how many goods each player took at the start.
    order: tuple[str, ...] = ()
    left: tuple[str, ...] = ()
    round: int = 0
    begun: bool = False  # This says whether the first turn has had an action.
    over: bool = False
    market: tuple[Role, ...] = ()  # This is empty where it is not known.
    dealt: Dealt[AnyCard] | None = None
    starting: tuple[str, ...] = ()  # In a dealt game, these players have yet to take starting goods or pass.
    decrees: tuple[Decree, ...] = ()  # These decide the election.
    waiting: tuple[WaitingEffect, ...] = ()
    last_card: LastCard | None = None

    @property
    def standing(self) -> Standing:
        return Standing(self.players, self.prices, self.votes, self.decrees, self.waiting)

    @property
    def phase(self) -> Phase:
        if self.over:
            return "over"
        return "turns" if self.round else "setup"

    @property
    def present(self) -> list[str]:
        return [name for name in self.seats if name not in self.left]

    @property
    def in_turn(self) -> str | None:
        for name in self.order:
            if not self.players[name].done:
                return name
        return None

    @property
    def vote_price(self) -> int:
        """G8: a vote's price goes by the round, and by the number of players who started (G15)."""
        return VOTE_PRICES[len(self.seats)][(self.round or 1) - 1]

    @property
    def decree(self) -> str | None:
        return self.decrees[-1].word if self.decrees else None

    @property
    def result(self) -> Result:
        """G12: the result of this round's election as things stand, by the votes or by a card."""
        decree = self.decree
        lead = self.votes["blue"] - self.votes["green"]
        if decree == "reverse":
            lead = -lead
        elif decree:
            lead = {"blue": 1, "green": -1, "tie": 0}[decree]
        if not lead:
            return "tie"
        return "blue" if lead > 0 else "green"

    def trait(self, player: Player, trait: Trait) -> int:
        return {
            "politics": player.politics,
            "management": player.management,
            "conscience": player.conscience,
            "discount": player.discount,
            "buys": player.most_goods,
            "plays": player.most_events,
            "vote-price": player.vote_price(self.vote_price),
        }[trait]

    @property
    def must_hire(self) -> bool:
        """G9: the last round has no change of role."""
        return self.round < ROUNDS or self.rules["last-hire"] == "on"

    def worth(self, name: str) -> int:
        """G14: a player is worth their cash, plus their goods at board prices."""
        player = self.players[name]
        return player.cash + sum(self.prices[good] * n for good, n in player.goods.items())

    def sale_price(self, player: Player, good: str) -> int:
        """G7: a card sells for its price plus the role's management."""
        return self.prices[good] + player.management

    def buying_prices(self, player: Player) -> Mapping[str, int]:
        """G7: a discount takes no price below 1."""
        if not player.changes:
            return self.prices
        return {good: max(price - player.discount_on(good), min(price, 1)) for good, price in self.prices.items()}

    def undrawn(self, name: str) -> int:
        """G4: count the event cards that a player's `hand` includes, but that their turn has yet to draw."""
        player = self.players[name]
        has_drawn = player.done or player.is_put_off or (name == self.in_turn and not self.starting)
        return EVENTS_DRAWN if self.round and not has_drawn else 0

    def events_drawn(self, name: str) -> int:
        """G4: count the event cards that a player can lose, which leaves out those that a later turn will draw."""
        return max(self.players[name].hand - self.undrawn(name), 0)

    def cash(self, name: str) -> int:
        return self.players[name].cash

    def events_held(self, name: str) -> int:
        if self.dealt:
            return len(self.dealt.piles.get(name, ()))
        return self.players[name].hand

    def with_player(self, player: Player) -> "State":
        return self._replace(players={**self.players, player.name: player})

    def with_events(self, name: str, n: int) -> "State":
        player = self.players[name]
        return self.with_player(player._replace(hand=player.hand + n))

    def with_goods(self, name: str, good: str, n: int, cost: int = 0) -> "State":
        """Move cards from the supply to a player, or back. Nothing else changes either, so none is ever lost."""
        player = self.players[name]
        held = {**player.goods, good: player.goods.get(good, 0) + n}
        held = {good: held[good] for good in GOODS if held.get(good)}  # The goods keep the board's order.
        players = {**self.players, name: player._replace(goods=held, cash=player.cash - cost)}
        supply = {**self.supply, good: self.supply[good] - n}
        return self._replace(players=players, supply=supply)

    def with_cash(self, name: str, amount: int) -> "State":
        """Move cash from the bank to a player, or back. Each use is told by an event, for the ledger."""
        if not amount:
            return self
        player = self.players[name]
        return self.with_player(player._replace(cash=player.cash + amount))


Step = tuple[State, list[GameEvent]]
