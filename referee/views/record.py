"""Entries and positions of any kind of game, as text and JSON."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from referee import kinds
from referee.answer import Answer
from referee.game import Entry, Played, Position
from referee.language import _
from rulesets.game import Event, Outcome


def plain(value: Any) -> Any:
    """A fact as JSON. Places, cards and effects appear as they are typed."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if type(value) in (list, tuple) else str(value)


def command_of(kind: str, entry: Entry) -> str:
    command = entry.command()
    return f"{kind} {command}" if command.partition(" ")[0] == "new" else command


def _reported(outcome: Outcome) -> str:
    scores = [f"{player} {outcome.scores[player]}" for tied in outcome.places for player in tied]
    verdict = _("Won by {winners}.", winners=outcome.winners) if outcome.winners else _("Nobody wins.")
    return _("The result as reported: {scores}. {verdict}", scores=scores, verdict=verdict)


def sentence(kind: str, event: Event) -> str:
    return _reported(Outcome(**event.facts)) if event.kind == "reported" else kinds.view(kind).sentence(event)


def event_data(kind: str, event: Event) -> dict[str, Any]:
    return {
        "event": event.kind,
        "rule": event.rule,
        **plain(event.facts),
        "message": sentence(kind, event).strip(),
    }


def entry_data(played: Played) -> dict[str, Any]:
    kind = played.position.kind
    return {
        "n": played.n,
        "command": command_of(kind, played.entry),
        "force": played.entry.force,
        "events": [event_data(kind, event) for event in played.events],
    }


def entry_text(played: Played) -> str:
    kind = played.position.kind
    told = (line for event in played.events for line in sentence(kind, event).split("\n"))
    return "\n".join([f"#{played.n} {command_of(kind, played.entry)}", *(f"  {line}".rstrip() for line in told)])


def progress(game: str, position: Position) -> dict[str, Any]:
    """The fields that the status of every game has."""
    data = {"game": game, "kind": position.kind, **kinds.view(position.kind).progress(position.state)}
    if position.abandoned:
        data |= {"phase": "abandoned", "turn": None, "awaiting": None}
    if position.reported:
        data |= {"phase": "over", "turn": None, "awaiting": None}
    outcome = position.outcome
    return data | {"winners": list(outcome.winners) if outcome else [], "next": {"message": next_step(position)}}


def next_step(position: Position) -> str:
    if position.abandoned:
        return _("This game is abandoned. `undo` takes that back.")
    if position.reported:
        return _("The game is over. Another report replaces this result, and `undo` takes it back.")
    return kinds.view(position.kind).next_step(position.state)


def played_answer(game: str, played: Sequence[Played]) -> Answer:
    first, position = played[0], played[-1].position

    def text() -> str:
        title = [_("New game of {kind}: {game}", kind=_(kinds.KINDS[position.kind]), game=game)] if first.n == 1 else []
        return "\n".join([*title, *map(entry_text, played), next_step(position)])

    return Answer(lambda: progress(game, position) | entry_data(first), text)


def status_answer(game: str, position: Position) -> Answer:
    view, reported = kinds.view(position.kind), position.reported

    def data() -> dict[str, Any]:
        replaced = cast(kinds.TableView, view).reported_data(position.state, reported) if reported else {}
        return {**progress(game, position), **view.status_data(position.state), "reported": bool(reported), **replaced}

    def text() -> str:
        title = _("{game}: {kind}", game=game, kind=_(kinds.KINDS[position.kind]))
        return "\n".join(
            [title, _reported(reported) if reported else view.status_text(position.state), "", next_step(position)]
        )

    return Answer(data, text)
