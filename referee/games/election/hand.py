"""One player's cards in a dealt War of Election, and what they may do with them."""

from collections.abc import Sequence

from referee.framework.answer import Data
from referee.games.definition import CardFace, PrintedCard
from referee.games.election.board import COLOURS
from referee.games.election.describe import describe
from referee.games.election.remarks import bearer, mark_reminders
from referee.games.election.sentences import KEYS, shown
from referee.games.election.view import HandView, hand_view
from referee.text.language import _, name_in_language, render
from referee.text.layout import COLUMNS, table, wrap
from rulesets.election.actions import Place
from rulesets.election.cards import Character, NewsCard
from rulesets.election.state import State
from rulesets.game import Action
from rulesets.packs import Card, join_effects


def hand_data(state: State, player: str) -> Data:
    hand = hand_view(state, player)
    return {
        "characters": [card.record() for card in hand.characters],
        "news": [{**card.one_copy().record(), "message": describe(card)} for card in hand.news],
        "may": {"task": hand.task, "targets": [str(target) for target in hand.targets]},
    }


def hand_sections(state: State, player: str) -> list[str]:
    hand = hand_view(state, player)
    sections = []
    if hand.characters:
        sections.append(_characters(hand.characters))
    if hand.news:
        sections.append(_news(hand.news))
    return sections + _aims(state, hand)


def hand_faces(state: State, player: str) -> dict[str, list[CardFace]]:
    hand = hand_view(state, player)
    heading = _("Your line, in districts 1 to 6") if hand.is_laid else _("Your characters")
    return {
        heading: [_character_face(n, card) for n, card in enumerate(hand.characters, 1)],
        _("Your news cards"): [_news_face(card) for card in hand.news],
    }


def hand_options(state: State, player: str) -> list[str]:
    hand = hand_view(state, player)
    if hand.task == "place":
        return [_("Lay one character in each district: tell the referee their six numbers, for districts 1 to 6.")]
    if hand.task == "clarify":
        return _conference(state, hand)
    ending = _("End your turn: say “pass”, or name the cards that you discard.")
    if not hand.targets:
        return [ending]
    return [_("Play a news card: tell the referee its name and its target."), *_aims(state, hand), ending]


def as_typed(state: State, action: Action) -> list[str]:
    if not isinstance(action, Place):
        return action.words()
    unlaid = dict(enumerate(hand_view(state, action.player).characters, 1))
    words = ["place", action.player]
    for card in action.cards:
        number = next(n for n, held in unlaid.items() if held == card)
        del unlaid[number]
        words.append(str(number))
    return words


def _aims(state: State, hand: HandView) -> list[str]:
    """List the candidates that a card may be played on, and their marks."""
    targets = hand.targets
    levels = [_("{target} (level {level})", target=str(target), level=card.level) for target, card in targets.items()]
    aims = [_("Targets: {targets}", targets=levels)] if targets else []
    if reminders := mark_reminders(state, targets):
        aims.append("\n".join(map(render, reminders)))
    return aims


def _conference(state: State, hand: HandView) -> list[str]:
    play = hand.play
    assert play
    assert play.card
    threat = _(
        "{player} has played {card} on {target}: {effects}.",
        player=play.player,
        card=name_in_language(play.card.name),
        target=bearer(state, play.target),
        effects=describe(play.card),
    )
    choice = _(
        "Tell the referee whether you hold a press conference. A die of {level} or more cancels the card.",
        level=state.at(play.target).level,
    )
    return [threat, choice]


def _character_face(number: int, card: Character) -> CardFace:
    values = [f"{_(KEYS['power'])} {card.power}", f"{_(KEYS['level'])} {shown('level', card.level)}"]
    values += [_(COLOURS[card.colour]), shown("party", card.party), shown("share", card.share)]
    return CardFace(number, card.name or "", " · ".join(values), colour=card.colour)


def _news_face(card: NewsCard) -> CardFace:
    return CardFace(None, card.name, f"{_('Die')} {card.die}" if card.die else "", describe(card))


def printed_card(card: Card) -> PrintedCard:
    if isinstance(card, NewsCard):
        return PrintedCard(_("News card"), card.name, {_("Die"): str(card.die or "?")}, describe(card))
    assert isinstance(card, Character)
    figures = {_("Power"): str(card.power), _("Level"): shown("level", card.level)}
    if not card.is_council:
        figures |= {_("Party"): shown("party", card.party), _("Share"): shown("share", card.share)}
    card_type = _("Council card") if card.is_council else _("Character card")
    return PrintedCard(card_type, card.name or "", figures, corner=_(COLOURS[card.colour]), colour=card.colour)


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
