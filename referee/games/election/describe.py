"""War of Election's effects in plain words, to check against a card."""

from collections.abc import Sequence
from typing import assert_never

from referee.text.language import _, render
from rulesets.election.cards import COUNCIL, EVERY_DISTRICT, INDEPENDENT, Crowd, Effect, NewsCard, Target
from rulesets.errors import N_, Text
from rulesets.packs import Card

_EXTREMES = {
    "most=power": N_("whoever has the most power {where}"),
    "least=power": N_("whoever has the least power {where}"),
    "most=level": N_("whoever has the highest level {where}"),
    "least=level": N_("whoever has the lowest level {where}"),
}


def describe(card: Card) -> str:
    return render(_all_of(card.effects)) if isinstance(card, NewsCard) else ""


def in_plain_words(effects: Sequence[Effect]) -> Text:
    return Text("In words: {effects}.", effects=_all_of(effects))


def _all_of(effects: Sequence[Effect]) -> Text:
    text, *others = [_one(effect) for effect in effects]
    for other in others:
        text = Text("{first}; {second}", first=text, second=other)
    return text


def _one(effect: Effect) -> Text:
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


def effects_help() -> str:
    return _(
        "War of Election: an effect is WHAT[@WHOM][~ROUNDS]. They happen left to right.\n"
        "WHAT   power+2 power-2 power=5   the same for level\n"
        "       power+50% power-50%       of the present power, rounded toward zero\n"
        "       share+5 share-5 share=40  vote share, kept within 0 to 100\n"
        "       party=Sun party=none party=target    a party, none, or the target's\n"
        "       withdraw return           out of the race, or back in\n"
        "       swap=Bob/3 swap=self swap=chosen    two cards change places\n"
        "       draw+1 boom none          more cards; no more plays; nothing\n"
        "       mark=immune unmark=immune unmark    a reminder, settled before the count\n"
        "@WHOM  left out                  the card's target\n"
        "       Bob Bob/3 2 Lin council   a player, a seat, a politician, the council\n"
        "       self owner                the player's own; the target's player's\n"
        "       all others                everyone; all but the player's own\n"
        "       party=Sun party=target colour=red   by party, or by card colour\n"
        "       most=power least=power    the same for level; ties all count\n"
        "       chosen                    the player named by --at\n"
        "       A group is those still standing in the target's district. Add /3 for\n"
        "       district 3, or /all for each. @:self is the group, whatever the names.\n"
        "~1     until this round ends, and ~2 the next: for + and - on power and level,\n"
        "       and for marks. Round 6 ends as the count starts.\n"
        "Example: news Ann Bob 5 power-1@party=Sun/all~1 boom --save Blackout"
    )
