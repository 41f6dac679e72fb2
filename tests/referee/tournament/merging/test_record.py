"""Changes to the tournament's own record, made on several laptops."""

import json
import random
import shutil
from collections import Counter

import pytest

from tests.table import ROOT, Table


def copy_of(table, name):
    return Table(shutil.copy(table.file, table.file.with_name(name)))


def typed(table, lines):
    """Tournament commands, with semicolons between them."""
    table(*(f"tournament {line.strip()}" for line in lines.split(";")))


def log(table):
    return [entry["command"].removeprefix("tournament ") for entry in table("tournament log")["entries"]]


def rows(table):
    return {row["player"]: row for row in table("tournament standings")["standings"]}


@pytest.fixture
def main(table):
    table.file.with_name("seats.csv").write_text("A,B,C\nD,E,F\n", "utf-8")
    typed(table, "new --game other --rounds 2 --rank score --seed 1; add A B C D E F; seat --from seats.csv")
    return table


@pytest.fixture
def laptop(main):
    return copy_of(main, "l.db")


RESULTS = "report r1t1 A=6 B=5 C=4; report r1t2 D=3 E=2 F=1"
PENALTY = "adjust A score-1 --why phone"


@pytest.mark.parametrize(
    ("here", "there", "merged"),
    [
        ("add Zoe", PENALTY, ["add Zoe", PENALTY]),
        ("drop A", "drop B", ["drop A", "drop B"]),
        ("drop A", "drop A B", ["drop A", "drop A B"]),
        ("rename A Al", PENALTY, ["rename A Al", "adjust Al score-1 --why phone"]),
        ("rename A Al; add A", "drop A", ["rename A Al", "add A", "drop Al"]),
        ("add Zoe", "add zoe; drop zoe", ["add Zoe", "drop Zoe"]),
        ("set --title Cup", "set --rounds 3", ["set --title Cup", "set --rounds 3"]),
        ("move A none", "move D none", ["move A none", "move D none"]),
        (f"{RESULTS}; cut 2; seat", PENALTY, [PENALTY, "cut 2", "seat"]),
        (f"{PENALTY}; {PENALTY}", PENALTY, [PENALTY, PENALTY]),
        (PENALTY, f"{PENALTY}; undo", [PENALTY]),
        (f"{RESULTS}; cut 2", f"{RESULTS}; adjust A score-9 --why x; cut 2", ["adjust A score-9 --why x", "cut 2"]),
    ],
)
def test_changes_that_agree_all_stay(main, laptop, here, there, merged):
    typed(main, here)
    typed(laptop, there)
    assert main("merge l.db")["let_go"] == []
    assert log(main)[3:] == merged
    assert main("merge l.db")["merged"] == []
    laptop("merge referee.db", "verify")
    assert laptop.content("tournament status") == main.content("tournament status")
    assert log(laptop) == log(main)


def test_the_same_change_counts_once_with_a_remark(main, laptop):
    typed(main, f"{PENALTY}; report r1t1 A=6 B=5 C=4")
    typed(laptop, PENALTY)
    assert f"`tournament {PENALTY}`, so it counts once" in main.text("merge l.db")
    assert rows(main)["A"]["score"] == 5
    typed(laptop, "undo")
    main("merge l.db")
    assert rows(main)["A"]["score"] == 5


@pytest.mark.parametrize(
    ("here", "there"),
    [
        ("pin A 1", "pin A 2"),
        ("rename A Al", "rename A Alf"),
        ("rename A Zoe", "add Zoe"),
        ("set --rounds 3", "set --rounds 4"),
        ("swap A D", "swap A E"),
        ("unseat", "move A none"),
    ],
)
@pytest.mark.parametrize("option", ["--keep", "--take"])
def test_a_settlement_lets_go_only_what_is_contradicted_and_lists_it(main, laptop, here, there, option):
    typed(main, f"{here}; add Xia")
    typed(laptop, f"{there}; adjust B score-1 --why late")
    error = main.refuses("merge l.db")
    assert error["games"] == ["tournament"]
    assert here in error["message"]
    assert there in error["message"]
    winner, loser = (here, there) if option == "--keep" else (there, here)
    let_go = main(f"merge l.db {option} tournament")["let_go"]
    assert [loss["commands"] for loss in let_go] == [[f"tournament {loser}"]]
    assert sorted(log(main)[3:]) == sorted([winner, "add Xia", "adjust B score-1 --why late"])
    laptop("merge referee.db")
    assert laptop.content("tournament status") == main.content("tournament status")
    main("verify")


def test_two_seatings_of_one_round_contradict_each_other(main):
    typed(main, RESULTS)
    laptop = copy_of(main, "l.db")
    typed(main, "drop A; seat")
    typed(laptop, "drop B; seat")
    tables = laptop("tournament status")["tables"]
    assert main.refuses("merge l.db")["games"] == ["tournament"]
    main("merge l.db --take tournament")
    assert main("tournament status")["tables"] == tables
    assert main("tournament status")["dropped"] == ["A", "B"]


