"""A round's clock, worked out from the times at which it was started, paused, stopped and added to."""

from collections import Counter
from math import ceil

from referee.tournament.model.changes import Clock
from referee.tournament.model.tournament import Tournament

MOST_MINUTES = 24 * 60


class RoundClock:
    """The clock has an end while it runs, a time left while it is paused, and neither while it is off."""

    def __init__(self, tournament: Tournament) -> None:
        self.ends_at: float | None = None
        self.paused_with: float | None = None
        self.extra = Counter[str]()  # These tables have this many minutes more than the others.
        steps = [step for step in tournament.clock_steps if step.round == tournament.round]
        for step in sorted(steps, key=lambda step: step.at):  # A merge brings steps in out of order.
            self._apply(step)
        self.extra = Counter({game: self.extra[game] for game in tournament.tables if self.extra[game]})

    @property
    def is_running(self) -> bool:
        return self.ends_at is not None

    @property
    def is_on(self) -> bool:
        return self.is_running or self.paused_with is not None

    def seconds_left(self, now: float, game: str | None = None) -> int:
        """Return the whole seconds that are left for the round or for one table, and 0 once time is up."""
        left = (self.paused_with or 0) if self.ends_at is None else self.ends_at - now
        return max(0, ceil(left + 60 * self.extra[game or ""]))

    def _apply(self, step: Clock) -> None:
        seconds = 60 * step.minutes
        match step.action:
            case "start" if self.ends_at is None:
                self.ends_at = step.at + (seconds if self.paused_with is None else self.paused_with)
                self.paused_with = None
            case "pause" if self.ends_at is not None:
                self.paused_with = self.ends_at - step.at
                self.ends_at = None
            case "stop":
                self.ends_at = None
                self.paused_with = None
                self.extra.clear()
            case "add" if step.game:
                self.extra[step.game] += step.minutes
            case "add" if self.ends_at is not None:
                self.ends_at = max(self.ends_at, step.at) + seconds
            case "add" if self.paused_with is not None:
                self.paused_with = max(self.paused_with, 0) + seconds
