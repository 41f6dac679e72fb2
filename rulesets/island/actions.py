"""What can be entered in a game of Ghost Island. Each action writes itself back as a command."""

from attrs import frozen

from rulesets.dealing import Pass
from rulesets.effects.structure import card_words
from rulesets.finishing import Finish
from rulesets.island.cards import Effect, Effects, Lots, Role, lot_words, move_words
from rulesets.island.switches import SWITCHES, IslandRules
from rulesets.seats import Leave
from rulesets.switches import rule_words


def _price_words(price: int | None) -> list[str]:
    return [] if price is None else ["--price", str(price)]


def _play_words(says: str | None, is_reaction: bool) -> list[str]:
    text = ["--says", says] if says else []
    return [*text, "--react"] if is_reaction else text


@frozen
class New:
    players: tuple[str, ...]
    rules: IslandRules

    def words(self) -> list[str]:
        return ["new", *self.players, *rule_words(self.rules, SWITCHES)]


@frozen
class FirstRole:
    player: str
    role: Role

    def words(self) -> list[str]:
        return ["role", self.player, str(self.role)]


@frozen
class Start:
    player: str
    goods: Lots

    def words(self) -> list[str]:
        return ["start", self.player, *lot_words(self.goods)]


@frozen
class Market:
    roles: tuple[Role, ...]

    def words(self) -> list[str]:
        return ["market", *map(str, self.roles)]


@frozen
class Buy:
    player: str
    goods: Lots
    price: int | None = None  # This is what each card really went for.

    def words(self) -> list[str]:
        return ["buy", self.player, *lot_words(self.goods), *_price_words(self.price)]


@frozen
class Sell:
    player: str
    goods: Lots
    price: int | None = None

    def words(self) -> list[str]:
        return ["sell", self.player, *lot_words(self.goods), *_price_words(self.price)]


@frozen
class Vote:
    player: str
    camp: str
    n: int
    price: int | None = None

    def words(self) -> list[str]:
        return ["vote", self.player, self.camp, str(self.n), *_price_words(self.price)]


@frozen
class PlayEvent:
    player: str
    effects: Effects
    fee: int = 0
    name: str | None = None
    says: str | None = None
    is_reaction: bool = False

    def words(self) -> list[str]:
        fee = ["--fee", str(self.fee)] if self.fee else []
        card = ["--card", self.name] if self.name else []
        return ["event", self.player, *card_words(self.effects), *fee, *card, *_play_words(self.says, self.is_reaction)]


@frozen
class Skill:
    player: str
    effects: Effects
    says: str | None = None
    is_reaction: bool = False

    def words(self) -> list[str]:
        return ["skill", self.player, *card_words(self.effects), *_play_words(self.says, self.is_reaction)]


@frozen
class Hire:
    player: str
    roles: tuple[Role, ...]
    use: int | None = None  # None means the first role bought.
    sell: Lots = ()

    def words(self) -> list[str]:
        use = ["--use", str(self.use)] if self.use else []
        sell = ["--sell", ",".join(lot_words(self.sell))] if self.sell else []
        return ["hire", self.player, *map(str, self.roles), *use, *sell]


@frozen
class Order:
    players: tuple[str, ...]  # These players have yet to play this round.

    def words(self) -> list[str]:
        return ["order", *self.players]


@frozen
class Settle:
    moves: Lots | None = None  # These are used in place of the election's table.

    def words(self) -> list[str]:
        return ["settle"] if self.moves is None else ["settle", *move_words(self.moves)]


@frozen
class Adjust:
    effects: Effects
    why: str

    def words(self) -> list[str]:
        return ["adjust", *card_words(self.effects), "--why", self.why]


InTurn = Hire | Buy | Sell | Vote | PlayEvent | Skill
# These are the actions that follow `New` with physical cards, and those that follow the deal in a dealt game.
_InEitherGame = InTurn | FirstRole | Start | Adjust | Order | Leave | Finish
PhysicalAction = _InEitherGame | Settle | Market
DealtAction = _InEitherGame | Pass


def making_up(player: str, lack: int) -> Adjust:
    """Return the remedy for a lack of cash."""
    return Adjust((Effect("cash", lack, player=player),), "made up after an amend")
