import pytest

import wildodds as wo

DOUBTFUL = [
    lambda: wo.Game(order="flush>quads, straight>quads"),
    lambda: wo.Game().replace(order="flush>quads, straight>quads"),
    lambda: wo.score("2c-5c"),
    lambda: wo.to_numbers(["2c-5c", "AsKs"]),
    lambda: wo.equity(["AsKs", "QdQc"], wo.Game(hand_size=2)),
    lambda: wo.equity_many(["AsKs"] * 3, "2c7dJh", ["QdQc", "JdJc"]),
    lambda: wo.equity([wo.Range("22+"), "AsKs"], "short-deck", board="6c7dJh"),
]


@pytest.mark.parametrize("call", DOUBTFUL)
def test_a_warning_points_at_the_callers_line(call):
    with pytest.warns(wo.WildoddsWarning) as notes:
        call()
    assert {(one.filename, one.lineno) for one in notes} == {
        (__file__, call.__code__.co_firstlineno)
    }
