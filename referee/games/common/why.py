"""How a subject came to stand as it does, in any kind of game."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from referee.framework.answer import Answer, Data
from referee.games import kinds
from referee.games.common.render import command_of, event_sentences, next_step
from referee.games.common.secrets import public
from referee.games.subjects import Figure, Reason, Subject
from referee.journal.entries import Report
from referee.journal.position import Played, Position
from referee.text.language import _
from rulesets.game import Outcome, State
from rulesets.words import pick_player

_CITATION = re.compile(r"[(（][A-Z][0-9]+|[A-Z][0-9]+[)）]")


class _PlainPlayer(NamedTuple):
    """This is a player of a game that keeps no figures for its players."""

    name: str

    def title(self, state: State) -> str:
        return self.name

    def figures(self, state: State) -> Mapping[str, Figure]:
        return {}

    def label(self, figure: str) -> str:
        return figure

    def shown(self, figure: str, value: Figure) -> str:
        return str(value)

    def reasons(self, before: State, played: Played) -> Iterable[Reason]:
        action = played.entry.action
        is_solo = len(before.seats) == 1
        if not isinstance(action, Report) and (is_solo or getattr(action, "player", None) == self.name):
            yield from (Reason(sentence) for _event, sentence in event_sentences(played))


class Change(NamedTuple):
    figure: str
    old: Figure
    new: Figure


class Step(NamedTuple):
    """A step is what one entry had to do with a subject."""

    played: Played
    reasons: list[Reason]
    changes: list[Change]

    @property
    def is_change(self) -> bool:
        return bool(self.changes) or any(reason.is_change for reason in self.reasons)


class Placing(NamedTuple):
    place: int
    margin: float | None  # This is the lead over the best of the others, which is negative for a player behind.
    rule: str | None
    message: str


def find_subject(position: Position, word: str) -> Subject:
    explainer = kinds.load(position.kind).why
    if explainer:
        return explainer().subject(position.state, word)
    return _PlainPlayer(pick_player(word, position.state.seats))


def subject_words(position: Position) -> list[str]:
    explainer = kinds.load(position.kind).why
    others = explainer().subject_words(position.state) if explainer else ()
    return [*position.state.seats, *others]


def steps_about(subject: Subject, played: Sequence[Played]) -> Iterator[Step]:
    """Yield a step for each entry that concerns the subject.

    The changes are read from the states, so they add up to the present figures whatever caused them.
    """
    before = played[0].position.state
    old: Mapping[str, Figure] = {}
    for made in played:
        state = made.position.state
        new = subject.figures(state)
        changes = [Change(key, old.get(key), new.get(key)) for key in {**old, **new} if old.get(key) != new.get(key)]
        reasons = list(subject.reasons(before, made))
        if isinstance(made.entry.action, Report) and subject.name in state.seats:
            reasons += [Reason(sentence) for _event, sentence in event_sentences(made)]
        if reasons or changes:
            yield Step(made, reasons, changes)
        before = state
        old = new


def _with_rule(reason: Reason) -> str:
    if not reason.rule or _CITATION.search(reason.sentence):
        return reason.sentence
    return _("{sentence} ({rule}).", sentence=reason.sentence.rstrip(".。"), rule=reason.rule)


def _figure_text(subject: Subject, figure: str, value: Figure) -> str:
    return f"{subject.label(figure)} {subject.shown(figure, value)}".lstrip()


def _change_text(subject: Subject, change: Change) -> str:
    figure, old, new = change
    if old is None:
        return _figure_text(subject, figure, new)
    return f"{_figure_text(subject, figure, old)} → {subject.shown(figure, new)}"


def _step_lines(subject: Subject, step: Step) -> list[str]:
    lines = [line for reason in step.reasons for line in _with_rule(reason).split("\n")]
    told = {reason.tells for reason in step.reasons}
    if untold := [_change_text(subject, change) for change in step.changes if change.figure not in told]:
        lines.append(_("So: {figures}.", figures=untold))
    return lines


def _margin_text(outcome: Outcome, player: str, place: int, rivals: Sequence[str], margin: float) -> str:
    facts = {"player": player, "place": place, "score": outcome.scores[player], "rivals": rivals, "margin": abs(margin)}
    if margin > 0:
        return _("{player} is in place {place} with {score}, {margin} ahead of {rivals}.", **facts)
    if margin < 0:
        return _("{player} is in place {place} with {score}, {margin} behind {rivals}.", **facts)
    return _("{player} is in place {place} with {score}, level with {rivals}.", **facts)


def _placing(position: Position, player: str) -> Placing | None:
    outcome = position.outcome
    if not outcome or player not in outcome.scores or not position.ruleset.TABLE:
        return None
    group = next(n for n, tied in enumerate(outcome.places) if player in tied)
    place = 1 + sum(map(len, outcome.places[:group]))
    others = ([name for name in tied if name != player and name not in position.left] for tied in outcome.places)
    rivals = next(filter(None, others), [])
    margin = None
    if player in position.left:
        sentence = _("{player} left the game, and is in place {place}.", player=player, place=place)
    elif rivals:
        margin = round(outcome.scores[player] - outcome.scores[rivals[0]], 3)
        sentence = _margin_text(outcome, player, place, rivals, margin)
    else:
        sentence = _("{player} is the only player left.", player=player)
    explainer = kinds.load(position.kind).why
    if position.reported or not explainer:
        return Placing(place, margin, None, sentence)
    rule = explainer().placing_rule(position.state, player)
    lines = [_with_rule(Reason(sentence, rule)), *explainer().placing_remarks(position.state, player)]
    return Placing(place, margin, rule, "\n".join(lines))


def why_answer(game: str, played: Sequence[Played], word: str) -> Answer:
    now = played[-1].position
    subject = find_subject(now, word)
    figures = subject.figures(now.state)

    def steps() -> list[Step]:
        return [step for step in steps_about(subject, played) if step.is_change]

    def command(step: Step) -> str:
        return command_of(step.played.position, public(step.played.entry, now))

    def step_data(step: Step) -> Data:
        return {
            "n": step.played.n,
            "command": command(step),
            "rules": list(dict.fromkeys(reason.rule for reason in step.reasons if reason.rule)),
            "changes": [change._asdict() for change in step.changes],
            "message": "\n".join(_step_lines(subject, step)),
        }

    def data() -> Data:
        placing = _placing(now, subject.name)
        return {
            "game": game,
            "subject": subject.name,
            "steps": list(map(step_data, steps())),
            "figures": figures,
            "placing": placing._asdict() if placing else None,
        }

    def text() -> str:
        lines = []
        for step in steps():
            lines.append(f"#{step.played.n} {command(step)}")
            lines += [f"  {line}" for line in _step_lines(subject, step)]
        title = subject.title(now.state)
        if not lines:
            lines.append(_("No entry has changed anything for {subject}.", subject=title))
        if standing := [_figure_text(subject, figure, value) for figure, value in figures.items()]:
            lines.append(_("{subject} now: {figures}.", subject=title, figures=standing))
        if placing := _placing(now, subject.name):
            lines.append(placing.message)
        if now.stuck:
            lines.append(next_step(now))
        return "\n".join(lines)

    return Answer(data, text)
