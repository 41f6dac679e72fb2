"""War of Election's cards in plain words, to check against what is printed on them."""

from collections.abc import Sequence
from typing import assert_never

from rulesets.effects.describing import Wording, describe_card, with_stand_in, with_x
from rulesets.effects.structure import Unfilled, When
from rulesets.election.cards import COUNCIL, EVERY_DISTRICT, INDEPENDENT, CardWord, Crowd, Effect, Target
from rulesets.election.notation.effects import MOMENTS, parse_effect, with_targets_party
from rulesets.election.notation.targets import parse_printed_whom
from rulesets.errors import N_, InputError, Text

_BLANK = "_"
_RANGES = {
    "power": N_("every candidate {where} whose power is {range}"),
    "level": N_("every candidate {where} whose level is {range}"),
    "share": N_("every candidate {where} whose vote share is {range}"),
}
_RANGE_TESTS = {
    "power": N_("the target's power is {range}"),
    "level": N_("the target's level is {range}"),
    "share": N_("the target's vote share is {range}"),
}
_EXTREMES = {
    "most=power": N_("whoever has the most power {where}"),
    "least=power": N_("whoever has the least power {where}"),
    "most=level": N_("whoever has the highest level {where}"),
    "least=level": N_("whoever has the lowest level {where}"),
}


def describe_words(words: Sequence[CardWord]) -> Text:
    text, *others = describe_card(words, Wording(describe_effect, _test, _moment, _unfilled))
    for other in others:
        text = Text("{first}; {second}", first=text, second=other)
    return text


def _test(crowd: Crowd) -> Text:
    group = crowd.group
    if crowd.district <= 0:
        if crowd.within:
            return Text(_RANGE_TESTS[group.word], range=crowd.within.describe())
        if group.word == "party" and group.value == INDEPENDENT:
            return Text("the target is an independent")
        if group.word == "party" and group.value:
            return Text("the target is of the {party} party", party=group.value)
        if group.word == "colour":
            return Text("the target is {colour}", colour=Text(str(group.value)))
        if group.word in ("self", "chosen", "most", "least"):
            return Text("the target is {whom}", whom=_whom(crowd))
    return Text("the target counts among {whom}", whom=_whom(crowd))


def _moment(when: When) -> Text:
    is_anyone = when.whom and when.whom.group.word == "all"
    who = Text("anyone {where}", where=_where(when.whom.district)) if is_anyone else _whom(when.whom)
    moment = Text(MOMENTS[when.moment], who=who)
    if not when.rounds:
        return moment
    if when.rounds == 1:
        return Text("{moment} during this round", moment=moment)
    return Text("{moment} during this round and {n} more", moment=moment, n=when.rounds - 1)


def describe_word(word: Effect | Unfilled) -> Text:
    return _unfilled(word) if isinstance(word, Unfilled) else describe_effect(word)


def _unfilled(effect: Unfilled) -> Text:
    word = with_targets_party(with_stand_in(effect).word)
    return with_x(describe_effect(parse_effect(word, _as_typed)), effect)


def _as_typed(word: str) -> Target | Crowd:
    try:
        return parse_printed_whom(word)
    except InputError:  # It is a name or a blank, which is shown as it was typed.
        return Target(word, 0)


def describe_effect(effect: Effect) -> Text:
    change = _what(effect)
    if effect.per:
        change = Text("{change}, once for {whom}", change=change, whom=_whom(effect.per))
    return _lasting(change, effect.rounds or (1 if effect.what in ("immune", "silent") else None))


def _lasting(change: Text, rounds: int | None) -> Text:
    """This game has words of its own, since in Chinese its round is 輪, and 回合 is one player's turn."""
    if not rounds:
        return change
    if rounds == 1:
        return Text("{change}, for the rest of this round", change=change)
    return Text("{change}, for this round and {n} more", change=change, n=rounds - 1)


