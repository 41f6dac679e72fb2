from tests.promises.commands import lines, listed


def test_no_command_option_or_error_code_has_gone():
    """Users' scripts depend on each line. Mend the code, not the listing."""
    assert sorted(listed() - lines()) == []
