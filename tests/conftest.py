import os

import pytest
from hypothesis import HealthCheck, settings

from referee.games import kinds
from tests.table import Table

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="try many more random games, boards and mistakes")


@pytest.fixture
def thorough(request):
    return request.config.getoption("thorough")


@pytest.fixture(autouse=True)
def _plain_environment(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("REFEREE_", "LC_", "LANG")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("LANG", "C.UTF-8")  # without it, Windows would speak the language of its user


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Table(tmp_path / "referee.db")


@pytest.fixture
def pebbles(table, monkeypatch):
    """A table at which the program knows a fourth game, by one more entry in its list."""
    monkeypatch.setitem(kinds.KINDS, "pebbles", kinds.Listing("Pebbles", "tests.fourth_game.offer"))
    return table
