"""A tournament on a phone and on a projector."""

import shlex
import shutil

import pytest

from tests.browser.looks import LAPTOP, PHONE, PROJECTOR, assert_nothing_clipped
from tests.table import Table

MARKUP = "<img src>&amp;'\""
ODD = ["María-José Fernández de la Cruz", "Wolfeschlegelsteinhausen", "歐陽臺生", "司馬相如與卓文君", "Strauß", MARKUP]
PLAYERS = [*ODD, *(f"選手{n}" for n in range(1, 28)), *(f"Player {n}" for n in range(1, 28))]

BROKEN_WORDS = """() => [...document.querySelectorAll(".items li span, .items .row > a, .found h2 a")].flatMap((name) =>
  [...name.firstChild.data.matchAll(/\\p{L}+/gu)].filter((word) => {
    const range = new Range();
    range.setStart(name.firstChild, word.index);
    range.setEnd(name.firstChild, word.index + word[0].length);
    return range.getClientRects().length > 1;
  }).map(String))"""


def report(seated):
    scores = [f"{player}={PLAYERS.index(player)}" for player in seated["players"]]
    return shlex.join(["tournament", "report", seated["game"], *scores])


@pytest.fixture(scope="module")
def event(browser, tmp_path_factory):
    """The folder of sixty players' fourth round, with its page in each language, and that round's tables."""
    folder = tmp_path_factory.mktemp("wall")
    table = Table(folder / "referee.db")
    table("tournament new --game election --rounds 4 --seed 1", "tournament add " + shlex.join(PLAYERS))
    for _round in range(3):
        table(table.script("\n".join(map(report, table("tournament seat")["tables"]))))
    tables = table("tournament seat")["tables"]
    for language in "zh-TW", "en":
        table(shlex.join(["--lang", language, "page", str(folder / f"{language}.html")]))
    return folder, tables


def found(page, typed):
    page.fill("#search", typed)
    return page.locator("#accounts h2:visible").all_inner_texts()


def names_up(page):
    return page.locator("#standings .items a:visible").all_inner_texts()


def test_a_name_looked_up_on_a_phone(event, visit):
    folder, tables = event
    page = visit(folder / "en.html", PHONE)
    assert found(page, "台生") == ["歐陽臺生"]
    assert found(page, "STRAUSS") == ["Strauß"]
    assert found(page, "<img") == [MARKUP]
    assert page.locator("img").count() == 0
    assert len(found(page, "player2")) == 9
    assert page.locator("#accounts table:visible").count() == 1  # of the one whose whole name that is
    assert found(page, "nobody") == []
    assert page.is_visible("#no-match")

    assert found(page, "ｃｒｕｚ jose") == [ODD[0]]
    number, seated = next((n, seated) for n, seated in enumerate(tables, 1) if ODD[0] in seated["players"])
    shown = page.inner_text("#accounts")
    assert f"Table {number}, seat {seated['players'].index(ODD[0]) + 1}" in shown
    rank = Table(folder / "referee.db")(f"tournament player '{ODD[0]}'")["rank"]
    assert f"Rank {rank} of 60" in shown
    assert_nothing_clipped(page, must_fit=True)

    page.fill("#search", "")
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "ㄙ", "selectionStart": 1, "selectionEnd": 1})
    assert not page.is_visible("#no-match")
    keyboard.send("Input.insertText", {"text": "司"})
    assert page.locator("#accounts h2:visible").all_inner_texts() == ["司馬相如與卓文君"]


def test_without_a_script_a_name_links_to_its_account(event, visit):
    page = visit(event[0] / "en.html", PHONE, java_script_enabled=False)
    page.click("#standings a:text('Strauß')")
    assert page.locator("#accounts h2:visible").all_inner_texts() == ["Strauß"]
    assert len(names_up(page)) == 60


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_nothing_is_clipped_on_any_page(event, visit, language):
    page = visit(event[0] / f"{language}.html", PHONE)
    for width, height in PHONE, LAPTOP, PROJECTOR:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
        seen = set()
        for _turn in range(2 if (width, height) == LAPTOP else 1):
            assert_nothing_clipped(page, must_fit=(width, height) != PHONE)
            assert page.evaluate(BROKEN_WORDS) == []
            seen.update(names_up(page))
            page.evaluate("document.querySelectorAll('.paged [data-step=\"1\"]').forEach((next) => next.click())")
        assert seen == set(PLAYERS)


def test_pages_turn_through_updates_and_hold_for_a_reader(event, table, serve, visit):
    folder, tables = event
    shutil.copy(folder / "referee.db", table.file)
    url = serve().url
    page = visit("about:blank", LAPTOP)
    # The page's seconds pass when the test says so, and its polling keeps real time.
    page.add_init_script(
        "const ticks = []; setInterval = (tick) => ticks.push(tick);"
        "window.wait = (n) => Array.from({length: n}, () => ticks.forEach((tick) => tick()))"
    )
    page.goto(url)

    def up_after(seconds):
        page.evaluate(f"wait({seconds})")
        return page.inner_text("#standings .pager span")

    first = names_up(page)
    assert up_after(9) == "Page 1 of 2"
    assert up_after(1) == "Page 2 of 2"
    assert sorted(first + names_up(page)) == sorted(PLAYERS)
    assert up_after(5) == "Page 2 of 2"
    table(report(tables[0]))
    page.wait_for_selector("#r4t1.done", state="attached")
    assert up_after(4) == "Page 2 of 2"
    assert up_after(1) == "Page 1 of 2"

    page.mouse.click(5, 5)
    assert up_after(15) == "Page 1 of 2"
    assert up_after(5) == "Page 2 of 2"
    assert found(page, "wolf") == [ODD[1]]
    assert up_after(19) == "Page 2 of 2"
    assert up_after(1) == "Page 1 of 2"
    page.click("#standings .items a:visible")
    assert page.is_visible("#accounts .found")
    assert up_after(20) == "Page 2 of 2"
    assert not page.is_visible("#accounts .found")
    assert page.input_value("#search") == ""
    assert page.get_attribute("#r4t2 h3 a", "href") == "/game/r4t2"
