import random
from fractions import Fraction

import pytest

import brute
import wildodds as wo


@pytest.mark.parametrize("seed", range(40))
def test_what_a_hold_becomes_is_the_oracles(seed):
    size, rng = [5, 5, 8, 3][seed % 4], random.Random(seed)
    game = brute.small_game(seed, size + 13, hand_size=size)
    cards = rng.sample(brute.cards_of(game), size + 1)
    hand, dead, kept = cards[:size], cards[size:], rng.randrange(size + 1)
    found = wo.draw(hand, game, keep=hand[:kept], dead=dead)
    assert brute.counted_cells(found) == brute.cell_counts(game, hand[:kept], hand[kept:] + dead)


def test_opponents_draw_in_a_game_that_has_no_draw():
    asked = {"players": 6, "deals": 50_000, "seed": 1}
    found = wo.draw("Ks Kd 9h 5s 2c", **asked)
    assert found == wo.draw("Ks Kd 9h 5s 2c", wo.Game(draw_rounds=1), **asked)
    best, *others = found.holds
    table = wo.equity(["Ks Kd 9h 5s 2c"], found.game, keep="Ks Kd", **asked).players[0]
    assert (best.keep, best.value, len(others)) == (("Ks", "Kd"), table.equity, 31)


def test_opponents_are_not_dealt_my_wilds():
    game = wo.Game.preset("deuces-wild", players=6)
    assert len(wo.draw("2c 2h Jd 9s 8c", game, deals=100_000, seed=1).holds[0].keep) == 5
    asked = {"deals": 10_000, "seed": 1}
    solved, pat = (wo.equity(["2c 2h Jd 9s 8c"], game, keep=k, **asked) for k in (None, "all"))
    assert solved.players == pat.players


@pytest.mark.parametrize(
    ("left", "misses"), [(1, 35 / 47), (2, 35 * 34 / 47 / 46), (3, 35 * 34 * 33 / 47 / 46 / 45)]
)
def test_a_target_counts_every_draw_to_come(left, misses):
    # Any four, six or eight will do, and a card that is thrown away cannot come again.
    asked = {"to": "8 low", "rounds_left": left, "deals": 400_000, "seed": 1}
    best = wo.draw("7c 5d 3h 2d Ks", "triple-draw", **asked).holds[0]
    assert best.keep == ("7c", "5d", "3h", "2d")
    assert best.value == pytest.approx(1 - misses, abs=2 * best.margin + 1e-12)


def test_a_larger_hand_has_no_share_of_the_pot():
    found = wo.draw("AcKcQcJc9d2d3d", keep="AcKcQcJc9d2d")
    assert (found.value, found.categories["straight_flush"].count) == (None, 1)
    assert "Value" not in str(found)


def test_a_target_and_a_price():
    found = wo.draw("Ks 9s 6s 2s 4d", to="flush", dead="As 7s", pot=50, call=10)
    assert (len(found.holds), found.holds[0].value, found.decision) == (32, 7 / 45, "fold")
    assert found.verdict.startswith("If you need a flush to win, fold: ")


def test_the_classic_table():
    rows = {(row.situation, row.makes): row.probability for row in wo.draw().rows}
    assert rows["a pair", "three_of_a_kind"] == Fraction(1854, 16215)
    assert rows["a pair with a kicker", "two_pair"] == Fraction(186, 1081)
    assert (
        rows["two pair", "full_house"]
        == rows["an inside straight", "straight_or_better"]
        == Fraction(4, 47)
    )
    assert rows["three of a kind", "four_of_a_kind"] == Fraction(2, 47)
    wild = {row.situation: row.probability for row in wo.draw(game=wo.Game(jokers=1)).rows}
    assert (wild["four to a flush"], wild["an open-ended straight"]) == (
        Fraction(10, 48),
        Fraction(9, 48),
    )


@pytest.mark.parametrize(
    ("hand", "more", "cause"),
    [
        ("KcKd9h5s2c", {"keep": "Ks"}, "keep Ks"),
        ("KcKd9h5s2c", {"keep": "KcKc"}, "keep Kc"),
        ("KcKd9h5s2c", {"keep": "Kc", "max_discards": 3}, "max_discards"),
        ([0, 1, 2, 3, 4], {"keep": "", "to": "flush", "dead": range(5, 49)}, "Too few cards"),
        ("Kh9h5h2h", {}, "hand_size is 5"),
        (range(20), {"to": "flush"}, "max_discards"),
        (range(7), {}, "no share of the pot. Give to"),
        (range(7), {"to": "flush", "pot": 9, "call": 1}, "no call or fold"),
        (
            range(0, 40, 4),
            {"game": wo.Game(ranking="deuce-to-seven"), "to": 8},
            "would take.*max_discards",
        ),
        (None, {"keep": "Kc"}, "Give the hand"),
    ],
)
def test_bad_draws(hand, more, cause):
    with pytest.raises(wo.WildoddsError, match=cause):
        wo.draw(hand, **more)


def test_a_games_name_changes_no_answer():
    named, plain = (
        wo.draw("AcKcQcJc9d2d3d", wo.Game(name=name), to="flush", max_discards=1)
        for name in ("Friday", "")
    )
    assert named.holds == plain.holds
