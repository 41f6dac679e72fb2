"""Ghost Island's effects in plain words, to be checked against the card."""

from collections.abc import Sequence
from typing import assert_never

from rulesets.effects.describing import Wording, describe_card, with_stand_in, with_x
from rulesets.effects.grammar import Group, lasting
from rulesets.effects.ranges import is_range, parse_range
from rulesets.effects.structure import Unfilled, When
from rulesets.errors import N_, Text
from rulesets.island.cards import (
    CAMPS,
    CHOSEN,
    CROOKS,
    EVENT_CARDS,
    GOODS,
    Effect,
    Effects,
    Figure,
    GroupWord,
    Whom,
    named_in,
    spelled_out,
)
from rulesets.island.notation.structure import MOMENTS, NEXT_TURN, example_of
from rulesets.island.words import BLANK, camp_name, good_name, trait_name

_EVERY = {
    "stocks": N_("every stock"),
    "currencies": N_("each currency"),
    "commodities": N_("each of gold and oil"),
    "goods": N_("every good"),
    "cheapest": N_("the cheapest good"),
    "dearest": N_("the dearest good"),
}
_CARDS = {
    "stocks": N_("stock"),
    "currencies": N_("currency"),
    "commodities": N_("gold or oil"),
    "goods": N_("goods"),
}
_ROLE_FIGURES = {
    "politics": N_("politics"),
    "management": N_("management"),
    "conscience": N_("conscience"),
    "number": N_("role number"),
    "events": N_("number of event cards"),
}


def in_words(effects: Effects, actor: Text | str | None) -> Text:
    """`actor` is what to call whoever plays them. A correction has none."""
    text, *later = describe_card(spelled_out(effects), wording(actor, named_in(effects)))
    for clause in later:
        text = Text("{first}; {then}", first=text, then=clause)
    return text


def wording(actor: Text | str | None, names: Sequence[str]) -> Wording[Effect]:
    return Wording(
        effect=lambda effect: _effect(effect, actor),
        test=lambda test: _test(test, actor),
        moment=lambda when: _lasting_moment(when, actor),
        unfilled=lambda effect: _unfilled(effect, actor, names),
    )


def _unfilled(unfilled: Unfilled, actor: Text | str | None, names: Sequence[str]) -> Text:
    numbered = with_stand_in(unfilled)
    effect = example_of(numbered, [name for name in names if name != CHOSEN])
    for slot in unfilled.slots:
        if slot.kind == "good" and effect.group and "@" in unfilled.word[: slot.start]:
            effect = effect._replace(group=effect.group._replace(value=BLANK))
        elif slot.kind == "good":
            effect = effect._replace(good=BLANK)
        elif slot.kind == "camp":
            effect = effect._replace(text=BLANK)
        elif slot.kind == "target":
            effect = effect._replace(player=BLANK)
    return with_x(_effect(effect, actor), unfilled)


def describe_word(word: Effect | Unfilled, actor: str | None, names: Sequence[str]) -> Text:
    return _unfilled(word, actor, names) if isinstance(word, Unfilled) else _effect(word, actor)


def _lasting_moment(when: When, actor: Text | str | None) -> Text:
    moment = describe_moment(when, actor)
    if not when.rounds:
        return moment
    if when.rounds == 1:
        return Text("{moment} in this round", moment=moment)
    return Text("{moment} in this round and {n} more", moment=moment, n=when.rounds - 1)


def describe_moment(when: When, actor: Text | str | None) -> Text:
    whom = when.whom or Whom()
    who = _whom(whom, actor)
    if when.moment != NEXT_TURN:
        who = {"all": Text("any player"), "others": Text("another player")}.get(str(whom), who)
    if when.moment == "vote":
        only = camp_name(when.only) if when.only else Text("either camp")
    else:
        only = _cards(when.only or "goods")
    return Text(MOMENTS[when.moment], who=who, only=only)


def _test(test: Whom | Figure, actor: Text | str | None) -> Text:
    if isinstance(test, Whom):
        return _membership(Group("conscience", "1") if test.player == CROOKS else test.group, test, actor)
    if test.name == "result" and test.value == "tie":
        return Text("the election is a tie")
    if test.name == "result":
        return Text("{camp} wins the election", camp=camp_name(test.value))
    limits = _range(test.value)
    if test.name in GOODS:
        return Text("the price of {good} is {range}", good=good_name(test.name), range=limits)
    if test.name in CAMPS:
        return Text("the votes of {camp} are {range}", camp=camp_name(test.name), range=limits)
    return Text("the round is {range}", range=limits)


