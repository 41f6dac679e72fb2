import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulesets.effects.grammar import Mark, percent_of, split_effect, with_mark
from rulesets.errors import InputError
from rulesets.packs import join_effects, split_effects


@pytest.mark.parametrize(
    ("word", "parts"),
    [
        ("power-1", ("power-1", None, None)),
        ("power-1～２", ("power-1", None, 2)),
        ("power-1@all/3~1", ("power-1", "all/3", 1)),
        ("power-1@Bo~1", ("power-1", "Bo~1", None)),
        ("power-1@Bo~1/2~2", ("power-1", "Bo~1/2", 2)),
        ("power-1@Ann~1", ("power-1", "Ann", 1)),
    ],
)
def test_an_effect_in_its_parts(word, parts):
    assert split_effect(word, ["Ann", "Bo~1"]) == parts


@pytest.mark.parametrize("word", ["power-1~", "power-1~0", "power-1~x", "~1", "@Ann"])
def test_a_part_that_is_missing(word):
    with pytest.raises(InputError):
        split_effect(word, ["Ann"])


@pytest.mark.parametrize(("value", "percent", "amount"), [(7, 50, 3), (7, -50, -3), (-7, 50, -3), (0, 50, 0)])
def test_a_per_cent_is_rounded_toward_zero(value, percent, amount):
    assert percent_of(value, percent) == amount


def test_the_same_mark_twice_lasts_as_long_as_either():
    assert with_mark((Mark("Safe", 3),), Mark("safe", 2)) == (Mark("Safe", 3),)
    assert with_mark((Mark("safe", 3),), Mark("safe")) == (Mark("safe"),)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("party=New Sun, boom", ["party=New Sun", "boom"]),
        ("party=O'Neil party=D'Arcy", ["party=O'Neil", "party=D'Arcy"]),
        ("mark='no votes'@others~1 cash-5", ["mark=no votes@others~1", "cash-5"]),
        ("mark=no votes@others, cash-5", ["mark=no votes@others", "cash-5"]),
        ('power-1@party="New Sun"/all', ["power-1@party=New Sun/all"]),
    ],
)
def test_a_cards_effects_as_people_write_them(text, words):
    assert split_effects(text) == words


_TEXTS = st.text("ab '\";，=", min_size=1, max_size=6).filter(lambda text: text == text.strip())
_WORDS = st.just("boom") | st.builds(
    "{}={}{}".format, st.sampled_from(["mark", "party"]), _TEXTS, st.sampled_from(["", "@all"])
)


@given(st.lists(_WORDS, min_size=1, max_size=3))
def test_any_effects_are_joined_so_that_they_split_again(words):
    assert split_effects(join_effects(words)) == words
