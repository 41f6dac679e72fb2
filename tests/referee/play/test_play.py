import sqlite3
from contextlib import closing

import pytest

from referee.games.common.render import EventSentence, without_echoes
from referee.games.guide import menus
from referee.games.island.guide.board import role_name
from referee.journal import database
from referee.play.lines import BACKSPACE, DOWN, ENTER, ESCAPE, IDLE, LEFT, RIGHT, UP, text_of
from referee.play.story import entry_lines
from rulesets.island.cards import Role
from tests.keyboard import Keyboard
from tests.referee.pages.reading import loaded


@pytest.fixture
def keyboard(table):
    return Keyboard(table)


def to_the_menu(keyboard):
    while keyboard.is_paging or keyboard.is_curtain:
        yield ENTER


def choose(keyboard, label):
    yield from to_the_menu(keyboard)
    (line,) = [line for line in keyboard.text.splitlines() if line[5:].startswith(label)]
    yield from (line[2], ENTER)


def characters(table, player):
    return [card["name"].split()[0] for card in table(f"hand {player}")["characters"]]


# Starting, and going on


def test_off_a_terminal_it_names_the_commands_and_creates_nothing(table):
    assert "`election new Ann Bob --deal --bot Bob`" in table.refuses("play election", code=2)["message"]
    assert "`escape new`" in table.text("play", code=2)
    assert "needs a terminal" in table.text(table.script("play escape"), code=2)
    assert not table.file.exists()


def test_enter_alone_starts_a_game_and_states_its_goal(table, keyboard):
    farewell = keyboard.play("play", [ENTER] * 4)
    assert table.log()[0].startswith("election new Player Mei Hao")
    assert "The goal: " in keyboard.text and "play -t g1`" in " ".join(farewell.split())


def test_the_questions_take_names_full_width_digits_and_a_step_back(table, keyboard):
    keys = [ENTER, ESCAPE, "２", ENTER, *"a/b", ENTER, *[BACKSPACE] * 3, *"mei，Quinn", ENTER, "4", ENTER, UP, ENTER]
    keyboard.play("play", keys)
    assert any("cannot be a name" in screen for screen in keyboard.screens)
    assert table.log()[0].startswith("island new mei Quinn Hao Lin ")
    assert any(line.endswith("--bot Hao=random --bot Lin=random") for line in table.log())


@pytest.mark.parametrize(
    "words", ["chess", "island --players 2", "escape Ann Bob", "island --hard", "election --bots x", "island A a"]
)
def test_a_refused_start_creates_nothing(table, keyboard, words):
    keyboard.play(f"play {words}", [], code=2)
    assert not table.file.exists() and not keyboard.screens


def test_a_game_with_real_cards_is_left_alone(table, keyboard):
    table("election new Ann Bob")
    before = table.file.read_bytes()
    assert "No game was started" in keyboard.play("play", [])
    assert "Which game" in keyboard.text and "g1" in keyboard.text
    assert "real cards" in keyboard.play("play -t g1", [], code=2)
    assert table.file.read_bytes() == before


def test_a_tournaments_table_is_left_alone(table, keyboard):
    table("tournament new --game election --rounds 1", "tournament add A B C D", "tournament seat")
    assert "real cards" in keyboard.play("play election -t r1t1", [], code=2)
    keyboard.play("play escape", [])
    assert "r1t1, which is left alone" in keyboard.text and len(table.log("-t r1t1")) == 1


def test_it_goes_on_from_what_happened_since_the_last_choice(table, keyboard):
    def first_sitting():
        yield from choose(keyboard, "Lay them")
        yield from choose(keyboard, "End my turn")

    keyboard.play("play election Ann --seed 4", first_sitting())
    entries = table("log")["entries"]
    again = Keyboard(table)
    again.play("play", to_the_menu(again))
    read = " ".join(" ".join(again.screens).split())
    dice = [event for entry in entries for event in entry["events"] if event["event"] == "wind"]
    assert dice and read.count("Wind judgment on") >= len(dice)
    assert "Ann's D1 candidate" in read and "(E7)" not in read and "power-" not in read
    assert "Ann's turn ends" in read and "line is laid" not in read
    assert "The goal: " in read and "Power wins a district" not in read
    assert "Round 2 of 6" in again.text and table("log")["entries"] == entries


def test_of_several_unfinished_games_it_asks_which(table, keyboard):
    table("escape new PM/MM", "escape new PML/LCC/MLC")
    keyboard.play("play", ["2", ENTER, ENTER, RIGHT])
    assert table.log("-t g1")[1:] == ["move a1-b1"] and len(table.log("-t g2")) == 1
    keyboard.play("play escape -t g1", [])
    assert "1 swap made" in keyboard.text


# Choosing


