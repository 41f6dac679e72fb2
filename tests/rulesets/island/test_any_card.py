"""The grammar of effects: forty cards, and properties over random effects."""

import random
import tomllib

import pytest

from rulesets.errors import RuleError
from rulesets.island import actions, rules
from rulesets.island.cards import GOODS, SORTS, Role, aimed
from rulesets.island.effects.apply import apply_effects
from rulesets.island.notation.effects import WHOM_FORMS, parse_effect
from rulesets.island.notation.structure import parse_card_effects, parse_effects
from rulesets.island.switches import parse_switches
from rulesets.packs import join_effects
from tests.table import CASES

CARDS = tomllib.loads((CASES / "island-cards.toml").read_text("utf-8"))["card"]
ROLES = {"Ann": Role(1, 2, 5, 2), "Bob": Role(2, 1, 3, 1), "Cy": Role(3, 3, 0, 3), "Di": Role(4, 1, 1, 2)}
SEATS = tuple(ROLES)
# From a capital of 65. Ann has 60 and is worth 146, Bob 100 and 202, Cy 21 and 70, Di 40 and 168.
TABLE = """
    cash-5@Ann hold.construction+2@Ann hold.gold+1@Ann hold.usd+1@Ann
    cash+35@Bob hold.tech+3@Bob hold.finance+1@Bob hold.gold+1@Bob
    cash-44@Cy hold.traditional+1@Cy hold.consumer+1@Cy
    cash-25@Di hold.construction+1@Di hold.rmb+2@Di hold.finance+1@Di hold.tech+1@Di hold.gold+1@Di
    draw+2@all blue+2 mark=old@Di
"""


def after(state, *steps, strict=True):
    for action in steps:
        state, _events = rules.step(state, action, strict)
    return state


def adjust(words):
    return actions.Adjust(parse_effects(words.split(), SEATS), "test")


@pytest.fixture(scope="module")
def state():
    new, _events = rules.start(actions.New(SEATS, parse_switches([])), rules.VERSION)
    return after(new, *(actions.FirstRole(name, role) for name, role in ROLES.items()), adjust(TABLE))


def numbers(state):
    found = {**state.prices, **state.votes}
    for name, player in state.players.items():
        own = {good: player.goods.get(good, 0) for good in GOODS}
        own |= {"cash": player.cash, "events": player.hand, "marks": len(player.marks), "banned": player.banned}
        own |= {"politics": player.politics, "management": player.management, "discount": player.discount}
        own["dividends"] = player.dividends
        found |= {f"{name}.{key}": n for key, n in own.items()}
    return found


@pytest.mark.parametrize("card", CARDS, ids=lambda card: card["name"].split()[0])
def test_a_card_does_what_it_says_and_nothing_else(state, card):
    effects = aimed(parse_card_effects(card["effects"]), "Bob")
    expected = numbers(state) | {key: int(n) for key, n in (pair.split("=") for pair in card["gives"].split())}
    if card["type"] == "event":
        expected["Ann.events"] -= 1
    play = actions.PlayEvent if card["type"] == "event" else actions.Skill
    assert numbers(after(state, play("Ann", effects))) == expected


def test_nine_cards_in_ten_need_no_mark():
    assert len(CARDS) == 40
    assert sum("mark=" not in card["effects"] for card in CARDS) >= 36


@pytest.mark.parametrize(
    ("word", "seats", "meant"),
    [
        ("go+1", SEATS, "gold+1"),
        ("goo+1", SEATS, "goods+1"),
        ("d+1", SEATS, "draw+1"),
        ("d=2", SEATS, "dividends=2"),
        ("股=2", SEATS, "dividends=2"),
        ("股票－１０％", SEATS, "stocks-10%"),
        ("拿取.現金=5@最多=資產", SEATS, "take.cash=5@most=worth"),
        ("標記=免疫@指定～2", SEATS, "mark=免疫@?~2"),
        ("MARK=No Votes@3", SEATS, "mark=No Votes@Cy"),
        ("cash+1@self", ("Selfie", "B"), "cash+1@Selfie"),
        ("cash+1@:self", ("Selfie", "B"), "cash+1@self"),
        ("cash+1@Bo~1", ("Bo~1", "B"), "cash+1@Bo~1"),
        ("cash+1@all", ("Allan", "B"), "cash+1@all"),
    ],
)
def test_a_new_word_never_takes_the_place_of_an_old_one(word, seats, meant):
    assert [str(effect) for effect in parse_effects([word], seats)] == [meant]


