"""Between the journal and the dealer: opening a dealt game, and turning one command into the entries that it causes."""

import os
from collections.abc import Sequence
from functools import cache
from random import Random

from referee.journal.position import Entry, Played, Position
from rulesets.dealing import Bot, Dealer
from rulesets.errors import Text, Unreadable
from rulesets.game import Action
from rulesets.packs import Printed
from rulesets.words import pick, pick_player, spellings, split
from solvers import bots
from solvers.dealer import Croupier, stock

croupier = cache(Croupier)


def secret_seed() -> str:
    return os.urandom(8).hex()


def parse_bot_kind(word: str) -> str:
    return pick(word, Text("kind of bot"), spellings(bots.KINDS))


def parse_bots(words: Sequence[str], seats: Sequence[str]) -> tuple[Bot, ...]:
    found: dict[str, str] = {}
    for word in words:
        name, *kind = split(word, "=", 1)
        for player in seats if name.lower() == "all" else [pick_player(name, seats)]:
            if player in found:
                raise Unreadable("duplicate", "{player} is made a bot twice.", player=player)
            found[player] = parse_bot_kind(kind[0]) if kind else bots.KINDS[0]
    return tuple(Bot(*bot) for bot in found.items())


def with_dealer(position: Position, entry: Entry | None, n: int) -> list[Played]:
    """All that follows from an entry, after `n` others. With no entry, the bots just go on."""
    action: Action | None = entry.action if entry else None
    dealer = action if isinstance(action, Dealer) else position.state.dealt.dealer
    moves = croupier(position.kind).play(
        position.state, action, not (entry and entry.force), Random(f"{dealer.seed}/bots/{n}")
    )
    return [
        Played(
            number,
            entry if entry and move.action is action else Entry(move.action),
            move.events,
            Position(position.kind, move.state),
        )
        for number, move in enumerate(moves, n + 1)
    ]


def deal(new: Played, cards: Sequence[Printed], dealer: Dealer) -> list[Played]:
    """The entries of a dealt game's start, from its `new` on."""
    played = [new]
    for action in stock(cards):
        played.append(played[-1].position.played(Entry(action), len(played) + 1))
    return played + with_dealer(played[-1].position, Entry(dealer), len(played))


def waiting_bots(position: Position) -> bool:
    return (
        not dict(position.state.dealt.dealer.bots)
        .keys()
        .isdisjoint(croupier(position.kind).dealt.waiting(position.state))
    )
