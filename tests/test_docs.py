import re
import subprocess

import pytest

from tools.docs import ROOT, environment, pages

PAGES = pages()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_shows_what_the_program_says(page):
    """After a change that is meant, run `make docs` and read the difference."""
    text = page.read_text("utf-8")
    assert text == PAGES[page]()
    for link in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (page.parent / link).exists()


@pytest.mark.parametrize("script", sorted(ROOT.glob("examples/*.sh")), ids=lambda script: script.name)
def test_an_example_runs(script, tmp_path):
    done = subprocess.run(["sh", script], cwd=tmp_path, env=environment(), capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout
