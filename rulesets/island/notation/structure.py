"""From typed words to a whole card, with its blanks, conditions and moments."""

import re
from collections.abc import Iterable, Sequence

from rulesets.effects import grammar
from rulesets.effects.structure import If, Notation, Unfilled, When, parse_card
from rulesets.effects.values import BlankKind
from rulesets.errors import N_, InputError, Text
from rulesets.island.cards import CHOSEN, CROOKS, GROUPS, Aimed, Effect, Effects, Whom, spelled_out
from rulesets.island.notation.effects import MARKS, parse_effect, parse_goods_word, parse_test, parse_whom
from rulesets.island.switches import listed
from rulesets.island.words import CAMP_SPELLINGS
from rulesets.packs import split_effects
from rulesets.words import aliases, fold, pick

NEXT_TURN = "next-turn"
MOMENTS = {
    "turn": N_("{who} starts a turn"),
    NEXT_TURN: N_("{who} next starts a turn"),
    "buy": N_("{who} buys one {only} card"),
    "sell": N_("{who} sells one {only} card"),
    "vote": N_("{who} buys a vote for {only}"),
    "event": N_("{who} plays an event card"),
    "count": N_("the votes are about to be counted"),
    "settle": N_("the round is settled"),
    "end": N_("the game ends"),
}
NOBODYS_MOMENTS = ("count", "settle", "end")

_MOMENT_NAMES = aliases(
    {
        "turn": "輪到 轮到",
        NEXT_TURN: "下次輪到 下次轮到",
        "count": "開票 开票",
        "buy": "買 買進 买 买进",
        "sell": "賣 賣出 卖 卖出",
        "vote": "投票 買票 买票",
        "event": "事件",
        "settle": "結算 结算",
        "end": "終局 终局 結束 结束",
    }
)
_MARK_START = rf"(?i)(?:^|[,，、\s])(?=(?:{'|'.join(MARKS)})\s*[=＝])"
_EXAMPLES = {"good": "gold", "camp": "blue", "target": "all"}


def parse_effects(words: Iterable[str], seats: Sequence[str]) -> Effects:
    notation = Notation(
        parse_effect=lambda word: parse_effect(word, seats),
        parse_test=lambda word: parse_test(word, seats),
        moments=MOMENTS,
        blank_kind=lambda before, after: _blank_kind(before, after, seats),
        example_target="all",
        check_moment=lambda when: _check_moment(when, seats),
    )
    card = with_aims(parse_card(_spelled(words), notation), seats)
    _check_places(card, seats)
    return card


def parse_card_effects(text: str) -> Effects:
    """Parse the effects that a card has in any game, which name no player."""
    return parse_effects(split_effects(text) or [""], ())


def _spelled(words: Iterable[str]) -> list[str]:
    """Split the words into pieces, and put each moment's English name in place of its Chinese one."""
    pieces = [piece for word in words for piece in _pieces(word)]
    for place, piece in enumerate(pieces):
        name = re.split("[=@~]", fold(piece))[0]
        if place and fold(pieces[place - 1]) in ("when", "當", "当") and name in _MOMENT_NAMES:
            pieces[place] = _MOMENT_NAMES[name] + piece[len(name) :]
    return pieces


def _pieces(word: str) -> list[str]:
    """Effects may be joined with commas, but a player's name or a mark's text is left whole."""
    if "@" in fold(word):
        return [word]
    before, *mark = re.split(_MARK_START, word, maxsplit=1)
    return listed([before]) + mark or [word]


def _blank_kind(before: str, after: str, seats: Sequence[str]) -> BlankKind | None:
    _what, at, whom = before.partition("@")
    if at and not whom:
        return None if grammar.names_player("_" + after.partition("~")[0], seats) else "target"
    if at:
        return "good" if whom.endswith("=") else None
    name = before.partition("=")[0]
    if name in MARKS:
        return None
    if before.endswith("=") and name in ("result", "選舉結果", "选举结果", "結果", "结果"):
        return "camp"
    return "amount" if before.endswith(("+", "-", "=")) else "good"


