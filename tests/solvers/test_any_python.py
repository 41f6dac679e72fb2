"""A seed gives the same figures on every version of Python."""

import builtins

import pytest


@pytest.mark.parametrize("kind", ["election", "island"])
def test_no_bot_adds_floats_with_sum(table, monkeypatch, kind):
    """`sum` rounds floats in one way before Python 3.12 and in another since. `math.fsum` is exact in both."""
    totals = []
    builtin_sum = builtins.sum

    def recording_sum(*arguments):
        totals.append(builtin_sum(*arguments))
        return totals[-1]

    monkeypatch.setattr(builtins, "sum", recording_sum)
    table(f"simulate {kind} --players 3 --games 2 --seed 1 --pack wild --jobs 1 --bots expert,greedy,random")
    assert totals
    assert [total for total in totals if isinstance(total, float)] == []