def test_a_stray_enter_or_a_wrong_number_chooses_nothing(table, keyboard):
    def player():
        yield from to_the_menu(keyboard)
        yield from (ENTER, "1", "7")
        assert "There is no choice 7" in keyboard.text
        yield from (ENTER, "2", ENTER)
        assert "Who stands in district 1" in keyboard.text
        yield "b"
        assert "Lay them as suggested" in keyboard.text

    keyboard.play("play election Ann --seed 4", player())
    assert not any(line.startswith("place Ann") for line in table.log())


@pytest.mark.parametrize("kind", ["election", "island"])
def test_following_a_hint_does_what_the_hint_command_says(table, keyboard, kind):
    def player():
        for _decision in range(2):
            yield from to_the_menu(keyboard)
            typed = table.copy_by_export()
            typed(table("hint")["command"])
            revision = table("status")["revision"]
            yield "h"
            assert "Hint: " in keyboard.text
            while table("status")["revision"] == revision:
                yield ENTER
            assert table.log()[: len(typed.log())] == typed.log()

    keyboard.play(f"play {kind} Ann --seed 4", player())


def test_a_hint_that_no_menu_offers_can_still_be_taken(table, keyboard, monkeypatch):
    monkeypatch.setattr(menus, "_MOST_SEARCHED", 0)

    def player():
        yield from to_the_menu(keyboard)
        yield from ("h", "b")
        assert "Keep one of these roles" in keyboard.text
        yield "h"
        assert f"> 1  Do as the hint says: `{table('hint')['command']}`" in keyboard.text
        yield ENTER

    keyboard.play("play island Ann --seed 4", player())
    assert any(line.startswith("role Ann") for line in table.log())


@pytest.mark.parametrize("language", ["en", "zh-TW"])
@pytest.mark.parametrize("kind", ["election", "island"])
def test_whole_games_fit_the_screen(table, keyboard, kind, language, thorough):
    if not thorough:
        pytest.skip("a whole game for each size of table takes a while")

    def player():
        while " r " not in (keys := keyboard.text.splitlines()[-1]) or " h " in keys:  # the end has no hint
            yield from ("1", ENTER)

    for seed, players in enumerate((3, 7)):
        command = f"--lang {language} play {kind} Ann 王小明 --players {players} --pack wild --seed {seed}"
        keyboard.play(command, player())
        assert table("status")["phase"] == "over"


def test_the_islands_first_turn_has_whole_headings_and_at_most_three_rules(keyboard):
    def player():
        yield from to_the_menu(keyboard)
        yield from ("1", ENTER)
        yield from choose(keyboard, "Buy none")
        yield from to_the_menu(keyboard)

    keyboard.play("play island Ann --seed 4", player())
    assert "constr." in keyboard.text and "…" not in keyboard.text.splitlines()[1]
    read = " ".join(" ".join(keyboard.screens).split())
    assert "Each turn you draw" in read and "may charge its player a fee" not in read


def test_of_two_tallies_in_a_row_only_the_last_is_told():
    kinds = ["votes", "moved", "moved", "votes", "votes"]
    events = [EventSentence({"kind": kind}, str(n)) for n, kind in enumerate(kinds)]
    assert [sentence for _event, sentence in without_echoes(events)] == ["0", "1", "2", "4"]


def test_a_long_role_name_is_whole():
    role = Role(number=7, politics=1, management=1, conscience=1, price=1, name="Department-store-king")
    assert role_name(role) == "No. 7 Department-store-king"


def test_a_tiny_window_still_shows_what_is_pointed_at(table):
    keyboard = Keyboard(table, columns=30, rows=4)
    keyboard.play("play election Ann --seed 4", [*[ENTER] * 40, "1"])
    assert "> 1  Lay them" in keyboard.text


def test_press_conferences_are_held_unasked_until_the_player_wants_to_be_asked(table, keyboard):
    def player():
        yield from choose(keyboard, "Lay them")
        yield from to_the_menu(keyboard)
        yield from ("1", ENTER, "1", ENTER)
        assert table("status")["awaiting"] != "clarify"
        yield "p"
        while table("status")["awaiting"] != "clarify":
            yield from choose(keyboard, "End my turn")
        yield from to_the_menu(keyboard)
        assert "Hold a press conference" in keyboard.text
        yield "p"
        assert table("status")["awaiting"] != "clarify"

    keyboard.play("play election Ann --seed 4", player())


# Undo


def test_undo_goes_back_past_the_bots_and_the_automatic_answers(table, keyboard):
    def player():
        yield from to_the_menu(keyboard)
        yield "u"
        assert "no choice of yours" in keyboard.text
        yield from choose(keyboard, "Lay them")
        for _turn in range(6):
            yield from to_the_menu(keyboard)
            before = table("status")["revision"], table.log()
            yield from choose(keyboard, "End my turn")
            if table("status")["revision"] > before[0] + 1:  # a press conference was held for Ann
                break
        else:
            pytest.fail("no bot played on Ann")
        yield from to_the_menu(keyboard)
        yield "u"
        assert table.log() == before[1]

    keyboard.play("play election Ann --seed 4", player())


