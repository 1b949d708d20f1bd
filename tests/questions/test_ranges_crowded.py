"""Tables at which hardly any try at dealing the ranges succeeds."""

import pytest

import wildodds as wo

_PAIRS = ("AA", "KK", "QQ", "JJ", "TT", "99", "88", "77", "66", "55")


@pytest.mark.parametrize(
    ("game", "seat", "seats"),
    [("omaha", "20%", 9), ("holdem", "20%", 9), ("holdem", "40%", 20), ("holdem", "22+", 23)],
)
def test_seats_with_one_range_share_the_pot_evenly(game, seat, seats):
    for player in wo.equity([seat] * seats, game, deals=10_000, seed=1).players:
        assert abs(player.equity - 1 / seats) < 2 * player.margin < 0.04


def test_twenty_seats_that_use_up_their_cards():
    """Ten pairs of seats split the cards of a rank each, so the aces tie on a blank board."""
    found = wo.equity(_PAIRS * 2, board="2c2d3h3s4c", deals=1000, seed=1)
    assert [player.equity for player in found.players] == [0.5, *[0] * 9] * 2


def test_six_draw_seats_may_each_have_a_list():
    found = wo.equity(["draws 2"] * 6, "five-card-draw", deals=10_000, seed=1)
    for player in found.players:
        assert abs(player.equity - 1 / 6) < 2 * player.margin < 0.1
