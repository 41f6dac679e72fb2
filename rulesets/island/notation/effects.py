"""From typed words to effects: WHAT[@WHOM][~ROUNDS].

Each table of words is tried only where those before it have no match, so that a prefix keeps its meaning: `go+1` is
gold, and never goods.
"""

import re
from collections.abc import Mapping, Sequence
from typing import get_args

from rulesets.effects import grammar
from rulesets.effects.grammar import Amount, Group
from rulesets.effects.ranges import is_range, parse_range
from rulesets.errors import InputError, Text
from rulesets.island.cards import CHOSEN, CROOKS, EXTREME_GOODS, GOODS, SORTS, Effect, Figure, GroupWord, What, Whom
from rulesets.island.words import CAMP_SPELLINGS, GOOD_SPELLINGS
from rulesets.words import aliases, fold, pick, pick_player, split

_WHATS: dict[str, What] = {what: what for what in get_args(What)}
_GROUP_WORDS: dict[str, GroupWord] = {word: word for word in get_args(GroupWord)}

_CASH = aliases({"cash": "現金 现金"})
_SORTS = aliases({"stocks": "股票", "currencies": "貨幣 货币 外幣 外币", "commodities": "原物料", "goods": "商品"})
_TRAITS = aliases({"politics": "政治 政治值", "management": "經營 经营 經營值 经营值", "discount": "折扣"})
_LIMITS = aliases(
    {
        "buys": "買進上限 买进上限",
        "plays": "出牌上限",
        "vote-price": "選票價格 票價 选票价格 票价",
        "conscience": "良心",
    }
)
_EXTREMES = aliases({"cheapest": "最便宜", "dearest": "最貴 最贵"})
_EVENTS = aliases({"events": "事件 事件卡"})
_DECREES = aliases({"trade": "交易", "result": "選舉結果 选举结果 結果 结果"})
_DECREE_VALUES = {
    "trade": aliases({"both": "買賣 买卖 皆可", "none": "禁止 無 无"}),
    "result": CAMP_SPELLINGS | aliases({"tie": "同票 平手", "reverse": "逆轉 逆转 翻盤 翻盘"}),
}
_SIGNED = GOOD_SPELLINGS | CAMP_SPELLINGS | _CASH | aliases({"draw": "抽牌 抽卡"})
_ALONE = aliases({"ban-stocks": "禁止交易股票 禁股", "none": "無 无"})
_ON_CARDS = aliases({"copy": "複製 复制", "cancel": "取消 抵銷 抵销"})
_DIVIDENDS = aliases({"dividends": "股息 股利"})
_HOLD = aliases({"hold": "持有"})
_TRANSFERS = aliases({"take": "拿取 奪取 夺取", "give": "給予 给予"})
MARKS = aliases({"mark": "標記 标记", "unmark": "取消標記 取消标记 移除標記 移除标记"})
_WORTH = aliases({"worth": "資產 资产 身價 身价"})
_BEFORE_NAMES = aliases({"all": "全部 所有人", "others": "其他人 其他", CROOKS: "良心=1"})
_AFTER_NAMES = aliases(
    {
        "self": "自己",
        CHOSEN: "chosen 指定",
        "conscience": "良心",
        "holds": "持有",
        "most": "最多 最高",
        "least": "最少 最低",
        "next": "下一位 下家",
        "backed": "押對 押对",
        "them": "對方 对方",
    }
)
_FIGURES = (
    _CASH
    | _WORTH
    | _EVENTS
    | aliases(
        {
            "politics": "政治 政治值",
            "management": "經營 经营 經營值 经营值",
            "number": "編號 编号",
            "conscience": "良心",
        }
    )
)
_ROUND = aliases({"round": "回合"})

_WHAT = r"(?:([^-+=.]+)\.)?(vote-price|[^-+=.]+)([-+=])([0-9]+%?|%)(?::(.+))?"

# These forms are suggested in place of a mistake.
WHAT_FORMS = (
    *(f"{good}{sign}2" for good in (*GOODS, *SORTS) for sign in "+-"),
    *("gold=20", "gold+10%", "stocks-10%", "cash+5", "cash-5", "cash=30", "cash-10%", "cash+2:gold"),
    "hold.gold+1",
    *("take.cash=5@chosen", "take.cash=50%@chosen", "take.gold=1@chosen", "give.cash=5@chosen", "give.gold=1@chosen"),
    *(
        "politics+1",
        "politics-1",
        "management+1",
        "management-1",
        "discount+2",
        "draw+1",
        "draw-1",
        "blue+1",
        "green+1",
        "dividends=2",
    ),
    *("buys+1", "buys-1", "plays+1", "plays-1", "vote-price+1", "vote-price-1", "vote-price-50%"),
    *(
        "trade=both",
        "trade=none",
        "trade=none:gold",
        "conscience+1",
        "discount+3:construction",
        "dividends=0:stocks",
        "take.events=1@chosen",
    ),
    *("result=blue", "result=green", "result=tie", "result=reverse", "cheapest+3", "dearest-3"),
    *("ban-stocks", "none", "mark=immune", "unmark", "copy", "cancel"),
)
WHOM_FORMS = (
    *("self", "chosen", "all", "others", "conscience=1", "conscience=2", "conscience=3", "holds=gold"),
    *(
        "most=cash",
        "most=worth",
        "most=gold",
        "least=cash",
        "least=worth",
        "least=gold",
        "next",
        "backed",
        "cash=50..",
        "worth=..50",
    ),
)
_AS_CARDS_SAY = aliases({"most=worth": "richest 首富 最有錢", "least=worth": "poorest 最窮", "all": "everyone 大家"})


