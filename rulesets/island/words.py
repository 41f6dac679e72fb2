"""The names of goods and camps, as they are typed and as they are told."""

from collections.abc import Iterable

from rulesets.errors import N_, Text
from rulesets.island.cards import Trait
from rulesets.words import aliases

GOOD_SPELLINGS = aliases(
    {
        N_("usd"): "美元 美金",
        N_("rmb"): "人民幣 人民币",
        N_("gold"): "黃金 黄金",
        N_("oil"): "原油 石油",
        N_("construction"): "營建股 营建股",
        N_("consumer"): "消費股 消费股",
        N_("tech"): "科技股",
        N_("finance"): "金融股",
        N_("traditional"): "傳產股 传产股",
    }
)
CAMP_SPELLINGS = aliases({"blue": "藍 蓝 藍營 蓝营", "green": "綠 绿 綠營 绿营"})
_TRAITS = {
    "politics": N_("politics"),
    "management": N_("management"),
    "conscience": N_("conscience"),
    "discount": N_("discount"),
    "buys": N_("limit on goods bought"),
    "plays": N_("limit on event cards played"),
    "vote-price": N_("price of a vote"),
}
BLANK = "_"  # In plain words, this stands for a good, a camp or a player that is yet to be chosen.
_CAMPS = {BLANK: N_("a chosen camp"), "blue": N_("the blue camp"), "green": N_("the green camp")}


_SORTS = {
    BLANK: N_("a chosen good"),
    "stocks": N_("stocks"),
    "currencies": N_("currencies"),
    "commodities": N_("gold and oil"),
    "goods": N_("goods"),
}


def good_name(good: str) -> Text:
    return Text(_SORTS.get(good, good))


def trait_name(trait: Trait) -> Text:
    return Text(_TRAITS[trait])


def camp_name(camp: str) -> Text:
    return Text(_CAMPS[camp])


def lots_text(lots: Iterable[tuple[str, int]]) -> list[Text]:
    return [Text("{n} {good}", n=n, good=good_name(good)) for good, n in lots]
