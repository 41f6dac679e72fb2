"""Running one command: words → action → step → journal → answer."""

from collections.abc import Iterable, Iterator, Sequence

from referee.commands import permissions, registry
from referee.commands.dry_run import check_shows_no_secret, labelled, storing_nothing
from referee.files.reading import check_length
from referee.framework.answer import Answer, Data, Reply, said
from referee.framework.declaration import Answers, Command, Values
from referee.framework.options import Options, take_options
from referee.framework.session import Session, Stale
from referee.games import kinds
from referee.games.common.playing import play
from referee.journal.entries import Entry, Report
from referee.maintenance.damage import recover_damaged_game
from referee.text.language import get_language, parse_language, render
from referee.version import __version__
from rulesets.errors import InputError, Text
from rulesets.game import State
from rulesets.words import parse_remark

_EXPORT_ADDS = 200  # characters at most, to an entry's line


def is_unicode(word: str) -> bool:
    return word.isascii() or not any("\ud800" <= letter <= "\udfff" for letter in word)


def build_entry(session: Session, command: Command, values: Values, state: State | None) -> Entry:
    """A game command builds an action; it does not perform it. Before `new` there is no state."""
    assert command.callback
    if state is None:
        entry = Entry(command.callback(session, **values))
    else:
        force = values.pop("force")
        blanks = values.pop("blanks")
        session.card_values = ()
        action = command.callback(session, state, **values)
        reason = None if force is None else parse_remark([force])
        typed = tuple(parse_remark([word]) for word in (*session.card_values, *blanks))
        entry = Entry(action, reason, values=typed, by=session.author)
        if isinstance(action, Report):
            from referee.tournament.views.corrections import check_reported_scores

            check_reported_scores(session, session.game(), entry)
    check_length(len(entry.command()) + _EXPORT_ADDS)
    return entry


def _start(session: Session, command: Command, values: Values) -> Answer:
    from referee.games.common.opening import open_game, take_opening

    opening = take_opening(values)
    if not opening.deal and (opening.bots or opening.deal_seed is not None):
        raise InputError("usage", "--bot and --seed are for a dealt game. Add --deal.")
    return open_game(session, command.group, build_entry(session, command, values, None), opening)


def _play(session: Session, command: Command, values: Values) -> Answer:
    kind = command.group
    if command.name in ("abandon", "report") and (answer := recover_damaged_game(session, command.name)):
        return answer
    game = session.game_of(kinds.ruleset(kind), write=True) if kind else session.game(write=True)
    if stuck := game.position.stuck:
        raise stuck.refusal()
    permissions.check_play(session, command, game.position)
    entry = build_entry(session, command, values, game.position.state)
    permissions.check_decision(session, game.position, entry)
    if session.is_dry_run:
        check_shows_no_secret(game, entry)
    return play(session, game, entry)


def _perform(session: Session, words: list[str]) -> Answers:
    if session.line.version:
        return said(lambda: f"referee {__version__}", version=__version__)
    command, rest = registry.resolve(session, words) if words else (None, [])
    permissions.check_command(session, command)
    if session.line.help or not isinstance(command, Command):
        from referee.commands.help import help_answer

        return help_answer(command)
    values = command.read(rest)
    permissions.check_values(session, command, values)
    session.is_public = command.is_public or command.role == "new"
    match command.role:
        case "new":
            return _start(session, command, values)
        case "play" if session.is_claiming:
            from referee.tournament.claims import make_claim

            return make_claim(session, values["scores"], values["winner"])
        case "play":
            return _play(session, command, values)
        case "answer":
            assert command.callback
            answers: Answers = command.callback(session, **values)
            if command.group == "tournament" and isinstance(answers, Answer) and not session.subject:
                from referee.tournament.store import store_of

                return _with_revision(answers, store_of(session).revision)
            return answers


def _tell_of_table(session: Session) -> None:
    """Any command that changes a table's result says what that does to the tournament."""
    table = session.subject
    before = session.table_before
    session.table_before = None
    if not table or not before:
        return
    after = table.position
    if after.outcome != before.outcome or after.abandoned != before.abandoned:
        from referee.tournament.views.corrections import remark_on_ranks_and_cuts

        remark_on_ranks_and_cuts(session, table, before)


def _with_remarks(answer: Answer, remarks: Sequence[Text]) -> Answer:
    """Add warnings and reminders to an answer. A script or a file stays as it is, so they go beside it."""

    def lines() -> list[str]:
        return list(dict.fromkeys(map(render, remarks)))

    def data() -> Data:
        fields = dict(answer.data())
        earlier = fields.get("remarks")
        told = [{"message": line} for line in lines()]
        return fields | {"remarks": [*earlier, *told] if isinstance(earlier, list) else told}

    if answer.verbatim:
        return answer._replace(data=data, aside=lambda: "\n".join(lines()))
    return answer._replace(data=data, text=lambda: "\n".join([answer.text(), *lines()]))


def _with_revision(answer: Answer, revision: int) -> Answer:
    return answer._replace(data=lambda: {**answer.data(), "revision": revision})


def _replies(answers: Iterable[Answer | Reply], remarks: Sequence[Text], json: bool, language: str) -> Iterator[Reply]:
    """Make replies of the answers. The remarks go with the first."""
    for answer in answers:
        reply = answer if isinstance(answer, Reply) else Reply(answer, json, language)
        yield reply._replace(answer=_with_remarks(reply.answer, remarks)) if remarks else reply
        remarks = ()


def execute(session: Session, line: Options, words: list[str]) -> Iterator[Reply]:
    """Run one command inside the open transaction. A batch's answers are worked out as they are taken."""
    if not line.dry_run or session.is_dry_run:
        return _execute(session, line, words)
    with storing_nothing(session):
        replies = _execute(session, line, words)
    return (reply._replace(answer=labelled(reply.answer)) for reply in replies)


def _execute(session: Session, line: Options, words: list[str]) -> Iterator[Reply]:
    session.line = line
    if not all(map(is_unicode, (*words, line.game or session.using or ""))):
        raise InputError("bad_text", "The command is not valid UTF-8. Check the terminal's encoding.")
    json = line.json or session.options.json
    language = parse_language(line.language) if line.language else get_language()
    outer_remarks = session.remarks  # of the `run` whose line this is
    remarks = session.remarks = []
    session.subject = None
    session.table_before = None
    try:
        answers = _perform(session, words)
        _tell_of_table(session)
    except Stale as stale:
        from referee.games.common.differences import stale_refusal

        raise stale_refusal(session.games, stale.game, stale.expected) from None
    finally:
        session.remarks = outer_remarks
    remarks += session.database.news
    session.database.news.clear()
    if isinstance(answers, Answer):
        answers = [_with_revision(answers, session.subject.log.revision) if session.subject else answers]
    return _replies(answers, remarks, json, language)


def execute_line(session: Session, words: Sequence[str], defaults: Options) -> Iterator[Reply]:
    """Run a line of a script, the shell or a Python program. Its own options come before the defaults."""
    line, rest = take_options(words[1:] if words[0].lower() == "referee" else words)
    permissions.check_options(session, line)
    if line.file:
        raise InputError("usage", "A line cannot change the file. Give -f to `run` or `shell` itself.")
    if defaults.game and not line.game:
        line = line._replace(game=defaults.game)
    if defaults.if_revision is not None and line.if_revision is None:
        line = line._replace(if_revision=defaults.if_revision)
    return execute(session, line, rest)
