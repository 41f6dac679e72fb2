"""Every placeholder of a sentence is given a value, in the source and in the templates."""

import ast
import string
from itertools import product

import pytest
from jinja2 import Environment, nodes

from tools.messages import ROOT, SENTENCE_ARGUMENTS

# Each of these functions fills in a sentence, which is its argument at this index.
FILLERS = {**SENTENCE_ARGUMENTS, "inside": 0}
del FILLERS["N_"]  # It only marks a sentence.
SCOPES = (ast.Module, ast.FunctionDef)


def placeholders(sentence):
    return {name for _text, name, _spec, _conversion in string.Formatter().parse(sentence) if name}


def nodes_in_scope(scope):
    for child in ast.iter_child_nodes(scope):
        yield child
        if not isinstance(child, SCOPES):
            yield from nodes_in_scope(child)


def sentences_of(node, variables):
    """Return the sentences that an expression may be, as far as its own module tells."""
    match node:
        case ast.Constant(str(sentence)):
            return [sentence]
        case ast.Call(ast.Name("N_"), [marked]):
            return sentences_of(marked, variables)
        case ast.Call(ast.Attribute(table, "get"), [_key, *defaults]):
            choices = [table, *defaults]
        case ast.IfExp(_test, one, other):
            choices = [one, other]
        case ast.Dict(_, choices) | ast.Tuple(choices) | ast.BoolOp(_, choices):
            pass
        case ast.Subscript(_table, ast.Constant()):
            return []  # This picks one sentence, and the others may need more values.
        case ast.Subscript(table):
            choices = [table]
        case ast.Name(name):
            return variables.get(name, [])
        case _:
            return []
    return [sentence for choice in choices for sentence in sentences_of(choice, variables)]


def filled_sentences(scope, outer):
    """Yield the line, the sentence and the names of the values, for each call that fills a sentence in."""
    variables = dict(outer)
    assigned = []  # A variable that is assigned again after it was used starts afresh.
    for node in nodes_in_scope(scope):
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                earlier = variables[name] if name in assigned else []
                variables[name] = earlier + sentences_of(value, variables)
                assigned.append(name)
            case ast.Call(ast.Name(name) | ast.Attribute(_, name), args, keywords) if name in FILLERS:
                given = {keyword.arg for keyword in keywords} | ({"cause"} if name == "inside" else set())
                template = args[FILLERS[name]] if len(args) > FILLERS[name] else None
                if None not in given:  # The names in `**values` are not known.
                    yield from ((node.lineno, sentence, given) for sentence in sentences_of(template, variables))
                if isinstance(template, ast.Name):
                    assigned = [other for other in assigned if other != template.id]
    for node in nodes_in_scope(scope):
        if isinstance(node, SCOPES):
            yield from filled_sentences(node, variables)


def filled_in_template(source):
    for call in Environment().parse(source).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name == "_" and not call.dyn_kwargs:
            first = call.args[0]
            choices = [first.expr1, first.expr2] if isinstance(first, nodes.CondExpr) else [first]
            given = {keyword.key for keyword in call.kwargs}
            yield from ((call.lineno, choice.value, given) for choice in choices if isinstance(choice, nodes.Const))


def missing_values(source, suffix):
    calls = filled_in_template(source) if suffix == ".html" else filled_sentences(ast.parse(source), {})
    return [(line, name) for line, sentence, given in calls for name in sorted(placeholders(sentence) - given)]


def test_every_placeholder_has_a_value():
    missing = []
    for package, suffix in product(("referee", "rulesets", "solvers"), (".py", ".html")):
        for path in (ROOT / package).rglob(f"*{suffix}"):
            missing += [f"{path}:{line}: {name}" for line, name in missing_values(path.read_text("utf-8"), suffix)]
    assert missing == []


@pytest.mark.parametrize(
    ("source", "suffix"),
    [
        ('_("{player} has {n:vote|votes}", player=1, votes=2)', ".py"),
        ('def f():\n    raise RuleError("code", None, "{n} left")', ".py"),
        ('error.inside(N_("Row {n}: {cause}"), row=1)', ".py"),
        ('def f():\n    template = N_("{n}") if a else N_("{m}")\n    return Text(template, m=1)', ".py"),
        ('TABLE = {"a": N_("{m}"), "b": N_("{n}")}\ndef f(key):\n    return _(TABLE[key], m=1)', ".py"),
        ('<p>{{ _("Round {n}", round=1) }}</p>', ".html"),
    ],
)
def test_a_missing_value_is_found(source, suffix):
    assert [name for _line, name in missing_values(source, suffix)] == ["n"]
