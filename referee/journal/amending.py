"""Changing a game's past: every later entry is judged again."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.journal.entries import Entry, Report
from referee.journal.games import Game, Games
from referee.journal.position import Played, Position, begin
from rulesets.errors import Illegal

# A die that a correction has made idle stays on record, in case another correction needs it again.
_IDLE = ("die_not_needed",)


class NoLongerHolds(Exception):
    """A later entry that the rules would refuse after an amend."""

    def __init__(self, n: int, entry: Entry, position: Position, error: Illegal) -> None:
        self.n = n
        self.entry = entry
        self.position = position  # before it
        self.error = error


class Amendment(NamedTuple):
    removed: list[Played]
    added: list[Played]
    changed: list[Played]  # later entries that still hold, but read otherwise
    position: Position


def new_stays() -> Illegal:
    return Illegal("new_stays", None, "A game has one `new`, at entry 1. It can only be replaced by another `new`.")


def cards_would_move() -> Illegal:
    return Illegal(
        "dealt_game", None, "That would change who drew which card, and so the dice. In a dealt game, use `undo`."
    )


def amend(games: Games, game: Game, old: Sequence[Played], span: range, replacement: Entry | None) -> Amendment:
    """Put an entry, or none, in place of those at the indexes in `span`. `old` is the game's replay."""
    added = []
    if span.start == 0:
        assert replacement
        added.append(begin(game.ruleset, game.header.version, replacement))
    elif replacement:
        added.append(old[span.start - 1].position.play(replacement, span.start + 1))
    front = [*old[: span.start], *added]

    is_dealt = game.position.is_dealt
    if is_dealt and front[-1].position.state.dealt != old[span.stop - 1].position.state.dealt:
        raise cards_would_move()
    was_later = old[span.stop :]
    later = _judge_again(front[-1], was_later)
    position = [*front, *later][-1].position
    if position.state.dealt and position.state.dealt.shuffles:
        raise cards_would_move()

    pairs = list(zip(later, was_later, strict=True))
    if all(now.entry == was.entry for now, was in pairs):
        games.splice(game, span.start, len(span), [made.entry for made in added], position)
    else:
        games.splice(game, span.start, len(old) - span.start, [made.entry for made in (*added, *later)], position)
    changed = [now for now, was in pairs if _reads_otherwise(now, was)]
    return Amendment(list(old[span.start : span.stop]), added, changed, position)


def _reads_otherwise(now: Played, was: Played) -> bool:
    if isinstance(now.entry.action, Report):
        return now.position.reported != was.position.reported
    return now.events != was.events


def _judge_again(last: Played, later: Sequence[Played]) -> list[Played]:
    """Play on from `last` through stored entries, strictly."""
    judged = []
    for was in later:
        try:
            last = last.position.play(was.entry, last.n + 1)
        except Illegal as error:
            if error.code not in _IDLE:
                raise NoLongerHolds(was.n, was.entry, last.position, error) from None
            last = last.position.play(was.entry._replace(force="kept after an amend"), last.n + 1)
        judged.append(last)
    return judged
