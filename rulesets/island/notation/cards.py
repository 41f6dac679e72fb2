"""From typed words to roles, goods and actions."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from rulesets.errors import InputError, RuleError, Text
from rulesets.island import actions
from rulesets.island.cards import Effects, EventCard, Lots, Role, RoleCard, aimed, needs_aim
from rulesets.island.state import Player, State
from rulesets.island.switches import listed, parse_good
from rulesets.island.words import CAMP_SPELLINGS
from rulesets.packs import Known, find_card, hinted
from rulesets.words import fold, parse_label, parse_number, pick, pick_player, split, unknown


def parse_role_number(word: str) -> int:
    return parse_number(word, Text("a role's number"), 1, 40)


def parse_role(word: str) -> Role:
    fields = split(word, ":", 5)
    if len(fields) > 1 and re.fullmatch("[0-9]{3}", fields[1]):  # The three figures may be run together: 12:231:8.
        number, figures, *rest = split(word, ":", 3)
        fields = [number, *figures, *rest]
    try:
        if len(fields) < 4:
            raise InputError("bad_card", "It needs at least a number, politics, management and conscience.")
        number, politics, management, conscience, price, name = fields + [""] * (6 - len(fields))
        return Role(
            number=parse_role_number(number),
            politics=parse_number(politics, Text("politics"), 1, 3),
            management=parse_number(management, Text("management")),
            conscience=parse_number(conscience, Text("conscience"), 1, 3),
            price=parse_number(price, Text("a price")) if price else None,
            name=parse_label(name) if name else None,
        )
    except InputError as error:
        raise InputError(
            "bad_card",
            "'{word}' is not a role. {cause} A role is NUMBER:POLITICS:MANAGEMENT:CONSCIENCE:PRICE:NAME, as in "
            "12:2:3:1:8.",
            word=word,
            cause=error.text,
        ) from None


def find_role(word: str, at_hand: Sequence[Role], known: Known = tuple) -> Role:
    """Parse a role typed in full, or find a known one by its number or name. Roles at hand come first."""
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
    except InputError as error:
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


def aim(state: State, effects: Effects, at: str | None) -> Effects:
    if at is None and needs_aim(effects):
        raise RuleError("missing_value", None, "This card is aimed at a player. Add `--at PLAYER`.")
    return aimed(effects, pick_player(at, state.seats)) if at is not None else effects


def skill_card(state: State, player: str, known: Known) -> RoleCard | None:
    """Return the card of the player's role, if its skill is known."""
    role = state.players[player].role
    cards = [card for card in known() if isinstance(card, RoleCard)]
    return next((card for card in reversed(cards) if card.skill and role and role.is_like(card.role)), None)


def known_skill(state: State, player: str, at: str | None, known: Known) -> actions.Skill:
    card = skill_card(state, player, known)
    if not card:
        raise RuleError(
            "missing_value",
            "G6",
            "The skill of {player}'s role is not known. Type its effect, with --save to remember it.",
            player=player,
        )
    return actions.Skill(player, aim(state, card.skill, at), card.says)


def known_event(state: State, player: str, card: EventCard, fee: int | None, at: str | None) -> actions.PlayEvent:
    payer = state.players[player]
    if fee is None and payer.role:
        fee = card.fee(payer.conscience)
        if fee is None and not state.dealt:
            raise RuleError(
                "missing_value",
                "G5",
                "What {card} charges at conscience {n} is not known. Add `--fee N`, or `--fee 0`.",
                card=card.name,
                n=payer.conscience,
            )
    return actions.PlayEvent(player, aim(state, card.effects, at), fee or 0, card.name, card.says)


def find_event(word: str, known: Known) -> EventCard:
    try:
        return find_card(word, Text("event"), (card for card in known() if isinstance(card, EventCard)))
    except InputError as error:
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
    return actions.Hire(player.name, roles, use=number, sell=lots)
