import tomllib
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from rulesets.effects.grammar import Group
from rulesets.effects.structure import When, plain_effects
from rulesets.election import actions, rules
from rulesets.election.cards import EVERY_DISTRICT, Crowd, Effect, EffectWord, GroupWord, Moment, Target
from rulesets.election.notation.cards import parse_card, parse_council
from rulesets.election.notation.effects import parse_card_effects, parse_effects
from rulesets.packs import join_effects
from tests.table import DISTRICTS, LINES, ROOT


def after(state, *steps):
    for action in steps:
        state, _events = rules.step(state, action, True)
    return state


def builds(record, *values, **fields):
    """`st.builds` would make up the fields of a named tuple that are left to their defaults."""
    return st.builds(lambda *drawn, **named: record(*drawn, **named), *values, **fields)


START = after(
    rules.start(actions.New(tuple(LINES), "Ann", {}), rules.VERSION)[0],
    actions.Districts(tuple(map(parse_council, DISTRICTS.split()[1:]))),
    *(actions.Place(player, tuple(map(parse_card, line.split()))) for player, line in LINES.items()),
)

texts = st.sampled_from(["Sun", "New Sun", "太陽", "O'Neil", "a=b", "x+1", 'the "best"'])
amounts = st.integers(-50, 50)
rounds = st.integers(1, 3)
groups = st.one_of(
    builds(Group, st.sampled_from(["self", "owner", "all", "others", "chosen"])),
    builds(Group, st.just("party"), texts),
    builds(Group, st.just("colour"), st.sampled_from(["red", "blue", "yellow"])),
    builds(Group, st.sampled_from(["most", "least"]), st.sampled_from(["power", "level"])),
)
crowds = st.none() | builds(Crowd, groups, st.sampled_from([0, 1, 4, EVERY_DISTRICT]))
places = builds(Target, st.sampled_from(list(LINES)), st.sampled_from([1, 4, EVERY_DISTRICT]))


def passing(whom, lasts):
    return st.one_of(
        builds(Effect, st.sampled_from(["power", "level"]), amounts, at=whom, rounds=lasts),
        builds(Effect, st.just("power"), amounts, at=whom, percent=st.just(True), rounds=lasts),
        builds(Effect, st.just("mark"), to=texts, at=whom, rounds=lasts),
    )


def effects(whom):
    others = st.sampled_from([Crowd(Group("self")), Crowd(Group("chosen"), 3)])
    one = st.one_of(
        passing(whom, st.none() | rounds),
        builds(Effect, st.sampled_from(["power", "level"]), to=amounts, at=whom),
        builds(Effect, st.just("share"), points=st.sampled_from(["+5", "-0.25", "+120"]), at=whom),
        builds(Effect, st.sampled_from(["party", "unmark"]), to=texts, at=whom),
        builds(Effect, st.sampled_from(["withdraw", "return", "unmark"]), at=whom),
        builds(Effect, st.just("swap"), to=others, at=whom),
    )
    return st.lists(one, min_size=1, max_size=4).map(tuple)


def played(typed):
    return actions.News("Ann", Target("Bob", 1), 6, actions.NO_CONFERENCE, tuple(typed), chosen=Target("Cy", 0))


@given(effects(crowds | places))
def test_an_effect_prints_back_to_itself_on_a_line(typed):
    assert parse_effects(START, [str(effect) for effect in typed]) == typed


@given(effects(crowds))
def test_an_effect_prints_back_to_itself_in_a_pack(printed):
    assert parse_card_effects(join_effects(printed)) == printed


@settings(max_examples=60)
@given(st.lists(passing(crowds | places, rounds), min_size=1, max_size=5))
def test_a_passing_change_leaves_no_trace(typed):
    last = max(effect.rounds for effect in typed)
    assert after(START, played(typed), actions.Round(last + 1)).lines == START.lines


@settings(max_examples=60)
@given(effects(crowds))
def test_no_effect_makes_or_loses_a_card(typed):
    def cards(state):
        return sorted(str(candidate.card) for line in state.lines.values() for candidate in line)

    assert cards(after(START, played(typed))) == cards(START)


def test_the_wild_pack_uses_every_form():
    pack = tomllib.loads((ROOT / "rulesets/election/wild.toml").read_text("utf-8"))
    cards = [parse_card_effects(card["effects"]) for card in pack["news"]]
    used = [effect for card in cards for effect in plain_effects(card)]
    assert {word.moment for card in cards for word in card if isinstance(word, When)} == set(get_args(Moment))
    assert {effect.what for effect in used} == set(get_args(EffectWord)) - {"cancel"}
    assert {effect.at.group.word for effect in used if isinstance(effect.at, Crowd)} == set(get_args(GroupWord)) - {
        "level"
    }
    words = " ".join(map(join_effects, cards))
    forms = "% share+ share- share= power= level= swap=self swap=chosen unmark= @council /6 /all ~1 ~2"
    forms += " party=_ swap=_ @_ -die :die die= level=.. else"
    extremes = "most=power least=power most=level least=level"
    assert [form for form in f"{forms} {extremes}".split() if form not in words] == []
