"""The latest events of a game, for its page: those that the terminal told last."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.games import kinds
from referee.games.common.render import event_sentences, without_echoes
from referee.games.definition import PageView
from referee.journal.entries import Entry
from referee.journal.history import Splice
from referee.journal.position import Played
from referee.text.layout import width

_LINE = 48  # A line of the page holds about this many columns.

Lines = list[str]


class Latest(NamedTuple):
    entries: list[Lines]

    def within(self, room: int) -> tuple[list[Lines], list[Lines]]:
        """Split the entries into the earlier ones and the last that fit in `room` lines, which are at least one."""
        first = len(self.entries)
        for lines in reversed(self.entries):
            room -= sum(1 + width(line) // _LINE for line in lines)
            if room < 0 and first < len(self.entries):
                break
            first -= 1
        return self.entries[:first], self.entries[first:]


def _is_news(before: Played, made: Played) -> bool:
    """An entry makes the earlier ones old news, unless a bot made it or it has no events."""
    if made.position.reported != before.position.reported:
        return True
    dealt = before.position.state.dealt
    if not (made.events and dealt and dealt.deal_out):
        return bool(made.events)
    player = kinds.dealer(made.position.kind).rules.actor(before.position.state, made.entry.action)
    return player not in dict(dealt.deal_out.bots)


def _first_of_latest(played: Sequence[Played], last_change: Splice[Entry]) -> int:
    first = len(played) - 1
    while first and not _is_news(played[first - 1], played[first]):
        first -= 1
    if last_change.gone or last_change.start + len(last_change.come) < len(played):  # The last change was a correction.
        return first
    return min(first, last_change.start)  # One command may end other turns before its own.


def _lines(made: Played, view: PageView | None) -> Lines:
    lines = []
    if view:
        if made.events and (introduction := view.introduction(made.entry.action)):
            lines.append(introduction)
        made = made._replace(events=[event for event in made.events if not view.has_own_section(event)])
    for event, sentence in without_echoes(event_sentences(made)):
        words = view.plain_sentence(event) if view and event["kind"] != "reported" else sentence
        lines += words.splitlines()
    return lines


def latest(played: Sequence[Played], last_change: Splice[Entry], view: PageView | None) -> Latest:
    """Describe the events since a person's last entry. Commands are left out, since they can hold secrets."""
    entries = [_lines(made, view) for made in played[_first_of_latest(played, last_change) :]]
    return Latest([lines for lines in entries if lines])
