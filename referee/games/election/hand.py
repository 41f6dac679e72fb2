"""One player's cards in a dealt War of Election, and what they may do with them."""

from collections.abc import Sequence

from referee.command.answer import Data
from referee.games.election.board import COLOURS
from referee.games.election.plain import describe
from referee.games.election.remarks import mark_reminders
from referee.games.election.sentences import shown
from referee.text.language import _, render
from referee.text.layout import COLUMNS, table, wrap
from rulesets.election.cards import Card, NewsCard
from rulesets.election.choices import choices
from rulesets.election.sight import sight
from rulesets.election.state import State
from rulesets.packs import join_effects


def hand_data(state: State, player: str) -> Data:
    seen = sight(state, player)
    may = choices(seen)
    return {
        "characters": [card.record() for card in seen.characters],
        "news": [{**card.one_copy().record(), "message": describe(card)} for card in seen.news],
        "may": {"task": may.task, "targets": [str(target) for target in may.targets]},
    }


def hand_sections(state: State, player: str) -> list[str]:
    seen = sight(state, player)
    sections = []
    if seen.characters:
        sections.append(_characters(seen.characters))
    if seen.news:
        sections.append(_news(seen.news))
    targets = [
        _("{target} (level {level})", target=str(target), level=seen.table.at(target).level)
        for target in choices(seen).targets
    ]
    if targets:
        sections.append(_("Targets: {targets}", targets=targets))
    if reminders := mark_reminders(seen.table, choices(seen).targets):
        sections.append("\n".join(map(render, reminders)))
    return sections


def _characters(cards: Sequence[Card]) -> str:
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
