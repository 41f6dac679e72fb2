import re
import shlex
import tomllib

import pytest

from referee.text.layout import width
from rulesets.packs import split_effects
from tests.table import CASES, DISTRICTS, LINES, Table

CARDS = tomllib.loads((CASES / "election-cards.toml").read_text("utf-8"))["card"]
# District 1 has Ann's red 9 of Sun, Bob's blue 7 of Moon, and Cy's yellow 2 of no party.
BOB = LINES["Bob"].replace("b:6:4:Moon:40", "b:7:4:Moon:40:Lin")
CY = "y:2:2:none:30:Liu b:5:2:Sun:30 r:9:2:Star:30 y:2:2:Star:30:Wu y:2:2:Star:30 b:5:2:Star:30"


@pytest.fixture
def game(table):
    return table.election(Bob=BOB, Cy=CY)


def values(table):
    found = set()
    for n, district in enumerate(table("status")["districts"], 1):
        found |= {f"council/{n} {key} {district[key]}" for key in ("power", "level")}
        for card in district["candidates"]:
            place = f"{card['player']}/{n}"
            found |= {f"{place} {key} {card[key]}" for key in ("power", "level", "party", "share", "withdrawn")}
            found.add(" ".join([place, "marks", *card["marks"]]))
    return found


def remarks(answer):
    return " ".join(remark["message"] for remark in answer.get("remarks", ()))


@pytest.mark.parametrize("card", CARDS, ids=lambda card: card["name"])
def test_a_card_does_what_it_says(game, card):
    if "first" in card:
        game(card["first"])
    before = values(game)
    effects = shlex.join(split_effects(card["effects"]))
    at = "--at Cy" if "chosen" in effects else ""
    answer = game(f"news Ann {card.get('target', 'Bob')} 6 {effects} --save {card['chinese']} {at}")
    kinds = [event["event"] for event in answer["events"]]
    assert ("boom" in kinds) == ("Boom" in card["says"])
    assert ("extra_draw" in kinds) == ("Draw" in card["says"])
    result = set(filter(None, card["result"].split(", ")))
    assert values(game) - before == result
    for n in range(1, card.get("rounds", 0) + 1):
        game("round")
        assert values(game) - before == (set() if n == card["rounds"] else result)


def test_nearly_every_card_needs_no_mark():
    assert len(CARDS) == 40
    assert sum("mark" not in card["effects"] for card in CARDS) >= 36


@pytest.mark.parametrize(
    ("effect", "advice"),
    [
        ("power-1@otehrs", "Nearest: others"),
        ("power-1@most=share", "`most="),
        ("power-1@:slef", "`self`"),
        ("power+%", "power+50%"),
        ("level+50%", "level+50"),
        ("share+5%", "share+5"),
        ("withdraw~1", "`withdraw`"),
        ("power=3~1", "`power=3`"),
        ("party=Sun@all~1", "`party=Sun@all`"),
        ("power-1~1@all", "comes last"),
        ("power-1~0", "~1"),
        ("swap=all", "swap=self"),
        ("pwoer-1", "power-N"),
        ("mark=", "mark=immune"),
        ("power-1@chosen", "--at"),
        ("power-1 --at Cy", "chosen"),
    ],
)
def test_a_refusal_shows_what_works(game, effect, advice):
    assert advice in game.refuses(f"news Ann Bob 6 {effect}", 2)["message"]


def test_a_number_stays_within_the_limit(game):
    game("news Ann Bob 6 power=900000")
    assert game.refuses("news Ann Bob 6 power+50%")["code"] == "past_limit"


def test_a_share_is_exact_and_bounded(game):
    answer = game("news Ann Bob 6 share+0.1 share+0.2 share+70 share-99.5 share-1")
    assert [event["new"] for event in answer["events"][2:]] == ["40.1", "40.3", "100", "0.5", "0"]


def test_a_target_is_a_seat_or_a_politician(game):
    assert game("news 1 2 1")["command"] == "news Ann Bob/1 1"
    assert "Cy/4 (Wu): power 2 → 1" in game.text("news 1 lin 6 power-1@w")
    assert game.refuses("news Ann Li 6", 2)["code"] == "ambiguous"


def test_a_group_lists_every_card_that_lacks_its_value(table):
    table.election(Bob="b:6:4 r:9 b:5:4:Sun y:3:4:Sun y:3:4:Sun y:3:4:Sun")
    error = table.refuses("news Ann Bob 6 power-1@party=Sun/all")
    assert re.findall("`(.*?)`", error["message"]) == ["fill Bob/all party=NAME,NAME,,,,"]


def test_a_group_of_nobody_is_a_remark(game):
    assert game("news Ann Bob 6 power-1@party=Rain")["events"][-1]["event"] == "nobody"
    assert game("news Ann Ann 6 swap=self")["events"][-1]["event"] == "stayed"


def test_a_name_comes_before_a_group(table):
    table("election new Selfie Bo~1", DISTRICTS, f"place 1 {LINES['Ann']}", f"place 2 {LINES['Bob']}")
    answer = table("news Bo Bo 6 power+1@self power+1@:self power+1@Bo~1")
    assert [event["target"] for event in answer["events"][2:]] == ["Selfie/1", "Bo~1/1", "Bo~1/1"]
    assert "power+1@:self" in answer["command"]
    assert values(table.copy_by_export()) == values(table)


