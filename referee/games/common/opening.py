"""Starting a game of any kind."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from referee.cards.library import SAMPLE
from referee.framework.answer import Answer
from referee.framework.declaration import Values
from referee.framework.session import Session
from referee.games import kinds
from referee.games.common.playing import secret_seed
from referee.games.common.render import played_answer
from referee.journal.entries import Entry
from referee.journal.position import begin
from rulesets.dealing import DealOut
from rulesets.errors import InputError, Text
from rulesets.packs import Card
from rulesets.words import look_of, parse_name


class Opening(NamedTuple):
    """Every game's `new` takes these options."""

    name: str | None
    rules_version: int | None
    pack: str | None = None
    deal: bool = False
    bots: tuple[str, ...] = ()
    deal_seed: int | None = None


def take_opening(values: Values) -> Opening:
    """Take these options out, leaving the game's own."""
    return Opening(**{name: values.pop(name) for name in Opening._fields if name in values})


def cards_in(kind: str, records: Sequence[str]) -> list[Card]:
    """Read the cards of a script's `stock` or `pack` lines."""
    from referee.cards.packs import cards_from_records  # The readers of pack files are slow to import.

    try:
        return cards_from_records(kinds.card_game(kind).packs(), [json.loads(record) for record in records])
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise InputError("bad_card", "These are not cards as `export` writes them.") from None


def named_pack(session: Session, kind: str, word: str) -> Sequence[Card]:
    from referee.cards.finding import find_pack  # The readers of pack files are slow to import.

    session.inputs.append(word)
    game = kinds.card_game(kind)
    return game.respelt(session, find_pack(session.library, game.packs(), word, session).cards)


def _pack(session: Session, kind: str, opening: Opening) -> Sequence[Card]:
    records = session.next_pack
    session.next_pack = []
    if opening.pack is not None or opening.deal:
        return named_pack(session, kind, opening.pack or SAMPLE)
    return cards_in(kind, records) if records and kind in kinds.with_cards() else ()


def _warn_of_lookalikes(session: Session, players: Sequence[str]) -> None:
    seats: dict[str, int] = {}  # This holds the first seat with each look.
    for seat, player in enumerate(players, 1):
        earlier = seats.setdefault(look_of(player), seat)
        if earlier != seat:
            session.remark(
                Text(
                    "Players {earlier} and {seat} both look like '{name}': they differ only in spaces or unseen "
                    "characters. If that is a slip, `amend 1` mends it.",
                    earlier=earlier,
                    seat=seat,
                    name=players[earlier - 1],
                )
            )


def open_game(session: Session, kind: str, new: Entry, opening: Opening) -> Answer:
    ruleset = kinds.ruleset(kind)
    version = opening.rules_version or ruleset.VERSION
    if version > ruleset.VERSION:
        raise InputError("usage", "These rules are those of a newer referee. Upgrade to play by them.")
    first = begin(ruleset, version, new)
    _warn_of_lookalikes(session, first.position.state.seats)
    played = [first]
    cards = _pack(session, kind, opening)
    if opening.deal:
        from referee.games.common.dealt import deal, parse_bots

        seed = secret_seed() if opening.deal_seed is None else str(opening.deal_seed)
        played = deal(first, cards, DealOut(seed, parse_bots(opening.bots, first.position.state.seats)))

    session.database.begin(write=True, create=True)
    name = opening.name
    if name is None and session.line.game and not session.games.named(session.line.game):
        name = session.line.game
    if name is not None:
        name = parse_name(name)
    pack = session.library.freeze(kinds.card_game(kind).packs(), cards) if cards else None
    game = session.about(session.games.create(name, version, played, pack))
    session.using = game.header.name
    return played_answer(game.header.name, played, first)
