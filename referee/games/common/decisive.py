"""The plays that decided a finished game: those without which the winners would be others."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.framework.answer import Answer, Data
from referee.games import kinds
from referee.games.common.render import command_of, entry_text
from referee.journal.amending import Omissions
from referee.journal.entries import Note
from referee.journal.position import Played
from referee.text.language import _
from rulesets.errors import RuleError


class Trial(NamedTuple):
    """A trial is what the game comes to without one play."""

    entries: list[Played]
    winners: tuple[str, ...] | None  # This is None if the record does not say who would have won.
    breaks: int | None  # This is the first later entry that would no longer hold.

    @property
    def n(self) -> int:
        return self.entries[0].n

    @property
    def command(self) -> str:
        return command_of(self.entries[0].position, self.entries[0].entry)

    def data(self) -> dict[str, object]:
        return {"n": self.n, "command": self.command, "entries": [made.n for made in self.entries]}


def _trials(played: Sequence[Played], plays: Sequence[Sequence[int]]) -> list[Trial]:
    omissions = Omissions(played)
    trials = []
    for play in plays:
        position, breaks = omissions.without(play)
        outcome = None if breaks else position.outcome
        trials.append(Trial([played[index] for index in play], outcome.winners if outcome else None, breaks))
    return trials


def _verdict(winners: Sequence[str]) -> str:
    return _("Won by {winners}.", winners=winners) if winners else _("Nobody wins.")


def _trials_text(winners: Sequence[str], decisive: Sequence[Trial], undecided: Sequence[Trial]) -> str:
    lines = [_verdict(winners)]
    if decisive:
        lines.append(_("Without any one of these plays, the game would have ended otherwise:"))
    elif undecided:
        lines.append(_("Of the plays that can be judged, no single one decided the game."))
    else:
        lines.append(_("No single play decided the game."))
    for trial in decisive:
        lines.append(f"#{trial.n} {trial.command}")
        lines.append("  " + _("Without it: {verdict}", verdict=_verdict(trial.winners or ())))
    if needed := [f"#{trial.n}" for trial in undecided if trial.breaks]:
        lines.append(_("Undecided, since a later entry depends on each: {numbers}.", numbers=needed))
    if unfinished := [f"#{trial.n}" for trial in undecided if not trial.breaks]:
        lines.append(_("Undecided, since the game would need another die or value: {numbers}.", numbers=unfinished))
    return "\n".join(lines)


def _ending_text(played: Sequence[Played]) -> str:
    """Show the entry that ended a game in which there are no plays to weigh."""
    ending = next(made for made in reversed(played) if not isinstance(made.entry.action, Note))
    return _("This entry decided the game:") + "\n" + entry_text(ending)


def decisive_answer(game: str, played: Sequence[Played]) -> Answer:
    now = played[-1].position
    outcome = now.outcome
    if now.stuck:
        raise now.stuck.refusal()
    if not outcome:
        raise RuleError(
            "wrong_phase",
            None,
            "This game has no result, so no play has decided it. Ask about one subject, as in `why {player:q}`.",
            player=now.state.seats[0],
        )
    explainer = None if now.reported else kinds.load(now.kind).why
    if explainer and now.is_dealt:
        raise RuleError(
            "dealt_game",
            None,
            "Taking a play out of a dealt game would change who drew which card. Ask about one subject, as in "
            "`why {player:q}`.",
            player=now.state.seats[0],
        )
    trials = _trials(played, explainer().plays([made.entry.action for made in played])) if explainer else []
    decisive = [trial for trial in trials if trial.winners not in (None, outcome.winners)]
    undecided = [trial for trial in trials if trial.winners is None]

    def data() -> Data:
        return {
            "game": game,
            "winners": outcome.winners,
            "decisive": [trial.data() | {"winners": trial.winners} for trial in decisive],
            "undecided": [trial.data() | {"breaks": trial.breaks} for trial in undecided],
        }

    def text() -> str:
        return _trials_text(outcome.winners, decisive, undecided) if explainer else _ending_text(played)

    return Answer(data, text)