def test_chosen_may_be_named_at_any_step_and_is_renamed(game):
    game("news Ann Bob 6 --at Cy", "effect power-1@chosen --save Smear")
    game("news Ann Bob 6 --card Smear", "clarify no --at 3", "rename Cy Di")
    assert "Di/1 power 0" in values(game)
    assert values(game.copy_by_export()) == values(game)


def test_adjust_has_nobody_playing(game):
    assert "name the player" in game.refuses("adjust Bob power+1@self --why test", 2)["message"]


def test_a_tilde_stays_in_a_new_party_with_a_warning(game):
    assert "Sun~1" in remarks(game(game.script("news Ann Bob 6 party=Sun~1")))
    assert "Bob/1 party Sun~1" in values(game)


def test_the_count_and_its_odds_come_after_round_6_ends(game):
    game("round 6", "news Ann Bob 6 power+9~1 power+9@Bob/5~2")
    assert [district["winner"] for district in game("odds")["districts"]][4:] == ["Bob", "Cy"]
    game("count")
    assert [district["winner"] for district in game("status")["districts"]][4:] == ["Bob", "Cy"]
    assert game.refuses("adjust Bob/1 power+1~1 --why test")["code"] == "wrong_phase"


def test_a_value_that_is_set_has_nothing_to_take_back(game):
    game("news Ann Bob 6 power+2~1 power=3", "round")
    assert "Bob/1 power 3" in values(game)


def test_a_mark_is_shown_wherever_its_bearer_is_named(game, tmp_path):
    game("news Ann Bob 6 'mark=<no votes>'")
    for command in ("news Ann Bob 1", "news Ann Cy 6 power-1@all", "odds Bob", "candidates"):
        assert "<no votes>" in game.text(command)
    game("page out.html")
    assert "&lt;no votes&gt;" in (tmp_path / "out.html").read_text("utf-8")
    assert not remarks(game("adjust Bob unmark --why test"))


def test_only_a_card_that_is_not_simple_is_read_back(game):
    assert not remarks(game("news Ann Bob 6 power-2"))
    answer = game("新聞 Ann Bob 6 戰鬥力-1@政黨=Sun")
    assert "every Sun party candidate in this district loses 1 power" in remarks(answer)


def test_a_card_in_two_lines_is_warned_of(table):
    table("election new Ann Bob", DISTRICTS, f"place Ann {BOB}")
    assert "Ann/1 and Bob/2" in remarks(table("place Bob r:9 Lin b:5 y:3 y:3 y:3"))


def test_where_a_swapped_card_was_laid_is_said_once(game):
    game("news Ann Bob 6 swap=Cy")
    assert game.text("news Ann Cy 6 1 power-1 level-1").count("laid at Bob/1") == 1
    event = game("news Ann Cy 1")["events"][0]
    assert event["laid"] == "Bob/1"
    assert "laid" not in event["message"]


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_help_effects_is_two_screens(table, language):
    first, second = table.text(f"--lang {language} help election effects").split("\n\n")
    for lines in (first.splitlines(), second.splitlines()):
        assert 15 < len(lines) <= 23
        assert max(map(width, lines)) <= 79


def dealt(table, effects):
    """A dealt game in which every news card is this one, and every first judgment succeeds."""
    pack = table.text("cards export --game election --pack wild").partition("news = [")[0].partition("[[news]]")[0]
    pack += f'[[news]]\nname = "Only"\ndie = 6\neffects = "{effects}"\ncopies = 40\n'
    table.file.with_name("one.toml").write_text(pack, "utf-8")
    table("election new Ann Bob Cy --deal --pack one.toml --seed 1")
    table(*(f"place {player} 1 2 3 4 5 6" for player in ("Ann", "Bob", "Cy")))
    return table


def test_a_dealt_card_is_aimed_as_it_is_played(table):
    dealt(table, "withdraw@chosen")
    assert "the chosen player's candidate in this district withdraws" in table.text("hand Ann")
    assert "--at" in table.refuses("news Ann Bob Only", 2)["message"]
    table("news Ann Bob Only --at Cy", "clarify no")
    assert "Cy/1 withdrawn True" in values(table)


def test_an_adjustment_draws_during_a_press_conference(table):
    dealt(table, "none")("news Ann Bob Only", "adjust Bob draw+1 --why test")
    assert len(table("hand Ann")["news"]) == 6
    assert len(table.copy_by_export()("hand Ann")["news"]) == 6


def test_an_exported_adjustment_that_drew_nothing_replays_as_it_was(table):
    dealt(table, "none")("news Ann Bob Only", "adjust Bob draw+1 --why test")
    script = table.text("export").replace(" --draw-now", "")
    other = Table(table.file.with_name("other.db"))
    other(other.script(script))
    assert len(other("hand Ann")["news"]) == 5


@pytest.mark.parametrize("players", range(2, 16))
def test_bots_are_never_refused_with_wild(table, players):
    names = [f"P{letter}" for letter in "abcdefghijklmno"[:players]]
    bots = [f"--bot {name}={'greedy' if n % 2 else 'random'}" for n, name in enumerate(names)]
    answer = table(f"election new {' '.join(names + bots)} --deal --pack wild --seed {players}")
    assert answer["phase"] == "over"
