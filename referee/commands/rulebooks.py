"""The rules as text and JSON, with the designers' rules, our rulings and our house rules kept apart."""

from collections.abc import Mapping, Sequence

from referee.commands.help import WIDTH
from referee.framework.answer import Answer, Data
from referee.games import kinds
from referee.text.language import _
from referee.text.layout import pad, wrap
from rulesets.errors import Text
from rulesets.switches import Rule, Rules, Switch, describe
from rulesets.words import pick, spellings

Chosen = Mapping[str, Sequence[Rule]]  # the rules to tell, of each kind of game


def choose_rules(subject: str | None) -> Chosen:
    """Return every rule, or one game's rules, or the rule with this id."""
    books = {kind: kinds.load(kind).rulebook().RULES for kind in kinds.KINDS}
    books = {kind: rules for kind, rules in books.items() if rules}
    if subject is None:
        return books
    ids = [rule.id for rules in books.values() for rule in rules]
    name = pick(subject, Text("game or rule"), spellings((*books, *ids)), prefix=False)
    return {kind: [rule for rule in rules if name in (kind, rule.id)] for kind, rules in books.items()}


def switches_on(kind: str, rule: Rule) -> list[Switch]:
    return [switch for switch in kinds.ruleset(kind).SWITCHES if switch.rule == rule.id]


def _rule_text(kind: str, rule: Rule, in_force: Rules) -> str:
    paragraphs = [_(rule.stated)] if rule.stated else []
    if rule.ruling:
        paragraphs.append(_("Our ruling: {ruling}", ruling=_(rule.ruling)))
    for switch in switches_on(kind, rule):
        if switch.house:
            paragraphs.append(_("A house rule, not the designers': {rule}", rule=_(switch.house)))
        paragraphs.append(_("Switch, with its default first: `--rule {switch}`", switch=describe(switch)))
        if switch.key in in_force:
            paragraphs.append(_("In this game: {key}={value}", key=switch.key, value=in_force[switch.key]))
    first, *others = paragraphs
    return "\n".join([wrap(first, WIDTH, pad(rule.id, 5)), *(wrap(text, WIDTH, pad("", 5)) for text in others)])


def _switch_data(switch: Switch) -> Data:
    return {"key": switch.key, "default": switch.values[0], "values": switch.values}


def _rule_data(kind: str, rule: Rule) -> Data:
    switches = switches_on(kind, rule)
    return {
        "id": rule.id,
        "kind": kind,
        "stated": {"message": _(rule.stated)} if rule.stated else None,
        "ruling": {"message": _(rule.ruling)} if rule.ruling else None,
        "switches": [_switch_data(switch) for switch in switches if not switch.house],
        "house_rules": [{**_switch_data(switch), "message": _(switch.house)} for switch in switches if switch.house],
    }


def rules_answer(chosen: Chosen, in_force: Rules) -> Answer:
    def text() -> str:
        sections = []
        for kind, rules in chosen.items():
            if len(rules) > 1:
                sections += [_(kinds.title(kind)), wrap(_(kinds.load(kind).rulebook().ABOUT), WIDTH)]
            sections += [_rule_text(kind, rule, in_force) for rule in rules]
        return "\n\n".join(sections)

    return Answer(lambda: {"rules": [_rule_data(kind, rule) for kind, rules in chosen.items() for rule in rules]}, text)