def whom(chance, named):
    return chance.choice([*WHOM_FORMS, *named])


def transfer(chance, named=SEATS):
    n = chance.randint(0, 120)
    what = chance.choice([f"cash={n}", f"cash={n}%", f"{chance.choice(list(GOODS))}={n % 4}"])
    return f"{chance.choice(['take', 'give'])}.{what}@{whom(chance, named)}"


def lasting(chance, named=SEATS):
    n = chance.randint(0, 5)
    what = chance.choice([f"politics{n - 3:+}", f"management{n - 3:+}", f"discount+{n}", "mark=it's a; b", "mark=停權"])
    has_members = [form for form in WHOM_FORMS if form not in ("backed", "cash=50..", "worth=..50")]
    return f"{what}@{chance.choice([*has_members, *named])}~{chance.randint(1, 3)}"


def any_effect(chance, named):
    good = chance.choice([*GOODS, *SORTS])
    n = chance.randint(-50, 50)
    on_board = [f"{good}{n:+}", f"{good}{n:+}%", f"{good}={abs(n)}", f"blue{n:+}", "none"]
    personal = [f"cash{n:+}%", f"cash{n:+}:{good}", f"draw{n:+}", "unmark", "unmark=a b", "mark=x", "ban-stocks"]
    aimed_at = f"{chance.choice(personal)}@{whom(chance, named)}"
    return chance.choice([*on_board, *personal, aimed_at, transfer(chance, named), lasting(chance, named)])


def test_every_effect_prints_back_to_words_that_parse_to_itself():
    chance = random.Random(1)
    for _ in range(400):
        on_a_line = parse_effects([any_effect(chance, SEATS) for _ in range(3)], SEATS)
        assert parse_effects(map(str, on_a_line), SEATS) == on_a_line
        in_a_pack = parse_effects([any_effect(chance, ()) for _ in range(chance.randint(1, 3))], ())
        assert parse_card_effects(join_effects(in_a_pack)) == in_a_pack


def test_transfers_conserve_cash_and_goods(state):
    def totals(state):
        players = state.players.values()
        return sum(player.cash for player in players), [sum(each.held(good) for each in players) for good in GOODS]

    chance = random.Random(2)
    now = state
    for _ in range(500):
        effects = aimed([parse_effect(transfer(chance), SEATS)], chance.choice(SEATS))
        now, _events = apply_effects(now, chance.choice(SEATS), effects, "G5")
        assert (totals(now), now.supply) == (totals(state), state.supply)
        assert min(numbers(now).values()) >= 0
    assert now != state


def test_a_change_lasts_its_rounds_and_leaves_no_trace(state):
    chance = random.Random(3)
    for _ in range(60):
        effects = aimed(parse_effects([lasting(chance) for _ in range(3)], SEATS), "Bob")
        plain = state
        changed, _events = apply_effects(state, "Ann", effects, "G5")
        for _round in range(max(effect.rounds for effect in effects)):
            assert changed != plain
            plain = after(plain, actions.Settle(), strict=False)
            changed = after(changed, actions.Settle(), strict=False)
        assert changed == plain


def role(number, price):
    return Role(number, 1, 0, 1, price)


@pytest.mark.parametrize(
    ("before", "action", "lack"),
    [
        ([], actions.Buy("Ann", (("consumer", 3),)), 78 - 60),
        ([adjust("discount+2@Ann")], actions.Buy("Ann", (("consumer", 3),)), 72 - 60),
        ([], actions.Start("Cy", (("tech", 2),)), 40 - 21),
        ([], actions.Vote("Ann", "blue", 2, price=31), 62 - 60),
        ([], actions.PlayEvent("Ann", (), fee=61), 1),
        ([], actions.Hire("Ann", (role(9, 70),)), 10),
        ([], actions.Hire("Ann", (role(9, 90),), sell=(("gold", 1),)), 90 - 60 - (17 + 5)),
        ([], actions.Hire("Ann", (role(9, 40), role(10, 25))), 5),
        ([actions.Market((role(9, 64), role(10, 5)))], actions.Hire("Ann", (role(9, 64),)), 4),
    ],
)
def test_a_lack_of_cash_has_a_remedy_of_just_that_much(state, before, action, lack):
    state = after(state, *before)
    with pytest.raises(RuleError) as refused:
        after(state, action)
    remedy = refused.value.remedy
    assert remedy.words() == ["adjust", f"cash+{lack}@{action.player}", "--why", "made up after an amend"]
    assert after(state, remedy, action).cash(action.player) == 0
