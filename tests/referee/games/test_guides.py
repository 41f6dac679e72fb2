"""What `play` shows and offers: it is never refused, fits its screen, and gives away no hidden card."""

import json
import re
from random import Random

import pytest

from referee.cards.packs import built_in_pack
from referee.games import kinds
from referee.games.guide.definition import BOARD_LINES, LESSON_LINES
from referee.games.guide.menus import Menu, follow
from referee.play.paging import LABEL_COLUMNS, LINES, MOST_OPTIONS, pages
from referee.text.language import set_language
from referee.text.layout import width, wrap
from rulesets.dealing import DealOut
from rulesets.effects.values import MissingValueError
from rulesets.election.actions import NO_CONFERENCE, TURN_UP, Clarify
from rulesets.election.cards import NewsCard, Target
from rulesets.election.notation.effects import parse_card_effects
from rulesets.election.state import Play
from rulesets.errors import InputError
from solvers.dealer import DealtValues, stock

SWITCHES = {
    "election": [
        [],
        ["targets=any", "council-check=winner", "first=rotate"],
        ["targets=one", "independents=party", "hand=9"],
    ],
    "island": [
        [],
        ["last-hire=on", "split-votes=off", "capital=200"],
        ["green=gold+2", "dividends=stocks", "capital=4"],
    ],
}
NOTATION = re.compile(r"[@~]|[a-z][-+=]\d|\bNone\b")


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    set_language("en")


def dealt(kind, players, pack="sample", switches=(), seed=1):
    names = tuple(f"{n}{'歐陽司馬諸葛長孫' if n % 2 else 'Wolfeschlegelsteinhausen'}" for n in range(players))
    table = kinds.table_rules(kind)
    ruleset = kinds.ruleset(kind)
    state, _events = ruleset.start(table.new_game(names, table.parse_switches(switches)), ruleset.VERSION)
    for action in [*stock(built_in_pack(kinds.pack_format(kind), pack).cards), DealOut(seed, ())]:
        state = kinds.dealer(kind).apply(state, action)[-1].state
    return state


def check_lines(lines, most, columns=79):
    assert len(lines) <= most, lines
    for line in lines:
        assert width(line) <= columns and "\n" not in line, line
        assert not NOTATION.search(line), line


def check_screen(above, menu):
    all_pages = pages(menu, LINES - len(above))
    for page in all_pages:
        lines = [line for label in page.labels for line in label.split("\n")]
        assert 1 <= len(page.labels) <= MOST_OPTIONS
        check_lines(lines, LINES, LABEL_COLUMNS)
        check_lines([*above, *page.question.split("\n"), *lines], LINES)
    assert {choice for page in all_pages for choice in page.choices} - {None} == set(all_choices(menu))


def all_choices(menu):
    return range(len(menu.options) + len(menu.endings))


def with_blanks_filled(dealer, state, action, pick):
    """Apply an action, and choose an answer for each blank that it reaches, as the screen has the player do."""
    chosen = []
    while True:
        try:
            return dealer.apply(state, action, values=DealtValues(Random(0), chosen))[-1]
        except MissingValueError as missing:
            chosen.append(pick(missing.question.answers))


def play_through(kind, state, pick):
    """Every seat plays by the menus. A refusal would raise."""
    guide = kinds.card_game(kind).guide()
    dealer = kinds.dealer(kind)
    lessons = {guide.goal()}
    events = []
    for _decision in range(5000):
        if not (waiting := dealer.rules.waiting(state)):
            break
        player = waiting[0]
        yield state, player
        board = guide.board(state, player)
        check_lines(board, BOARD_LINES)
        above = board + guide.hand(state, player)
        lessons |= {lesson.text for lesson in guide.lessons(state, player, events)}
        first = guide.first_question(state, player)
        choices = []
        while isinstance(step := follow(first, choices), Menu):
            check_screen(above, step)
            choices.append(pick(all_choices(step)))
        applied = with_blanks_filled(dealer, state, step, pick)
        events = applied.events
        state = applied.state
    assert state.phase == "over"
    check_lines(guide.board(state, None), BOARD_LINES)
    for text in lessons:
        check_lines(wrap(text, 79).split("\n"), LESSON_LINES)


def walk(kind, players, pack, language, n):
    set_language(language)
    state = dealt(kind, players, pack, SWITCHES[kind][n % 3], seed=n)
    return list(play_through(kind, state, Random(n).choice))


