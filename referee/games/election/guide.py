"""War of Election for a newcomer: the questions that `play` asks, one short step at a time."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from functools import partial
from random import Random
from typing import NamedTuple

from referee.games.election.describe import describe
from referee.games.election.guide_board import board, character_cells, city, power_and_level, standing_cells
from referee.games.election.guide_lessons import goal, lessons
from referee.games.election.guide_news import sentence
from referee.games.guide import LABEL_COLUMNS, LINES, Menu, Option
from referee.games.guide_layout import aligned, paged, short
from referee.text.language import _, name_in_language
from rulesets.dealing import Pass
from rulesets.election.actions import NO_CONFERENCE, TURN_UP, Clarify, Discard, News, Place
from rulesets.election.cards import DISTRICTS, Character, NewsCard, Target
from rulesets.election.dealt.choices import choices
from rulesets.election.dealt.observation import Observation, observe
from rulesets.election.effects.apply import apply_effects
from rulesets.election.effects.groups import Aim
from rulesets.election.effects.lapses import as_counted
from rulesets.election.state import State
from rulesets.errors import RuleError
from rulesets.game import Action
from solvers.election.bots import greedy
from solvers.election.prospects import Prospects, wind_chance

__all__ = ["automatic", "board", "goal", "hand", "lessons", "menu", "sentence"]

Gain = tuple[float, Decimal]  # votes to expect in all districts, and then vote share, which only breaks ties
_NO_GAIN: Gain = (0, Decimal())


def hand(state: State, player: str) -> list[str]:
    """The characters, until they are turned up. News cards are shown as the options."""
    seen = observe(state, player)
    if not seen.characters:
        return []
    line = _suggested(seen) if seen.is_awaited else seen.characters
    where = _("Suggested for") if seen.is_awaited else _("District")
    header = [_("Your characters"), _("Card"), _("Power"), _("Level"), _("Party"), _("Share"), where]
    rows = [[*character_cells(card), f"{n} {city(seen.state, n)}"] for n, card in enumerate(line, 1)]
    return aligned([header, *rows], left=(0, 1, 4, 6))


def menu(state: State, player: str) -> Menu:
    seen = observe(state, player)
    steps = _Steps(seen, LINES - len(board(state, player)) - len(hand(state, player)))
    task = choices(seen).task
    assert task
    return {"place": steps.line, "news": steps.turn, "clarify": steps.conference}[task]()


def automatic(state: State, player: str) -> Action | None:
    seen = observe(state, player)
    if choices(seen).task != "clarify":
        return None
    return Clarify(TURN_UP if _is_unwelcome(seen) else NO_CONFERENCE)


def _suggested(seen: Observation) -> Sequence[Character]:
    placing = greedy(seen, Random(seen.player))
    assert isinstance(placing, Place)
    return placing.cards


def _gain(seen: Observation, aim: Aim, card: NewsCard) -> Gain:
    """What the card would bring this seat if it landed, by a bot's rough guess."""
    try:
        after, _events = apply_effects(seen.state, aim, card.effects, "E9")
    except RuleError:  # past the limit on numbers
        after = seen.state
    votes, share = _outlook(after, seen.player)
    votes_before, share_before = _outlook(seen.state, seen.player)
    return votes - votes_before, share - share_before


def _outlook(table: State, player: str) -> Gain:
    counted = as_counted(table)
    votes = sum(Prospects(counted, player, district).now for district in DISTRICTS)
    return votes, sum((Decimal(candidate.share or 0) for candidate in table.lines[player]), Decimal())


def _is_unwelcome(seen: Observation) -> bool:
    """A card that seems to change nothing is trusted only if it is the seat's own."""
    play = seen.state.play
    assert play and play.card
    gain = _gain(seen, Aim(play.player, play.target, play.chosen), play.card)
    return play.player != seen.player if gain == _NO_GAIN else gain < _NO_GAIN


def _verdict(gain: Gain) -> str:
    if gain == _NO_GAIN:
        return ""
    return _("helps you") if gain > _NO_GAIN else _("hurts you")


def _in_words(card: NewsCard, copies: int = 1) -> str:
    name = name_in_language(card.name) + (f" ×{copies}" if copies > 1 else "")
    return _("{card}: {effects}", card=name, effects=describe(card))