def _what(effect: Effect) -> Text:
    whom = _whom(effect.at)
    match effect.what:
        case "power" if effect.to is not None:
            return Text("{whom} goes to power {n}", whom=whom, n=effect.to)
        case "level" if effect.to is not None:
            return Text("{whom} goes to level {n}", whom=whom, n=effect.to)
        case "power" if effect.percent:
            return _gain(whom, Text("{n}% of their power", n=abs(effect.by)), is_loss=effect.by < 0)
        case "power":
            return _gain(whom, Text("{n} power", n=abs(effect.by)), is_loss=effect.by < 0)
        case "level":
            return _gain(whom, Text("{n:level|levels}", n=abs(effect.by)), is_loss=effect.by < 0)
        case "share" if effect.points:
            size = effect.points.lstrip("+-")
            points = Text("{n:point|points} of vote share", n=int(size) if size.isdecimal() else size)
            return _gain(whom, points, is_loss=effect.points.startswith("-"))
        case "share":
            return Text("{whom} goes to a vote share of {n}%", whom=whom, n=effect.to)
        case "party" if effect.of_target:
            return Text("{whom} joins the target's party", whom=whom)
        case "party" if effect.to == _BLANK:
            return Text("{whom} joins a party that is named", whom=whom)
        case "party" if effect.to == INDEPENDENT:
            return Text("{whom} becomes an independent", whom=whom)
        case "party":
            return Text("{whom} joins the {party} party", whom=whom, party=effect.to)
        case "withdraw":
            return Text("{whom} withdraws", whom=whom)
        case "return":
            return Text("{whom} stands again if withdrawn", whom=whom)
        case "swap":
            return Text("{whom} changes places with {other}", whom=whom, other=_whom(effect.other))
        case "mark":
            return Text("{whom} is marked {mark}", whom=whom, mark=effect.to)
        case "unmark" if effect.to is not None:
            return Text("{whom} loses the mark {mark}", whom=whom, mark=effect.to)
        case "unmark":
            return Text("{whom} loses every mark", whom=whom)
        case "draw":
            player = _player_of(effect.at) if effect.at else Text("the player")
            if effect.by < 0:
                return Text("{player} discards {n:card|cards}", player=player, n=-effect.by)
            return Text("{player} draws {n:card|cards}", player=player, n=effect.by)
        case "votes":
            return _gain(_player_of(effect.at), Text("{n:vote|votes}", n=abs(effect.by)), is_loss=effect.by < 0)
        case "immune":
            return Text("no card can be aimed at {whom}", whom=whom)
        case "silent":
            return Text("{whom} can hold no press conference", whom=whom)
        case "tiebreak":
            return Text("{whom} wins any tie in the count", whom=whom)
        case "popular":
            return Text("the district of {whom} is counted by vote share", whom=whom)
        case "colour":
            return Text("{whom} becomes {colour}", whom=whom, colour=Text(effect.text))
        case "copy":
            return Text("the effects of the last card that landed happen again, as this card's")
        case "cancel":
            return Text("the effects of the card just played are taken back")
        case "boom":
            return Text("the player plays no more this turn")
        case "none":
            return Text("nothing happens")
    assert_never(effect.what)


def _gain(whom: Text, amount: Text, *, is_loss: bool) -> Text:
    if is_loss:
        return Text("{whom} loses {amount}", whom=whom, amount=amount)
    return Text("{whom} gains {amount}", whom=whom, amount=amount)


def _where(district: int) -> Text:
    if district == EVERY_DISTRICT:
        return Text("in each district")
    return Text("in district {n}", n=district) if district else Text("in this district")


def _whom(whom: Target | Crowd | None) -> Text:
    if whom is None:
        return Text("the target")
    where = _where(whom.district)
    if isinstance(whom, Crowd):
        return _crowd(whom, where)
    if whom.player == _BLANK:
        return Text("a candidate who is named")
    if whom.player == COUNCIL:
        return Text("the council card {where}", where=where)
    return Text("{player}'s candidate {where}", player=whom.player, where=where)


def _player_of(whom: Target | Crowd | None) -> Text:
    word = whom.group.word if isinstance(whom, Crowd) and whom.district != EVERY_DISTRICT else None
    if whom is None or word == "owner":
        return Text("the target's player")
    if word == "self":
        return Text("the player")
    if word == "chosen":
        return Text("the chosen player")
    return Text("the player of {whom}", whom=_whom(whom))


def _crowd(crowd: Crowd, where: Text) -> Text:
    group = crowd.group
    match group.word:
        case "self":
            return Text("the player's own candidate {where}", where=where)
        case "owner":
            return Text("the candidate of the target's player {where}", where=where)
        case "chosen":
            return Text("the chosen player's candidate {where}", where=where)
        case "all":
            return Text("every candidate {where}", where=where)
        case "others":
            return Text("every other player's candidate {where}", where=where)
        case "them":
            return Text("that candidate")
        case "power" | "level" | "share":
            assert crowd.within
            return Text(_RANGES[group.word], where=where, range=crowd.within.describe())
        case "party" if group.value == _BLANK:
            return Text("every candidate of a party that is named {where}", where=where)
        case "party" if crowd.of_target:
            return Text("every candidate of the target's party {where}", where=where)
        case "party" if group.value == INDEPENDENT:
            return Text("every independent {where}", where=where)
        case "party":
            return Text("every {party} party candidate {where}", party=group.value, where=where)
        case "colour":
            return Text("every {colour} candidate {where}", colour=Text(str(group.value)), where=where)
        case "most" | "least":
            return Text(_EXTREMES[f"{group.word}={group.value}"], where=where)
    assert_never(group.word)
