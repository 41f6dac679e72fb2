"""The round's clock as text, as JSON and as a page's values."""

import time
from typing import NamedTuple

from referee.framework.answer import Data
from referee.text.language import _
from referee.tournament.model.clock import RoundClock
from referee.tournament.model.tournament import Tournament
from rulesets.errors import Text


class ClockFace(NamedTuple):
    """This is a clock on a page. It does not depend on when the page is made, since clock.js does the counting."""

    words: str
    ends_at: int | None = None  # A running clock ends then, in milliseconds since 1970.


def _digits(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def _time_of_day(moment: float) -> str:
    return time.strftime("%H:%M", time.localtime(moment))


def clock_data(tournament: Tournament, now: float) -> Data | None:
    minutes = tournament.settings.minutes
    if not minutes:
        return None
    clock = RoundClock(tournament)
    return {
        "seconds_left": clock.seconds_left(now) if clock.is_on else 60 * minutes,
        "running": clock.is_running,
        "started": clock.is_on,
        "extra": {game: 60 * extra for game, extra in clock.extra.items()},
    }


def clock_lines(tournament: Tournament, now: float) -> list[Text]:
    minutes = tournament.settings.minutes
    if not minutes:
        return []
    clock = RoundClock(tournament)
    left = clock.seconds_left(now)
    if not clock.is_on:
        return [Text("Clock: {left}, not started. `tournament clock start` starts it.", left=_digits(60 * minutes))]
    if clock.ends_at is None:
        line = Text("Clock: paused with {left} left. `tournament clock start` resumes it.", left=_digits(left))
    elif left:
        line = Text("Clock: {left} left, until {end}.", left=_digits(left), end=_time_of_day(clock.ends_at))
    else:
        line = Text("Clock: time was up at {end}. `finish -t GAME` ends a game.", end=_time_of_day(clock.ends_at))
    extras = [
        Text(
            "{game} has {n:minute|minutes} extra: {left} left.",
            game=game,
            n=n,
            left=_digits(clock.seconds_left(now, game)),
        )
        for game, n in clock.extra.items()
    ]
    return [line, *extras]


def clock_face(clock: RoundClock, game: str | None = None) -> ClockFace | None:
    """Return the face of the round's clock, or of one table's."""
    if not clock.is_on:
        return None
    if clock.ends_at is None:
        return ClockFace(_("Paused at {left}", left=_digits(clock.seconds_left(0, game))))
    ends_at = clock.ends_at + 60 * clock.extra[game or ""]
    return ClockFace(_("Until {end}", end=_time_of_day(ends_at)), round(1000 * ends_at))
