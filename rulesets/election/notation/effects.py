"""Effects and news cards as they are typed: `power-2@Cy/4`, `level+1@all~2`, `Gaffe:3:power-2`."""

import re
from collections.abc import Callable, Sequence
from typing import assert_never

from rulesets.effects.grammar import (
    has_tilde,
    lasts_no_time,
    names_player,
    not_an_effect,
    parse_amount,
    parse_mark,
    split_effect,
)
from rulesets.effects.structure import Notation, When, parse_card, plain_effects
from rulesets.effects.values import BlankKind
from rulesets.election.cards import (
    COUNCIL,
    EVERY_DISTRICT,
    OF_TARGET,
    CardWord,
    Crowd,
    Effect,
    EffectWord,
    NewsCard,
    Target,
    names,
)
from rulesets.election.notation.cards import parse_colour, parse_party, parse_share
from rulesets.election.notation.dice import parse_die
from rulesets.election.notation.targets import SIZES, parse_group, parse_printed_whom, parse_whom
from rulesets.election.state import State
from rulesets.errors import N_, InputError, Text
from rulesets.packs import Known, find_card, hinted, join_effects, split_effects
from rulesets.words import LARGEST_NUMBER, aliases, fold, parse_label, parse_number, pick, split

ParseWhom = Callable[[str], Target | Crowd]

_EFFECTS = aliases(
    {
        "withdraw": "退選 退选 退出 退出選舉 退出选举",
        "return": "復出 复出 回歸 回归",
        **SIZES,
        "party": "政黨 政党",
        "share": "得票率",
        "swap": "交換 交换",
        "draw": "抽牌 抽卡",
        "boom": "爆",
        "none": "無 无",
        "mark": "標記 标记",
        "unmark": "取消標記 取消标记",
        "immune": "免疫",
        "silent": "噤聲 噤声",
        "tiebreak": "同票勝出 同票胜出",
        "popular": "比得票率",
        "colour": "color 顏色 颜色",
        "votes": "票數 票数",
        "copy": "複製 复制",
        "cancel": "反制",
    }
)
# What may follow each effect's word.
_SIGNS: dict[EffectWord, tuple[str, ...]] = {
    "withdraw": ("",),
    "return": ("",),
    "power": ("+", "-", "="),
    "level": ("+", "-", "="),
    "party": ("=",),
    "share": ("+", "-", "="),
    "swap": ("=",),
    "draw": ("+", "-"),
    "boom": ("",),
    "none": ("",),
    "mark": ("=",),
    "unmark": ("", "="),
    "immune": ("",),
    "silent": ("",),
    "tiebreak": ("",),
    "popular": ("",),
    "colour": ("=",),
    "votes": ("+", "-"),
    "copy": ("",),
    "cancel": ("",),
}
MOMENTS = {
    "round": N_("a new round starts"),
    "withdrawn": N_("an effect withdraws {who}"),
    "count": N_("the count starts"),
    "elected": N_("{who} is elected"),
}
_CHINESE = aliases({"if": "如果 若", "else": "否則 否则", "when": "當 当"})
_CHINESE_MOMENTS = aliases(
    {"round": "新一輪 新一轮", "withdrawn": "退選 退选 退出選舉 退出选举", "count": "開票 开票", "elected": "當選 当选"}
)
_OPERANDS: dict[EffectWord, str] = {
    "party": "NAME",
    "colour": "COLOUR",
    "swap": "TARGET",
    "mark": "TEXT",
    "unmark": "TEXT",
}
_EFFECT = re.compile(r"(?P<name>[^-+=＋－＝−–~～〜]*)(?P<sign>[-+=＋－＝−–]?)(?P<value>.*)", re.DOTALL)


def parse_effect(word: str, read_whom: ParseWhom, seats: Sequence[str] = ()) -> Effect:
    """Parse an effect of the form WHAT[@WHOM][~ROUNDS]."""
    body, whom, rounds = split_effect(word, seats, may_keep_tilde=True)
    name, sign, value = _pieces(body)
    what = _pick_effect(word, name, sign)
    if has_tilde(body) and not _is_a_name(what, value, seats):
        if whom is not None:
            raise InputError("bad_effect", "In '{word}', the ~ comes last, as in `power-1@all~1`.", word=word)
        body, whom, rounds = split_effect(word, seats)
        name, sign, value = _pieces(body)
    if sign not in _SIGNS[what] or (value and not sign):
        raise InputError("bad_effect", "'{word}' is not an effect. Type it as: {forms}.", word=word, forms=_forms(what))
    if whom is not None and what in ("boom", "none", "copy", "cancel"):
        raise InputError("bad_effect", "'{word}' takes no @, since it does not act on a card.", word=word)

    at = None if whom is None else read_whom(whom)
    value, *counted = split(value, ":", 1) if sign in ("+", "-") else [value]
    per = _group_counted(word, read_whom(counted[0])) if counted else None
    effect = _parse_what(word, what, sign, value, read_whom)._replace(at=at, per=per)
    can_end = what in ("mark", "immune", "silent") or (what in ("power", "level") and sign != "=")
    if rounds and not can_end:
        raise lasts_no_time(word, str(effect))
    return effect._replace(rounds=rounds)


