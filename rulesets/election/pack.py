"""War of Election's cards as records in a pack or rows in a spreadsheet."""

import re
from collections.abc import Mapping
from typing import Any

from attrs import evolve

from rulesets.effects.structure import has_blank_amount, plain_effects
from rulesets.election.cards import FORMAT_2_WORDS, STORED, AnyCard, CardWord, Character, Crowd, Effect, NewsCard
from rulesets.election.notation.cards import parse_colour, parse_party, parse_share
from rulesets.election.notation.dice import parse_die
from rulesets.election.notation.effects import parse_card_effects, parse_news_name, with_targets_party
from rulesets.election.parties import party_key
from rulesets.election.rules import KIND
from rulesets.errors import N_, Text
from rulesets.packs import COPIES, SAYS, Card, Field
from rulesets.words import fold, parse_label, parse_number

__all__ = [
    "KIND",
    "STORED",
    "TITLES",
    "TYPES",
    "build",
    "can_be_dealt",
    "from_format_2",
    "is_new",
    "merged",
    "read_row",
]

TITLES = {"character": N_("characters"), "council": N_("council cards"), "news": N_("news cards")}

_GREEN = re.compile("g|gr|gre|gree|grn|(green|綠|绿).*")


def _parse_share(cell: str) -> str:
    """Much of the world's spreadsheets write 40.1 as 40,1."""
    has_decimal_comma = re.fullmatch(r"[0-9]{1,3},(?!000$)[0-9]+\s*%?", fold(cell))
    return parse_share(fold(cell).replace(",", ".") if has_decimal_comma else cell)


_NAME = Field(parse_label, "card cardname candidate 姓名 名稱 名称 名字 卡名 候選人")
_POWER = Field(lambda word: parse_number(word, Text("a power")), "戰鬥力 战斗力 戰力 战力")
_LEVEL = Field(lambda word: parse_number(word, Text("a level")), "等級 等级", False)
TYPES = {
    "character": {
        "name": _NAME,
        "colour": Field(parse_colour, "color 顏色 颜色 卡色"),
        "power": _POWER,
        "level": _LEVEL,
        "party": Field(parse_party, "政黨 政党 推薦政黨 推荐政党 黨籍 党籍", False),
        "share": Field(_parse_share, "voteshare 得票率", False, is_decimal=True),
    },
    "council": {"city": Field(parse_label, "縣市 县市 城市"), "power": _POWER, "level": _LEVEL},
    "news": {
        "name": _NAME._replace(parse=parse_news_name),
        "die": Field(parse_die, "dice 骰子 點數 点数 骰子點數 骰子点数", False),
        "effects": Field(parse_card_effects, "effect 效果"),
        "copies": COPIES,
        "says": SAYS,
    },
}


def read_row(cells: Mapping[str, str]) -> tuple[str, Mapping[str, str]]:
    colour = fold(cells.get("colour", ""))
    if _GREEN.fullmatch(colour) or (not colour and "city" in cells):
        council = {key: cell for key, cell in cells.items() if key != "colour"}
        if "name" in council and "city" not in council:
            council["city"] = council.pop("name")
        return "council", council
    if not colour and ("die" in cells or "effects" in cells):
        return "news", cells
    return "character", cells


def build(card_type: str, values: dict[str, Any]) -> AnyCard:
    if card_type == "council":
        return Character("green", values["power"], level=values.get("level"), name=values["city"])
    return Character(**values) if card_type == "character" else NewsCard(**values)


def merged(known: Card, typed: Card) -> Card:
    """A character card that contradicts what was known replaces it."""
    if isinstance(known, NewsCard) and isinstance(typed, NewsCard):
        says = typed.says or (known.says if typed.effects == known.effects else None)
        return typed._replace(die=typed.die or known.die, copies=known.copies, says=says)
    if not (isinstance(known, Character) and isinstance(typed, Character)):
        return typed
    is_same_party = known.party and typed.party and party_key(known.party) == party_key(typed.party)
    alike = evolve(typed, party=known.party) if is_same_party else typed
    if alike.could_be(known):
        level = known.level if typed.level is None else typed.level
        return evolve(known, level=level, party=alike.party or known.party, share=typed.share or known.share)
    return typed


def is_new(card: Card) -> bool:
    """Whether the card needs pack format 2."""
    return isinstance(card, NewsCard) and (bool(card.says) or any(map(_is_new_word, card.effects)))


def _is_new_word(word: CardWord) -> bool:
    if not isinstance(word, Effect) or word.per or word.what in FORMAT_2_WORDS:
        return True
    if word.of_target or (isinstance(word.at, Crowd) and word.at.of_target):
        return True
    if word.what == "draw":
        return word.by < 0 or word.at is not None
    return word.names("them") or (isinstance(word.at, Crowd) and word.at.within is not None)


def can_be_dealt(card: Card) -> bool:
    if not isinstance(card, NewsCard):
        return True
    return not has_blank_amount(card.effects) and all(effect.what != "cancel" for effect in plain_effects(card.effects))


def from_format_2(word: str) -> str:
    """In format 2, `party=target` is the target's party. In format 1 it names a party."""
    return with_targets_party(word)
