"""From typed words to roles, goods, effects and actions."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from rulesets.errors import Illegal, Text, Unreadable
from rulesets.island import actions
from rulesets.island.cards import (
    CHOSEN,
    CROOKS,
    GOODS,
    PERSONAL,
    Effect,
    EventCard,
    Lots,
    Role,
    RoleCard,
    aimed,
    needs_aim,
)
from rulesets.island.state import Player, State
from rulesets.island.switches import listed, parse_good
from rulesets.island.words import CAMP_SPELLINGS, GOOD_SPELLINGS
from rulesets.packs import Known, find_card, hinted, split_effects
from rulesets.words import aliases, fold, parse_label, parse_number, pick, pick_player, split, split_effect, unknown

_WITH_AMOUNT = GOOD_SPELLINGS | CAMP_SPELLINGS | aliases({"cash": "現金 现金", "draw": "抽牌 抽卡"})
_ALONE = aliases({"ban-stocks": "禁止交易股票 禁股", "none": "無 无"})
_DIVIDENDS = aliases({"dividends": "股息 股利"})
_HOLD = aliases({"hold": "持有"})
_GROUPS = aliases({"all": "全部 所有人", "others": "其他人 其他", CROOKS: "良心=1"})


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


def find_role(word: str, at_hand: Sequence[Role], known: Known = tuple) -> Role:
    """A role typed in full, or a known one by its number or name. Those at hand come before the others."""
    if ":" in fold(word):
        return parse_role(word)
    roles = {card.role.number: card.role for card in known() if isinstance(card, RoleCard)} | {
        role.number: role for role in at_hand
    }
    try:
        if not fold(word).isdigit():
            return find_card(word, Text("known role"), map(RoleCard, roles.values())).role
        if (number := parse_role_number(word)) in roles:
            return roles[number]
        raise unknown(word, Text("known role"), ())
    except Unreadable as error:
        raise hinted(
            error, Text("A new one is typed as {form}.", form="NUMBER:POLITICS:MANAGEMENT:CONSCIENCE:PRICE:NAME")
        ) from None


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
    pieces = (piece for word in words for piece in ([word] if "@" in fold(word) else listed([word]) or [word]))
    return tuple(parse_effect(piece, seats) for piece in pieces)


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


def parse_card_effects(text: str) -> tuple[Effect, ...]:
    """The effects that a card has in any game, with @? for a player to be chosen."""
    return parse_effects(split_effects(text) or [""], [CHOSEN])


def _aim(state: State, effects: tuple[Effect, ...], at: str | None) -> tuple[Effect, ...]:
    if at is None and needs_aim(effects):
        raise Illegal("missing_value", None, "This card is aimed at a player. Add `--at PLAYER`.")
    return aimed(effects, at and pick_player(at, state.seats))


def known_skill(state: State, player: str, at: str | None, known: Known) -> actions.Skill:
    role = state.players[player].role
    skills = [
        card.skill for card in known() if isinstance(card, RoleCard) and role and role.is_like(card.role) and card.skill
    ]
    if not skills:
        raise Illegal(
            "missing_value",
            "G6",
            "The skill of {player}'s role is not known. Type its effect, with --save to remember it.",
            player=player,
        )
    return actions.Skill(player, _aim(state, skills[-1], at))


def known_event(state: State, player: str, card: EventCard, fee: int | None, at: str | None) -> actions.PlayEvent:
    role = state.players[player].role
    if fee is None and role and (fee := card.fee(role.conscience)) is None and not state.dealt:
        raise Illegal(
            "missing_value",
            "G5",
            "What {card} charges at conscience {n} is not known. Add `--fee N`, or `--fee 0`.",
            card=card.name,
            n=role.conscience,
        )
    return actions.PlayEvent(player, _aim(state, card.effects, at), fee or 0, card.name)


def find_event(word: str, known: Known) -> EventCard:
    try:
        return find_card(word, Text("event"), (card for card in known() if isinstance(card, EventCard)))
    except Unreadable as error:
        raise hinted(error, Text("Type a new card's effect with `--save NAME`, and it is remembered.")) from None


def parse_hire(player: Player, roles: tuple[Role, ...], use: str | None, sell: Sequence[str]) -> actions.Hire:
    number = None
    if use is not None:
        number = parse_role_number(use) if fold(use).isdigit() else find_role(use, (*roles, *player.spares)).number
    elif not roles and len(player.spares) == 1:
        number = player.spares[0].number
    return actions.Hire(player.name, roles, number, parse_goods(sell, player) if sell else ())
