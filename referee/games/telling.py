"""Entries and positions of any kind of game, as text and JSON."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, cast

from referee.games import kinds
from referee.command.answer import Answer
from referee.journal.position import Entry, Played, Position
from referee.text.language import _
from rulesets.dealing import Dealer, Shuffle, Stock
from rulesets.errors import Illegal
from rulesets.game import Event, Outcome
from rulesets.words import quote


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


class _Masked(NamedTuple):
    shown: list[str]

    def words(self) -> list[str]:
        return self.shown


def public(entry: Entry, now: Position) -> Entry:
    """An entry as all but `export` show it: without its secrets until the game is over, or its stock of cards."""
    if not now.is_dealt:
        return entry
    from referee.games.playing import croupier

    action = entry.action
    if isinstance(action, Stock) or (now.has_secrets and isinstance(action, Shuffle)):
        return Entry(_Masked([type(action).__name__.lower(), "…"]))
    if not now.has_secrets:
        return entry
    words = (
        action._replace(seed="…").words()
        if isinstance(action, Dealer)
        else croupier(now.kind).dealt.public_words(action)
    )
    return entry._replace(action=_Masked(words)) if words else entry


def shown(played: Iterable[Played], now: Position) -> list[Played]:
    return [entry._replace(entry=public(entry.entry, now)) for entry in played]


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
    if position.is_dealt:
        from referee.games.playing import waiting_bots

        if not position.state.dealt.dealer or waiting_bots(position):
            return _("Next: `autoplay`, for the bots to go on")
    return kinds.view(position.kind).next_step(position.state)


def played_answer(game: str, played: Sequence[Played], typed: Played | None) -> Answer:
    """One command's entries: in a dealt game, the dealer's and the bots' stand around the one typed."""
    position, main = played[-1].position, typed or played[0]
    is_cut_short = not typed and bool(getattr(position.state, "play", None))  # by a press conference
    told = [entry for entry in played if entry is main or not isinstance(entry.entry.action, Stock | Shuffle)]

    def text() -> str:
        title = [_("New game of {kind}: {game}", kind=_(kinds.KINDS[position.kind]), game=game)] if main.n == 1 else []
        note = [_("That is as far as your command got. Type it again afterwards, if it is still needed.")] * bool(
            is_cut_short
        )
        return "\n".join([*title, *map(entry_text, shown(told, position)), *note, next_step(position)])

    def data() -> dict[str, Any]:
        others = (
            {"entries": [*map(entry_data, shown(played, position))], "completed": not is_cut_short}
            if position.is_dealt
            else {}
        )
        return progress(game, position) | entry_data(*shown([main], position)) | others

    return Answer(data, text)


def _script(name: str, kind: str, entries: Sequence[Entry]) -> Iterator[str]:
    position = Position(kind)
    for n, entry in enumerate(entries):
        try:
            position, _events = position.after(entry, strict=True)
        except Illegal:  # an earlier release allowed it, and a script is judged by this one
            entry = entry._replace(force="allowed when it was entered")
            position, _events = position.after(entry, strict=True)
        if n == 1 and position.is_dealt:
            yield "autoplay off"
        yield command_of(kind, entry) + ("" if n else f" --name {quote(name)}")
    if position.is_dealt:
        yield "autoplay on"


def script_answer(game: str, kind: str, entries: Sequence[Entry]) -> Answer:
    script = "\n".join(_script(game, kind, entries))
    return Answer(lambda: {"game": game, "script": script + "\n"}, lambda: script, verbatim=True)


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
