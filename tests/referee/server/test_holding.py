"""Nothing that is held reaches the room: whatever is entered meanwhile, every page stays the same to the byte."""

import pytest

from tests.referee.tournament.test_day import EIGHT, NEW, SCORES, report_all

PATHS = ["/", "/games", *(f"/{way}/r{n}t{m}" for way in ("game", "follow") for n in (1, 2) for m in (1, 2))]


@pytest.fixture
def seen(table, room):
    def look():
        replies = {path: room.get(path) for path in PATHS}
        pages = {path: (reply.status_code, reply.headers.get("ETag"), reply.text) for path, reply in replies.items()}
        for command in ("page out.html", "tournament print out.html --what standings"):
            table(command)
            pages[command] = table.file.with_name("out.html").read_text("utf-8")
        return pages

    return look


@pytest.mark.parametrize("plan", ["--rounds 2", "--rounds 1 --cuts 4"])
def test_a_held_round_changes_no_page(table, room, seen, plan):
    table(f"{NEW} {plan} --rank score", EIGHT, "tournament seat")
    report_all(table)
    before = seen()
    table("tournament seat --hold --game island")
    assert seen() == before
    report_all(table)
    assert seen() == before
    for command in ("page out.html -t r2t1", "tournament print out.html", "tournament print out.html --what slips"):
        assert table.refuses(command)["code"] == "held"
    table("tournament publish")
    assert "The event is over. A is first." in room.text()
    table("tournament undo")
    assert seen() == before


def test_held_standings_show_no_later_result_correction_or_penalty(table, room, seen):
    table(f"{NEW} --rounds 2 --rank score", EIGHT, "tournament seat")
    report_all(table, SCORES | {"A": 4321})
    first_table = table("tournament status")["tables"][0]["players"]
    table("tournament seat", "tournament hold standings")
    before = seen()
    assert "4321" in room.text()
    report_all(table)
    table("tournament report r1t1 " + " ".join(f"{name}={n}" for n, name in enumerate(first_table)))
    table("tournament adjust B score+9000 --why bonus", "tournament guest C")
    assert seen() == before
    assert table("tournament standings")["standings"][0]["player"] == "B"
    table("tournament rename A Ann", "tournament add Zoe")
    assert "Ann" in room.text()
    assert "Zoe" in room.text()
    table("tournament publish")
    assert "B is first" in room.text()


def test_a_hand_of_a_held_round_is_not_served(table, room):
    table("tournament new --game election --rounds 1 --deal", EIGHT, "tournament seat --hold", "tournament publish")
    hand = next(iter(room.hands("r1t1").values()))
    table("tournament undo")
    assert room.get(hand).status_code == 404


def test_the_clock_goes_on_in_a_held_round_without_naming_its_tables(table, room):
    table(f"{NEW} --rounds 1 --minutes 5", EIGHT, "tournament seat --hold", "tournament clock start")
    before = room.text()
    assert '<time class="clock" data-ends-at=' in before
    table("tournament clock +5 -t r1t1")
    assert room.text() == before


def test_holding_and_publishing_refuse_what_would_do_nothing(table):
    table(f"{NEW} --rounds 1", EIGHT)
    table.refuses("tournament publish")
    assert "seat --hold" in table.refuses("tournament hold seats", 2)["message"]
    table("tournament hold 排名")
    table.refuses("tournament hold standings")


def test_a_finals_seats_can_be_published_while_the_standings_stay_held(table, room):
    table(f"{NEW} --rounds 1 --cuts 4 --rank score", EIGHT, "tournament seat", "tournament hold standings")
    report_all(table, SCORES | {"A": 4321})
    assert table("tournament seat --hold", "tournament publish round")["held"] == {"rounds": [], "standings": True}
    assert 'id="r2t1"' in room.text()
    assert ">4321" not in room.text()
    table("tournament publish standings")
    assert ">4321" in room.text()
