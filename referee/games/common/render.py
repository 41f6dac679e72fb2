"""Entries and positions of any kind of game, as text and JSON."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from referee.framework.answer import Answer, Data
from referee.games import kinds
from referee.games.common.secrets import shown
from referee.games.definition import Stage
from referee.journal.entries import Entry, Report
from referee.journal.position import Played, Position
from referee.journal.renaming import with_colons
from referee.text.language import _, render
from referee.text.layout import one_screen
from rulesets.dealing import Shuffle, Stock
from rulesets.game import Event, Outcome
from rulesets.switches import Rules, house_rules


class EventSentence(NamedTuple):
    event: Event
    sentence: str


def command_of(position: Position, entry: Entry) -> str:
    command = entry.command()
    if command.startswith("new "):
        return f"{position.kind} {command}"
    if "@" in command or "=" in command:  # Few entries can name a group, and looking takes time.
        return with_colons(entry, position.state.seats).command()
    return command


def _reported_text(outcome: Outcome) -> str:
    scores = [f"{player} {outcome.scores[player]}" for tied in outcome.places for player in tied]
    verdict = _("Won by {winners}.", winners=outcome.winners) if outcome.winners else _("Nobody wins.")
    return _("The result as reported: {scores}. {verdict}", scores=scores, verdict=verdict)


def event_sentences(played: Played) -> list[EventSentence]:
    """Pair each of an entry's events with its sentence."""
    reported = played.position.reported
    if reported and isinstance(played.entry.action, Report):
        return [EventSentence({"kind": "reported", "rule": None, **reported._asdict()}, _reported_text(reported))]
    sentences = kinds.load(played.position.kind).sentences
    return [EventSentence(event, sentences.sentence(event)) for event in played.events]


def _fact_data(fact: object) -> object:
    """Places, cards and effects appear as they are typed."""
    if fact is None or isinstance(fact, str | int | float):
        return fact
    if isinstance(fact, Mapping):
        return {key: _fact_data(item) for key, item in fact.items()}
    if type(fact) is list or type(fact) is tuple:  # A named tuple is written as it is typed.
        return [_fact_data(item) for item in fact]
    return str(fact)


def event_data(event: Event, sentence: str) -> Data:
    facts = {key: _fact_data(fact) for key, fact in event.items() if key != "kind"}
    return {"event": event["kind"], **facts, "message": sentence.strip()}


def entry_data(played: Played) -> Data:
    return {
        "n": played.n,
        "command": command_of(played.position, played.entry),
        "force": played.entry.force,
        "by": played.entry.by,
        "events": [event_data(event, sentence) for event, sentence in event_sentences(played)],
    }


def signed(line: str, by: str | None) -> str:
    """Add to a line of a log who made the entry, unless the organiser did."""
    return _("{entry}  (by {who})", entry=line, who=by) if by else line


def entry_text(played: Played) -> str:
    lines = [signed(f"#{played.n} {command_of(played.position, played.entry)}", played.entry.by)]
    for _event, sentence in without_echoes(event_sentences(played)):
        lines += [f"  {line}".rstrip() for line in sentence.split("\n")]
    return "\n".join(lines)


def progress(position: Position) -> Stage:
    now = kinds.load(position.kind).sentences.progress(position.state)
    if not position.is_live:
        now["turn"] = None
        now["awaiting"] = None
    if position.stuck:
        now["phase"] = "stuck"
    elif position.abandoned:
        now["phase"] = "abandoned"
    elif position.reported:
        now["phase"] = "over"
    return now


def progress_data(game: str, position: Position) -> dict[str, object]:
    """Return the fields that every answer about a game has."""
    outcome = position.outcome
    return {
        "game": game,
        "kind": position.kind,
        **progress(position),
        "winners": list(outcome.winners) if outcome else [],
        "next": {"message": next_step(position)},
    }


def next_step(position: Position) -> str:
    if position.stuck:
        return render(position.stuck.advice())
    if position.abandoned:
        return _("This game is abandoned. `undo` takes that back.")
    if position.reported:
        return _("The game is over. Another report replaces this result, and `undo` takes it back.")
    if dealt := position.state.dealt:
        from referee.games.common.dealt import is_bot_waiting

        if not dealt.deal_out or is_bot_waiting(position):
            return _("Next: `autoplay`, for the bots to go on")
    return kinds.load(position.kind).sentences.next_step(position.state)


def played_answer(game: str, played: Sequence[Played], typed: Played | None) -> Answer:
    """Answer with one command's entries. In a dealt game, the dealer's and the bots' stand around the one typed."""
    position = played[-1].position
    main = typed or played[0]
    is_cut_short = not typed and kinds.dealer(position.kind).rules.is_interrupted(position.state)

    def text() -> str:
        lines = []
        if main.n == 1:
            lines.append(_("New game of {kind}: {game}", kind=_(kinds.title(position.kind)), game=game))
            if house := house_note(position.kind, position.state.rules):
                lines.append(house)
        worth_telling = [made for made in played if made is main or not isinstance(made.entry.action, Stock | Shuffle)]
        lines += map(entry_text, shown(worth_telling, position))
        if is_cut_short:
            lines.append(_("That is as far as your command got. Type it again afterwards, if it is still needed."))
        return "\n".join(lines)

    def data() -> Data:
        fields = progress_data(game, position)
        fields |= entry_data(shown([main], position)[0])
        if position.is_dealt:
            fields["entries"] = [entry_data(made) for made in shown(played, position)]
            fields["completed"] = not is_cut_short
        return fields

    return Answer(data, text, closing=lambda: next_step(position))


def title_of(game: str, position: Position) -> str:
    return _("{game}: {kind}", game=game, kind=_(kinds.title(position.kind)))


def house_note(kind: str, rules: Rules) -> str:
    """List the house rules in force. The note is empty if the game is played by the rulebook."""
    in_force = house_rules(rules, kinds.ruleset(kind).SWITCHES)
    return _("House rules, not the designers': {rules}", rules=in_force) if in_force else ""


def status_answer(game: str, position: Position) -> Answer:
    board = kinds.load(position.kind).board()
    reported = position.reported

    def data() -> Data:
        table = board.status_data(position.state, reported)
        return {**progress_data(game, position), **table, "reported": bool(reported)}

    def text() -> str:
        table = _reported_text(reported) if reported else board.status_text(position.state)
        house = house_note(position.kind, position.state.rules)
        return one_screen("\n".join([title_of(game, position), table, house, next_step(position)]))

    return Answer(data, text)


def without_echoes(events: list[EventSentence]) -> list[EventSentence]:
    """A card that changes both camps' votes gives two tallies in a row, and a reader needs only the last."""
    echoes = {n for n in range(len(events) - 1) if events[n].event["kind"] == events[n + 1].event["kind"] == "votes"}
    return [one for n, one in enumerate(events) if n not in echoes]
