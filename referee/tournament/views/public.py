"""The tournament as the room may see it. Every page and printout is made from this, so none can show what is held."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Literal

from referee.framework.answer import Data
from referee.journal.headers import Header, Status, TableResult
from referee.tournament.model.changes import Add, Hold, New, Publish, Remove, Rename, ShownResult, Step, Tag, Unseat
from referee.tournament.model.clock import RoundClock
from referee.tournament.model.tournament import Tournament
from referee.tournament.scoring.cuts import follow_standings
from referee.tournament.store import Store
from rulesets.errors import RuleError, Text
from rulesets.game import Outcome


def held_data(tournament: Tournament) -> Data:
    rounds = list(range(tournament.public_round + 1, tournament.round + 1))
    return {"rounds": rounds, "standings": bool(tournament.holds)}


def held_lines(tournament: Tournament) -> list[Text]:
    lines = []
    if tournament.public_round < tournament.round:
        lines.append(Text("Round {n} is held. `tournament publish` shows it to the room.", n=tournament.round))
    if tournament.holds:
        lines.append(Text("The standings are held. `tournament publish` shows them to the room."))
    return lines


def held_error() -> RuleError:
    return RuleError("held", None, "This is held, so it goes on no page until `tournament publish`.")


def is_held(tournament: Tournament, what: Literal["cut", "seats"]) -> bool:
    """Tell whether the room may not know who has made a cut, or who sits where, which would tell that too."""
    if not tournament.is_holding:
        return False
    has_held_cut = any(cut.after_round >= tournament.public_round for cut in tournament.cuts)
    return has_held_cut or (what == "seats" and tournament.public_round < tournament.round)


def held_part(tournament: Tournament | None, game: Header) -> Literal["seats", "result"] | None:
    """Tell what is held of a game. With the standings every result is, since any table may be corrected."""
    if not tournament or not tournament.is_holding:
        return None
    if game.is_retired or (game.round or 0) > tournament.public_round:
        return "seats"
    return "result" if game.round and tournament.holds else None


def shown_result(tournament: Tournament, result: TableResult) -> ShownResult:
    players = tournament.rounds[result.round - 1][result.game]

    def seats(names: Iterable[str]) -> tuple[int, ...]:
        return tuple(map(players.index, names))

    outcome = result.outcome
    scores = tuple(outcome.scores[player] for player in players if outcome.scores)
    places = tuple(map(seats, outcome.places))
    return ShownResult(result.game, scores, places, seats(outcome.winners), seats(result.left))


def _table_result(shown: ShownResult, round_number: int, players: Sequence[str]) -> TableResult:
    def names(seats: Iterable[int]) -> tuple[str, ...]:
        return tuple(players[seat] for seat in seats)

    scores = dict(zip(players, shown.scores, strict=False))
    outcome = Outcome(names(shown.winners), scores, tuple(map(names, shown.places)))
    return TableResult(shown.game, round_number, outcome, names(shown.left))


def _shown_results(tournament: Tournament, hold: Hold) -> Iterator[TableResult]:
    by_game = {shown.game: shown for shown in hold.shown}
    for n, tables in enumerate(tournament.rounds, 1):
        for game, players in tables.items():
            shown = by_game.get(game)
            if shown and len(shown.scores) in (0, len(players)):  # A merge may have changed the table.
                yield _table_result(shown, n, players)


def _without_held_rounds(steps: Sequence[Step]) -> Tournament:
    settings, *later = steps
    assert isinstance(settings, New)
    tournament = Tournament(settings, later)
    while tournament.round > tournament.public_round:
        tournament.apply(Unseat())
    return tournament


def _up_to_hold(steps: Sequence[Step]) -> list[Step]:
    """Return the steps before the hold that stands, and the later ones that only change names and tags."""
    published = max((n for n, step in enumerate(steps) if isinstance(step, Publish) and step.standings), default=0)
    held = next(n for n, step in enumerate(steps) if n > published and isinstance(step, Hold))
    return [*steps[:held], *(step for step in steps[held:] if isinstance(step, Add | Rename | Remove | Tag))]


class PublicEvent:
    """The seats come from `seated`, and the standings from `ranked` and `results`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._whole = store.load()
        self.is_round_held = self._whole.public_round < self._whole.round
        self.are_standings_held = bool(self._whole.holds)
        self.seated = _without_held_rounds(store.entries) if self._whole.is_holding else self._whole
        self.ranked = self.seated
        if self.are_standings_held:
            self.seated.cuts = self.seated.seated_cuts  # A waiting cut would tell who leads.
            self.ranked = _without_held_rounds(_up_to_hold(store.entries))

    @cached_property
    def results(self) -> list[TableResult]:
        if self.are_standings_held:
            results = list(_shown_results(self.ranked, self._whole.holds[0]))
        else:
            results = self._store.table_results(self.seated.round)
        if self._whole.is_holding:
            follow_standings(self.ranked, results)
        return results

    @cached_property
    def states(self) -> dict[str, Status]:
        games = [game for tables in self.seated.rounds for game in tables]
        if not self.are_standings_held:
            states = self._store.table_states()
            return {game: states[game] for game in games}
        ended: dict[str, Status] = {
            table.game: "over" if table.outcome.scores else "abandoned" for table in self.results
        }
        return {game: ended.get(game, "open") for game in games}

    @property
    def is_finished(self) -> bool:
        return not self._whole.is_holding and self.seated.is_finished(self.states)

    @property
    def clock(self) -> RoundClock:
        """Return the clock, which goes on in a held round too."""
        clock = RoundClock(self._whole)
        return clock if clock.is_on else RoundClock(self.seated)