@pytest.mark.parametrize(
    ("kind", "players", "pack", "language", "n"),
    [
        ("election", 2, "wild", "en", 1),
        ("election", 4, "sample", "en", 0),
        ("election", 3, "wild", "zh-TW", 2),
        ("island", 7, "wild", "en", 1),
        ("island", 3, "sample", "zh-TW", 0),
        ("island", 3, "wild", "zh-TW", 2),
    ],
)
def test_any_choices_play_a_whole_game_within_the_screen(kind, players, pack, language, n):
    assert len(walk(kind, players, pack, language, n)) > 5 * players


def test_every_size_of_table_with_each_pack_and_language(thorough):
    if not thorough:
        pytest.skip("only with --thorough")
    sizes = [("election", n) for n in range(2, 16)] + [("island", n) for n in range(3, 8)]
    cases = [(*size, pack, language) for size in sizes for pack in ("sample", "wild") for language in ("en", "zh-TW")]
    for n, case in enumerate(cases):
        assert walk(*case, n)


@pytest.mark.parametrize("kind", SWITCHES)
def test_the_first_choice_every_time_ends_the_game(kind):
    assert list(play_through(kind, dealt(kind, 3 if kind == "island" else 2, "wild"), lambda options: options[0]))


def with_hidden_cards_changed(state, player, rng):
    """Cards change places with others of their type, among the piles that the player cannot see."""
    cards = state.dealt.cards
    seen = (player, f"{player}/", "/market", "/councils", "/play")
    hidden = [n for name, pile in state.dealt.piles.items() if not name.startswith(seen) for n in pile]
    other = {}
    for card_type in dict.fromkeys(type(cards[n]) for n in hidden):
        alike = [n for n in hidden if type(cards[n]) is card_type]
        other |= zip(alike, rng.sample(alike, len(alike)), strict=True)
    piles = {name: tuple(other.get(n, n) for n in pile) for name, pile in state.dealt.piles.items()}
    assert piles != state.dealt.piles
    return state._replace(dealt=state.dealt._replace(piles=piles))


def first_two_steps(question):
    menu = follow(question, [])
    return [menu, *(follow(question, [choice]) for choice in all_choices(menu))]


@pytest.mark.parametrize("kind", SWITCHES)
def test_nothing_shown_changes_with_the_hidden_cards(kind):
    guide = kinds.card_game(kind).guide()
    rng = Random(1)

    def shown(state, player):
        parts = [guide.board(state, player), guide.board(state, None), guide.hand(state, player)]
        taught = list(guide.lessons(state, player, []))
        return parts, taught, guide.automatic(state, player), first_two_steps(guide.first_question(state, player))

    for state, player in walk(kind, 3, "wild", "en", 0)[::9]:
        assert shown(with_hidden_cards_changed(state, player, rng), player) == shown(state, player)


@pytest.mark.parametrize(
    ("effect", "die"),
    [
        ("power-1", TURN_UP),
        ("withdraw", TURN_UP),
        ("share-5", TURN_UP),
        ("power-1@owner/6", TURN_UP),
        ("power+2@self", TURN_UP),
        ("power+1", NO_CONFERENCE),
        ("share+5", NO_CONFERENCE),
        ("power-2@self", NO_CONFERENCE),
    ],
)
def test_a_press_conference_is_held_against_a_rivals_card_only_if_it_hurts(effect, die):
    guide = kinds.card_game("election").guide()
    games = play_through("election", dealt("election", 2), lambda options: options[0])
    state = next(state for state, _player in games if state.round)
    rival, me = state.seats
    assert guide.automatic(state, rival) is None
    card = NewsCard("Test", parse_card_effects(effect))
    state = state._replace(play=Play(rival, Target(me, 1), "clarify", card))
    assert guide.automatic(state, me) == follow(guide.first_question(state, me), [0]) == Clarify(die)


def test_choices_alone_lead_from_a_menu_to_a_command_line():
    state = dealt("election", 2)
    player = state.seats[0]
    game = kinds.card_game("election")

    def tap(*choices):
        return follow(game.guide().first_question(state, player), choices)

    assert json.loads(json.dumps(tap(1)._asdict()))["question"].startswith("Who stands in district 1")
    command, who, *numbers = game.hand().as_typed(state, tap(1, 0, 0, 0, 0, 0))
    assert (command, who, sorted(numbers)) == ("place", player, list("123456"))
    for choices in [(2,), (-1,), (0, 0)]:
        with pytest.raises(InputError):
            tap(*choices)


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_brackets_and_spaces_in_names_do_not_garble_the_news(language):
    set_language(language)
    event = {"kind": "withdrew", "rule": "E9", "target": Target("Ann Lee", 3), "name": "Lin (Jr)"}
    sentence = kinds.card_game("election").guide().sentence(event)
    assert "Ann Lee" in sentence and not set("()（）/") & set(sentence)
    assert language != "en" or sentence == "Ann Lee's D3 candidate withdraws."
