"""The types of Ghost Island's parameters, with the words that each offers in completion."""

from referee.framework.types import Typing, Word, seats
from referee.text.language import _, get_language
from rulesets.island import rules
from rulesets.island.cards import GOODS, SORTS, EventCard, RoleCard
from rulesets.island.notation.structure import MOMENTS

_EFFECT_STARTS = (
    "cash+ cash- cash= hold. draw+ draw- blue+ green+ dividends= ban-stocks none take.cash= give.cash= "
    "politics+ politics- management+ management- conscience+ conscience- discount+ mark= unmark "
    "buys+ buys- plays+ plays- vote-price+ vote-price- trade=both trade=none trade=none: take.events= give.events= "
    "result=blue result=green result=tie result=reverse cheapest dearest copy cancel if else when"
)
_CHINESE_STARTS = (
    "現金 持有. 抽卡 股息= 禁股 股票 貨幣 原物料 商品 拿取. 給予. 政治 經營 折扣+ 標記= 取消標記 "
    "買進上限 出牌上限 選票價格 交易= 選舉結果= 最便宜 最貴 複製 取消"
)


def _goods(typing: Typing) -> list[str]:
    return [*GOODS, *map(_, GOODS)]


def _roles(typing: Typing) -> list[str]:
    market = typing.session.game_of(rules).position.state.market
    roles = market or [card.role for card in typing.session.known() if isinstance(card, RoleCard)]
    return [str(word) for role in roles for word in (role.number, role.name) if word]


def _event_cards(typing: Typing) -> list[str]:
    return [card.name for card in typing.session.known() if isinstance(card, EventCard)]


def _groups() -> list[str]:
    consciences = [f"conscience={n}" for n in (1, 2, 3)]
    holders = [f"holds={good}" for good in (*GOODS, *SORTS)]
    extremes = [f"{end}={measure}" for end in ("most", "least") for measure in ("cash", "worth", *GOODS, *SORTS)]
    return [
        "self",
        "chosen",
        "all",
        "others",
        "next",
        "backed",
        "them",
        "cash=",
        "worth=",
        *consciences,
        *holders,
        *extremes,
    ]


def _effects(typing: Typing) -> list[str]:
    what, at, _whom = typing.partial.partition("@")
    if at:
        return [f"{what}@{whom}" for whom in (*seats(typing), *_groups())]
    transfers = [f"{way}.{good}=" for way in ("take", "give") for good in GOODS]
    chinese = [] if get_language() == "en" else _CHINESE_STARTS.split()
    return [*_goods(typing), *SORTS, *_EFFECT_STARTS.split(), *transfers, *MOMENTS, "die=", *chinese]


GOOD = Word(_goods)
ROLE = Word(_roles)
EVENT_CARD = Word(_event_cards)
EFFECT = Word(_effects)
