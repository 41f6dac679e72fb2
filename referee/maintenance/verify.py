"""Checking all that a file holds against its checksums, and what is derived against what it comes from."""

from collections.abc import Iterator
from contextlib import contextmanager

from referee.framework.session import Session
from referee.games import kinds
from referee.journal.database import FAULTS, StorageError
from referee.journal.games import status_of
from referee.journal.headers import DamagedGameError, GameSummary
from referee.journal.replies import Replies
from referee.tournament.store import Store
from rulesets.errors import RuleError, Text
from rulesets.game import Outcome
from rulesets.packs import PackFormat

_MOST_PAGE_FAULTS = 10


def _comparable(outcome: Outcome | None) -> object:
    """Return an outcome with lists for tuples, so that a replayed one can be compared with one read from JSON."""
    return outcome and (list(outcome.winners), dict(outcome.scores), [list(tied) for tied in outcome.places])


class Verification:
    def __init__(self, session: Session, *, replays: bool = True) -> None:
        self.replays = replays
        self.session = session
        self.database = session.database
        self.faults: list[tuple[str | None, Text]] = []
        self.games = 0
        self._whole_packs: set[int | None] = set()

    @contextmanager
    def _noting(self, game: str | None = None) -> Iterator[None]:
        """Note any damage that the block raises, and go on. Any other failure is raised."""
        try:
            yield
        except (StorageError, *FAULTS) as error:
            problem = error if isinstance(error, StorageError) else self.database.fault(error)
            if problem.code != "damaged":
                raise problem from None
            self.faults.append((game, problem.text))
        except RuleError as error:  # Even the game's `new` will not replay.
            self.faults.append((game, error.text))

    def run(self) -> None:
        """Check the whole file, and raise `damaged` with every fault that is found."""
        self._check_all()
        if self.faults:
            error = StorageError("damaged", "{path} has {n:fault|faults}:", path=self.database.path, n=len(self.faults))
            error.faults = self.faults
            raise error

    def _check_all(self) -> None:
        with self._noting():
            self.database.begin()
        if self.faults:
            return
        with self._noting():
            self._check_pages()
        with self._noting():
            self._check_cards()
        with self._noting():
            self._check_tournament()
        with self._noting():
            Replies(self.database).check()
        with self._noting():
            for game in self.session.games.headers.listed():
                self.games += 1
                with self._noting(game.header.name):
                    self._check_game(game)
                self.session.games.forget()  # Otherwise memory would grow with the file.

    def _check_pages(self) -> None:
        findings = [finding for (finding,) in self.database.read(f"PRAGMA integrity_check({_MOST_PAGE_FAULTS})")]
        if findings != ["ok"]:
            raise self.database.damaged(" ".join("; ".join(findings).split()))

    def _check_cards(self) -> None:
        library = self.session.library
        for kind, pack in library.packs():
            if kind not in kinds.with_cards():
                raise self.database.damaged(Text("a card cannot be read"))
            library.cards(kinds.card_game(kind).packs(), pack)

    def _check_tournament(self) -> None:
        tournament = Store(self.session).find()
        if tournament and (packs := kinds.pack_format(tournament.settings.kind)):
            self._check_pack(packs, tournament.settings.frozen)

    def _check_pack(self, packs: PackFormat, pack: int | None) -> None:
        if pack not in self._whole_packs:
            self.session.library.frozen(packs, pack)
            self._whole_packs.add(pack)

    def _check_game(self, listed: GameSummary) -> None:
        if listed.status == "damaged":
            raise DamagedGameError(listed.header)
        if not self.replays:
            if packs := kinds.is_known(listed.header.kind) and kinds.pack_format(listed.header.kind):
                self._check_pack(packs, listed.header.pack)
            return
        game = self.session.load(listed.header)
        position = game.position
        if position.stuck:
            raise position.stuck.refusal()
        replayed = (status_of(position), list(position.state.seats), _comparable(position.outcome))
        if replayed != (listed.status, listed.players, _comparable(listed.outcome)):
            raise DamagedGameError(listed.header)
        self.session.pack_of(game)
