"""The questions that lead a newcomer to an action in War of Election, one short step at a time.

Every opinion in them is the expert bot's, so a hint never contradicts the screen.
"""

from collections import Counter
from functools import partial
from typing import NamedTuple

from referee.games.election.describe import describe
from referee.games.election.guide.board import city
from referee.games.guide.layout import name_for, short
from referee.games.guide.menus import Option, Question
from referee.text.language import _, name_in_language
from rulesets.dealing import Pass
from rulesets.election.actions import NO_CONFERENCE, TURN_UP, Clarify, Discard, News, Place
from rulesets.election.cards import Character, NewsCard, Target
from rulesets.election.dealt.choices import legal_actions
from rulesets.election.dealt.observation import Observation, observe
from rulesets.election.effects.groups import Aim
from rulesets.election.state import Candidate, State
from rulesets.game import Action
from solvers.election.boards import Move
from solvers.election.evaluator import Evaluator
from solvers.election.expert import expert
from solvers.election.placement import best_line
from solvers.election.prospects import wind_chance


def first_question(state: State, player: str) -> Question:
    seen = observe(state, player)
    questions = _Questions(seen)
    task = legal_actions(seen).task
    assert task
    return {"place": questions.line, "news": questions.turn, "clarify": questions.conference}[task]()


def automatic(state: State, player: str) -> Action | None:
    seen = observe(state, player)
    if legal_actions(seen).task != "clarify":
        return None
    return expert(seen).action


def _verdict(gain: float) -> str:
    if not gain:
        return ""
    return _("helps you") if gain > 0 else _("hurts you")


def _power_and_level(card: Character | Candidate) -> str:
    return _("power {power}, level {level}", power=card.power, level=card.level)


def _in_words(card: NewsCard, copies: int = 1) -> str:
    name = name_in_language(card.name) + (f" ×{copies}" if copies > 1 else "")
    return _("{card}: {effects}", card=name, effects=describe(card))


class _Questions(NamedTuple):
    seen: Observation

    def line(self) -> Question:
        line = best_line(self.seen)
        detail = [
            _("{n} {city}: {name}", n=n, city=city(self.seen.state.city(n)), name=name_in_language(card.name or ""))
            for n, card in enumerate(line, 1)
        ]
        options = [
            Option(_("Lay them as suggested"), Place(self.seen.player, line), detail),
            Option(_("Choose a character for each district myself…"), partial(self._lay, ())),
        ]
        return Question(_("Lay one character in each district, face down."), options)

    def _lay(self, laid: tuple[Character, ...]) -> Question:
        unlaid = [card for card in legal_actions(self.seen).characters if card not in laid]
        unlaid.sort(key=lambda card: -card.power)
        options = []
        for card in unlaid:
            label = (name_in_language(card.name or ""), _power_and_level(card))
            rest = [other for other in unlaid if other is not card]
            if len(rest) > 1:
                options.append(Option(label, partial(self._lay, (*laid, card))))
            else:
                options.append(Option(label, Place(self.seen.player, (*laid, card, *rest))))
        district = len(laid) + 1
        question = _("Who stands in district {n}, {city}?", n=district, city=city(self.seen.state.city(district)))
        if len(unlaid) == 2:
            question += " " + _("The other goes to district 6.")
        return Question(question, options)

    def turn(self) -> Question:
        may = legal_actions(self.seen)
        endings = [Option(_("End my turn"), Pass(self.seen.player))]
        if may.news:
            endings.append(Option(_("Discard some cards, and end my turn…"), partial(self._discard, ())))
        if not may.targets:
            return Question(_("You can play no more cards this turn."), endings)
        cards = [Option(_in_words(card, n), partial(self._target, card)) for card, n in Counter(may.news).items()]
        return Question(_("Play a news card, or end your turn."), cards, endings)

    def _target(self, card: NewsCard) -> Question:
        """List first the targets where the card helps most, then the seat's own, then the lowest levels."""
        player = self.seen.player
        state = self.seen.state
        targets = sorted(
            legal_actions(self.seen).targets, key=lambda target: (target.player != player, state.at(target).level)
        )
        judge = Evaluator(state, player)
        gains = {target: judge.gain(Move(card, Aim(player, target))) for target in targets if not card.needs_chosen}
        targets.sort(key=lambda target: gains.get(target, 0), reverse=True)
        options = []
        for target in targets:
            label = (*self._cells(target), self._chance(target), _verdict(gains.get(target, 0)))
            if card.needs_chosen:
                options.append(Option(label, partial(self._chosen, card, target)))
            else:
                options.append(Option(label, News(player, target, TURN_UP, card=card)))
        return Question(_("{card}. On whose candidate?", card=_in_words(card)), options)

    def _cells(self, target: Target) -> tuple[str, str]:
        who = name_for(target.player, self.seen.player)
        if self.seen.state.rules["targets"] == "any":
            who = _("D{n}", n=target.district) + " " + who
        return who, _power_and_level(self.seen.state.at(target))

    def _chance(self, target: Target) -> str:
        """Say how likely the card is to land (E7, E8), as if the deck were a fair die."""
        wind = wind_chance(self.seen.state.at(target).level)
        if target.player == self.seen.player or self.seen.state.at(target).has("silent"):
            return _("lands {chance}", chance=f"{wind:.0%}")
        return _("lands {chance}, {opposed} if opposed", chance=f"{wind:.0%}", opposed=f"{wind * (1 - wind):.0%}")

    def _chosen(self, card: NewsCard, target: Target) -> Question:
        player = self.seen.player
        state = self.seen.state
        standing = [name for name, candidate in state.field(target.district).items() if not candidate.withdrawn]
        judge = Evaluator(state, player)
        gains = {name: judge.gain(Move(card, Aim(player, target, Target(name, 0)))) for name in standing}
        standing.sort(key=lambda name: gains[name], reverse=True)
        options = []
        for name in standing:
            label = (*self._cells(Target(name, target.district)), _verdict(gains[name]))
            options.append(Option(label, News(player, target, TURN_UP, card=card, chosen=Target(name, 0))))
        return Question(_("{card}. Who is the chosen player?", card=_in_words(card)), options)

    def _discard(self, picked: tuple[NewsCard, ...]) -> Question:
        kept = Counter(legal_actions(self.seen).news) - Counter(picked)
        options = [Option(_in_words(card, n), partial(self._discard, (*picked, card))) for card, n in kept.items()]
        if not picked:
            return Question(_("Discard which card? You draw new ones on your next turn."), options)
        names = tuple(card.name for card in picked)
        done = _("Done: discard {n:card|cards} and end my turn", n=len(names))
        question = _("Discarding {cards}. Any more?", cards=[*map(name_in_language, names)])
        return Question(question, [Option(done, Discard(self.seen.player, names)), *options])

    def conference(self) -> Question:
        state = self.seen.state
        play = state.play
        assert play and play.card
        cancels = wind_chance(state.at(play.target).level)
        options = [
            Option(
                _("Hold a press conference: {chance} to cancel the card", chance=f"{cancels:.0%}"), Clarify(TURN_UP)
            ),
            Option(_("Let the card take effect"), Clarify(NO_CONFERENCE)),
        ]
        if expert(self.seen).action == Clarify(NO_CONFERENCE):
            options.reverse()
        question = _(
            "{player} plays on your candidate in district {n}. {card}.",
            player=short(play.player),
            n=play.target.district,
            card=_in_words(play.card),
        )
        if play.chosen:
            question += " " + _("The chosen player is {player}.", player=short(play.chosen.player))
        return Question(question, options)
