"""Ghost Island's cards as records in a pack or rows in a spreadsheet."""

from collections.abc import Mapping
from typing import Any

from rulesets.errors import Text
from rulesets.game import changed
from rulesets.island import notation
from rulesets.island.cards import Effect, EventCard, Role, RoleCard
from rulesets.packs import COPIES, Field
from rulesets.words import parse_label, parse_number

STORED = (Role, RoleCard, EventCard, Effect)

_NAMES = "card cardname 姓名 名稱 名称 名字 卡名"


def _fee(conscience: int) -> Field:
    headings = " ".join(f"{word}{conscience}" for word in ("費用", "费用", "feeconscience"))
    return Field(
        lambda word: parse_number(word, Text("a fee")), f"{headings} 良心{conscience}費用 良心{conscience}费用", False
    )


TYPES = {
    "role": {
        "number": Field(notation.parse_role_number, "no no. # 編號 编号 號碼 号码"),
        "name": Field(parse_label, _NAMES, False),
        "politics": Field(lambda word: parse_number(word, Text("politics"), 1, 3), "政治 政治值"),
        "management": Field(lambda word: parse_number(word, Text("management")), "經營 经营 經營值 经营值"),
        "conscience": Field(lambda word: parse_number(word, Text("conscience"), 1, 3), "良心 良心值"),
        "price": Field(lambda word: parse_number(word, Text("a price")), "cost 售價 售价 價格 价格", False),
        "skill": Field(notation.parse_card_effects, "技能", False),
    },
    "event": {
        "name": Field(parse_label, _NAMES),
        "effects": Field(notation.parse_card_effects, "effect 效果"),
        "fee1": _fee(1),
        "fee2": _fee(2),
        "copies": COPIES,
    },
}


def type_of(cells: Mapping[str, str]) -> str:
    return "role" if cells.keys() & {"politics", "management", "conscience", "skill"} else "event"


def build(kind: str, values: dict[str, Any]) -> RoleCard | EventCard:
    if kind == "event":
        return EventCard(**values)
    skill = values.pop("skill", ())
    return RoleCard(Role(**values), skill)


def merged(known: Any, typed: RoleCard | EventCard) -> RoleCard | EventCard:
    if isinstance(typed, EventCard):
        fees = {key: getattr(known, key) for key in ("fee1", "fee2") if getattr(typed, key) is None}
        return typed._replace(copies=known.copies, **fees)
    if not typed.role.is_like(known.role):
        return typed
    given = {key: value for key, value in vars(typed.role).items() if value is not None}
    return RoleCard(changed(known.role, **given), typed.skill or known.skill)
