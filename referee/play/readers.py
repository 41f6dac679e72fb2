"""What each person at the keyboard has yet to read: what has happened, and the rules that they have not met."""

from collections.abc import Iterable, Sequence

from referee.games.guide.definition import Guide, Lesson
from referee.journal.position import Played
from referee.play.lines import Line, styled
from referee.play.starting import is_playable
from referee.play.story import entry_lines, lesson_lines
from referee.text.language import _
from rulesets.game import Event, State

_GOAL = "goal"


class Reader:
    def __init__(self, guide: Guide[State, Event], player: str, entries_read: int) -> None:
        self.guide = guide
        self.player = player
        self.entries_read = entries_read
        self.taught: dict[str, str] = {}  # This holds each lesson's text by its key.

    def _teach(self, lessons: Iterable[Lesson]) -> list[Line]:
        lines = []
        for key, text in lessons:
            if key not in self.taught:
                self.taught[key] = text
                lines += lesson_lines(text)
        return lines

    def recall(self, played: Sequence[Played]) -> None:
        """In a game that is taken up again, the rules that came up before the player's last choice were met then."""
        for made in played[: self.entries_read]:
            self._lessons_of(made)

    def _lessons_of(self, made: Played) -> list[Line]:
        if not is_playable(made.position):
            return []
        return self._teach(self.guide.lessons(made.position.state, self.player, made.events))

    def news(self, played: Sequence[Played]) -> list[Line]:
        """Each rule follows the first thing that it explains."""
        now = played[-1].position
        lines = []
        if _GOAL not in self.taught and not now.outcome:
            self.taught[_GOAL] = self.guide.goal()
            lines += styled(_("The goal: {goal}", goal=self.guide.goal()), "lesson")
        for made in played[self.entries_read :]:
            lines += entry_lines(made, now)
            lines += self._lessons_of(made)
        return lines + self._teach(self.guide.lessons(now.state, self.player, ()))
