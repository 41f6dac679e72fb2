"""Targets, effects and news cards as they are typed: `Bob/3`, `power-2@Cy/4`, `Gaffe:3:power-2`."""

import re
from collections.abc import Callable, Sequence
from typing import assert_never

from rulesets.election.actions import Fill
from rulesets.election.cards import COUNCIL, Effect, EffectWord, NewsCard, Target
from rulesets.election.notation.cards import parse_party, parse_share
from rulesets.election.notation.dice import parse_die, parse_district
from rulesets.election.state import State
from rulesets.errors import Text, Unreadable
from rulesets.packs import Known, find_card, hinted, join_effects, split_effects
from rulesets.words import (
    LARGEST_NUMBER,
    aliases,
    fold,
    parse_label,
    parse_number,
    pick,
    pick_player,
    split,
    split_effect,
)

_EFFECTS = aliases(
    {
        "withdraw": "退選 退选 退出",
        "return": "復出 复出 回歸 回归",
        "power": "戰鬥力 战斗力 戰力 战力",
        "level": "等級 等级",
        "party": "政黨 政党",
        "share": "得票率",
        "swap": "交換 交换",
        "draw": "抽牌 抽卡",
        "boom": "爆",
        "none": "無 无",
    }
)
# What may follow each effect's word.
_SIGNS: dict[EffectWord, tuple[str, ...]] = {
    "withdraw": ("",),
    "return": ("",),
    "power": ("+", "-", "="),
    "level": ("+", "-", "="),
    "party": ("=",),
    "share": ("=",),
    "swap": ("=",),
    "draw": ("+",),
    "boom": ("",),
    "none": ("",),
}
_EFFECT = re.compile(r"(?P<name>[^-+=＋－＝−–]*)(?P<sign>.?)(?P<value>.*)", re.DOTALL)
_COUNCIL = (COUNCIL, "議會", "议会")


def parse_target(state: State, word: str, district: int = 0) -> Target:
    """`Bob/3`, or `Bob` for the given district, which is this round's unless told otherwise."""
    name, *rest = split(word, "/", 1)
    is_council = fold(name) in _COUNCIL and fold(name) not in map(fold, state.seats)
    player = COUNCIL if is_council else pick_player(name, state.seats)
    if rest:
        return Target(player, parse_district(rest[0]))
    district = district or state.round
    if not district:
        raise Unreadable("usage", "No round has started, so name the district: {player}/1.", player=player)
    return Target(player, district)


def parse_effect(word: str, parse_place: Callable[[str], Target]) -> Effect:
    """A name, perhaps a sign and a value, and perhaps a place after an @."""
    body, *place = split_effect(word)
    parts = _EFFECT.fullmatch(body)
    assert parts  # every part of the pattern is optional
    sign = fold(parts["sign"])
    value = parts["value"]
    what = _pick_effect(parts["name"], sign)
    if sign not in _SIGNS[what]:
        raise Unreadable("bad_effect", "'{word}' is not an effect. Type it as: {forms}.", word=word, forms=_forms(what))
    if place and what in ("draw", "boom", "none"):
        raise Unreadable("bad_effect", "'{word}' takes no @, since it does not act on a card.", word=word)
    at = parse_place(place[0]) if place else None

    match what:
        case "power" | "level" if sign == "=":
            return Effect(what, to=parse_number(value, Text("an amount"), -LARGEST_NUMBER), at=at)
        case "power" | "level" | "draw":
            amount = parse_number(value, Text("an amount"))
            return Effect(what, by=amount if sign == "+" else -amount, at=at)
        case "party":
            return Effect(what, to=parse_party(value), at=at)
        case "share":
            return Effect(what, to=parse_share(value), at=at)
        case "swap":
            return Effect(what, to=parse_place(value), at=at)
        case "withdraw" | "return" | "boom" | "none":
            return Effect(what, at=at)
    assert_never(what)


def _pick_effect(name: str, sign: str) -> EffectWord:
    """The sign helps to tell what a prefix means: `p-2` can only be power."""
    prefix = fold(name)
    take_the_sign = [what for what, signs in _SIGNS.items() if sign in signs]
    fitting = {
        spelling: what for spelling, what in _EFFECTS.items() if what in take_the_sign and spelling.startswith(prefix)
    }
    picked = pick(name, Text("effect"), fitting or _EFFECTS)
    return next(what for what in _SIGNS if what == picked)


def _forms(what: EffectWord) -> list[str]:
    operand = {"party": "NAME", "swap": "TARGET"}.get(what, "N")
    return [f"{what}{sign}{operand}" if sign else what for sign in _SIGNS[what]]


def parse_effects(state: State, words: Sequence[str]) -> tuple[Effect, ...]:
    return tuple(parse_effect(word, lambda target: parse_target(state, target)) for word in words)


def _printed_target(word: str) -> Target:
    name, *district = split(word, "/", 1)
    if fold(name) not in _COUNCIL:
        raise Unreadable(
            "bad_effect",
            "A known card cannot name a player, as '{word}' does. It acts on its target, or @council.",
            word=word,
        )
    return Target(COUNCIL, parse_district(district[0]) if district else 0)


def parse_card_effects(text: str) -> tuple[Effect, ...]:
    """The effects that a news card has in any game."""
    words = split_effects(text) or [""]  # a card with none is refused as an empty effect is
    effects = tuple(parse_effect(word, _printed_target) for word in words)
    for effect in effects:
        is_on_council = effect.at or effect.what == "swap"
        if is_on_council and effect.what not in ("power", "level"):
            raise Unreadable("bad_effect", "Only the power and level of a council card can change.")
    return effects


def parse_news_name(word: str) -> str:
    if ":" in fold(word):
        raise Unreadable("bad_name", "The name of a news card cannot have a colon.")
    return parse_label(word)


def parse_new_card(word: str, effects: Sequence[str]) -> NewsCard | None:
    """A news card typed as NAME:DIE:EFFECTS, or as a name with its effects. None for a name alone."""
    name, *rest = split(word, ":", 2)
    if len(rest) == 2 and not effects:
        die, printed = rest
        return NewsCard(parse_label(name), parse_card_effects(printed), parse_die(die) if die else None)
    if effects or rest:
        return NewsCard(parse_news_name(word), parse_card_effects(join_effects(effects)))
    return None


def find_news_card(word: str, known: Known) -> NewsCard:
    try:
        cards = [card for card in known() if isinstance(card, NewsCard)]
        return find_card(word, Text("news card"), cards).one_copy()
    except Unreadable as error:
        raise hinted(error, Text("Type a new card's effect on the same line, and it is remembered.")) from None


def parse_fill(state: State, target: str, words: Sequence[str]) -> Fill:
    values = parse_effects(state, words)
    for word, value in zip(words, values, strict=True):
        if value.what not in ("level", "party", "share") or value.to is None or value.at:
            raise Unreadable("usage", "'{word}' cannot be filled in. Type level=N, party=NAME or share=N.", word=word)
    district_awaited = len(state.races) if state.phase == "count" else 0
    return Fill(parse_target(state, target, district_awaited), values)
