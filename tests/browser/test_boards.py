"""Games' pages fit a projector with no scrolling, and a phone with none sideways."""

import re

import pytest

from referee.games.common.page import game_page, hand_page
from referee.pages.frame import Live
from tests.browser.looks import PHONE, SIZES, assert_nothing_clipped
from tests.referee.pages.reading import LANGUAGES, filled, loaded
from tests.table import CASES

NAMES = {
    "Ann": "Anastasia Featherstonehaugh",
    "Bob": "歐陽大明",
    "Cy": "Christopher Montgomery",
    "Di": "司馬相如與卓文君的好朋友",
    "Eve": "Evangeline Papadopoulos",
    "Fay": "陳怡君",
    "Gus": "Wolfeschlegelstein",
    "Ivy": "Ivy Chen 陳艾薇",
    "Jo": "Josephine Baker-Whitfield",
    "Kit": "林志玲",
    "Max": "Maximilian Oberhauser",
    "Ned": "張簡淑芬",
}
SEATS = [*NAMES.values(), "Hal", "Lu", "Oz"]

# The words of the names in a table that run over two lines.
_BROKEN_WORDS = """() => [...document.querySelectorAll(".name")].flatMap(name => {
    const text = name.firstChild;
    return [...(text.data ?? "").matchAll(/[A-Za-z]+/g)].filter(word => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(word => word[0]);
})"""


def play_with_long_names(table, case):
    script = (CASES / f"{case}.ref").read_text("utf-8")
    table(table.script(re.sub(rf"\b({'|'.join(NAMES)})\b", lambda name: f'"{NAMES[name[0]]}"', script)))


@pytest.fixture
def check(visit, thorough):
    screen = visit("about:blank")

    def check_page(make_page, must_fit=True):
        for language in LANGUAGES:
            html = filled(make_page, language, Live(is_served=True))
            screen.set_content(re.sub(r"(?s)<script>.*?</script>", "", html))  # there is no server to poll
            for width, height in SIZES if thorough or language == "zh-TW" else SIZES[:2]:  # 1080 is 720 scaled up
                screen.set_viewport_size({"width": width, "height": height})
                assert_nothing_clipped(screen, must_fit=must_fit and (width, height) != PHONE)
                assert screen.evaluate(_BROKEN_WORDS) == []

    return check_page


@pytest.mark.parametrize("case", ["election-fifteen", "island-seven"])
def test_a_full_table_at_the_end_and_in_the_last_round(table, check, case):
    play_with_long_names(table, case)
    check(lambda: game_page(loaded(table), is_live=True))
    table("undo")
    check(lambda: game_page(loaded(table), is_live=True))


@pytest.mark.parametrize(("kind", "seats"), [("election", 15), ("island", 7)])
def test_a_hand_and_its_table_among_bots(table, check, kind, seats):
    player, *bots = SEATS[:seats]
    table.text([kind, "new", player, *bots, "--deal", "--seed", "1", *(f"--bot={bot}" for bot in bots)])
    if kind == "election":
        table(f"place '{player}' 1 2 3 4 5 6", "pass")
    else:
        role = table(f"hand '{player}'")["roles"][0]["number"]
        table(f"role '{player}' {role}", "pass")
    check(lambda: game_page(loaded(table), is_live=True))
    check(lambda: hand_page(loaded(table), player), must_fit=False)


@pytest.mark.skipif("not config.getoption('thorough')", reason="slow, so only with --thorough")
@pytest.mark.parametrize(("kind", "seats"), [("election", 15), ("island", 7)])
def test_the_end_of_a_dealt_game(table, check, kind, seats):
    """Its cards have names, and its players hold goods, so it has more to tell."""
    table.text([kind, "new", *SEATS[:seats], "--deal", "--seed", "1", "--bot", "all"])
    check(lambda: game_page(loaded(table), is_live=True))


def test_the_widest_escape_board(table, check):
    table("escape new PMLCCC/MLCMLC/CLMCLM/LCMLCM/MCLMCL/CLCMLC", "move a1-b1")
    check(lambda: game_page(loaded(table), is_live=True))
