import subprocess


def test_an_answer_may_be_thrown_away(table):
    """Windows takes NUL for a terminal."""
    process = table.spawn("election", "new", "Ann", "Bob", stdout=subprocess.DEVNULL)
    assert (process.communicate()[1], process.returncode) == (b"", 0)
    assert table("status")["seats"] == ["Ann", "Bob"]
