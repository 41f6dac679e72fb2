"""Three laptops copy, record, correct and merge in any order, beside a model that knows who has seen which change."""

import json
import shutil
import tempfile
from itertools import count
from pathlib import Path
from typing import NamedTuple

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from tests.table import Table

GAMES = ("r1t1", "r1t2")
laptops = st.integers(0, 2)


class Known(NamedTuple):
    seen: frozenset  # the changes that this copy goes on from
    score: int | None  # of the table's first player


class ThreeLaptops(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.tables = [Table(Path(self.folder.name, f"{n}.db")) for n in range(3)]
        first = self.tables[0]
        first("tournament new --game other --rounds 1 --table-size 2 --seed 1", "tournament add Ann Bob Cy Di")
        self.players = {table["game"]: table["players"] for table in first("tournament seat")["tables"]}
        for table in self.tables[1:]:
            shutil.copy(first.file, table.file)
        self.known = [dict.fromkeys(GAMES, Known(frozenset(), None)) for _table in self.tables]
        self.numbers = count(1)

    @rule(source=laptops, onto=laptops)
    def copy(self, source, onto):
        if source != onto:
            shutil.copy(self.tables[source].file, self.tables[onto].file)
            self.known[onto] = dict(self.known[source])

    @rule(laptop=laptops, game=st.sampled_from(GAMES))
    def record_or_correct(self, laptop, game):
        score = next(self.numbers)
        first, second = self.players[game]
        self.tables[laptop](f"tournament report {game} {first}={score} {second}=0")
        self.known[laptop][game] = Known(self.known[laptop][game].seen | {score}, score)

    @rule(here=laptops, there=laptops, option=st.sampled_from([None, "--take", "--keep"]))
    def merge(self, here, there, option):
        ours, theirs = self.known[here], self.known[there]
        apart = [game for game in GAMES if ours[game].seen - theirs[game].seen and theirs[game].seen - ours[game].seen]
        command = ["--json", "merge", str(self.tables[there].file)]
        code, out, _err = self.tables[here].raw(command)
        conflicts = json.loads(out)["error"]["games"] if code else []
        assert {game for game in apart if ours[game].score != theirs[game].score} <= set(conflicts) <= set(apart)
        if conflicts and not option:
            return
        if conflicts:
            assert self.tables[here].raw([*command, *(word for game in conflicts for word in (option, game))])[0] == 0
        for game in GAMES:
            seen = ours[game].seen | theirs[game].seen
            is_taken = option == "--take" if game in conflicts else ours[game].seen <= theirs[game].seen
            settlement = {next(self.numbers)} if game in apart else set()
            ours[game] = Known(seen | settlement, (theirs if is_taken else ours)[game].score)

    def scores(self, laptop):
        rows = {row["player"]: row for row in self.tables[laptop]("tournament standings")["standings"]}
        return {game: rows[first]["score"] or None for game, (first, _second) in self.players.items()}

    @invariant()
    def no_result_is_lost_or_replaced(self):
        for laptop, known in enumerate(self.known):
            assert self.scores(laptop) == {game: known[game].score for game in GAMES}

    def teardown(self):
        for here, there in ((0, 1), (0, 2), (1, 0), (2, 0)):
            self.merge(here, there, "--keep" if here == 0 else None)
        logs = [[table.log(f"-t {game}") for game in GAMES] for table in self.tables]
        self.folder.cleanup()
        assert logs[0] == logs[1] == logs[2]


TestThreeLaptops = ThreeLaptops.TestCase
TestThreeLaptops.settings = settings(max_examples=12, stateful_step_count=25, phases=[Phase.generate])
