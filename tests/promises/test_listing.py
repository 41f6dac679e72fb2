from tests.promises.listing import lines, listed


def test_nothing_stored_has_changed_its_meaning():
    """Files that users hold depend on each line. Mend the code, not the listing."""
    assert sorted(listed() - lines()) == []


def test_all_that_is_stored_is_listed():
    """`python -m tests.promises.listing` adds it. From then on it is a promise."""
    assert sorted(lines() - listed()) == []
