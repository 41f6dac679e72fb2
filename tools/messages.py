"""`make messages`: brings the Chinese catalogue up to date with the source, and compiles it."""

import ast
import io
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "referee/text/locale/zh_TW/LC_MESSAGES/referee.po"
COMPILED = SOURCE.with_suffix(".mo")  # committed, so that installing needs no build step

# Each function that takes a sentence, and which of its arguments that is.
SENTENCE_ARGUMENTS = {
    "_": 0,
    "N_": 0,
    "Text": 0,
    "InputError": 1,
    "StorageError": 1,
    "BudgetError": 1,
    "Raced": 1,
    "RuleError": 2,
}


def _sentences(path: Path) -> list[str]:
    """From the syntax tree, because Babel's own extractor skips a call that has an f-string among its values."""
    source = path.read_text("utf-8")
    if path.suffix == ".html":
        calls = Environment().parse(source).find_all(nodes.Call)
        firsts = (call.args[0] for call in calls if isinstance(call.node, nodes.Name) and call.node.name == "_")
        return [first.value for first in firsts if isinstance(first, nodes.Const)]
    marked = (
        node.args[SENTENCE_ARGUMENTS[node.func.id]]
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in SENTENCE_ARGUMENTS
    )
    return [str(node.value) for node in sorted(marked, key=lambda node: node.lineno) if isinstance(node, ast.Constant)]


def extracted() -> dict[str, str]:
    """Every sentence in the program, with the first file that has it."""
    found: dict[str, str] = {}
    for package, pattern in (("rulesets", "*.py"), ("solvers", "*.py"), ("referee", "*.py"), ("referee", "*.html")):
        for path in sorted((ROOT / package).rglob(pattern)):
            for sentence in _sentences(path):
                found.setdefault(sentence, path.relative_to(ROOT).as_posix())
    return found


def catalogue() -> Catalog:
    with SOURCE.open("rb") as file:
        return read_po(file, "zh_TW")


def compiled() -> bytes:
    out = io.BytesIO()
    write_mo(out, catalogue())
    return out.getvalue()


if __name__ == "__main__":
    messages, wanted = catalogue(), extracted()
    known = {message.id: message.string for message in messages if message.id}
    for text in known:
        messages.delete(text)
    for text, path in wanted.items():
        messages.add(text, known.get(text, ""), [(path, 0)]).flags.clear()
    with SOURCE.open("wb") as po:
        write_po(po, messages, width=0, include_lineno=False)
    COMPILED.write_bytes(compiled())
    missing = sum(not known.get(text) for text in wanted)
    print(f"{missing} of {len(wanted)} messages need translating in {SOURCE.relative_to(ROOT)}")
