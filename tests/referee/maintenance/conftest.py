import shutil

import pytest

from tests.table import ROOT


@pytest.fixture
def event(table):
    """A file with a tournament (r1t1 over, r1t2 open), dealt games and cards, in format 2."""
    shutil.copy(ROOT / "tests/fixtures/format-2.db", table.file)
    return table
