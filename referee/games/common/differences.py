"""How a game's entries differ from what they were: which went, which came, and which have other numbers."""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from referee.framework.answer import Data
from referee.games.common.render import command_of
from referee.games.common.secrets import public
from referee.journal.entries import Entry
from referee.journal.games import Game, Games
from referee.journal.position import Position
from referee.text.language import _
from rulesets.errors import RuleError, Text

_MOST_LISTED = 12  # A refusal lists at most this many changes.


class Renumbering(NamedTuple):
    """A run of entries has been renumbered by the same amount."""

    first: int
    last: int
    shift: int


def renumberings(numbers: Iterable[tuple[int, int]]) -> list[Renumbering]:
    """Find the renumbered runs, given the old and the new number of each entry that stays."""
    runs: list[Renumbering] = []
    for old, new in numbers:
        if runs and runs[-1].last == old - 1 and runs[-1].shift == new - old:
            runs[-1] = runs[-1]._replace(last=old)
        elif old != new:
            runs.append(Renumbering(old, old, new - old))
    return runs


def _span(first: int, last: int) -> str:
    return f"#{first}" if first == last else f"#{first}-{last}"


def renumbering_lines(runs: Sequence[Renumbering]) -> list[str]:
    moves = [f"{_span(first, last)} → {_span(first + shift, last + shift)}" for first, last, shift in runs]
    return [_("Later entries have new numbers: {moves}.", moves=moves)] if moves else []


def renumbering_data(runs: Sequence[Renumbering]) -> list[Data]:
    return [{"old": n, "new": n + shift} for first, last, shift in runs for n in range(first, last + 1)]


def _matcher(before: Iterable[str], after: Iterable[str]) -> SequenceMatcher[str]:
    return SequenceMatcher(None, list(before), list(after), autojunk=False)


def moved_between(before: Sequence[Entry], after: Sequence[Entry]) -> list[Renumbering]:
    shared = min(len(before), len(after))
    if before[:shared] == after[:shared]:  # Entries came or went only at the end, as they mostly do.
        return []
    blocks = _matcher(map(Entry.command, before), map(Entry.command, after)).get_matching_blocks()
    return renumberings((old + n, new + n) for old, new, size in blocks for n in range(1, size + 1))


def public_command(entry: Entry, now: Position) -> str:
    return command_of(now, public(entry, now))


def _since(before: Sequence[str], after: Sequence[str]) -> list[Text]:
    lines = []
    for what, old_start, old_stop, new_start, new_stop in _matcher(before, after).get_opcodes():
        if what == "equal":
            continue
        for n in range(old_start, old_stop):
            lines.append(Text("Taken back: #{n} {command}", n=n + 1, command=before[n]))
        for n in range(new_start, new_stop):
            lines.append(Text("Entered: #{n} {command}", n=n + 1, command=after[n]))
    return lines


def stale(text: Text, revision: int, before: Sequence[str], after: Sequence[str]) -> RuleError:
    """Refuse a command that was meant for the log `before`, with what has happened since."""
    error = RuleError("stale", None, "{cause}", cause=text)
    error.where["revision"] = revision
    since = _since(before, after)
    if len(since) > _MOST_LISTED:
        since = [Text("and {n} more", n=len(since) - _MOST_LISTED), *since[-_MOST_LISTED:]]
    error.lines = since
    return error


def stale_refusal(games: Games, game: Game, expected: int) -> RuleError:
    revision = game.log.revision
    text = Text(
        "{game} is at revision {revision}, not {expected}, so nothing was changed. Check the `log`, and type it again.",
        game=game.header.name,
        revision=revision,
        expected=expected,
    )
    before = [public_command(entry, game.position) for entry in games.entries_at(game, expected)]
    after = [public_command(entry, game.position) for entry in game.entries]
    return stale(text, revision, before, after)