def _check_moment(when: When, seats: Sequence[str]) -> When:
    only = when.only
    if only is not None and when.moment == "vote":
        only = pick(only, Text("camp"), CAMP_SPELLINGS)
    elif only is not None:
        only = parse_goods_word(only) if when.moment in ("buy", "sell") else None
    has_stray_whom = when.whom is not None and when.moment in NOBODYS_MOMENTS
    if has_stray_whom or (when.only is not None and not only):
        raise InputError(
            "bad_effect",
            "`{word}` is not a moment. The nearest that works is `{near}`; `help effects` has them all.",
            word=str(when),
            near=str(When(when.moment, rounds=when.rounds)),
        )
    return when._replace(only=only, whom=None if when.whom is None else parse_whom(when.whom, seats))


def example_of(effect: Unfilled, seats: Sequence[str]) -> Effect:
    """Return the effect with some value in each blank."""
    return parse_effect(effect.filled([_EXAMPLES.get(slot.kind, "1") for slot in effect.slots]), seats)


def with_aims(card: Effects, seats: Sequence[str]) -> Effects:
    """Take the name, or `@chosen`, out of the text of each unfilled effect that has one."""
    words = []
    for word in card:
        if isinstance(word, Unfilled) and (player := example_of(word, seats).player) and player not in GROUPS:
            what, _whom, rounds = grammar.split_effect(word.word, seats)
            word = Aimed(word._replace(word=grammar.join_effect(what, CHOSEN, rounds)), player)
        words.append(word)
    return tuple(words)


def _with_examples(card: Effects, seats: Sequence[str]) -> Effects:
    return tuple(example_of(word, seats) if isinstance(word, Unfilled) else word for word in spelled_out(card))


def _check_places(card: Effects, seats: Sequence[str]) -> None:
    """`@them` needs a moment that somebody brings about, and `cancel` needs a card that was just played."""
    moment = None
    for word in _with_examples(card, seats):
        whom = word.whom if isinstance(word, When) else word.test if isinstance(word, If) else word
        is_them = isinstance(whom, Effect | Whom) and whom.group is not None and whom.group.word == "them"
        if is_them and (whom is not word or moment in (None, *NOBODYS_MOMENTS)):
            raise InputError(
                "bad_effect", "@them is whoever brings a moment about, as in `when buy@others cash-1@them`."
            )
        if isinstance(word, When):
            moment = word.moment
        if word == Effect("cancel") and moment not in (None, "event"):
            raise InputError("bad_effect", "`cancel` can wait only for an event, as in `when event@others cancel`.")


def parse_correction(words: Sequence[str], seats: Sequence[str]) -> Effects:
    """Nobody plays a correction, so its words must say whom they concern."""
    card = parse_effects(words, seats)
    for word in _with_examples(card, seats):
        if isinstance(word, Effect):
            _check_corrects(word, seats)
        elif isinstance(word, When) and word.moment not in NOBODYS_MOMENTS and not _says_whom(word.whom, seats):
            raise _say_whom(word._replace(whom=seats[0]))
        elif isinstance(word, If) and isinstance(word.test, Whom):
            raise _needs_player(word)
    return card


def _check_corrects(effect: Effect, seats: Sequence[str]) -> None:
    if effect.what in ("copy", "cancel"):
        raise _needs_player(effect)
    if effect.is_transfer:
        what = {None: "cash", "events": "draw"}.get(effect.good, f"hold.{effect.good}")
        raise InputError(
            "bad_effect",
            "A transfer needs someone to play it. Correct both sides, as in `{loss:q} {gain:q}`.",
            loss=f"{what}-{effect.amount}@{seats[0]}",
            gain=f"{what}+{effect.amount}@{seats[1]}",
        )
    if effect.is_personal and not _says_whom(effect, seats):
        raise _say_whom(effect._replace(player=seats[0], group=None))


def _needs_player(word: object) -> InputError:
    return InputError("bad_effect", "`{word}` needs someone to play it. Use `event` or `skill`.", word=str(word))


def _say_whom(example: Effect | When) -> InputError:
    effect = str(example).removeprefix("when ")
    return InputError("bad_effect", "Say whom it concerns, as in `{effect:q}`, or with @all.", effect=effect)


def _says_whom(whom: Effect | Whom | None, seats: Sequence[str]) -> bool:
    if whom and whom.group:
        return whom.group.word != "self"
    return whom is not None and whom.player in (*seats, "all", CROOKS)