def _group_counted(word: str, whom: Target | Crowd) -> Crowd:
    if not isinstance(whom, Crowd):
        raise not_an_effect(word, ("power+1:all", "power+1:party=target/all"))
    return whom


def _pieces(body: str) -> tuple[str, str, str]:
    """Return the name, sign and value of a WHAT."""
    parts = _EFFECT.fullmatch(body)
    assert parts  # Every part of the pattern is optional.
    return parts["name"], fold(parts["sign"]), parts["value"]


def _is_a_name(what: EffectWord, value: str, seats: Sequence[str]) -> bool:
    """Whether the value is the name of a party or a player, which may have a ~ of its own."""
    name, *district = split(value, "/", 1)
    is_player = names_player(name, seats) and not has_tilde("".join(district))
    return what == "party" or (what == "swap" and is_player)


def _parse_what(word: str, what: EffectWord, sign: str, value: str, read_whom: ParseWhom) -> Effect:
    is_percent = fold(value).endswith("%")
    match what:
        case "power" | "level" | "draw" | "votes" | "share" if is_percent and not _takes_percent(what, sign):
            raise not_an_effect(word, [f"{what}{sign}{fold(value).removesuffix('%') or 1}"])
        case "power" | "level" if sign == "=":
            return Effect(what, to=parse_number(value, Text("an amount"), -LARGEST_NUMBER))
        case "power" | "level" | "draw" | "votes":
            amount = parse_amount(word, value)
            return Effect(what, by=amount.n if sign == "+" else -amount.n, percent=amount.is_percent)
        case "party" if fold(value) == OF_TARGET:
            return Effect(what, of_target=True)
        case "party":
            return Effect(what, to=parse_party(value))
        case "share" if sign == "=":
            return Effect(what, to=parse_share(value))
        case "share":
            points = parse_share(value) if "." in fold(value) else parse_number(value, Text("an amount"))
            return Effect(what, points=f"{sign}{points}")
        case "swap":
            return Effect(what, to=_one_place(word, read_whom(value)))
        case "mark" | "unmark":
            return Effect(what, to=parse_mark(word, value) if sign else None)
        case "colour":
            return Effect(what, to=parse_colour(value))
        case "immune" | "silent" | "tiebreak" | "popular":
            return Effect(what)
        case "withdraw" | "return" | "boom" | "none" | "copy" | "cancel":
            return Effect(what)
    assert_never(what)


def _takes_percent(what: EffectWord, sign: str) -> bool:
    """A share is a per cent itself, so `share+5%` could be read in two ways."""
    return what == "share" if sign == "=" else what == "power"


def _one_place(word: str, other: Target | Crowd) -> Target | Crowd:
    is_several = isinstance(other, Crowd) and other.group.word not in ("self", "owner", "chosen")
    if is_several or other.district == EVERY_DISTRICT:
        raise not_an_effect(word, ("swap=self", "swap=chosen", "swap=TARGET"))
    return other


def _pick_effect(word: str, name: str, sign: str) -> EffectWord:
    """The sign helps to tell what a prefix means: `p-2` can only be power."""
    prefix = fold(name)
    take_the_sign = [what for what, signs in _SIGNS.items() if sign in signs]
    fitting = {
        spelling: what for spelling, what in _EFFECTS.items() if what in take_the_sign and spelling.startswith(prefix)
    }
    try:
        picked = pick(name, Text("effect"), fitting or _EFFECTS)
    except InputError as error:
        if error.code == "unknown_name":
            error.text = not_an_effect(word, [form for what in _SIGNS for form in _forms(what)]).text
        raise
    return next(what for what in _SIGNS if what == picked)


def _forms(what: EffectWord) -> list[str]:
    operand = _OPERANDS.get(what, "N")
    return [f"{what}{sign}{operand}" if sign else what for sign in _SIGNS[what]]