def parse_effect(word: str, seats: Sequence[str]) -> Effect:
    what, whom, rounds = grammar.split_effect(word, seats)
    effect = _parse_mark(word, what) or _parse_decree(fold(what)) or _parse_what(word, fold(what))
    if not effect:
        raise grammar.not_an_effect(word, _forms_for(what, whom))
    if whom is not None:
        if not effect.is_personal:
            raise InputError(
                "bad_effect",
                "'{word}' takes no @, since it does not concern a player. Type `{without}`.",
                word=word,
                without=str(effect),
            )
        effect = _with_whom(effect, whom, seats)
    elif effect.is_transfer:
        raise InputError(
            "bad_effect",
            "'{word}' needs the other player, as in `{effect:q}` or with @others.",
            word=word,
            effect=f"{effect}@chosen",
        )
    if rounds and not effect.may_last:
        raise grammar.lasts_no_time(word, str(effect))
    return effect._replace(rounds=rounds)


def _forms_for(what: str, whom: str | None) -> list[str]:
    """List valid forms, with the typed number and WHOM put in where they fit."""
    number = re.search("[0-9]{1,2}", fold(what))
    forms = []
    for example in WHAT_FORMS:
        form = re.sub("[0-9]+", number[0], example) if number else example
        if whom and parse_effect(form, ()).is_personal:
            form = f"{form.removesuffix('@chosen')}@{whom}"
        forms.append(form)
    return forms


# WHAT


def _meaning(word: str, *tables: Mapping[str, str]) -> str | None:
    """Look a word up in the first table that has it, or has a word that starts with it."""
    key = fold(word)
    for table in tables:
        if key and any(spelling.startswith(key) for spelling in table):
            return pick(key, Text("effect"), table)
    return None


def _parse_mark(word: str, what: str) -> Effect | None:
    name, *text = split(what, "=", 1)
    meant = MARKS.get(fold(name))
    if not meant:
        return None
    if meant == "unmark" and not text:
        return Effect("unmark")
    return Effect(_WHATS[meant], text=grammar.parse_mark(word, "".join(text)))


def _parse_decree(what: str) -> Effect | None:
    name, _sign, typed = what.partition("=")
    meant = _DECREES.get(name)
    typed, colon, only = typed.partition(":")
    value = meant and _meaning(typed, _DECREE_VALUES[meant])
    if not (meant and value):
        return None
    effect = Effect(_WHATS[meant], text=value)
    return _for_each(effect, only) if colon else effect


def _parse_what(word: str, what: str) -> Effect | None:
    """Parse a word alone, or `[VERB.]NAME`, a sign and an amount."""
    match = re.fullmatch(_WHAT, what)
    if not match:
        alone = _meaning(what, _ALONE) or _ON_CARDS.get(what)
        return Effect(_WHATS[alone]) if alone else None
    verb, name, sign, digits, counted = match.groups()
    amount = grammar.parse_amount(word, digits)
    if sign == "=":
        effect = _parse_transfer(verb, name, amount) if verb else _parse_setting(name, amount)
    else:
        change = -amount.n if sign == "-" else amount.n
        effect = _parse_change(word, verb, name, change)
    if effect and amount.is_percent:
        effect = _as_percent(effect)
    if effect and counted:
        effect = _for_each(effect, counted)
    return effect


def _parse_transfer(verb: str, name: str, amount: Amount) -> Effect | None:
    way = _meaning(verb, _TRANSFERS)
    moved = _meaning(name, GOOD_SPELLINGS | _CASH, _EVENTS)
    if not (way and moved):
        return None
    return Effect(_WHATS[way], amount.n, None if moved == "cash" else moved)


def _parse_setting(name: str, amount: Amount) -> Effect | None:
    meant = _meaning(name, _DIVIDENDS, GOOD_SPELLINGS, _SORTS, _CASH, _EXTREMES)
    if meant == "cash":
        return Effect("set-cash", amount.n)
    if meant == "dividends":
        return Effect("dividends", amount.n)
    return Effect("set-price", amount.n, meant) if meant else None


def _parse_change(word: str, verb: str | None, name: str, change: int) -> Effect | None:
    if verb and _meaning(verb, _HOLD, _TRANSFERS) in _TRANSFERS:  # A transfer takes =, and not + or -.
        return None
    if verb:
        meant = _meaning(verb, _HOLD) and _meaning(name, GOOD_SPELLINGS)
    else:
        meant = _meaning(name, _SIGNED, _SORTS | _TRAITS, _LIMITS | _EXTREMES)
    if not meant:
        what, *whom = split(word, "@", 1)
        error = grammar.not_an_effect(word, _forms_for(what, "".join(whom)))
        error.code = "unknown_name"
        raise error
    if verb:
        return Effect("hold", change, meant)
    if meant in GOODS or meant in SORTS or meant in EXTREME_GOODS:
        return Effect("price", change, meant)
    if meant == "discount" and change < 0:
        return None
    return Effect(_WHATS[meant], change)


