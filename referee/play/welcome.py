"""The questions before a game: which one, who plays, and against what. Enter alone answers each."""

import re
from collections.abc import Callable, Sequence

from referee.framework.terminal import Wish
from referee.games import kinds
from referee.journal.headers import GameSummary
from referee.play.lines import (
    BACKSPACE,
    BLANK,
    ENTER,
    ESCAPE,
    Line,
    Screen,
    Span,
    key_line,
    present,
    styled,
    wrapped,
)
from referee.play.starting import playable_kinds, seat_counts, usual_count, usual_name
from referee.play.widgets import BACK, Picker, next_key
from referee.text.language import _, render
from referee.text.layout import clip
from rulesets.errors import N_, RefereeError
from rulesets.words import parse_players

_MOST_CHOICES = 9  # One digit can then pick any choice.
_MOST_OFFERED = 7  # A table of more players is asked for with --players.
_PITCHES = {
    "election": N_("Field six candidates, then sway the races with news cards."),
    "island": N_("Trade, buy votes and change roles, to end up the richest."),
    "escape": N_("A puzzle for one: swap cards to lead the president out."),
}
_BOTS = {
    "greedy": N_("Steady: they take what looks best just now."),
    "expert": N_("Expert: they think ahead, and are hard to beat."),
    "random": N_("Careless: they choose at random."),
}


def _choose(screen: Screen, intro: str, choices: Picker) -> int | None:
    """Return the index chosen, or None for a step back."""
    keys = key_line({"↑↓": _("move"), "Enter": _("choose"), "b": _("back"), "q": _("quit")})
    while True:
        body = [*styled(intro, "lesson"), BLANK, *choices.lines()]
        present(screen, wrapped(body, screen.columns), keys)
        key = next_key(screen)
        if key in BACK:
            return None
        if (index := choices.press(key)) is not None:
            return index


def choose_unfinished(screen: Screen, games: Sequence[GameSummary]) -> str | None:
    """Return the name of the game chosen, or None for a new game."""
    latest = list(reversed(games))[: _MOST_CHOICES - 1]
    labels = [
        clip(
            _("{game}: {kind}, with {players}", game=header.name, kind=_(kinds.title(header.kind)), players=players), 74
        )
        for header, _status, players, *_rest in latest
    ]
    choices = Picker(_("Which will you go on with?"), [*labels, _("None of these: start a new game.")], default=0)
    index = None
    while index is None:
        index = _choose(screen, _("Several games are unfinished."), choices)
    return latest[index].header.name if index < len(latest) else None


class Welcome:
    """Each question gives the wish with its answer, or None to go back."""

    def __init__(self, screen: Screen, given: Wish, warning: str) -> None:
        self.screen = screen
        self.given = given
        self.warning = warning

    def ask(self) -> Wish:
        wishes = [self.given]  # These are the answers as they stood before each question.
        while True:
            questions = self._questions(wishes[-1])
            if len(wishes) > len(questions):
                return wishes[-1]
            if answered := questions[len(wishes) - 1](wishes[-1]):
                wishes.append(answered)
            elif len(wishes) > 1:
                wishes.pop()

    def _questions(self, wish: Wish) -> list[Callable[[Wish], Wish | None]]:
        questions: list[Callable[[Wish], Wish | None]] = [self._game]
        if wish.kind == "escape":
            return questions if self.given.hard else [*questions, self._mode]
        questions.append(self._names)
        if self.given.players is None:
            questions.append(self._players)
        if self.given.bots is None and wish.players != str(len(wish.people)):
            questions.append(self._bots)
        return questions

    def _game(self, wish: Wish) -> Wish | None:
        intro = _(
            "Welcome. These are three table games from Taiwan. You need no cards, and you learn each rule as you go."
        )
        if self.warning:
            intro += "\n" + self.warning
        offered = playable_kinds()
        labels = [f"{_(kinds.title(kind))}\n{_(_PITCHES.get(kind, ''))}".strip() for kind in offered]
        index = _choose(self.screen, intro, Picker(_("Which game would you like to play?"), labels, default=0))
        return None if index is None else wish._replace(kind=offered[index])

    def _intro(self, wish: Wish) -> str:
        assert wish.kind
        return f"{_(kinds.title(wish.kind))}\n{_(_PITCHES.get(wish.kind, ''))}"

    def _mode(self, wish: Wish) -> Wish | None:
        labels = [_("Normal."), _("Hard: a protester can catch the president.")]
        index = _choose(self.screen, self._intro(wish), Picker(_("Which mode?"), labels, default=0))
        return None if index is None else wish._replace(hard=index == 1)

    def _names(self, wish: Wish) -> Wish | None:
        typed = ""
        refusal = ""
        while True:
            present(
                self.screen,
                self._name_lines(wish, typed, refusal),
                key_line({"Enter": _("go on"), "Esc": _("back"), "Ctrl-C": _("quit")}),
            )
            key = self.screen.key()
            if key == ESCAPE:
                return None
            if key == ENTER:
                try:
                    return wish._replace(people=parse_players(re.findall(r"[^\s,，、]+", typed) or [usual_name()]))
                except RefereeError as problem:
                    refusal = render(problem.text)
            elif key == BACKSPACE:
                typed = typed[:-1]
            elif len(key) == 1:
                typed += key

    def _name_lines(self, wish: Wish, typed: str, refusal: str) -> list[Line]:
        body = [
            *styled(self._intro(wish), "lesson"),
            BLANK,
            *styled(_("What is your name?"), "title"),
            *styled(_("If friends share this keyboard, type all your names, with spaces between.")),
            *styled(_("With none, you are called {name}.", name=usual_name())),
            [Span(f"> {typed}"), Span(" ", "chosen")],
            *styled(refusal, "notice"),
        ]
        return wrapped(body, self.screen.columns)

    def _players(self, wish: Wish) -> Wish | None:
        assert wish.kind
        people = len(wish.people)
        allowed = seat_counts(wish.kind, people)
        counts = [count for count in allowed if count <= _MOST_OFFERED] or [allowed.start]
        labels = [_("players, with {n:bot|bots}", n=max(count - people, 0)) for count in counts]
        default = counts.index(usual_count(wish.kind, people))
        choices = Picker(_("How many players?"), labels, default, first=counts[0])
        index = _choose(self.screen, self._intro(wish), choices)
        return None if index is None else wish._replace(players=str(counts[index]))

    def _bots(self, wish: Wish) -> Wish | None:
        choices = Picker(_("How should the bots play?"), [_(label) for label in _BOTS.values()], default=0)
        index = _choose(self.screen, self._intro(wish), choices)
        return None if index is None else wish._replace(bots=list(_BOTS)[index])