def test_a_penalty_from_a_laptop_moves_a_cut_that_is_not_yet_seated(main, laptop):
    typed(main, f"{RESULTS}; cut 2")
    typed(laptop, "adjust A score-9 --why phone")
    assert "C replaces A" in main.text("merge l.db")
    assert sorted(main("tournament seat")["tables"][0]["players"]) == ["B", "C"]


def test_opposite_settlements_are_a_conflict_again(main, laptop):
    typed(main, "pin A 1")
    typed(laptop, "pin A 2")
    copy_of(main, "old.db")
    main("merge l.db --keep tournament")
    laptop("merge old.db --keep tournament")
    assert main.refuses("merge l.db")["games"] == ["tournament"]


def test_an_undo_travels_and_is_told(main):
    typed(main, PENALTY)
    laptop = copy_of(main, "l.db")
    typed(main, "add Zoe")
    typed(laptop, "undo; drop B")
    assert PENALTY in main.text("merge l.db")
    assert log(main)[3:] == ["add Zoe", "drop B"]
    typed(main, "undo")
    main("merge l.db")
    assert log(main)[3:] == ["add Zoe"]


def test_an_undo_contradicts_a_change_that_needs_what_it_took_back(main):
    typed(main, "add Zoe")
    laptop = copy_of(main, "l.db")
    typed(main, "guest Zoe")
    typed(laptop, "undo")
    assert "undo" in main.refuses("merge l.db")["message"]
    main("merge l.db --keep tournament")
    typed(laptop, "drop A")
    laptop("merge referee.db")
    assert log(laptop)[3:] == ["drop A", "add Zoe", "guest Zoe"]


def test_a_table_that_neither_copy_has_is_opened(main, laptop):
    typed(main, "pin A 1; add Zoe; move Zoe r1t2")
    typed(laptop, "pin A 2; move A none; move D r1t1")
    main("merge l.db --keep tournament", "tournament report r1t1 B=1 C=2", "verify")


def test_the_record_of_a_file_of_the_first_release_merges(table):
    shutil.copy(ROOT / "tests/fixtures/format-1.db", table.file)
    laptop = copy_of(table, "l.db")
    typed(table, "add Xia")
    typed(laptop, "add Yan")
    table("merge l.db")
    assert log(table)[-2:] == ["add Xia", "add Yan"]


def test_three_laptops_have_each_change_once_or_name_it_in_a_conflict(main, thorough):
    for seed in range(60 if thorough else 4):
        Event(main, random.Random(seed)).play()


class Event:
    """Three laptops, beside a model in which each has a set of the changes that it has heard of."""

    def __init__(self, main, chance):
        self.chance = chance
        self.laptops = [copy_of(main, f"{n}.db") for n in range(3)]
        self.heard = {laptop: set() for laptop in self.laptops}
        self.results = {laptop: {} for laptop in self.laptops}

    def play(self):
        for n in range(1, 31):
            here, there = self.chance.sample(self.laptops, 2)
            self.chance.choice([self.change, self.change, self.report, self.merge, self.merge])(here, there, n)
            assert Counter(log(here)[3:]) == Counter(self.heard[here])
        first, *others = self.laptops
        for here, there in [*((first, other) for other in others), *((other, first) for other in others)]:
            self.merge(here, there, 0)
        assert log(first) == log(others[0]) == log(others[1])
        assert Counter(log(first)[3:]) == Counter(self.heard[first])
        assert rows(first) == rows(others[0]) == rows(others[1])

    def change(self, here, _there, n):
        late = [line.split()[1] for line in sorted(self.heard[here]) if line.startswith("add")]
        player = self.chance.choice([*"ABCDEF", *late])
        line = self.chance.choice(
            [f"drop {player}", f"add Late{n % 3}", f"adjust {player} score-{n} --why x", "adjust A score-1 --why y"]
        )
        if line not in self.heard[here]:
            typed(here, line)
            self.heard[here].add(line)

    def report(self, here, _there, _n):
        game, players = self.chance.choice([("r1t1", "ABC"), ("r1t2", "DEF")])
        scores = dict.fromkeys(self.chance.sample(players, 3), 1) | {players[0]: self.chance.randint(2, 3)}
        typed(here, f"report {game} " + " ".join(f"{player}={score}" for player, score in scores.items()))
        self.results[here][game] = scores

    def merge(self, here, there, _n):
        ours, theirs = self.results[here], self.results[there]
        code, out, _err = here.raw(f"--json merge {there.file.name}")
        conflicts = json.loads(out)["error"]["games"] if code else []
        if conflicts:
            assert all(ours[game] != theirs[game] for game in conflicts)
            here(f"merge {there.file.name} " + " ".join(f"--keep {game}" for game in conflicts))
        self.heard[here] |= self.heard[there]
        for game in ours.keys() | theirs.keys():
            scores = {player["name"]: player["score"] for player in here(f"status -t {game}")["players"]}
            assert scores in ([ours[game]] if game in conflicts else [ours.get(game), theirs.get(game)])
            ours[game] = scores
