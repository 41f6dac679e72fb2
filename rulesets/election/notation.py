"""From typed words to cards, targets, effects and actions."""

import re
from collections.abc import Callable, Sequence

from rulesets.election import actions
from rulesets.election.campaign import check_campaign
from rulesets.election.cards import COUNCIL, DISTRICTS, INDEPENDENT, Card, Effect, NewsCard, Target
from rulesets.election.count import count_district, missing_in
from rulesets.election.state import State
from rulesets.election.wind import missing_values
from rulesets.errors import Illegal, Text, Unreadable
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

COLOURS = aliases(
    {"red": "紅 红 紅色 红色 紅卡 红卡", "blue": "藍 蓝 藍色 蓝色 藍卡 蓝卡", "yellow": "黃 黄 黃色 黄色 黃卡 黄卡"}
)
EFFECTS = aliases(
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
_SIGNS = {"power": "+-=", "level": "+-=", "party": "=", "share": "=", "swap": "=", "draw": "+"}
_EFFECT = re.compile(r"([^-+=＋－＝−–]*)(.?)(.*)", re.DOTALL)
_NO = ("no", "n", "不", "否")
_COUNCIL = (COUNCIL, "議會", "议会")


def parse_die(word: str) -> int:
    return parse_number(word, Text("a die"), 1, 6)


def parse_district(word: str) -> int:
    return parse_number(word, Text("a district"), 1, 6)


def parse_party(word: str) -> str:
    key = fold(word)
    return (
        INDEPENDENT if key in ("-", "none", "無", "无") or key.startswith(("無黨籍", "无党籍")) else parse_label(word)
    )


def parse_share(word: str) -> str:
    """The shortest decimal for a percentage, so that 41.2 and 41.20% are one value."""
    if match := re.fullmatch(r"(?=\.?[0-9])([0-9]{0,20})(?:\.([0-9]{0,60}))?\s*%?", fold(word)):
        whole, decimals = int(match[1] or 0), (match[2] or "").rstrip("0")
        if (whole, decimals) <= (100, ""):
            return f"{whole}.{decimals}" if decimals else str(whole)
    raise Unreadable("bad_number", "'{word}' will not do for a vote share: type 0 to 100, such as 51.6.", word=word)


def _parse_level(word: str) -> int | None:
    return parse_number(word, Text("a level")) if word else None


def parse_card(word: str) -> Card:
    fields = split(word, ":", 5)
    try:
        if len(fields) < 2:
            raise Unreadable("bad_card", "It needs at least a colour and a power.")
        colour, power, level, party, share, name = fields + [""] * (6 - len(fields))
        return Card(
            pick(colour, Text("colour"), COLOURS),
            parse_number(power, Text("a power")),
            _parse_level(level),
            parse_party(party) if party else None,
            parse_share(share) if share else None,
            parse_label(name) if name else None,
        )
    except Unreadable as error:
        raise Unreadable(
            "bad_card",
            "'{word}' is not a card. {cause} A card is COLOUR:POWER:LEVEL:PARTY:SHARE:NAME, as in red:9:5:Sun:51.6:Lin "
            "or r:9.",
            word=word,
            cause=error.text,
        ) from None


def parse_council(word: str) -> Card:
    fields = split(word, ":")
    try:
        if len(fields) not in (2, 3):
            raise Unreadable("bad_card", "It needs a city, a power and a level.")
        city, power, level = [*fields, ""][:3]
        return Card("green", parse_number(power, Text("a power")), _parse_level(level), name=parse_label(city))
    except Unreadable as error:
        raise Unreadable(
            "bad_card",
            "'{word}' is not a council card. {cause} It is CITY:POWER:LEVEL, as in Taipei:6:4.",
            word=word,
            cause=error.text,
        ) from None


def check_six(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    if len(cards) != len(DISTRICTS):
        raise Unreadable("usage", "Type six cards, one for each district, not {n}.", n=len(cards))
    return cards


def parse_target(state: State, word: str, district: int = 0) -> Target:
    """`Bob/3`, or `Bob` for the given district, which is this round's unless told otherwise."""
    name, *rest = split(word, "/", 1)
    is_council = fold(name) in _COUNCIL and fold(name) not in map(fold, state.seats)
    player = COUNCIL if is_council else pick_player(name, state.seats)
    district = parse_district(rest[0]) if rest else district or state.round
    if not district:
        raise Unreadable("usage", "No round has started, so name the district: {player}/1.", player=player)
    return Target(player, district)


def parse_effect(word: str, aim: Callable[[str], Target]) -> Effect:
    """`aim` reads the targets in it."""
    body, *place = split_effect(word)
    match = _EFFECT.fullmatch(body)
    assert match  # every part of the pattern is optional
    what, sign, value = match[1], fold(match[2]), match[3]
    # The sign helps to tell what a prefix means: `p-2` can only be power.
    fitting = {
        name: word
        for name, word in EFFECTS.items()
        if sign in (list(_SIGNS.get(word, "")) or [""]) and name.startswith(fold(what))
    }
    what = pick(what, Text("effect"), fitting or EFFECTS)
    signs = _SIGNS.get(what, "")
    if bool(sign) != bool(signs) or sign not in signs:
        operand = {"party": "NAME", "swap": "TARGET"}.get(what, "N")
        forms = [f"{what}{sign}{operand}" for sign in signs] or [what]
        raise Unreadable("bad_effect", "'{word}' is not an effect. Type it as: {forms}.", word=word, forms=forms)
    if place and what in ("draw", "boom", "none"):
        raise Unreadable("bad_effect", "'{word}' takes no @, since it does not act on a card.", word=word)
    at = aim(place[0]) if place else None
    if sign in ("+", "-"):
        by = parse_number(value, Text("an amount"))
        return Effect(what, by if sign == "+" else -by, at=at)
    return Effect(what, to=_parse_value(what, value, aim) if sign else None, at=at)


def _parse_value(what: str, value: str, aim: Callable[[str], Target]) -> int | str | Target:
    if what == "party":
        return parse_party(value)
    if what == "share":
        return parse_share(value)
    if what == "swap":
        return aim(value)
    return parse_number(value, Text("an amount"), -LARGEST_NUMBER)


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
    effects = tuple(parse_effect(word, _printed_target) for word in split_effects(text) or [""])
    if any(effect.what == "swap" or (effect.at and effect.what not in ("power", "level")) for effect in effects):
        raise Unreadable("bad_effect", "Only the power and level of a council card can change.")
    return effects


def parse_news_name(word: str) -> str:
    if ":" in fold(word):
        raise Unreadable("bad_name", "The name of a news card cannot have a colon.")
    return parse_label(word)


def parse_news_card(word: str, effects: Sequence[str], known: Known) -> tuple[NewsCard, bool]:
    """A card given by its name alone, as NAME:DIE:EFFECTS, or by name with its effects; and whether it is new."""
    name, *rest = split(word, ":", 2)
    if len(rest) == 2 and not effects:
        return NewsCard(parse_label(name), parse_card_effects(rest[1]), parse_die(rest[0]) if rest[0] else None), True
    if effects or rest:
        return NewsCard(parse_news_name(word), parse_card_effects(join_effects(effects))), True
    try:
        return find_card(word, Text("news card"), (card for card in known() if isinstance(card, NewsCard)))._replace(
            copies=1
        ), False
    except Unreadable as error:
        raise hinted(error, Text("Type a new card's effect on the same line, and it is remembered.")) from None


def find_character(word: str, known: Known, *, green: bool = False) -> Card:
    """A card typed in full, or a known one by name."""
    if ":" in fold(word):
        return parse_council(word) if green else parse_card(word)
    try:
        cards = (card for card in known() if isinstance(card, Card) and (card.colour == "green") == green)
        return find_card(word, Text("known card"), cards)
    except Unreadable as error:
        raise hinted(
            error,
            Text(
                "A new one is typed as {form}.",
                form="CITY:POWER:LEVEL" if green else "COLOUR:POWER:LEVEL:PARTY:SHARE:NAME",
            ),
        ) from None


def parse_conference(word: str, *, dealt: bool = False) -> int:
    if dealt and fold(word) in ("yes", "y", "是", "要"):
        return actions.TURN_UP
    return actions.NO_CONFERENCE if fold(word) in _NO else parse_die(word)


def split_play(words: Sequence[str]) -> tuple[int | None, Sequence[str]]:
    """What follows a play's first die: the press conference, if it is given, and the effects."""
    if words and (fold(words[0]) in _NO or fold(words[0])[:1].isdigit()):
        return parse_conference(words[0]), words[1:]
    return actions.NO_CONFERENCE if words else None, words


def parse_fill(state: State, target: str, words: Sequence[str]) -> actions.Fill:
    values = parse_effects(state, words)
    for word, value in zip(words, values, strict=True):
        if value.what not in ("level", "party", "share") or value.to is None or value.at:
            raise Unreadable("usage", "'{word}' cannot be filled in. Type level=N, party=NAME or share=N.", word=word)
    awaited = len(state.races) if state.phase == "count" else 0
    return actions.Fill(parse_target(state, target, awaited), values)


def parse_count(state: State, words: Sequence[str]) -> actions.Count:
    """Each bare die goes to the next district that needs one."""
    parts = [split(word, "=", 1) for word in words]
    dice = [(parse_district(part[0]), parse_die(part[1])) for part in parts if len(part) == 2]
    bare = [parse_die(part[0]) for part in parts if len(part) == 1]
    if not state.races:
        check_campaign(state)
    taken = {*state.dice, *dict(dice)}
    for district in DISTRICTS:
        if bare and district not in taken:
            race = count_district(state, district)
            if race.needs_die:
                dice.append((district, bare.pop(0)))
            elif race.missing:
                raise missing_values("E10", missing_in(race, district))
    if bare:
        raise Illegal(
            "die_not_needed",
            "E11",
            "No district needs the die {die}. `status` says what is awaited.",
            die=bare[0],
        )
    return actions.Count(tuple(sorted(dice)))
