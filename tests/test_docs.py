import re
import shutil
import subprocess
import sys

import pytest

from tools.docs import ROOT, environment, needs_shell, pages

PAGES = pages()
EXAMPLES = sorted([*ROOT.glob("examples/*.py"), *ROOT.glob("examples/*.sh")])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_shows_what_the_program_says(page):
    """After a change that is meant, run `make docs` and read the difference."""
    text = page.read_text("utf-8")
    for link in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (page.parent / link).exists()
    if needs_shell(text) and not shutil.which("sh"):
        pytest.skip("the page's commands need sh")
    assert text == PAGES[page]()


@pytest.mark.parametrize("script", EXAMPLES, ids=lambda script: script.name)
def test_an_example_runs(script, tmp_path):
    program = {".py": sys.executable, ".sh": "bash"}[script.suffix]
    if not shutil.which(program):
        pytest.skip(f"the example needs {program}")
    done = subprocess.run([program, script], cwd=tmp_path, env=environment(), capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout
