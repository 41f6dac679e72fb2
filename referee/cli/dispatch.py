"""One command's way: words → action → step → journal → answer. The command line and scripts share it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from referee import __version__
from referee.command.answer import Answer, refusal, said
from referee.cards.library import SAMPLE
from referee.cli import catalogue
from referee.command.declaration import Command
from referee.files.reading import check_length
from referee.journal.position import Abandon, Entry, Note, Played, Position, Report
from referee.journal.database import FAULTS, Raced
from referee.journal.games import Game
from referee.text.language import parse_language, spoken
from referee.command.options import Options, take_options
from referee.command.session import Session
from referee.games.telling import played_answer
from rulesets.dealing import Dealer
from rulesets.errors import Problem, Unreadable
from rulesets.words import parse_name, parse_remark


def is_unicode(word: str) -> bool:
    return word.isascii() or not any("\ud800" <= letter <= "\udfff" for letter in word)


class Reply(NamedTuple):
    """An answer, and how its line asked for it."""

    answer: Answer
    json: bool
    language: str


def build_entry(session: Session, command: Command, params: dict[str, Any], position: Position) -> Entry:
    """A game command builds an action; it does not perform it."""
    assert command.callback
    if command.role == "new":
        entry = Entry(command.callback(session, **params))
    else:
        force = params.pop("force")
        entry = Entry(
            command.callback(session, position.state, **params), None if force is None else parse_remark([force])
        )
    check_length(len(entry.command()) + 200)  # with room for what `export` adds
    return entry


def _store(session: Session, game: Game, played: Sequence[Played], entry: Entry) -> Answer:
    session.games.append(game, played)
    return played_answer(game.row.name, played, next((made for made in played if made.entry is entry), None))


def play(session: Session, game: Game, entry: Entry) -> Answer:
    position, n = game.position, len(game.history.entries)
    is_live = not (position.abandoned or position.reported or isinstance(entry.action, Note | Abandon | Report))
    if session.autoplay and is_live and position.is_dealt and position.state.dealt.dealer:
        from referee.games.playing import with_dealer

        return _store(session, game, with_dealer(position, entry, n), entry)
    return _store(session, game, [position.played(entry, n + 1)], entry)


def _start(session: Session, command: Command, params: dict[str, Any]) -> Answer:
    kind, name = command.family, params.pop("name")
    word, is_dealt, bots, seed = (params.pop(key, None) for key in ("pack", "deal", "bots", "deal_seed"))
    if not is_dealt and (bots or seed is not None):
        raise Unreadable("usage", "--bot and --seed are for a dealt game. Add --deal.")
    entry = build_entry(session, command, params, Position(kind))
    played = [Position(kind).played(entry, 1)]
    pack = session.library.find_pack(kind, word or SAMPLE) if word is not None or is_dealt else None
    if pack and is_dealt:
        from referee import dealing

        dealer = Dealer(
            dealing.secret_seed() if seed is None else str(seed),
            dealing.parse_bots(bots, played[0].position.state.seats),
        )
        played = dealing.deal(played[0], pack.cards, dealer)
    session.database.begin(write=True, create=True)
    if name is None and session.line.game and not session.games.named(session.line.game):
        name = session.line.game
    game = session.games.create(kind, None if name is None else parse_name(name))
    if pack:
        session.games.give_pack(game, session.library.freeze(pack.cards))
    session.using = game.row.name
    return _store(session, game, played, entry)


def _perform(session: Session, words: list[str]) -> Answer | Iterable[Answer | Reply]:
    if session.line.version:
        return said(lambda: f"referee {__version__}", version=__version__)
    command, rest = catalogue.resolve(session, words) if words else (None, [])
    if session.line.help or not isinstance(command, Command):
        from referee.cli.help import help_answer

        return help_answer(command)
    params = command.read(rest)
    if command.role == "new":
        return _start(session, command, params)
    if command.role == "play":
        game = session.game(command.family or None, write=True)
        return play(session, game, build_entry(session, command, params, game.position))
    assert command.callback
    answers: Answer | Iterable[Answer | Reply] = command.callback(session, **params)
    return answers


def execute(session: Session, line: Options, words: list[str]) -> Iterator[Reply]:
    """Run one command inside the open transaction. A batch's answers are worked out as they are taken."""
    session.line = line
    if not all(map(is_unicode, (*words, line.game or session.using or ""))):
        raise Unreadable("bad_text", "The command is not valid UTF-8. Check the terminal's encoding.")
    json = line.json or session.options.json
    language = parse_language(line.language) if line.language else spoken()
    answers = _perform(session, words)
    if isinstance(answers, Answer):
        answers = [answers]
    return (answer if isinstance(answer, Reply) else Reply(answer, json, language) for answer in answers)


def execute_line(session: Session, words: Sequence[str]) -> Iterator[Reply]:
    """A line of a script or the shell, which may have options of its own."""
    line, rest = take_options(words[1:] if words[0].lower() == "referee" else words)
    if line.file:
        raise Unreadable("usage", "A line cannot change the file. Give -f to `run` or `shell` itself.")
    return execute(session, line, rest)


def transact(session: Session, work: Callable[[], Iterator[Reply]]) -> Iterator[Reply]:
    """All of the work is stored, or none of it."""
    using, language = session.using, spoken()
    try:
        replies = work()
        session.database.commit()
        return replies
    except BaseException as error:
        session.rollback()
        session.using = using
        if isinstance(error, Raced):
            return transact(session, work)
        problem = session.database.fault(error) if isinstance(error, FAULTS) else error
        if not isinstance(problem, Problem):
            raise
        return iter([Reply(refusal(problem), session.options.json or session.line.json, language)])
