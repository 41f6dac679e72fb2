"""Changing a game's past: every later entry is judged again."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.journal.entries import Entry, Report
from referee.journal.games import Game, Games
from referee.journal.position import Played, Position, begin
from rulesets.errors import RuleError

_KEPT = "kept after an amend"
# A die or value that a correction has made idle stays on record, in case another correction needs it again.
_IDLE = ("die_not_needed", "value_not_needed")


class AmendOptions(NamedTuple):
    """These options say what becomes of later entries that no longer hold.

    With both, what cannot be kept is dropped.
    """

    drop: bool = False
    keep: bool = False


_AS_TYPED = AmendOptions()


class Blocker(NamedTuple):
    """A blocker is a later entry that an amend would make illegal, with the reason."""

    was: Played
    error: RuleError


class Amendment(NamedTuple):
    """An amendment is a game as an amend would leave it. Nothing is stored until `store` is called."""

    old: Sequence[Played]
    span: range  # The entries at these indexes are replaced.
    added: list[Played]  # These entries take their place.
    later: list[Played]  # These entries follow, with the corrections that keep them legal.
    carried: list[tuple[Played, Played]]  # Each later entry that stays is paired, before and after.
    blockers: list[Blocker]

    @property
    def position(self) -> Position:
        return [*self.old[: self.span.start], *self.added, *self.later][-1].position

    @property
    def corrections(self) -> list[Played]:
        carried = {now.n for _was, now in self.carried}
        return [made for made in self.later if made.n not in carried]

    @property
    def changed(self) -> list[Played]:
        """Return the later entries that stay, but whose events have changed."""
        return [now for was, now in self.carried if _reads_otherwise(was, now)]

    @property
    def moves_cards(self) -> bool:
        """Tell whether the amend would change who drew which card in a dealt game."""
        was = self.old[-1].position.state.dealt
        now = self.position.state.dealt
        if was is None or now is None:
            return False
        return bool(now.shuffles) or (bool(self.blockers) and now != was)

    def store(self, games: Games, game: Game) -> None:
        """Store the amendment as one change, which includes the later entries only if they differ."""
        if self.moves_cards:
            raise cards_would_move()
        start = self.span.start
        added = [made.entry for made in self.added]
        later = [made.entry for made in self.later]
        if later == [was.entry for was in self.old[self.span.stop :]]:
            games.splice(game, start, len(self.span), added, self.position)
        else:
            games.splice(game, start, len(self.old) - start, added + later, self.position)


def new_stays() -> RuleError:
    return RuleError("new_stays", None, "A game has one `new`, at entry 1. It can only be replaced by another `new`.")


def cards_would_move() -> RuleError:
    return RuleError(
        "dealt_game", None, "That would change who drew which card, and so the dice. In a dealt game, use `undo`."
    )


def amend(game: Game, old: Sequence[Played], span: range, replacement: Entry | None, ways: AmendOptions) -> Amendment:
    """Put an entry, or none, in place of those at the indexes in `span`. `old` is the game's replay.

    A later entry that does not hold is passed over, so that all such entries are found.
    """
    added = []
    if span.start == 0:
        assert replacement
        added.append(begin(game.ruleset, game.header.version, replacement))
    elif replacement:
        added.append(old[span.start - 1].position.play(replacement, span.start + 1))
    last = [*old[: span.start], *added][-1]
    if game.position.is_dealt and last.position.state.dealt != old[span.stop - 1].position.state.dealt:
        raise cards_would_move()

    amendment = Amendment(old, span, added, later=[], carried=[], blockers=[])
    for was in old[span.stop :]:
        try:
            made = _judge_again(last, was.entry, ways)
        except RuleError as error:
            amendment.blockers.append(Blocker(was, error))
            continue
        last = made[-1]
        amendment.later.extend(made)
        amendment.carried.append((was, last))
    return amendment


class Omissions:
    """This tells what a game comes to without some of its entries, as `amend --delete` would judge it."""

    def __init__(self, old: Sequence[Played]) -> None:
        self._old = old
        self._endings: dict[int, tuple[Position, int | None]] = {}  # The record itself ends so from each index.

    def without(self, omitted: Sequence[int]) -> tuple[Position, int | None]:
        """Leave out the entries at these indexes, which are in order.

        Return the position at the end, or else the one before the first entry that no longer holds, with its number.
        """
        old = self._old
        last = old[omitted[0] - 1]
        for index in range(omitted[0], len(old)):
            if index in omitted:
                continue
            if index > omitted[-1] and last.position == old[index - 1].position:
                return self._ending_from(index)
            try:
                last = _judge_again(last, old[index].entry, _AS_TYPED)[-1]
            except RuleError:
                return last.position, old[index].n
        return last.position, None

    def _ending_from(self, start: int) -> tuple[Position, int | None]:
        """Judge the record's own entries from this index on, since one that was legal in its day may not be now."""
        old = self._old
        ending: tuple[Position, int | None] = old[-1].position, None
        judged = []
        for index in range(start, len(old)):
            if index in self._endings:
                ending = self._endings[index]
                break
            judged.append(index)
            try:
                _judge_again(old[index - 1], old[index].entry, _AS_TYPED)
            except RuleError:
                ending = old[index - 1].position, old[index].n
                break
        self._endings |= dict.fromkeys(judged, ending)
        return ending


def _judge_again(last: Played, entry: Entry, ways: AmendOptions) -> list[Played]:
    try:
        return [last.position.play(entry, last.n + 1)]
    except RuleError as error:
        if not ways.keep and error.code not in _IDLE:
            raise
        return _kept(last, entry._replace(force=entry.force or _KEPT), error)


def _kept(last: Played, forced: Entry, error: RuleError) -> list[Played]:
    """Play an entry by force, after a correction that makes up for whatever it lacks."""
    if not error.remedy:
        try:
            return [last.position.play(forced, last.n + 1)]
        except RuleError as still:  # The entry may have been out of turn, and short of cash too.
            if not still.remedy:
                raise
            error = still
    assert error.remedy
    correction = last.position.play(Entry(error.remedy), last.n + 1)
    return [correction, correction.position.play(forced, correction.n + 1)]


def _reads_otherwise(was: Played, now: Played) -> bool:
    if isinstance(now.entry.action, Report):
        return now.position.reported != was.position.reported
    return now.events != was.events or now.entry.force != was.entry.force
