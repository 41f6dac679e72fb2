"""Pages that keep themselves current, from a server or from a watched file."""

import shutil
from urllib.parse import urlsplit

import pytest

from tests.browser.looks import PHONE, assert_nothing_clipped
from tests.table import CASES, Table

expect = pytest.importorskip("playwright.sync_api").expect


def wake(page):
    """As a phone does when it is picked up. It also spares a test the wait for the next look."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def stop_the_clock(page):
    """From now on the page looks only when it is woken, or when the test moves its clock on."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.reload()


def assert_live(page):
    expect(page.locator("#stale")).to_be_hidden()
    expect(page.locator("#current time")).to_be_visible()


def assert_stale(page, reason):
    expect(page.locator("#trouble")).to_contain_text(reason)
    expect(page.locator("#stale time")).to_be_visible()
    expect(page.locator("#current")).to_be_hidden()


def test_a_game_is_followed_to_its_end_though_a_second_is_opened(table, serve, visit):
    lines = (CASES / "election-king.ref").read_text("utf-8").splitlines()
    last_count = lines.index("election count 2")
    table(table.script("\n".join(lines[:last_count])))
    page = visit(serve().url)
    stop_the_clock(page)
    page.evaluate("window.neverReloaded = true")
    expect(page.locator("header")).not_to_contain_text("Won by Ann")

    table("island new Xia Yun Zed", "-t g1 election count 2")
    page.clock.run_for(1500)
    expect(page.locator("header")).to_contain_text("Won by Ann")
    assert page.evaluate("window.neverReloaded")
    assert_live(page)


def test_the_first_page_becomes_whatever_the_file_now_holds(table, serve, visit):
    table("island new Ann Bob Cy", "island new Di Eve Fay")
    page = visit(serve().url, PHONE)
    expect(page.locator("h1")).to_have_text("All games")
    stop_the_clock(page)
    table("tournament new --game island --rounds 2", "tournament add Xia Yun Zed", "tournament seat")
    with page.expect_event("load"):
        wake(page)
    page.locator("#search").fill("yu")
    expect(page.locator("#accounts article:visible")).to_contain_text(["Yun"])  # so its own scripts run


def test_an_unfolded_solution_and_the_scroll_position_outlast_an_update(table, serve, visit):
    table("escape new PCM/CCL/MLL")
    page = visit(serve().url, PHONE)
    page.locator("#way-out summary").click()
    page.evaluate("scrollTo(0, 300)")
    before = page.locator("header p").inner_text()
    table("move c1-c2")
    wake(page)
    expect(page.locator("header p")).not_to_have_text(before)
    expect(page.locator("#way-out")).to_have_attribute("open", "")
    assert page.evaluate("scrollY") == 300


def test_a_search_outlasts_an_update_and_a_restart_of_the_server(table, serve, visit):
    table("tournament new --game island --rounds 2", "tournament add Ann Bob Cy")
    server = serve()
    page = visit(server.url, PHONE)
    stop_the_clock(page)
    found = page.locator("#accounts article:visible h2")
    page.locator("#search").press_sequentially("an")
    expect(found).to_have_text(["Ann"])

    server.stop()
    wake(page)
    assert_stale(page, "cannot be reached")
    expect(found).to_have_text(["Ann"])
    assert_nothing_clipped(page)

    table("tournament add Dana Abe")
    serve(port=urlsplit(server.url).port)
    page.clock.run_for(1500)
    expect(found).to_have_text(["Ann", "Dana"])
    assert_live(page)
    page.keyboard.type("a")
    expect(found).to_have_text(["Dana"])


def test_a_hand_in_the_chosen_language_through_a_hang_until_it_is_revoked(table, serve, visit):
    table("election new Ann Bob --deal --seed 1")
    server = serve("--hands")
    page = visit(server.hands["g1"]["Ann"], PHONE)
    page.get_by_role("link", name="中文").click()
    expect(page.locator("h1")).to_contain_text("手牌")
    stop_the_clock(page)

    unanswered = []
    page.route("**/*", lambda route: unanswered.append(route))
    wake(page)
    page.clock.run_for(5000)
    assert_stale(page, "連不上")
    page.unroute_all()
    wake(page)
    assert_live(page)
    expect(page.locator("h1")).to_contain_text("手牌")

    table.file.with_name("referee.db.key").unlink()
    wake(page)
    assert_stale(page, "已失效")


@pytest.fixture
def watcher(browser, table):
    table("escape new PCM/CCL/MLL")
    with table.spawn("page", "live.html", "--watch") as process:
        process.stdout.readline()
        yield process
        process.kill()


def test_a_watched_file(table, watcher, visit, tmp_path):
    page = visit(tmp_path / "live.html")
    page.locator("#way-out summary").click()
    before = page.locator("header p").inner_text()
    table("island new Xia Yun Zed", "-t g1 move c1-c2")
    expect(page.locator("header p")).not_to_have_text(before)
    expect(page.locator("#way-out")).to_have_attribute("open", "")
    assert_live(page)

    Table("other.db")("election new Ann Bob")
    shutil.move("other.db", table.file)
    assert_stale(page, "was replaced")
    expect(page.locator("h1")).to_contain_text("Escape")


def test_a_file_whose_watcher_was_killed_does_not_look_live(watcher, visit, tmp_path):
    page = visit(tmp_path / "live.html")
    assert_live(page)
    watcher.kill()
    watcher.wait()
    page.clock.install()
    page.reload()
    page.clock.fast_forward(8000)
    assert_stale(page, "no longer kept current")
    page.reload()
    assert_stale(page, "no longer kept current")
