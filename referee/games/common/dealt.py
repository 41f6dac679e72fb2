"""Between the journal and the dealer: opening a dealt game, and turning one command into the entries that it causes."""

from collections.abc import Sequence
from random import Random

from referee.games import kinds
from referee.journal.entries import Entry
from referee.journal.position import Played, Position
from rulesets.dealing import Bot, DealOut, dealt_out
from rulesets.errors import InputError, Text
from rulesets.packs import Card, check_dealable
from rulesets.words import pick, pick_player, spellings, split
from solvers.dealer import BOT_KINDS, AppliedAction, DealtValues, stock


def parse_bot_kind(word: str) -> str:
    return pick(word, Text("kind of bot"), spellings(BOT_KINDS))


def parse_bots(words: Sequence[str], seats: Sequence[str]) -> tuple[Bot, ...]:
    bots: dict[str, Bot] = {}
    for word in words:
        name, *kind = split(word, "=", 1)
        players = seats if name.lower() == "all" else [pick_player(name, seats)]
        for player in players:
            if player in bots:
                raise InputError("duplicate", "{player} is made a bot twice.", player=player)
            bots[player] = Bot(player, parse_bot_kind(kind[0]) if kind else BOT_KINDS[0])
    return tuple(bots.values())


def whose_cards(position: Position, word: str | None, command: str) -> str:
    """Find the player whose secrets a command shows: the one named, or else the only person at the table."""
    state = position.state
    if word is not None:
        return pick_player(word, state.seats)
    bots = dict(dealt_out(state.dealt).bots)
    people = [player for player in state.seats if player not in bots]
    if len(people) == 1:
        return people[0]
    awaited = [player for player in kinds.dealer(position.kind).rules.waiting(state) if player in people]
    likeliest = (awaited or people or state.seats)[0]
    raise InputError(
        "usage",
        "This shows a player's hidden cards, so say whose, as in `{command} {player:q}`.",
        command=command,
        player=likeliest,
    )


def _bots_rng(deal_out: DealOut | None, entries: int) -> Random:
    assert deal_out
    return Random(f"{deal_out.seed}/bots/{entries}")


def _as_entries(
    position: Position, made: Sequence[AppliedAction], entries: int, typed: Entry | None = None
) -> list[Played]:
    played = []
    for n, (action, events, state, values) in enumerate(made, entries + 1):
        entry = typed if typed and action is typed.action else Entry(action)
        played.append(
            Played(
                n,
                entry._replace(values=values) if values != entry.values else entry,
                events,
                Position(position.ruleset, state),
            )
        )
    return played


def with_dealer(position: Position, entry: Entry, entries: int) -> list[Played]:
    """Play an entry and all that follows from it. `entries` counts those that the game already has."""
    action = entry.action
    deal_out = action if isinstance(action, DealOut) else dealt_out(position.state.dealt).deal_out
    rng = _bots_rng(deal_out, entries)
    values = DealtValues(rng, entry.values, entries + 1)
    made = kinds.dealer(position.kind).play(position.state, action, not entry.force, rng, values)
    values.check_all_used()
    return _as_entries(position, made, entries, entry)


def bots_go_on(position: Position, entries: int, typed: Sequence[str] = ()) -> list[Played]:
    rng = _bots_rng(dealt_out(position.state.dealt).deal_out, entries)
    values = DealtValues(rng, typed, entries + 1)
    made = kinds.dealer(position.kind).play_bots(position.state, rng, values)
    values.check_all_used()
    return _as_entries(position, made, entries)


def deal(new: Played, cards: Sequence[Card], deal_out: DealOut) -> list[Played]:
    """Return the entries that start a dealt game, from its `new` on."""
    check_dealable(kinds.card_game(new.position.kind).packs(), cards)
    played = [new]
    for action in stock(cards):
        played.append(played[-1].position.play(Entry(action), len(played) + 1))
    return played + with_dealer(played[-1].position, Entry(deal_out), len(played))


def is_bot_waiting(position: Position) -> bool:
    waiting = kinds.dealer(position.kind).rules.waiting(position.state)
    return any(bot.player in waiting for bot in dealt_out(position.state.dealt).bots)
