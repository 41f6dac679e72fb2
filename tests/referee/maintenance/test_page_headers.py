"""One changed bit in the header of any page. `--thorough` tries every one, and otherwise a seeded sample is tried."""

import shutil
from random import Random

import pytest

from tests.referee.maintenance.test_damage import GAMES, QUESTIONS, ask, says_damaged, sql
from tests.table import Table

PAGE = 4096
SAMPLE = 30


def header_bits(whole):
    """Each page's first 12 bytes and its first few pointers to cells, and on page 1 the file's header before them."""
    offsets = [*range(120), *(start + n for start in range(PAGE, len(whole), PAGE) for n in range(20))]
    return [(offset, bit) for offset in offsets for bit in range(8)]


def flipped(whole, offset, bit):
    return whole[:offset] + bytes([whole[offset] ^ 1 << bit]) + whole[offset + 1 :]


def hide_last_row(table, name):
    ((page,),) = sql(table, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")
    data = bytearray(table.file.read_bytes())
    data[(page - 1) * PAGE + 4] -= 1
    table.file.write_bytes(data)


class Trial:
    """A laptop's copy that has a result and a penalty which the main file lacks."""

    def __init__(self, laptop):
        self.laptop = laptop
        self.main = Table(laptop.file.with_name("main.db"))
        self.saved = Table(laptop.file.with_name("saved.db"))
        shutil.copy(laptop.file, self.main.file)
        self.main_bytes = self.main.file.read_bytes()
        laptop("report 1=1 2=2 3=3 -t r1t2", "tournament adjust Ann score-1 --why late")
        self.whole = laptop.file.read_bytes()
        self.answers = self.ask_all(laptop)
        self.merged = self.merge()
        assert self.merged

    def ask_all(self, table):
        return {question: ask(table, question) for question in QUESTIONS}

    def merge(self):
        self.main.file.write_bytes(self.main_bytes)
        code, _answer = ask(self.main, "merge referee.db")
        assert code in (0, 4)
        return code == 0 and [ask(self.main, question) for question in ("games", "cards list", "tournament standings")]

    def check(self, offset, bit):
        self.laptop.file.write_bytes(flipped(self.whole, offset, bit))
        answers = self.ask_all(self.laptop)
        for question, answer in answers.items():
            assert answer == self.answers[question] or says_damaged(*answer), question
        assert answers == self.answers or ask(self.laptop, "verify")[0] == 4
        assert self.merge() in (False, self.merged)
        self.check_salvage(offset)

    def check_salvage(self, offset):
        self.saved.file.unlink(missing_ok=True)
        code, answer = ask(self.laptop, "salvage saved.db")
        if code:
            assert (code, answer["error"]["code"]) == (4, "newer")
            assert 60 <= offset < 64  # where the file names its format
            return
        assert self.saved("verify")["games"] == len(answer["saved"])
        named = {loss["game"] for loss in answer["lost"]}
        told = " ".join(loss["message"] for loss in answer["lost"])
        for game in GAMES:
            if game in answer["saved"]:
                assert ask(self.saved, f"log -t {game}") == self.answers[f"log -t {game}"]
            else:
                assert game in named or "Other games" in told
        assert ask(self.saved, "cards list") == self.answers["cards list"] or "known cards" in told
        assert ask(self.saved, "tournament log") == self.answers["tournament log"] or "tournament's" in told
        assert told or self.ask_all(self.saved) == self.answers


def test_no_bit_of_a_page_header_loses_anything_in_silence(event, thorough):
    trial = Trial(event)
    bits = header_bits(trial.whole)
    for offset, bit in bits if thorough else Random(1).sample(bits, SAMPLE):
        print("byte", offset, "bit", bit)
        trial.check(offset, bit)


def test_salvage_keeps_a_tournament_up_to_a_hidden_penalty(table):
    table("tournament new --game other --rounds 1 --rank score", "tournament add A B C D", "tournament seat")
    before = table("tournament standings")["standings"]
    table("tournament adjust A score-1 --why late")
    hide_last_row(table, "tournament")
    answer = table("salvage new.db")
    (loss,) = answer["lost"]
    assert (answer["tournament"], loss["certain"]) == (True, True)
    assert "1 change" in loss["message"]
    assert Table("new.db")("verify", "tournament standings")["standings"] == before
    assert "is whole" not in table.text("salvage again.db")


def test_a_tournament_that_lost_its_seating_leaves_ordinary_games(table):
    table("tournament new --game other --rounds 1 --rank score", "tournament add A B C D", "tournament seat")
    hide_last_row(table, "tournament")
    answer = table("salvage new.db")
    assert (answer["tournament"], answer["saved"], len(answer["lost"])) == (False, ["r1t1"], 1)


@pytest.mark.parametrize("offset", [0, 16, 68, 100])
def test_salvage_gets_past_a_damaged_first_page(event, offset):
    games = event("games")
    event.file.write_bytes(flipped(event.file.read_bytes(), offset, 1))
    assert event.refuses("games", 4)["code"] == "damaged"
    assert event("salvage new.db")["lost"] == []
    assert Table("new.db")("games") == games


def test_salvage_names_a_hidden_game(table):
    table("election new Ann Bob", "election new Cy Di --name second")
    hide_last_row(table, "games")
    answer = table("salvage new.db")
    assert answer["saved"] == ["g1"]
    assert [loss["game"] for loss in answer["lost"] if loss["certain"]] == ["second"]


@pytest.mark.parametrize("name", ["games", "cards", "frozen", "tournament"])
def test_a_hidden_row_is_not_backed_up_and_is_listed(event, tmp_path, name):
    hide_last_row(event, name)
    assert event.refuses("backup safe.db", 4)["code"] == "damaged"
    assert not (tmp_path / "safe.db").exists()
    assert any(loss["certain"] for loss in event("salvage new.db")["lost"])


def test_salvage_says_where_it_cannot_know(event):
    hide_last_row(event, "cards")
    hide_last_row(event, "sqlite_autoindex_cards_1")
    assert "known cards" in event("salvage new.db")["lost"][0]["message"]
    hide_last_row(event, "tournament_rows")
    assert "Perhaps lost:" in event.text("salvage again.db")
