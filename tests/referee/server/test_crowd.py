import itertools
from types import SimpleNamespace

from referee.server import crowd
from referee.text.language import in_language


def test_a_page_is_shared_only_in_a_crowd_and_only_for_a_moment(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(crowd, "time", clock)
    monkeypatch.setattr(crowd, "_CROWD", 1)
    numbers = itertools.count(1)
    meanwhile = []

    def make():
        number = next(numbers)
        if number == 3:
            meanwhile.append(page.get())
        return number

    page = crowd.SharedPage(make)
    assert [page.get() for _visitor in range(4)] == [1, 2, 3, 3]
    assert meanwhile == [2]
    with in_language("zh-TW"):
        assert page.get() == 4
    clock.monotonic = lambda: 1
    assert page.get() == 5
