"""The cuts that `--cuts` plans, each of which `seat` makes when it is due."""

from collections.abc import Sequence
from copy import copy
from itertools import pairwise

from referee.games import kinds
from referee.journal.headers import TableResult
from referee.tournament.model.tournament import MadeCut, Tournament
from referee.tournament.scoring.cuts import CutLine, new_cut_line
from rulesets.errors import InputError, RuleError, Text
from rulesets.words import fold, parse_number

_LARGEST_CUT = 10_000
_MOST_CUTS = 20


def parse_cuts(text: str) -> tuple[int, ...]:
    words = fold(text).replace("、", ",").split(",")
    if words in (["none"], ["無"], ["无"]):
        return ()
    if len(words) > _MOST_CUTS:
        raise InputError("too_large", "A tournament plans at most {most} cuts.", most=_MOST_CUTS)
    sizes = tuple(parse_number(word.strip(), Text("{option}", option="--cuts"), 1, _LARGEST_CUT) for word in words)
    for earlier, later in pairwise(sizes):
        if later >= earlier:
            raise InputError(
                "usage",
                "Each cut must be smaller than the one before, as in `--cuts 16,4`, but {later} follows {earlier}.",
                earlier=earlier,
                later=later,
            )
    return sizes


def check_plan(tournament: Tournament, sizes: tuple[int, ...]) -> None:
    """Refuse a cut that cannot fill a table, or that a cut already made has passed."""
    fewest = kinds.table_rules(tournament.settings.kind).players[0]
    if sizes and sizes[-1] < fewest:
        raise RuleError("player_count", None, "A table needs {n} players. Cut to {n} or more.", n=fewest)
    made = [cut.size for cut in tournament.cuts]
    if made and any(size > min(made) and size not in made for size in sizes):
        raise RuleError("wrong_phase", None, "The top {n} have gone on already. Plan only smaller cuts.", n=min(made))


def before_seating(
    tournament: Tournament, results: Sequence[TableResult], kind: str, lots: bool
) -> tuple[Tournament, CutLine | None]:
    """Return a copy to seat the next round from, and the line of the planned cut that it has made, if one is due.

    The copy has the round's game, and ends before the next planned cut, so that the seating plans no further.
    """
    ready = copy(tournament)
    ready.settings = tournament.settings._replace(kind=kind, cuts=())
    size = tournament.due_cut
    if not size:
        return ready, None
    try:
        line = new_cut_line(ready, results, size, lots)
    except RuleError as refusal:
        refusal.lines.append(Text("The cut to {n} is planned. `tournament set --cuts` changes the plan.", n=size))
        raise
    ready.cuts = [*tournament.cuts, MadeCut(tournament.round, line.players, size, lots)]
    ready.settings = ready.settings._replace(rounds=tournament.round + 1)
    return ready, line
