"""What a tournament's answers share, and its log. Each takes what it needs at once: a script may change the rest."""

from collections.abc import Iterable, Sequence

from referee.framework.answer import Answer, Data, said
from referee.journal.headers import Damaged
from referee.text.language import _
from referee.text.layout import clip
from referee.tournament.model.changes import Add, Seat, Step
from referee.tournament.model.tournament import TableStates, Tournament, damaged_tables, open_tables
from rulesets.errors import Text
from rulesets.words import command_line

LAST_ROUND = Text(
    "The last round has been played. See `tournament standings`. "
    "To play on: `tournament cut N` for a final, or `tournament set --rounds N`."
)


def told_apart(name: str) -> str:
    """Quote a name that has a comma, since in a list `Lee, Jo` would be read as two."""
    has_comma = any(mark in name for mark in ",，、")
    return f"'{name}'" if has_comma else name


def listed(names: Iterable[str]) -> list[str]:
    return [told_apart(name) for name in names]


def some(items: Sequence[object], most: int = 30) -> list[object]:
    """Return the first few items for a list in a sentence, and then how many more there are."""
    shown = [told_apart(item) if isinstance(item, str) else item for item in items[:most]]
    if len(items) <= most:
        return shown
    return [*shown, Text("and {n} more", n=len(items) - most)]


def next_step(tournament: Tournament, states: TableStates) -> Text:
    if damaged := damaged_tables(states):
        return Damaged(damaged[0]).text
    games = open_tables(states)
    if games and tournament.settings.kind == "other":
        return Text("Next: `tournament report {game} PLAYER=SCORE ...`", game=games[0])
    if games:
        return Text(
            "Next: referee each open table, as in `status -t {game}`, or `tournament report {game} PLAYER=SCORE ...`",
            game=games[0],
        )
    if not tournament.rounds_left:
        return LAST_ROUND
    if tournament.names:
        return Text("Next: `tournament seat`")
    return Text("Next: `tournament add PLAYER ...`, or `tournament add --from ROSTER`")


def _number(digits: str) -> int | float:
    value = float(digits)
    return int(value) if value.is_integer() else value


def settings_data(tournament: Tournament) -> Data:
    settings = tournament.settings
    return {
        "kind": settings.kind,
        "rounds": settings.rounds,
        "table_size": settings.table_size,
        "seating": settings.seating,
        "seed": settings.seed,
        "rules": settings.rules,
        "pack": settings.pack,
        "round": tournament.round,
        "deal": bool(settings.shuffling),
        "title": settings.title or None,
        "rank": settings.rank or ("wins", "points", "opponents"),
        "place_points": [_number(digits) for digits in settings.place_points],
        "rotate_seats": settings.rotate_seats,
    }


def _step_data(n: int, step: Step) -> Data:
    return {"n": n, "command": command_line(step.words())}


def _step_details(step: Step) -> list[str]:
    """Return lines for the details of a step that its command does not show."""
    if isinstance(step, Seat):
        tables = enumerate(step.tables, 1)
        return [f"t{n}: {_('{names}', names=listed(players))}" for n, players in tables if players]
    if isinstance(step, Add) and step.clubs:
        labels = dict.fromkeys(label for _player, label in step.clubs)
        return [_("Kept apart: {groups}", groups=some(list(labels)))]
    return []


def log_answer(steps: Sequence[Step]) -> Answer:
    numbered = list(enumerate(steps, 1))

    def text() -> str:
        lines = []
        for n, step in numbered:
            lines.append(f"#{n} {command_line(step.words())}")
            lines += [f"  {detail}" for detail in _step_details(step)]
        return "\n".join(lines)

    return Answer(lambda: {"entries": [_step_data(n, step) for n, step in numbered]}, text)


def undone_answer(n: int, step: Step) -> Answer:
    command = clip(command_line(step.words()), 200)
    return said(lambda: _("Taken back: #{n} {command}", n=n, command=command), removed=[_step_data(n, step)])