def _membership(group: Group[GroupWord] | None, whom: Whom, actor: Text | str | None) -> Text:
    value = str(group and group.value)
    match group and group.word:
        case "backed":
            return Text("{who} voted for the winning camp", who=actor)
        case "holds" if ":" not in value:
            return Text("{who} holds any {good}", who=actor, good=_cards(value))
        case "most" if value not in _ROLE_FIGURES:
            return Text("{who} has the most {measure}", who=actor, measure=_measure(value))
        case "least" if value not in _ROLE_FIGURES:
            return Text("{who} has the least {measure}", who=actor, measure=_measure(value))
        case "cash" | "worth" | "politics" | "management" | "conscience" | "number" | "events" as figure:
            return Text("{who}'s {figure} is {range}", who=actor, figure=_figure(figure), range=_range(value))
    return Text("{who} counts as {group}", who=actor, group=_whom(whom, None))


def _range(text: str) -> Text:
    return parse_range(text, text).describe()


def _figure(word: str) -> Text:
    if word in _ROLE_FIGURES:
        return Text(_ROLE_FIGURES[word])
    return _measure(word) if word in ("cash", "worth") else Text("number of {good} cards", good=_cards(word))


def _effect(effect: Effect, actor: Text | str | None) -> Text:
    who = _whom(effect, actor)
    n = abs(effect.amount)
    is_gain = effect.amount >= 0
    match effect.what:
        case "price" | "set-price":
            return _price(effect)
        case "blue" | "green":
            if is_gain:
                return Text("{camp} gains {n:vote|votes}", camp=camp_name(effect.what), n=n)
            return Text("{camp} loses {n:vote|votes}", camp=camp_name(effect.what), n=n)
        case "copy":
            return Text("the last card's effects happen again")
        case "cancel":
            return Text("the card just played is cancelled")
        case "none":
            return Text("nothing happens")
        case "cash":
            if is_gain:
                return Text("{who} gets {sum}", who=who, sum=_sum(effect))
            return Text("{who} pays {sum}", who=who, sum=_sum(effect))
        case "set-cash":
            return Text("{who} is left with exactly {n} in cash", who=who, n=n)
        case "hold":
            if is_gain:
                return Text("{who} gets {lot} from the supply", who=who, lot=_lot(effect))
            return Text("{who} returns {lot} to the supply", who=who, lot=_lot(effect))
        case "take" | "give":
            what = _lot(effect) if effect.good else _sum(effect)
            if effect.what == "take":
                return Text("{giver} hands {what} to {taker}", giver=who, what=what, taker=actor)
            return Text("{giver} hands {what} to {taker}", giver=actor, what=what, taker=who)
        case "draw":
            if is_gain:
                return Text("{who} draws {n:event card|event cards}", who=who, n=n)
            return Text("{who} discards {n:event card|event cards}", who=who, n=n)
        case "dividends" | "discount" | "buys" | "plays" | "vote-price" | "trade" | "result":
            if effect.what == "dividends" and not (effect.good or effect.rounds):
                return Text("{who} has dividends × {n} this round", who=who, n=n)
            return lasting(bent_rule(effect, who), effect.rounds or 1)
        case "ban-stocks":
            return Text("{who} may not trade stocks until their turn next ends", who=who)
        case "politics" | "management" | "conscience":
            if is_gain:
                change = Text("{who} has {n} more {trait}", who=who, n=n, trait=trait_name(effect.what))
            else:
                change = Text("{who} has {n} less {trait}", who=who, n=n, trait=trait_name(effect.what))
            return lasting(change, effect.rounds or 1)
        case "mark":
            return lasting(Text("{who} is marked '{mark}'", who=who, mark=effect.text), effect.rounds)
        case "unmark":
            if effect.text:
                return Text("{who} loses the mark '{mark}'", who=who, mark=effect.text)
            return Text("{who} loses every mark", who=who)
    assert_never(effect.what)


