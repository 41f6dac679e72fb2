"""patch.js by itself, on shapes of page that any template may come to have."""

import pytest

from tests.table import ROOT

BOX = "<input id=box>"


@pytest.fixture
def page(visit):
    page = visit("about:blank")
    page.add_script_tag(path=ROOT / "referee/pages/patch.js")
    return page


def patch(page, body):
    """Gives the body that results, and the one that was sent."""
    script = """(body) => {
      const parse = () => new DOMParser().parseFromString("<body>" + body, "text/html");
      patch(parse());
      return [document.body.innerHTML, parse().body.innerHTML];
    }"""
    return page.evaluate(script, body)


def test_what_is_typed_follows_its_box_wherever_that_moves(page):
    patch(page, f"<section>{BOX}</section>")
    page.locator("#box").focus()
    moves = [
        f"<section>new</section><section class=a>{BOX}</section>",
        f"<p id=a>1</p><div id=b><div id=c>{BOX}</div></div>",
        f"<div id=c><div id=b>{BOX}</div></div><b id=a>2</b>",
        f"<p id=a>twice</p><p id=a>&lt;b&gt;</p><svg viewBox='0 0 9 9'><circle r=1 /></svg>{BOX}",
    ]
    for body in moves:
        page.keyboard.type("x")
        shown, sent = patch(page, body)
        assert shown == sent
    assert page.locator("#box").input_value() == "xxxx"


def test_the_reader_has_the_last_word_only_on_what_they_folded(page):
    def folds(*names, state=""):
        return "".join(f"<details id={name} {state}><summary>{name}</summary></details>" for name in names)

    def unfolded():
        return page.locator("details[open]").all_inner_texts()

    patch(page, folds("a", "b", "c"))
    page.click("#a summary")
    page.dblclick("#b summary")
    patch(page, folds("c", "b", "a"))
    assert unfolded() == ["a"]
    patch(page, folds("a", "b", "c", state="open"))
    assert unfolded() == ["a", "c"]
