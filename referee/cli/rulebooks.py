"""The rules as text and JSON, with the designers' rules and our rulings kept apart."""

from collections.abc import Sequence
from typing import Any

from referee.games import kinds
from referee.command.answer import Answer
from referee.text.language import _
from referee.text.layout import pad, wrap
from referee.cli.help import WIDTH
from rulesets.switches import Rule, Rules, describe

Chosen = Sequence[tuple[str, Sequence[Rule]]]  # each kind of game, with the rules to tell


def _rule_text(kind: str, rule: Rule, in_force: Rules) -> str:
    paragraphs = [_(rule.stated)] if rule.stated else []
    if rule.ruling:
        paragraphs.append(_("Our ruling: {ruling}", ruling=_(rule.ruling)))
    for switch in kinds.rulebook(kind).SWITCHES:
        if switch.rule == rule.id:
            paragraphs.append(_("Switch, with its default first: `--rule {switch}`", switch=describe(switch)))
            if switch.key in in_force:
                paragraphs.append(_("In this game: {key}={value}", key=switch.key, value=in_force[switch.key]))
    return "\n".join(wrap(text, WIDTH, pad("" if n else rule.id, 5)) for n, text in enumerate(paragraphs))


def rules_answer(chosen: Chosen, in_force: Rules) -> Answer:
    def text() -> str:
        sections = []
        for kind, rules in chosen:
            if len(rules) > 1:
                sections += [_(kinds.KINDS[kind]), wrap(_(kinds.rulebook(kind).ABOUT), WIDTH)]
            sections += [_rule_text(kind, rule, in_force) for rule in rules]
        return "\n\n".join(sections)

    def rule_data(kind: str, rule: Rule) -> dict[str, Any]:
        switches = [switch for switch in kinds.rulebook(kind).SWITCHES if switch.rule == rule.id]
        return {
            "id": rule.id,
            "kind": kind,
            "stated": {"message": _(rule.stated)} if rule.stated else None,
            "ruling": {"message": _(rule.ruling)} if rule.ruling else None,
            "switches": [
                {"key": switch.key, "default": switch.values[0], "values": switch.values} for switch in switches
            ],
        }

    return Answer(lambda: {"rules": [rule_data(kind, rule) for kind, rules in chosen for rule in rules]}, text)
