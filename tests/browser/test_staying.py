"""A reader keeps their place and their search, and a wall moves on by itself."""

import pytest

from tests.browser.looks import LAPTOP, PHONE, assert_nothing_clipped
from tests.browser.test_live import stop_the_clock, wake

expect = pytest.importorskip("playwright.sync_api").expect


def report(table, seated, score):
    scores = " ".join(f"{player}={score(player)}" for player in seated["players"])
    table(f"tournament report {seated['game']} {scores}")


def test_a_phone_stays_put_while_the_rows_in_view_fall(table, serve, visit):
    table("tournament new --game other --rounds 1 --rank score")
    table("tournament add " + " ".join(f"P{n}" for n in range(60)))
    tables = table("tournament seat")["tables"]
    for seated in tables:
        report(table, seated, lambda player: 100 - int(player[1:]))
    page = visit(serve().url, PHONE)
    fifth = page.locator("#standings .items .row").nth(4)
    fifth.evaluate("(row) => row.scrollIntoView()")
    expect(fifth).to_contain_text("P4")
    for seated in tables:
        report(table, seated, lambda player: int(player[1:]))
    wake(page)
    expect(fifth).to_contain_text("P55")
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
    assert abs(fifth.bounding_box()["y"]) < 2


def test_a_phone_stays_put_while_the_seats_above_it_change(table, serve, visit):
    table("tournament new --game other --rounds 2 --rank score")
    table("tournament add " + " ".join(f"P{n}" for n in range(60)))
    for seated in table("tournament seat")["tables"]:
        report(table, seated, lambda player: 100 - int(player[1:]))
    page = visit(serve().url, PHONE)
    fifth = page.locator("#standings .items .row").nth(4)
    fifth.evaluate("(row) => row.scrollIntoView()")
    table("tournament cut 4", "tournament seat")
    wake(page)
    expect(page.locator("#r2t1")).to_be_attached()
    assert abs(fifth.bounding_box()["y"]) < 200  # The four rows above it have each gained a line.


def test_a_search_forgives_punctuation_and_outlasts_back_a_reload_and_a_rename(table, serve, visit):
    table("tournament new --game island --rounds 1", """tournament add "Pat O'Brien" Mei-Ling J.R. ???""")
    table("tournament seat")
    page = visit(serve().url, PHONE)
    found = page.locator("#accounts article:visible h2")
    for typed, name in {"meiling": "Mei-Ling", "jr": "J.R.", "??": "???", "o’brien": "Pat O'Brien"}.items():
        page.fill("#search", typed)
        expect(found).to_have_text([name])
    page.fill("#search", "obrien")
    page.click(".found .seat a")
    expect(page.locator("h1")).to_contain_text("r1t1")
    for come_back in page.go_back, page.reload:
        come_back()
        expect(found).to_have_text(["Pat O'Brien"])
        expect(page.locator("#search")).to_have_value("obrien")
    table("""tournament rename "Pat O'Brien" Patricia""")
    wake(page)
    expect(found).to_have_text(["Patricia"])


def test_the_wall_shows_a_result_for_a_minute_and_then_the_next_game(table, serve, visit):
    table("escape new PCM/CCL/MLL")
    page = visit(serve().url)
    stop_the_clock(page)
    table("abandon", "island new Xia Yun Zed")
    wake(page)
    expect(page.locator("header")).to_contain_text("Abandoned")
    page.clock.fast_forward(58_000)
    expect(page.locator("h1")).to_contain_text("g1")
    page.clock.run_for(3000)
    expect(page.locator("h1")).to_contain_text("g2")


def test_a_tables_page_has_the_clock_with_its_extra_time(table, serve, visit):
    table("tournament new --game island --rounds 1 --minutes 50", "tournament add A B C D", "tournament seat")
    page = visit(serve().url + "game/r1t1", PHONE)
    table("tournament clock start", "tournament clock +10 -t r1t1")
    wake(page)
    expect(page.locator("header .clock")).to_contain_text("59:")
    table("tournament report r1t1 A=4 B=3 C=2 D=1")
    wake(page)
    expect(page.locator("header .clock")).to_have_count(0)


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_a_finished_event_has_a_podium_and_its_final_has_places(table, visit, tmp_path, language):
    table("tournament new --game other --rounds 1", "tournament add A B C D E F G H")
    for seated in table("tournament seat")["tables"]:
        report(table, seated, ord)
    table("tournament cut 4")
    (final,) = table("tournament seat")["tables"]
    fourth, third, second, first = final["players"]
    table(f"tournament report r2t1 {fourth}=5 {third}=20 {second}=30 {first}=40", f"--lang {language} page p.html")
    for size in LAPTOP, PHONE:
        page = visit(tmp_path / "p.html", size)
        expect(page.locator("#podium p")).to_have_text([first, second, third])
        expect(page.locator("#podium .step-1")).to_be_in_viewport(ratio=1)
        expect(page.locator("#r2t1 li")).to_have_text([f"{first} 40", f"{second} 30", f"{third} 20", f"{fourth} 5"])
        assert_nothing_clipped(page, must_fit=size == LAPTOP)
