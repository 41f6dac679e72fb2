"""The round's clock on a served page."""

import time

EVENT = ("tournament new --game other --rounds 2 --minutes 50", "tournament add A B C D E F G H", "tournament seat")


def test_the_clock_ticks_by_the_servers_time_and_follows_the_referee(table, serve, visit):
    from playwright.sync_api import expect

    table(*EVENT, "tournament clock start", "tournament clock +10 -t r1t2")
    page = visit("about:blank")
    page.clock.set_system_time(time.time() + 3 * 3600)  # This phone is three hours fast.
    page.goto(serve().url)
    face = page.locator("header .clock")
    expect(face).to_contain_text("49:")
    expect(page.locator("#r1t2 .clock")).to_contain_text("59:")
    expect(face).not_to_have_text(face.inner_text())
    table("tournament clock pause")
    expect(face).to_contain_text("Paused at 49:")
    table("tournament clock stop")
    expect(face).to_have_count(0)
