"""Ghost Island's cards as records in a pack or rows in a spreadsheet."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from rulesets.effects.structure import has_blank_amount
from rulesets.errors import N_, Text
from rulesets.island.cards import (
    EVENT_CARDS,
    EXTREME_GOODS,
    GOODS,
    SORTS,
    STORED,
    AnyCard,
    Effect,
    Effects,
    EventCard,
    Role,
    RoleCard,
    spelled_out,
)
from rulesets.island.notation import cards
from rulesets.island.notation.structure import parse_card_effects
from rulesets.packs import COPIES, SAYS, Card, Field
from rulesets.words import parse_label, parse_number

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

KIND = "island"
TITLES = {"role": N_("roles"), "event": N_("events")}

_NEW_EFFECTS = ("conscience", "buys", "plays", "vote-price", "trade", "result", "set-cash", "copy", "cancel")
_OLD_GROUPS: dict[str, tuple[str | None, ...]] = {
    "self": (None,),
    "conscience": ("2", "3"),
    "holds": (*GOODS, *SORTS),
    "most": ("cash", "worth", *GOODS, *SORTS),
    "least": ("cash", "worth", *GOODS, *SORTS),
}
_NAMES = "card cardname 姓名 名稱 名称 名字 卡名"


def _fee(conscience: int) -> Field:
    headings = " ".join(f"{word}{conscience}" for word in ("費用", "费用", "feeconscience"))
    headings += f" 良心{conscience}費用 良心{conscience}费用"
    return Field(lambda word: parse_number(word, Text("a fee")), headings, required=False)


TYPES = {
    "role": {
        "number": Field(cards.parse_role_number, "no no. # 編號 编号 號碼 号码"),
        "name": Field(parse_label, _NAMES, False),
        "politics": Field(lambda word: parse_number(word, Text("politics"), 1, 3), "政治 政治值"),
        "management": Field(lambda word: parse_number(word, Text("management")), "經營 经营 經營值 经营值"),
        "conscience": Field(lambda word: parse_number(word, Text("conscience"), 1, 3), "良心 良心值"),
        "price": Field(lambda word: parse_number(word, Text("a price")), "cost 售價 售价 價格 价格", False),
        "skill": Field(parse_card_effects, "技能", False),
        "says": SAYS,
    },
    "event": {
        "name": Field(parse_label, _NAMES),
        "effects": Field(parse_card_effects, "effect 效果"),
        "fee1": _fee(1),
        "fee2": _fee(2),
        "copies": COPIES,
        "says": SAYS,
    },
}


def read_row(cells: Mapping[str, str]) -> tuple[str, Mapping[str, str]]:
    is_role = cells.keys() & {"politics", "management", "conscience", "skill"}
    return "role" if is_role else "event", cells


def build(card_type: str, values: dict[str, Any]) -> AnyCard:
    if card_type == "event":
        return EventCard(**values)
    skill = values.pop("skill", ())
    says = values.pop("says", None)
    return RoleCard(Role(**values), skill, says)


def _effects_of(card: Card) -> Effects:
    assert isinstance(card, AnyCard)
    return card.skill if isinstance(card, RoleCard) else card.effects


def is_new(card: Card) -> bool:
    """Whether the card uses anything that a pack of format 1 cannot hold."""
    return "says" in card.record() or not all(isinstance(word, Effect) and _is_old(word) for word in _effects_of(card))


def _is_old(effect: Effect) -> bool:
    if effect.what in _NEW_EFFECTS or effect.good in (*EXTREME_GOODS, EVENT_CARDS):
        return False
    if (effect.what in ("dividends", "discount") and effect.good) or (effect.what == "dividends" and effect.rounds):
        return False
    return not effect.group or (
        effect.group.word in _OLD_GROUPS and effect.group.value in _OLD_GROUPS[effect.group.word]
    )


def can_be_dealt(card: Card) -> bool:
    effects = spelled_out(_effects_of(card))
    return not has_blank_amount(effects) and Effect("cancel") not in effects


def from_format_2(word: str) -> str:
    """No word of format 2 has another meaning in format 1."""
    return word


def merged(known: Card, typed: Card) -> Card:
    """What was left out keeps its known value. A role with other values is another card."""
    if isinstance(known, EventCard) and isinstance(typed, EventCard):
        fee1 = known.fee1 if typed.fee1 is None else typed.fee1
        fee2 = known.fee2 if typed.fee2 is None else typed.fee2
        return typed._replace(
            fee1=fee1,
            fee2=fee2,
            copies=known.copies,
            says=typed.says or (known.says if typed.effects == known.effects else None),
        )
    if isinstance(known, RoleCard) and isinstance(typed, RoleCard) and typed.role.is_like(known.role):
        price = known.role.price if typed.role.price is None else typed.role.price
        role = evolve(typed.role, price=price, name=typed.name or known.name)
        is_same_skill = typed.skill in ((), known.skill)
        return RoleCard(role, typed.skill or known.skill, typed.says or (known.says if is_same_skill else None))
    return typed
