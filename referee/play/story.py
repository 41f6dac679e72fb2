"""What has happened in a dealt game, and its rules, as a newcomer reads them. Only what `log` shows is told."""

from collections.abc import Sequence

from referee.games import kinds
from referee.games.common.render import event_sentences, without_echoes
from referee.games.common.secrets import public
from referee.journal.entries import Note
from referee.journal.position import Played, Position
from referee.play.lines import BLANK, Line, styled
from referee.text.language import _, without_rule_ids


def entry_lines(played: Played, now: Position) -> list[Line]:
    """Say what one entry did."""
    action = public(played.entry, now).action
    page = kinds.load(now.kind).page
    guide = kinds.card_game(now.kind).guide()
    with without_rule_ids():
        sentences = [guide.sentence(event) for event, _sentence in without_echoes(event_sentences(played))]
    if isinstance(action, Note):
        sentences = [_("Note: {text}", text=action.text)]
    elif page and (introduction := page().introduction(action)):
        sentences.insert(0, introduction)
    return styled("\n".join(filter(None, sentences)))


def lesson_lines(text: str) -> list[Line]:
    return styled(_("Rule: {rule}", rule=text), "lesson")


def rules_lines(kind: str, opening: Sequence[str]) -> list[Line]:
    """Give some paragraphs in plain words, and then the whole rulebook."""
    rulebook = kinds.load(kind).rulebook()
    lines: list[Line] = []
    for paragraph in opening:
        lines += [*styled(paragraph, "lesson"), BLANK]
    lines += [*styled(_("All the rules"), "title"), *styled(_(rulebook.ABOUT))]
    for rule in rulebook.RULES:
        lines += styled(f"{rule.id} {_(rule.stated)}")
        if rule.ruling:
            lines += styled("  " + _("Our ruling: {ruling}", ruling=_(rule.ruling)))
    return lines