class _Steps(NamedTuple):
    seen: Observation
    lines: int  # that the board and the hand leave

    def line(self) -> Menu:
        options = [
            Option(_("Lay them as suggested"), Place(self.seen.player, tuple(_suggested(self.seen)))),
            Option(_("Choose a character for each district myself…"), partial(self._lay, ())),
        ]
        return paged(self.lines, _("Lay one character in each district, face down."), options)

    def _lay(self, laid: tuple[Character, ...]) -> Menu:
        unlaid = [card for card in choices(self.seen).characters if card not in laid]
        unlaid.sort(key=lambda card: -card.power)
        labels = aligned([[short(name_in_language(card.name or "")), power_and_level(card)] for card in unlaid], (0, 1))
        options = []
        for label, card in zip(labels, unlaid, strict=True):
            rest = [other for other in unlaid if other is not card]
            if len(rest) > 1:
                options.append(Option(label, partial(self._lay, (*laid, card))))
            else:
                options.append(Option(label, Place(self.seen.player, (*laid, card, *rest))))
        district = len(laid) + 1
        question = _("Who stands in district {n}, {city}?", n=district, city=city(self.seen.state, district))
        if len(unlaid) == 2:
            question += " " + _("The other goes to district 6.")
        return paged(self.lines, question, options)

    def turn(self) -> Menu:
        may = choices(self.seen)
        endings = [Option(_("End my turn"), Pass(self.seen.player))]
        if may.news:
            endings.append(Option(_("Discard some cards, and end my turn…"), partial(self._discard, ())))
        if not may.targets:
            return paged(self.lines, _("You can play no more cards this turn."), endings)
        cards = [Option(_in_words(card, n), partial(self._target, card)) for card, n in Counter(may.news).items()]
        return paged(self.lines, _("Play a news card, or end your turn."), cards, endings)

    def _target(self, card: NewsCard) -> Menu:
        """Where it would help most comes first; among equals, the seat's own candidate and then the lowest level."""
        player = self.seen.player
        table = self.seen.state
        targets = sorted(
            choices(self.seen).targets, key=lambda target: (target.player != player, table.at(target).level)
        )
        gains = {target: _gain(self.seen, Aim(player, target), card) for target in targets if not card.needs_chosen}
        targets.sort(key=lambda target: gains.get(target, _NO_GAIN), reverse=True)
        rows = [
            [*standing_cells(table, target, player), self._chance(target), _verdict(gains.get(target, _NO_GAIN))]
            for target in targets
        ]
        options = []
        for label, target in zip(aligned(rows, range(4), LABEL_COLUMNS), targets, strict=True):
            if card.needs_chosen:
                options.append(Option(label, partial(self._chosen, card, target)))
            else:
                options.append(Option(label, News(player, target, TURN_UP, card=card)))
        return paged(self.lines, _("{card}. On whose candidate?", card=_in_words(card)), options)

    def _chance(self, target: Target) -> str:
        """E7 and E8, as if the deck were a fair die."""
        wind = wind_chance(self.seen.state.at(target).level)
        if target.player == self.seen.player:
            return _("lands {chance}", chance=f"{wind:.0%}")
        return _("lands {chance}, {opposed} if opposed", chance=f"{wind:.0%}", opposed=f"{wind * (1 - wind):.0%}")

    def _chosen(self, card: NewsCard, target: Target) -> Menu:
        player = self.seen.player
        table = self.seen.state
        standing = [name for name, candidate in table.field(target.district).items() if not candidate.withdrawn]
        gains = {name: _gain(self.seen, Aim(player, target, Target(name, 0)), card) for name in standing}
        standing.sort(key=lambda name: gains[name], reverse=True)
        rows = [
            [*standing_cells(table, Target(name, target.district), player), _verdict(gains[name])] for name in standing
        ]
        options = [
            Option(label, News(player, target, TURN_UP, card=card, chosen=Target(name, 0)))
            for label, name in zip(aligned(rows, range(3), LABEL_COLUMNS), standing, strict=True)
        ]
        return paged(self.lines, _("{card}. Who is the chosen player?", card=_in_words(card)), options)

    def _discard(self, picked: tuple[NewsCard, ...]) -> Menu:
        kept = Counter(choices(self.seen).news) - Counter(picked)
        options = [Option(_in_words(card, n), partial(self._discard, (*picked, card))) for card, n in kept.items()]
        if not picked:
            return paged(self.lines, _("Discard which card? You draw new ones on your next turn."), options)
        names = tuple(card.name for card in picked)
        done = _("Done: discard {n:card|cards} and end my turn", n=len(names))
        question = _("Discarding {cards}. Any more?", cards=[*map(name_in_language, names)])
        return paged(self.lines, question, [Option(done, Discard(self.seen.player, names)), *options])

    def conference(self) -> Menu:
        table = self.seen.state
        play = table.play
        assert play and play.card
        cancels = wind_chance(table.at(play.target).level)
        options = [
            Option(
                _("Hold a press conference: {chance} to cancel the card", chance=f"{cancels:.0%}"), Clarify(TURN_UP)
            ),
            Option(_("Let the card take effect"), Clarify(NO_CONFERENCE)),
        ]
        if not _is_unwelcome(self.seen):
            options.reverse()
        question = _(
            "{player} plays on your candidate in district {n}. {card}.",
            player=short(play.player),
            n=play.target.district,
            card=_in_words(play.card),
        )
        if play.chosen:
            question += " " + _("The chosen player is {player}.", player=short(play.chosen.player))
        return paged(self.lines, question, options)
