"""Desks, tables and hands, worked by taps on a phone."""

import re
from pathlib import Path
from random import Random

import pytest

import rulesets
from tests.browser.looks import assert_nothing_clipped

expect = pytest.importorskip("playwright.sync_api").expect

ODD = "O'Neil <i>&"


@pytest.fixture
def phone(visit):
    return lambda address, locale="en": visit(address, (390, 844), has_touch=True, is_mobile=True, locale=locale)


@pytest.fixture
def event(table):
    table("tournament new --game other --rounds 2 --rank score --minutes 40 --scores -5..50")
    table(f'tournament add Ann Bob 小明 "{ODD}"')
    return table


def fill(form, *scores):
    for field, score in zip(form.locator("input").all(), scores, strict=True):
        field.fill(str(score))


def wake(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def seated(table):
    return table("tournament seat")["tables"][0]["players"]


def scores(table):
    return {row["player"]: row["score"] for row in table("tournament standings")["standings"]}


def test_a_round_at_a_desk(event, serve, phone):
    desk = phone(serve("--desk", "Amy").desks["Amy"])
    for name in ("Ann", "Bob", ODD, "小明"):
        desk.get_by_role("button", name=name).tap()
    expect(desk.locator("#check-in summary")).to_contain_text("4 / 4")
    desk.get_by_role("button", name="Bob").tap()
    expect(desk.locator("#check-in summary")).to_contain_text("3 / 4")
    players = seated(event)
    assert sorted(players) == ["Ann", ODD, "小明"]
    wake(desk)
    expect(desk.locator(".game")).to_contain_text("Waiting for the result.")

    desk.locator("#timing summary").tap()
    desk.get_by_role("button", name="Start the clock").tap()
    expect(desk.locator("header .clock")).to_contain_text("39:5")

    desk.locator(".game summary").tap()
    form = desk.locator("form.result")
    fill(form, 7, -2, 99)
    form.locator("button").tap()
    expect(form.locator(".refused")).to_contain_text("99")
    event("tournament add Late")
    wake(desk)
    expect(desk.locator("#check-in summary")).to_contain_text("4 / 5")
    expect(form.locator(".refused")).to_contain_text("99")
    assert [field.input_value() for field in form.locator("input").all()] == ["7", "-2", "99"]
    assert not form.locator("select").count()
    assert_nothing_clipped(desk)

    form.locator("input").last.fill("9")
    form.locator("button").tap()
    expect(form.locator(".stored")).to_be_visible()
    assert [scores(event)[player] for player in players] == [7, -2, 9]
    desk.locator(".game .line input").fill("tournament drop Late")
    desk.locator(".game .line button").tap()
    expect(desk.locator(".game .line .stored")).to_contain_text("Late")
    assert not desk.locator("i").count()


def test_a_typed_line_is_kept_until_it_is_stored(table, serve, phone):
    table.island()
    desk = phone(serve("--desk", "Amy").desks["Amy"])
    desk.locator(".game summary").tap()
    line = desk.locator(".game .line input")
    line.fill("buy Ann <i>oil</i>")
    line.press("Enter")
    expect(desk.locator(".line .refused")).to_contain_text("<i>oil</i>")
    desk.reload()
    desk.locator(".game summary").tap()
    expect(line).to_have_value("buy Ann <i>oil</i>")
    line.fill("buy Ann oil")
    desk.locator(".game .line button").tap()
    expect(line).to_have_value("")
    assert "buy Ann oil" in table.log()[-1]


def test_a_claim_and_its_confirmation(table, serve, phone):
    table("tournament new --game island --rounds 1 --rank score", f'tournament add Ann Bob 小明 "{ODD}"')
    players = seated(table)
    server = serve("--desk", "Amy", "--slips")
    slips = phone(server.slips)
    assert slips.locator(".code a").get_attribute("href") == server.tables["r1t1"]
    slip, desk = phone(server.tables["r1t1"], "zh-TW"), phone(server.desks["Amy"])
    fill(slip.locator("form"), 4, 4, 2, 1)
    slip.locator("select").select_option(players[1])
    slip.locator("form button").tap()
    expect(slip.locator("#state")).to_contain_text("等待裁判確認")
    assert not any(scores(table).values())

    wake(desk)
    expect(desk.locator(".claim")).to_contain_text(f"{players[3]} 1")
    assert_nothing_clipped(desk)
    desk.get_by_role("button", name="Confirm").tap()
    expect(desk.locator(".game h2")).to_contain_text("✓")
    wake(slip)
    expect(slip.locator("#state")).to_contain_text("已確認")
    assert scores(table) == dict(zip(players, [4, 4, 2, 1], strict=True))
    assert table("status -t r1t1")["winners"] == [players[1]]
    assert_nothing_clipped(slip)


@pytest.mark.parametrize("is_delivered", [False, True])
def test_an_entry_with_no_answer_is_stored_once_even_after_a_reload(event, serve, phone, is_delivered):
    desk = phone(serve("--desk", "Amy").desks["Amy"])
    ids = []

    def lose(route):
        if route.request.method != "POST":
            return route.continue_()
        ids.append(route.request.post_data_json["id"])
        if is_delivered:
            route.fetch()
        return route.abort()

    desk.route(desk.url, lose)
    desk.locator("#others summary").tap()
    desk.locator("#floor-line input").fill("adjust Ann score-1 --why late")
    desk.locator("#floor-line button").tap()
    expect(desk.locator("#outbox")).to_contain_text("No answer yet")
    expect(desk.locator("#floor-line button")).to_be_disabled()
    with desk.expect_event("requestfailed", lambda request: request.method == "POST"):
        desk.reload()
    expect(desk.locator("#outbox")).to_contain_text("No answer yet")
    desk.unroute_all(behavior="ignoreErrors")
    expect(desk.locator("#outbox .stored")).to_contain_text("Ann")
    assert len(ids) > 1 and len(set(ids)) == 1
    assert event.text("tournament log").count("score-1") == 1


def test_a_result_entered_on_an_old_view_is_refused_and_kept(event, serve, phone):
    players = seated(event)
    desk = phone(serve("--desk", "Amy").desks["Amy"])
    desk.route(desk.url, lambda route: route.continue_() if route.request.method == "POST" else route.abort())
    desk.locator(".game summary").tap()
    fill(desk.locator("form.result"), 1, 2, 3, 4)
    event.text(["tournament", "report", "r1t1", *(f"{player}=5" for player in players)])
    desk.locator("form.result button").tap()
    expect(desk.locator(".refused")).to_contain_text("Something else was entered first")
    expect(desk.locator("form.result input").last).to_have_value("4")
    assert set(scores(event).values()) == {5}


def take_a_step(page, rng):
    """Tap one of the buttons that lead on, if there are any."""
    page.evaluate(
        """() => new Promise((resolve) => {
          document.addEventListener("looked", resolve, {once: true});
          document.dispatchEvent(new Event("look"));
        })"""
    )
    buttons = page.locator("#menu button:visible:not(.minor)").all()
    if buttons:
        rng.choice(buttons).tap()
        expect(page.locator("#menu .pending")).to_have_count(0)
        assert not page.locator(".refused").all_inner_texts()
    return bool(buttons)


@pytest.mark.parametrize("kind", ["election", "island"])
def test_three_phones_play_a_game_with_a_bot(table, serve, phone, thorough, kind):
    table(f"{kind} new Ann Bob Cy Di --deal --bot Di --seed 3")
    hands = serve("--play").hands["g1"]
    phones = [phone(hands["Ann"]), phone(hands["Bob"], "zh-TW"), phone(hands["Cy"])]
    rng = Random(1)

    def is_done():
        if thorough:
            return table("status")["winners"]
        return {"Ann", "Bob", "Cy"} <= {entry.get("by") for entry in table("log")["entries"]}

    while not is_done():
        assert [page for page in phones if take_a_step(page, rng)]
    for page in phones:
        assert_nothing_clipped(page)


def keep_roles(table):
    """Return the order of play."""
    for player in ("Ann", "Bob", "Cy"):
        table(f"role {player} {table(f'hand {player}')['roles'][0]['number']}")
    return table("status")["order"]


def test_the_turn_shows_on_a_hand_that_is_scrolled_down(table, serve, phone):
    table("island new Ann Bob Cy --deal --seed 3")
    first, second, _third = keep_roles(table)
    hand = phone(serve("--hands").hands["g1"][second])
    hand.evaluate("scrollTo(0, document.body.scrollHeight)")
    assert "your turn" not in hand.title()
    table(f"pass {first}")
    wake(hand)
    expect(hand.locator("#call")).to_have_text("It is your turn.")
    expect(hand.locator("#call")).to_be_in_viewport(ratio=1)
    assert hand.evaluate("scrollY") > 400
    assert "It is your turn." in hand.title()


def test_a_blank_is_asked_in_the_phones_language(table, serve, phone):
    sample = (Path(rulesets.__file__).parent / "island/sample.toml").read_text("utf-8")
    pack = table.file.with_name("blanks.toml")
    pack.write_text(
        re.sub(r'effects = "[^"]*"', 'effects = "_+2"', sample).replace("format = 1", "format = 2"), "utf-8"
    )
    table.text(["island", "new", "Ann", "Bob", "Cy", "--deal", "--seed", "3", "--pack", str(pack)])
    first = keep_roles(table)[0]
    while not table(f"hand {first}")["may"].get("events"):
        table(f"pass {table('status')['turn']}")
    gold = table("status")["prices"]["gold"]
    hand = phone(serve("--play").hands["g1"][first], "zh-TW")
    hand.get_by_role("button", name="事件卡").tap()
    expect(hand.get_by_role("button", name="上一步")).to_be_enabled()
    hand.locator("#menu button").first.tap()
    expect(hand.locator("#menu output h2")).not_to_contain_text("--with")
    hand.locator("#menu output").get_by_role("button", name="黃金").tap()
    expect(hand.locator("#menu .stored")).to_be_visible()
    assert table("status")["prices"]["gold"] == gold + 2