def test_people_who_share_a_keyboard_never_see_each_others_cards(table, keyboard):
    hands = {}

    def players():
        hands.update({player: characters(table, player) for player in ("Ann", "Bob")})
        yield from choose(keyboard, "Lay them")
        assert "Pass the keyboard to Bob" in keyboard.text
        yield from ("1", "h", "l", "u")  # of which only undo does anything
        assert "Pass the keyboard to Ann" in keyboard.text
        yield from choose(keyboard, "Lay them")
        yield from to_the_menu(keyboard)
        yield "l"

    keyboard.play("play election Ann Bob --seed 1", players())
    viewer = None
    seen = set()
    for screen in keyboard.screens:
        owners = {player for player, cards in hands.items() if any(card in screen for card in cards)}
        if "Pass the keyboard" in screen:
            viewer = "Ann" if "to Ann" in screen else "Bob"
            assert not owners and "District" not in screen
        assert owners <= {viewer}
        seen |= owners
    assert seen == {"Ann", "Bob"}


def test_undo_across_another_persons_turn_blanks_the_screen(table, keyboard):
    def players():
        yield from choose(keyboard, "Lay them")
        yield from choose(keyboard, "Lay them")
        before = table.log()
        yield from choose(keyboard, "End my turn")
        yield from choose(keyboard, "End my turn")
        yield from to_the_menu(keyboard)
        yield "u"
        assert "Pass the keyboard to Ann" in keyboard.text and "what Bob chose" in keyboard.text
        assert table.log() == before

    keyboard.play("play election Ann Bob --seed 1", players())


# Other terminals


def test_a_change_from_another_terminal_is_noticed_and_never_overwritten(table, keyboard):
    def player():
        yield ENTER
        table("move b1-c1")
        yield RIGHT
        assert "your choice was not entered" in keyboard.text
        table("move b1-c1")
        yield IDLE
        assert "changed from another terminal" in keyboard.text and "2 swaps made" in keyboard.text

    table("escape new PML/LCC/MLC")
    keyboard.play("play", player())
    assert table.log()[1:] == ["move b1-c1", "move b1-c1"]


def test_undo_says_when_it_takes_back_what_another_terminal_entered(table, keyboard):
    def player():
        yield from (ENTER, RIGHT)
        table("note tea")
        yield from (IDLE, "u")
        assert "entered after it from another terminal" in " ".join(keyboard.text.split())
        yield from (ENTER, LEFT, "u")
        assert "is taken back" in keyboard.text and "another terminal" not in keyboard.text

    table("escape new PML/LCC/MLC")
    keyboard.play("play", player())


def test_a_busy_file_is_told_and_play_goes_on(table, keyboard, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.01)

    def player():
        with closing(sqlite3.connect(table.file, timeout=0)) as other:
            other.execute("BEGIN EXCLUSIVE")  # which fails if `play` holds any lock
            yield from (IDLE, ENTER, RIGHT)
            assert "Another program has held" in keyboard.text
        yield from (ENTER, RIGHT)

    table("escape new PML/LCC/MLC")
    keyboard.play("play", player())
    assert table.log()[1:] == ["move a1-b1"]


# Escape


def test_escape_explains_a_wrong_swap_and_a_capture_and_undoes_it(table, keyboard):
    def player():
        assert "* M mayor *" in keyboard.text and "* L" not in keyboard.text
        yield from (ENTER, LEFT, DOWN)
        assert "P president does not swap with L legislator" in keyboard.text
        yield RIGHT
        assert "Caught! That swap left the president next to a protester" in keyboard.text
        yield "u"
        assert "0 swaps made" in keyboard.text

    table("escape new PMX/LCC/MLL")
    keyboard.play("play", player())
    assert len(table.log()) == 1


def test_following_the_hints_escapes_the_hardest_deal_in_the_fewest_swaps(table, keyboard):
    def player():
        for _swap in range(18):
            yield "h"
            arrow = keyboard.text.partition("Hint: press ")[2][0]
            yield {"↑": UP, "↓": DOWN, "←": LEFT, "→": RIGHT}[arrow]

    table("escape new PCM/CCL/MLL")
    keyboard.play("play", player())
    assert "Escaped in 18 swaps. That is the fewest possible." in keyboard.text


def test_the_largest_board_fits_in_chinese(table, keyboard):
    table("escape new PMLCXC/MMLLCC/MLLCCC/MMLLCC/MLLCCC/MMLLCC")
    keyboard.play("--lang zh-TW play", [ENTER, "r", ENTER, "b"])
    assert "<<總>>" in keyboard.screens[1]


def test_rule_ids_are_left_out_of_the_news_but_a_name_that_looks_like_one_stays(table):
    table("island new 'Al (B2)' Bob Cy --deal --seed 1")
    played = loaded(table).replay()
    news = [text_of(line) for made in played for line in entry_lines(made, played[-1].position)]
    assert "Everyone is dealt three roles." in news
    assert any(line.startswith("Al (B2) has a capital") and "(G2)" not in line for line in news)
