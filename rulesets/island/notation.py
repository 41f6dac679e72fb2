"""From typed words to roles, goods, effects and actions."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import get_args

from rulesets.errors import Illegal, Text, Unreadable
from rulesets.island import actions
from rulesets.island.cards import (
    CHOSEN,
    CROOKS,
    GOODS,
    Effect,
    EventCard,
    Lots,
    Role,
    RoleCard,
    What,
    aimed,
    needs_aim,
)
from rulesets.island.state import Player, State
from rulesets.island.switches import listed, parse_amount, parse_good
from rulesets.island.words import CAMP_SPELLINGS, GOOD_SPELLINGS
from rulesets.packs import Known, find_card, hinted, split_effects
from rulesets.words import aliases, fold, parse_label, parse_number, pick, pick_player, split, split_effect, unknown

_WHATS: dict[str, What] = {what: what for what in get_args(What)}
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
    roles = {card.role.number: card.role for card in known() if isinstance(card, RoleCard)}
    roles |= {role.number: role for role in at_hand}
    try:
        if not fold(word).isdigit():
            return find_card(word, Text("known role"), map(RoleCard, roles.values())).role
        if (number := parse_role_number(word)) in roles:
            return roles[number]
        raise unknown(word, Text("known role"), ())
    except Unreadable as error:
        hint = Text("A new one is typed as {form}.", form="NUMBER:POLITICS:MANAGEMENT:CONSCIENCE:PRICE:NAME")
        raise hinted(error, hint) from None


def parse_goods(words: Iterable[str], seller: Player | None = None) -> Lots:
    lots: Counter[str] = Counter()
    for word in listed(words) or [""]:
        name, *count = split(word, ":", 1)
        good = parse_good(name)
        if not count:
            lots[good] += 1
        elif seller and count[0] in ("all", "全部"):
            lots[good] = seller.goods.get(good, 0)
        else:
            lots[good] += parse_number(count[0], Text("a number of cards"), 1)
    return tuple(lots.items())


def parse_camp(word: str) -> str:
    return pick(word, Text("camp"), CAMP_SPELLINGS)


def parse_effect(word: str, seats: Sequence[str]) -> Effect:
    body, *whom = split_effect(word)
    effect = _parse_body(fold(body))
    if not effect:
        raise Unreadable(
            "bad_effect",
            "'{word}' is not an effect. Type one like gold+2, cash-5, hold.gold+1, draw+1, blue+1, dividends=2, "
            "ban-stocks or none.",
            word=word,
        )
    if not whom:
        return effect
    if not effect.is_personal:
        raise Unreadable("bad_effect", "'{word}' takes no @, since it does not concern a player.", word=word)
    return effect._replace(player=_parse_whom(whom[0], seats))


def _parse_whom(word: str, seats: Sequence[str]) -> str:
    """A player's name comes before a group's."""
    key = fold(word)
    if key in _GROUPS and key not in map(fold, seats):
        return _GROUPS[key]
    return pick_player(word, seats)


def _begins_any(spellings: Iterable[str], word: str) -> bool:
    return bool(word) and any(spelling.startswith(word) for spelling in spellings)


def _parse_body(body: str) -> Effect | None:
    """An effect without its @: a word alone, or `[hold.]NAME`, a sign and an amount."""
    match = re.fullmatch(r"(?:([^-+=.]+)\.)?([^-+=.]+)([-+=])([0-9]+)", body)
    if not match:
        return Effect(_WHATS[pick(body, Text("effect"), _ALONE)]) if _begins_any(_ALONE, body) else None
    hold, name, sign, digits = match.groups()
    amount = parse_amount(sign, digits)
    if sign == "=":
        return Effect("dividends", amount) if not hold and _begins_any(_DIVIDENDS, name) else None
    if hold:
        return Effect(_WHATS[pick(hold, Text("effect"), _HOLD)], amount, parse_good(name))
    meant = pick(name, Text("good or effect"), _WITH_AMOUNT)
    if meant in GOODS:
        return Effect("price", amount, meant)
    if meant == "draw" and amount < 0:
        return None
    return Effect(_WHATS[meant], amount)


def parse_effects(words: Iterable[str], seats: Sequence[str]) -> tuple[Effect, ...]:
    pieces = []
    for word in words:
        if "@" in fold(word):  # a player's name may hold a comma or a space
            pieces.append(word)
        else:
            pieces += listed([word]) or [word]
    return tuple(parse_effect(piece, seats) for piece in pieces)


def parse_correction(words: Sequence[str], seats: Sequence[str]) -> tuple[Effect, ...]:
    """Nobody plays a correction, so its effects must say whom they concern."""
    effects = parse_effects(words, seats)
    for effect in effects:
        if effect.is_personal and effect.player in (None, "others"):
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
    cards = [card for card in known() if isinstance(card, RoleCard)]
    skills = [card.skill for card in cards if card.skill and role and role.is_like(card.role)]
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
    if fee is None and role:
        fee = card.fee(role.conscience)
        if fee is None and not state.dealt:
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


def _next_role_number(player: Player, bought: tuple[Role, ...], use: str | None) -> int | None:
    if use is None:
        has_one_choice = not bought and len(player.spares) == 1
        return player.spares[0].number if has_one_choice else None
    if fold(use).isdigit():
        return parse_role_number(use)
    return find_role(use, (*bought, *player.spares)).number


def parse_hire(player: Player, roles: tuple[Role, ...], use: str | None, sell: Sequence[str]) -> actions.Hire:
    number = _next_role_number(player, roles, use)
    lots = parse_goods(sell, player) if sell else ()
    return actions.Hire(player.name, roles, number, lots)