def with_targets_party(word: str) -> str:
    """Rewrite `party=target` in the form that cannot be the name of a party."""
    return re.sub(r"(?i)(^|[@:])(party|政黨|政党)=(target|目標|目标)(?![^@/~])", rf"\1party={OF_TARGET}", word)


def _blank_kind(before: str, after: str) -> BlankKind | None:
    if before.endswith("@"):
        return "target"
    name = re.split("[@:]", before[:-1])[-1]
    if before.endswith("=") and name and not any(sign in name for sign in "+-="):
        meant = {what for spelling, what in _EFFECTS.items() if spelling.startswith(name)}
        if meant <= {"power", "level", "share"}:
            return "amount"
        return "party" if "party" in meant else "target" if "swap" in meant else None
    is_after_effects_word = re.fullmatch(r"[^-+=@:]+[-+]", before)
    return "amount" if is_after_effects_word else None


def _in_english(words: Sequence[str]) -> list[str]:
    """Put the Chinese for `if`, `else`, `when` and the moments into the words that the parser knows."""
    english: list[str] = []
    for word in words:
        if english[-1:] == ["when"]:
            english.append(re.sub(r"^\w+", lambda moment: _CHINESE_MOMENTS.get(moment[0], moment[0]), word))
        else:
            english.append(_CHINESE.get(fold(word), word))
    return english


def _parse_words(
    words: Sequence[str], read_whom: ParseWhom, seats: Sequence[str], someone: str
) -> tuple[CardWord, ...]:
    """Parse a whole card. `someone` is a target that `read_whom` accepts."""

    def check_moment(when: When) -> When:
        if when.only or (when.whom and when.moment in ("round", "count")):
            raise not_an_effect(str(when), [f"when {when.moment}"])
        return when._replace(whom=None if when.whom is None else parse_group(with_targets_party(when.whom)))

    notation = Notation(
        parse_effect=lambda word: parse_effect(word, read_whom, seats),
        parse_test=lambda word: parse_group(with_targets_party(word)),
        moments=MOMENTS,
        blank_kind=_blank_kind,
        example_target=someone,
        check_moment=check_moment,
    )
    card = parse_card(_in_english(words), notation)
    has_waited = False
    for word in card:
        has_waited = has_waited or isinstance(word, When)
        if has_waited and isinstance(word, Effect) and word.what in ("copy", "cancel"):
            raise InputError("bad_effect", "`{effect}` cannot wait. Put it before the `when`.", effect=str(word))
    return card


def parse_effects(state: State, words: Sequence[str], *, is_known_card: bool = False) -> tuple[CardWord, ...]:
    """On a known card, no player's name is in a group's way."""
    seats = () if is_known_card else state.seats
    return _parse_words(words, lambda whom: parse_whom(state, whom, seats), seats, f"{COUNCIL}/1")


def parse_adjustment(state: State, words: Sequence[str]) -> tuple[CardWord, ...]:
    effects = parse_effects(state, words)
    for effect in effects:
        if isinstance(effect, Effect) and effect.what in ("copy", "cancel"):
            raise InputError("bad_effect", "`{effect}` belongs on a card. Play it with `news`.", effect=str(effect))
        if names(effect, "self") or names(effect, "others") or names(effect, "chosen"):
            raise InputError(
                "bad_effect",
                "`{effect}` needs someone to be playing it. In `adjust`, name the player, as in `power+1@{player:q}`.",
                effect=str(effect),
                player=state.seats[0],
            )
    return effects


def parse_card_effects(text: str) -> tuple[CardWord, ...]:
    """Parse the effects that a news card has in any game."""
    words = split_effects(text) or [""]  # A card with none is refused as an empty effect is.
    effects = _parse_words(words, parse_printed_whom, (), "self")
    for effect in plain_effects(effects):
        is_on_council = isinstance(effect.at, Target) or isinstance(effect.to, Target)
        if is_on_council and effect.what not in ("power", "level"):
            raise InputError("bad_effect", "Only the power and level of a council card can change.")
    return effects


def parse_news_name(word: str) -> str:
    if ":" in fold(word):
        raise InputError("bad_name", "The name of a news card cannot have a colon.")
    return parse_label(word)


def parse_new_card(word: str, effects: Sequence[str]) -> NewsCard | None:
    """Parse a news card typed as NAME:DIE:EFFECTS, or as a name with its effects. Return None for a name alone."""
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
    except InputError as error:
        raise hinted(error, Text("Type a new card's effect on the same line, and it is remembered.")) from None