def _as_percent(effect: Effect) -> Effect | None:
    is_of_cash = effect.what == "cash" or (effect.is_transfer and not effect.good)
    return effect._replace(is_percent=True) if is_of_cash or effect.what in ("price", "vote-price") else None


def _for_each(effect: Effect, counted: str) -> Effect | None:
    good = _meaning(counted, GOOD_SPELLINGS, _SORTS)
    takes_count = effect.what in ("cash", "discount", "dividends") and not effect.is_percent
    is_closing = effect.what == "trade" and effect.text == "none"
    return effect._replace(good=good) if good and (takes_count or is_closing) else None


# WHOM and TEST


def parse_goods_word(word: str) -> str | None:
    """Return the good or the sort of goods that a word means, if any."""
    return _meaning(word, GOOD_SPELLINGS, _SORTS)


def parse_whom(word: str, seats: Sequence[str]) -> Whom:
    """Parse a group or a name that stands by itself."""
    try:
        effect = _with_whom(Effect("none"), word, seats)
    except InputError as error:
        if "near" in error.text.values:
            error.text.values["near"] = str(error.text.values["near"]).removeprefix("none@")
        raise
    return Whom(effect.player, effect.group)


def parse_test(word: str, seats: Sequence[str]) -> Whom | Figure:
    key = fold(word).removeprefix("@")
    name, sign, value = key.partition("=")
    if _DECREES.get(name) == "result":
        return Figure("result", pick(value, Text("result"), CAMP_SPELLINGS | aliases({"tie": "同票 平手"})))
    is_group = not sign or name.removeprefix(":") in _AFTER_NAMES | _FIGURES
    if not is_group and (figure := _meaning(name, GOOD_SPELLINGS, CAMP_SPELLINGS, _ROUND)):
        return Figure(figure, str(parse_range(word, value, 0)))
    return parse_whom(word.lstrip("@＠"), seats)


def _with_whom(effect: Effect, whom: str, seats: Sequence[str]) -> Effect:
    key = fold(whom)
    if key not in map(fold, seats) and (group := _BEFORE_NAMES.get(key.removeprefix(":"))):
        return effect._replace(player=group)
    words = grammar.group_words(whom, seats)
    if words and (aimed := _with_group(effect, *words)):
        return aimed
    if words and key and "others".startswith(key):  # No player's name starts so.
        return effect._replace(player="others")
    is_seat = key.isdecimal()
    if seats and (not words or is_seat):
        return effect._replace(player=pick_player(whom, seats))
    near = _AS_CARDS_SAY.get(key) or grammar.nearest_form(whom, (*seats, *WHOM_FORMS))
    example = str(effect._replace(player=near))
    if seats:
        raise InputError(
            "unknown_name",
            "There is no player or group '{word}'. The nearest that works is `{near:q}`; `help effects` has them all.",
            word=whom,
            near=example,
        )
    raise InputError(
        "unknown_name",
        "'{word}' is not a group, and a card names no player but @chosen. The nearest that works is `{near:q}`.",
        word=whom,
        near=example,
    )


def _with_group(effect: Effect, word: str, typed_value: str | None) -> Effect | None:
    meant = _AFTER_NAMES.get(word)
    if typed_value is None:
        if meant == CHOSEN:
            return effect._replace(player=CHOSEN)
        return (
            effect._replace(group=Group(_GROUP_WORDS[meant])) if meant in ("self", "next", "backed", "them") else None
        )
    figure = _FIGURES.get(word)
    if figure and (figure != "conscience" or is_range(typed_value)):
        limits = parse_range(f"{word}={typed_value}", typed_value, 0)
        # `conscience=2` leaves the player out, so a range of one value keeps both its ends.
        text = f"{limits}..{limits}" if figure == "conscience" and limits.low == limits.high else str(limits)
        return effect._replace(group=Group(_GROUP_WORDS[figure], text))
    value = _group_value(meant, typed_value)
    if not (meant and value):
        return None
    if f"{meant}={value}" == CROOKS:
        return effect._replace(player=CROOKS)
    return effect._replace(group=Group(_GROUP_WORDS[meant], value))


def _group_value(word: str | None, typed: str) -> str | None:
    match word:
        case "conscience":
            return fold(typed) if fold(typed) in ("1", "2", "3") else None
        case "holds":
            name, *count = split(typed, ":", 1)
            good = parse_goods_word(name)
            return f"{good}:{parse_range(f'holds={typed}', count[0], 0)}" if good and count else good
        case "most" | "least":
            return _meaning(typed, GOOD_SPELLINGS | _CASH | _WORTH, _SORTS, _FIGURES)
    return None
