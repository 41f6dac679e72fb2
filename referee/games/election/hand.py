"""One player's cards in a dealt War of Election, and what they may do with them."""

from collections.abc import Sequence

from referee.framework.answer import Data
from referee.games.definition import Face, PaperFace
from referee.games.election.board import COLOURS
from referee.games.election.describe import describe
from referee.games.election.remarks import bearer, mark_reminders
from referee.games.election.sentences import KEYS, shown
from referee.text.language import _, name_in_language, render
from referee.text.layout import COLUMNS, table, wrap
from rulesets.election.actions import Place
from rulesets.election.cards import Character, NewsCard
from rulesets.election.dealt.choices import choices
from rulesets.election.dealt.observation import Observation, observe
from rulesets.election.state import State
from rulesets.game import Action
from rulesets.packs import Card, join_effects


def hand_data(state: State, player: str) -> Data:
    seen = observe(state, player)
    may = choices(seen)
    return {
        "characters": [card.record() for card in seen.characters],
        "news": [{**card.one_copy().record(), "message": describe(card)} for card in seen.news],
        "may": {"task": may.task, "targets": [str(target) for target in may.targets]},
    }


def hand_sections(state: State, player: str) -> list[str]:
    seen = observe(state, player)
    sections = []
    if seen.characters:
        sections.append(_characters(seen.characters))
    if seen.news:
        sections.append(_news(seen.news))
    return sections + _aims(seen)


def who_left(state: State) -> Sequence[str]:
    return state.left


def hand_faces(state: State, player: str) -> dict[str, list[Face]]:
    seen = observe(state, player)
    is_laid = player not in seen.state.unplaced
    heading = _("Your line, in districts 1 to 6") if is_laid else _("Your characters")
    return {
        heading: [_character_face(n, card) for n, card in enumerate(seen.characters, 1)],
        _("Your news cards"): [_news_face(card) for card in seen.news],
    }


def hand_options(state: State, player: str) -> list[str]:
    seen = observe(state, player)
    may = choices(seen)
    if may.task == "place":
        return [_("Lay one character in each district: tell the referee their six numbers, for districts 1 to 6.")]
    if may.task == "clarify":
        return _conference(seen)
    ending = _("End your turn: say “pass”, or name the cards that you discard.")
    if not may.targets:
        return [ending]
    return [_("Play a news card: tell the referee its name and its target."), *_aims(seen), ending]


def as_typed(state: State, action: Action) -> list[str]:
    if not isinstance(action, Place):
        return action.words()
    unlaid = dict(enumerate(observe(state, action.player).characters, 1))
    words = ["place", action.player]
    for card in action.cards:
        number = next(n for n, held in unlaid.items() if held == card)
        del unlaid[number]
        words.append(str(number))
    return words


def _aims(seen: Observation) -> list[str]:
    """Whom a card may be played on, and their marks."""
    targets = choices(seen).targets
    levels = [
        _("{target} (level {level})", target=str(target), level=seen.state.at(target).level) for target in targets
    ]
    aims = [_("Targets: {targets}", targets=levels)] if targets else []
    if reminders := mark_reminders(seen.state, targets):
        aims.append("\n".join(map(render, reminders)))
    return aims


def _conference(seen: Observation) -> list[str]:
    play = seen.state.play
    assert play
    assert play.card
    threat = _(
        "{player} has played {card} on {target}: {effects}.",
        player=play.player,
        card=name_in_language(play.card.name),
        target=bearer(seen.state, play.target),
        effects=describe(play.card),
    )
    choice = _(
        "Tell the referee whether you hold a press conference. A die of {level} or more cancels the card.",
        level=seen.state.at(play.target).level,
    )
    return [threat, choice]


def _character_face(number: int, card: Character) -> Face:
    values = [f"{_(KEYS['power'])} {card.power}", f"{_(KEYS['level'])} {shown('level', card.level)}"]
    values += [_(COLOURS[card.colour]), shown("party", card.party), shown("share", card.share)]
    return Face(number, card.name or "", " · ".join(values), colour=card.colour)


def _news_face(card: NewsCard) -> Face:
    return Face(None, card.name, f"{_('Die')} {card.die}" if card.die else "", describe(card))


def paper_face(card: Card) -> PaperFace:
    if isinstance(card, NewsCard):
        return PaperFace(_("News card"), card.name, {_("Die"): str(card.die or "?")}, describe(card))
    assert isinstance(card, Character)
    figures = {_("Power"): str(card.power), _("Level"): shown("level", card.level)}
    if not card.is_council:
        figures |= {_("Party"): shown("party", card.party), _("Share"): shown("share", card.share)}
    card_type = _("Council card") if card.is_council else _("Character card")
    return PaperFace(card_type, card.name or "", figures, corner=_(COLOURS[card.colour]), colour=card.colour)


def _characters(cards: Sequence[Character]) -> str:
    headers = ["#", _("Name"), _("Card"), _("Power"), _("Level"), _("Party"), _("Share")]
    rows = []
    for n, card in enumerate(cards, 1):
        colour = _(COLOURS[card.colour])
        party = shown("party", card.party)
        share = shown("share", card.share)
        rows.append([n, card.name, colour, card.power, card.level, party, share])
    return table(headers, rows, right=(0, 3, 4, 6))


def _news(cards: Sequence[NewsCard]) -> str:
    rows = [[card.name, card.die, join_effects(card.effects)] for card in cards]
    header, rule, *row_lines = table([_("News card"), _("Die"), _("Effect")], rows, right=[1]).split("\n")
    lines = [header, rule]
    for card, row in zip(cards, row_lines, strict=True):
        lines += [row, wrap(describe(card), COLUMNS, "    ")]
    return "\n".join(lines)
