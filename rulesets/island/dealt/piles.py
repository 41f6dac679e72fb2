"""Where the cards of a dealt Ghost Island lie. A player's name is the pile of their event cards."""

from collections.abc import Sequence

from rulesets.dealing import Dealt, Pile, once_for_a_stock
from rulesets.island.cards import AnyCard, Effects, EventCard, Role, RoleCard

Cards = Dealt[AnyCard]

EVENTS = "/events"
USED_EVENTS = "/used events"
ROLES = "/roles"
USED_ROLES = "/used roles"
ON_SALE = "/market"


def roles_of(player: str) -> str:
    """Name the pile of a player's roles: those offered at the start, and later the current, next and spare ones."""
    return f"{player}/roles"


@once_for_a_stock
def first_piles(cards: tuple[AnyCard, ...]) -> dict[str, Pile]:
    """The cards start as used ones, so that the first draw shuffles them."""
    roles = tuple(n for n, card in enumerate(cards) if isinstance(card, RoleCard))
    events = tuple(n for n, card in enumerate(cards) if isinstance(card, EventCard))
    return {USED_ROLES: roles, USED_EVENTS: events}


@once_for_a_stock
def _roles_by_place(cards: tuple[AnyCard, ...]) -> dict[int, Role]:
    return {n: card.role for n, card in enumerate(cards) if isinstance(card, RoleCard)}


def role_cards(dealt: Cards, pile: str) -> list[RoleCard]:
    return dealt.held_of(RoleCard, pile)


def event_cards(dealt: Cards, pile: str) -> list[EventCard]:
    return dealt.held_of(EventCard, pile)


def on_sale(dealt: Cards) -> tuple[Role, ...]:
    roles = _roles_by_place(dealt.cards)
    return tuple([roles[n] for n in dealt.piles.get(ON_SALE, ())])


def find_roles(dealt: Cards, pile: str, wanted: Sequence[Role]) -> list[int]:
    """Find the wanted roles that are in a pile. Each card is found at most once."""
    roles = _roles_by_place(dealt.cards)
    found = []
    for role in wanted:
        for n in dealt.piles.get(pile, ()):
            if roles[n].number == role.number and roles[n] == role and n not in found:
                found.append(n)
                break
    return found


def skill_of(role: Role | None, cards: Sequence[RoleCard]) -> Effects:
    for card in cards:
        if role and card.role.number == role.number:
            return card.skill
    return ()
