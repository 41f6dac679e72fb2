"""What every game's cards share, tried with a notation whose effects are just their words."""

from random import Random

import pytest

from referee.journal.codec import Codec
from rulesets.effects.resolving import Choices, Reading, resolve
from rulesets.effects.structure import STORED, Notation, card_words, parse_card
from rulesets.effects.values import MissingValueError, Values
from rulesets.effects.waiting import lay, outlasting, take_due
from rulesets.errors import InputError, RuleError


def blank_kind(before, after):
    return {"": "good", "party=": "party", "swap=": "target"}.get(before, "amount")


NOTATION = Notation(str, str, {"settle": "", "buy": ""}, blank_kind, "self")
READING = Reading("Card", str, lambda test: test == "true", lambda kind, word: Choices(str, ["oil"]))


def card(text):
    return parse_card(text.split(), NOTATION)


def comes_to(text, *typed):
    with Values(typed, 7) as values:
        effects = list(resolve(card(text), READING))
    values.check_all_used()
    return effects


@pytest.mark.parametrize(
    ("text", "typed", "effects"),
    [
        ("power-_", ["4"], ["power-4"]),
        ("power-_", ["-2"], ["power+2"]),
        ("_+_ cash+1", ["oil", "3"], ["oil+3", "cash+1"]),
        ("cash+5:die power-die", ["4"], ["cash+20", "power-4"]),
        ("if die=4..6 cash+20 else cash-10", ["4"], ["cash+20"]),
        ("if die=4..6 cash+20 else cash-10", ["3"], ["cash-10"]),
        ("if false power-_ else power-1 if true cash+1", [], ["power-1", "cash+1"]),
        ("if _ oil+2 else oil-2", ["否"], ["oil-2"]),
        ("party=die mark=_ party=a_b", [], ["party=die", "mark=_", "party=a_b"]),
    ],
)
def test_a_card_comes_to_its_plain_effects(text, typed, effects):
    assert comes_to(text, *typed) == effects


@pytest.mark.parametrize(
    ("text", "near"), [("when setle cash+1", "settle"), ("if die=6..4 cash+1", "die=4..6"), ("power-?", "power-_")]
)
def test_a_slip_is_given_the_nearest_form(text, near):
    with pytest.raises(InputError) as caught:
        card(text)
    assert caught.value.text.values["near"] == near


@pytest.mark.parametrize(
    "text", ["a else b", "if", "if true", "if true a else b else c", "if true a when buy else b", "when buy", "a " * 41]
)
def test_a_card_with_no_sound_structure_is_refused(text):
    with pytest.raises(InputError):
        card(text)


def test_values_must_fit_the_blanks():
    with pytest.raises(MissingValueError) as missing:
        comes_to("power-die")
    assert missing.value.where["answers"] == list("123456")
    with pytest.raises(InputError):
        comes_to("power-die", "7")
    with pytest.raises(RuleError) as extra:
        comes_to("power-die", "1", "2")
    assert extra.value.code == "value_not_needed"


def test_a_waiting_effect_happens_once_or_until_its_round_is_over():
    _now, *later = comes_to("cash+30 when buy cash-die when buy~2 cash+2 when settle cash-35")
    once, always, other = waiting = tuple(lay(one, "Ann", "Card", 3) for one in later)
    assert take_due(waiting, "buy", lambda one: True) == ([once, always], (always, other))
    assert outlasting(waiting, 3) == waiting
    assert outlasting(waiting, 4) == (once, other)


def test_a_new_name_leaves_the_blanks_in_place():
    (effect,) = card("swap=Bob/_@Bob/2")
    assert effect.renamed({"Bob": "Robert"}).filled(["3"]) == "swap=Robert/3@Robert/2"


def test_random_cards_print_and_store_as_themselves():
    rng = Random(1)
    openings = ["", "if _", "if die=..3", "if true a else", "when buy=oil@others~2", "when settle if die=2"]
    effects = ["cash+1", "_+_", "cash-3:die@all", "party=_"]
    codec = Codec(STORED)
    for _ in range(200):
        parsed = card(" ".join(f"{rng.choice(openings)} {rng.choice(effects)}" for _ in range(5)))
        assert parse_card(card_words(parsed), NOTATION) == parsed
        assert card_words(codec.decode(codec.encode(parsed))) == card_words(parsed)
