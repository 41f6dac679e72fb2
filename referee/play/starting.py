"""Which game `play` takes up, and the `new` command that starts one."""

from collections.abc import Sequence

from referee.framework.session import Session
from referee.framework.terminal import Wish
from referee.games import kinds
from referee.journal.headers import GameSummary
from referee.journal.position import Position
from referee.text.language import _
from rulesets.errors import InputError, RefereeError, Text
from rulesets.words import look_of, parse_number, parse_players

ESCAPE = "escape"
USUAL_PLAYERS = 3


def playable_kinds() -> list[str]:
    return [*kinds.with_cards(), ESCAPE]


def is_playable(position: Position) -> bool:
    dealt = position.state.dealt
    return position.kind == ESCAPE or bool(dealt and dealt.deal_out)


def named_game(session: Session) -> str:
    game = session.game()
    if not is_playable(game.position):
        raise InputError(
            "dealt_game",
            "{game} is played with real cards, so `play` leaves it alone. `shell` referees it, and `play election` "
            "starts a dealt game.",
            game=game.header.name,
        )
    return game.header.name


def unfinished_games(session: Session) -> tuple[list[GameSummary], list[GameSummary]]:
    """List the games that `play` can go on with, and those at real tables."""
    playable: list[GameSummary] = []
    at_tables: list[GameSummary] = []
    listed = session.games.headers.listed(check_logs=False) if session.database.exists else []
    for row in listed:
        if row.status == "open":
            (playable if _can_go_on(session, row) else at_tables).append(row)
    return playable, at_tables


def _can_go_on(session: Session, row: GameSummary) -> bool:
    if row.header.round or row.header.kind not in playable_kinds():
        return False
    try:
        return is_playable(session.load(row.header).position)
    except RefereeError:  # One damaged game must not hide the others.
        return False


def warning_of(at_tables: Sequence[GameSummary]) -> str:
    if not at_tables:
        return ""
    return _(
        "This file also has a game with real cards, {game}, which is left alone. While both are unfinished, "
        "its commands need `-t {game:q}`.",
        game=at_tables[-1].header.name,
    )


def names_its_game(session: Session, wish: Wish) -> bool:
    """`play -t g1` does, and so does `play island -t g1` if g1 is one."""
    if wish == Wish():
        return bool(session.using)
    if wish != Wish(wish.kind) or not session.line.game or not session.database.exists:
        return False
    header = session.games.named(session.line.game)
    return bool(header and header.kind == wish.kind)


def usual_name() -> str:
    return _("Player")


def seat_counts(kind: str, people: int) -> range:
    allowed = kinds.table_rules(kind).players
    return range(min(max(allowed.start, people), allowed[-1]), allowed.stop)


def usual_count(kind: str, people: int) -> int:
    """One person gets two rivals. Friends get only the bots that the game needs."""
    fewest = seat_counts(kind, people).start
    return max(fewest, USUAL_PLAYERS) if people == 1 else fewest


def _bot_names(people: tuple[str, ...]) -> list[str]:
    taken = {look_of(person) for person in people}
    names = _("Mei Hao Lin Kai Yun Ting Wen Jun Fang Shan Ping Rong Zhen Xin Qing").split()
    return [name for name in names if look_of(name) not in taken]


def new_command(wish: Wish) -> list[str]:
    assert wish.kind
    people = parse_players(wish.people or [usual_name()])
    words = _escape_words(wish, people) if wish.kind == ESCAPE else _dealt_words(wish, wish.kind, people)
    if wish.seed is not None:
        words += ["--seed", str(wish.seed)]
    for switch in wish.switches:
        words += ["--rule", switch]
    return [wish.kind, "new", *words]


def _escape_words(wish: Wish, people: tuple[str, ...]) -> list[str]:
    if len(people) > 1 or wish.players not in (None, "1") or wish.bots or wish.pack:
        raise InputError("usage", "Escape is for one player, with no bots and no pack. Type `play escape`.")
    hard = ["--hard"] if wish.hard else []
    return ["--player", people[0], *hard]


def _dealt_words(wish: Wish, kind: str, people: tuple[str, ...]) -> list[str]:
    if wish.hard:
        raise InputError("usage", "--hard is for Escape. For stronger rivals, add `--bots expert`.")
    seats = usual_count(kind, len(people))
    if wish.players is not None:
        counts = seat_counts(kind, len(people))
        seats = parse_number(wish.players, Text("{option}", option="--players"), counts[0], counts[-1])
    bots = _bot_names(people)[: max(seats - len(people), 0)]
    words = [*people, *bots, "--deal"]
    for bot in bots:
        words += ["--bot", f"{bot}={wish.bots}" if wish.bots else bot]
    if wish.pack is not None:
        words += ["--pack", wish.pack]
    return words