def bent_rule(effect: Effect, who: Text | str | None) -> Text:
    """Say how a rule is bent, without saying for how long."""
    n = abs(effect.amount)
    is_gain = effect.amount >= 0
    match effect.what:
        case "dividends" if effect.good:
            return Text("{who} has income × {n} from {good} cards", who=who, n=n, good=_cards(effect.good))
        case "dividends":
            return Text("{who} has dividends × {n}", who=who, n=n)
        case "discount" if effect.good:
            return Text("{who} pays {n} less for each {good} card bought", who=who, n=n, good=_cards(effect.good))
        case "discount":
            return Text("{who} pays {n} less for each good bought", who=who, n=n)
        case "buys" if is_gain:
            return Text("{who} may buy {n:more good|more goods} in a turn", who=who, n=n)
        case "buys":
            return Text("{who} may buy {n:good|goods} fewer in a turn", who=who, n=n)
        case "plays" if is_gain:
            return Text("{who} may play {n:more event card|more event cards} in a turn", who=who, n=n)
        case "plays":
            return Text("{who} may play {n:event card|event cards} fewer in a turn", who=who, n=n)
        case "vote-price":
            size = f"{n}%" if effect.is_percent else n
            if is_gain:
                return Text("{who} pays {size} more for each vote", who=who, size=size)
            return Text("{who} pays {size} less for each vote", who=who, size=size)
        case "trade" if effect.text == "both":
            return Text("{who} may both buy and sell in a turn", who=who)
        case "trade" if effect.good:
            return Text("{who} may neither buy nor sell {good} cards", who=who, good=_cards(effect.good))
        case "trade":
            return Text("{who} may neither buy nor sell", who=who)
    if effect.text == "reverse":
        return Text("the election goes to the camp with fewer votes")
    if effect.text == "tie":
        return Text("the election is a tie whatever the votes")
    return Text("{camp} wins the election whatever the votes", camp=camp_name(str(effect.text)))


def _price(effect: Effect) -> Text:
    word = str(effect.good)
    goods = Text(_EVERY[word]) if word in _EVERY else good_name(word)
    size = f"{abs(effect.amount)}%" if effect.is_percent else abs(effect.amount)
    if effect.what == "set-price":
        return Text("{goods} goes to a price of {size}", goods=goods, size=size)
    if effect.amount >= 0:
        return Text("{goods} rises {size}", goods=goods, size=size)
    return Text("{goods} falls {size}", goods=goods, size=size)


def _cards(word: str) -> Text:
    return Text(_CARDS[word]) if word in _CARDS else good_name(word)


def _lot(effect: Effect) -> Text:
    if effect.good == EVENT_CARDS:
        return Text("{n:event card|event cards}", n=effect.amount)
    return Text("{n} {good}", n=abs(effect.amount), good=good_name(str(effect.good)))


def _sum(effect: Effect) -> Text:
    n = abs(effect.amount)
    if effect.is_percent:
        return Text("{n}% of their own cash", n=n)
    if effect.good:
        return Text("{n} for each {good} card that they hold", n=n, good=_cards(effect.good))
    return Text("{n} in cash", n=n)


def _whom(effect: Effect | Whom, actor: Text | str | None) -> Text | str | None:
    if effect.group:
        return _group(effect.group, actor)
    if effect.player == CROOKS:
        return _group(Group("conscience", "1"), actor)
    if effect.player in (CHOSEN, BLANK):
        return Text("a chosen player")
    if effect.player == "all":
        return Text("every player")
    if effect.player == "others":
        return Text("every other player")
    return effect.player or actor


def _group(group: Group[GroupWord], actor: Text | str | None) -> Text | str | None:
    value = str(group.value)
    match group.word:
        case "self":
            return actor
        case "them":
            return Text("that player")
        case "cash" | "worth" | "politics" | "management" | "number" | "events":
            return Text("everyone whose {figure} is {range}", figure=_figure(group.word), range=_range(value))
        case "conscience" if is_range(value):
            return Text("everyone whose {figure} is {range}", figure=_figure(group.word), range=_range(value))
        case "holds" if ":" in value:
            good, count = value.split(":")
            return Text("everyone whose {figure} is {range}", figure=_figure(good), range=_range(count))
        case "conscience":
            if actor:
                return Text("every other player of conscience {n}", n=value)
            return Text("every player of conscience {n}", n=value)
        case "holds":
            return Text("everyone who holds {good}", good=_cards(value))
        case "most" if value in _ROLE_FIGURES:
            return Text("whoever has the highest {figure}", figure=_figure(value))
        case "least" if value in _ROLE_FIGURES:
            return Text("whoever has the lowest {figure}", figure=_figure(value))
        case "most":
            return Text("whoever has the most {measure}", measure=_measure(value))
        case "least":
            return Text("whoever has the least {measure}", measure=_measure(value))
        case "next":
            return Text("the next player")
        case "backed":
            return Text("everyone who voted for the winning camp")
    assert_never(group.word)


def _measure(word: str) -> Text:
    if word == "cash":
        return Text("cash")
    return Text("total worth") if word == "worth" else _cards(word)
