"""From typed words to roles, goods, effects and actions."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from rulesets.errors import Illegal, Text, Unreadable
from rulesets.island import actions
from rulesets.island.cards import GOODS, PERSONAL, Effect, Lots, Role
from rulesets.island.state import Player, State
from rulesets.island.switches import listed, parse_good
from rulesets.island.words import CAMP_SPELLINGS, GOOD_SPELLINGS
from rulesets.words import aliases, fold, parse_label, parse_number, pick, pick_player, split, split_effect

_WITH_AMOUNT = GOOD_SPELLINGS | CAMP_SPELLINGS | aliases({"cash": "現金 现金", "draw": "抽牌 抽卡"})
_ALONE = aliases({"ban-stocks": "禁止交易股票 禁股", "none": "無 无"})
_DIVIDENDS = aliases({"dividends": "股息 股利"})
_HOLD = aliases({"hold": "持有"})
_GROUPS = aliases({"all": "全部 所有人", "others": "其他人 其他"})


def parse_role_number(word: str) -> int:
    return parse_number(word, Text("a role's number"), 1, 40)


def parse_role(word: str) -> Role:
    fields = split(word, ":", 5)
    try:
        if len(fields) < 4:
            raise Unreadable("bad_card", "It needs at least a number, politics, management and conscience.")
        number, politics, management, conscience, price, name = fields + [""] * (6 - len(fields))
        return Role(
            parse_role_number(number),
            parse_number(politics, Text("politics"), 1, 3),
            parse_number(management, Text("management")),
            parse_number(conscience, Text("conscience"), 1, 3),
            parse_number(price, Text("a price")) if price else None,
            parse_label(name) if name else None,
        )
    except Unreadable as error:
        raise Unreadable(
            "bad_card",
            "'{word}' is not a role. {cause} A role is NUMBER:POLITICS:MANAGEMENT:CONSCIENCE:PRICE:NAME, as in "
            "12:2:3:1:8.",
            word=word,
            cause=error.text,
        ) from None


def find_role(word: str, known: Sequence[Role]) -> Role:
    """A role typed in full, or a known one by its number or name. Later known ones come first."""
    if ":" in fold(word) or not known:
        return parse_role(word)
    by_number = {str(role.number): role for role in known}
    if fold(word).isdigit():
        return by_number.get(str(parse_role_number(word))) or parse_role(word)
    by_name = {role.name: role for role in by_number.values() if role.name}
    return by_name[pick(word, Text("role"), {fold(name): name for name in by_name})]


def parse_goods(words: Iterable[str], seller: Player | None = None) -> Lots:
    lots: Counter[str] = Counter()
    for word in listed(words) or [""]:
        name, *count = split(word, ":", 1)
        good = parse_good(name)
        if seller and count and count[0] in ("all", "全部"):
            lots[good] = seller.goods.get(good, 0)
        else:
            lots[good] += parse_number(count[0], Text("a number of cards"), 1) if count else 1
    return tuple(lots.items())


def parse_camp(word: str) -> str:
    return pick(word, Text("camp"), CAMP_SPELLINGS)


def parse_effect(word: str, seats: Sequence[str]) -> Effect:
    body, *whom = split_effect(word)
    effect = _parse_body(word, fold(body))
    if not whom:
        return effect
    if effect.what not in PERSONAL:
        raise Unreadable("bad_effect", "'{word}' takes no @, since it does not concern a player.", word=word)
    is_group = fold(whom[0]) in _GROUPS and fold(whom[0]) not in map(fold, seats)
    return effect._replace(player=_GROUPS[fold(whom[0])] if is_group else pick_player(whom[0], seats))


def _parse_body(word: str, body: str) -> Effect:
    if match := re.fullmatch(r"(?:([^-+=.]+)\.)?([^-+=.]+)([-+=])([0-9]+)", body):
        hold, name, sign, digits = match.groups()
        amount = parse_number(digits, Text("an amount")) * (-1 if sign == "-" else 1)
        if sign == "=" and not hold and any(spelling.startswith(name) for spelling in _DIVIDENDS):
            return Effect("dividends", amount)
        if sign != "=" and hold:
            return Effect(pick(hold, Text("effect"), _HOLD), amount, parse_good(name))
        if sign != "=":
            what = pick(name, Text("good or effect"), _WITH_AMOUNT)
            if what != "draw" or amount >= 0:
                return Effect("price", amount, what) if what in GOODS else Effect(what, amount)
    elif body and any(spelling.startswith(body) for spelling in _ALONE):
        return Effect(pick(body, Text("effect"), _ALONE))
    raise Unreadable(
        "bad_effect",
        "'{word}' is not an effect. Type one like gold+2, cash-5, hold.gold+1, draw+1, blue+1, dividends=2, ban-stocks "
        "or none.",
        word=word,
    )


def parse_effects(words: Iterable[str], seats: Sequence[str]) -> tuple[Effect, ...]:
    return tuple(parse_effect(word, seats) for word in words)


def parse_correction(words: Sequence[str], seats: Sequence[str]) -> tuple[Effect, ...]:
    """Nobody plays a correction, so its effects must say whom they concern."""
    effects = parse_effects(words, seats)
    for effect in effects:
        if effect.what in PERSONAL and effect.player in (None, "others"):
            raise Unreadable(
                "bad_effect",
                "Say whom it concerns, as in `{effect:q}`, or with @all.",
                effect=str(effect._replace(player=seats[0])),
            )
    return effects


def parse_skill(state: State, player: str, words: Sequence[str]) -> actions.Skill:
    if not words:
        raise Illegal(
            "missing_value", "G6", "The skill of {player}'s role is not known. Type its effect, or none.", player=player
        )
    return actions.Skill(player, parse_effects(words, state.seats))


def parse_hire(player: Player, roles: tuple[Role, ...], use: str | None, sell: Sequence[str]) -> actions.Hire:
    number = None
    if use is not None:
        number = parse_role_number(use) if fold(use).isdigit() else find_role(use, (*roles, *player.spares)).number
    elif not roles and len(player.spares) == 1:
        number = player.spares[0].number
    return actions.Hire(player.name, roles, number, parse_goods(sell, player) if sell else ())
