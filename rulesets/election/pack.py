"""War of Election's cards as records in a pack or rows in a spreadsheet."""

from collections.abc import Mapping
from typing import Any

from rulesets.election import notation
from rulesets.election.cards import Card, Effect, NewsCard, Target, is_same
from rulesets.errors import Text
from rulesets.game import changed
from rulesets.packs import COPIES, Field
from rulesets.words import fold, parse_label, parse_number, pick

STORED = (Card, NewsCard, Effect, Target)

_NAME = Field(parse_label, "card cardname candidate 姓名 名稱 名称 名字 卡名 候選人")
_POWER = Field(lambda word: parse_number(word, Text("a power")), "戰鬥力 战斗力 戰力 战力")
_LEVEL = Field(lambda word: parse_number(word, Text("a level")), "等級 等级", False)
TYPES = {
    "character": {
        "name": _NAME,
        "colour": Field(lambda word: pick(word, Text("colour"), notation.COLOURS), "color 顏色 颜色 卡色"),
        "power": _POWER,
        "level": _LEVEL,
        "party": Field(notation.parse_party, "政黨 政党 推薦政黨 推荐政党 黨籍 党籍", False),
        "share": Field(notation.parse_share, "voteshare 得票率", False),
    },
    "council": {"city": Field(parse_label, "縣市 县市 城市"), "power": _POWER, "level": _LEVEL},
    "news": {
        "name": _NAME._replace(parse=notation.parse_news_name),
        "die": Field(notation.parse_die, "dice 骰子 點數 点数 骰子點數 骰子点数", False),
        "effects": Field(notation.parse_card_effects, "effect 效果"),
        "copies": COPIES,
    },
}


def type_of(cells: Mapping[str, str]) -> str:
    colour = fold(cells.get("colour", ""))
    if colour[:1] in ("g", "綠", "绿") or (not colour and "city" in cells):
        return "council"
    return "news" if not colour and cells.keys() & {"die", "effects"} else "character"


def build(kind: str, values: dict[str, Any]) -> Card | NewsCard:
    if kind == "council":
        return Card("green", values["power"], values.get("level"), name=values["city"])
    return Card(**values) if kind == "character" else NewsCard(**values)


def merged(known: Card | NewsCard, typed: Card | NewsCard) -> Card | NewsCard:
    if isinstance(typed, NewsCard):
        assert isinstance(known, NewsCard)
        return typed._replace(die=typed.die or known.die, copies=known.copies)
    given = {key: value for key, value in vars(typed).items() if value is not None}
    is_compatible = all(
        getattr(known, key) is None or is_same(getattr(known, key), value) for key, value in given.items()
    )
    return changed(known, **given | {"name": known.name}) if is_compatible else typed
