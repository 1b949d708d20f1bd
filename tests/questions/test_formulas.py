import math
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wildodds as wo
from wildodds.text.quantities import read_chance


@given(st.integers(1, 10), st.data())
def test_chance_is_a_count_of_draws(unseen, data):
    outs, draws, hits = (data.draw(st.integers(0, unseen)) for _ in range(3))
    counts = [sum(card < outs for card in drawn) for drawn in combinations(range(unseen), draws)]
    for how, holds in (
        ("at_least", hits.__le__),
        ("exactly", hits.__eq__),
        ("at_most", hits.__ge__),
    ):
        found = wo.chance(unseen=unseen, outs=outs, draws=draws, **{how: hits})
        assert found.probability == Fraction(sum(map(holds, counts)), len(counts))
    assert found.distribution == tuple(
        Fraction(counts.count(k), len(counts)) for k in range(min(outs, draws) + 1)
    )


def test_seen_cards_and_the_rule_of_four():
    assert wo.chance(unseen=47, outs=9, draws=1, seen_outs=1).probability == Fraction(8, 46)
    assert wo.chance(unseen=47, outs=9, draws=1, seen_blanks=1).probability == Fraction(9, 46)
    text = str(wo.chance(unseen=47, outs=9, draws=2))
    assert all(
        form in text
        for form in ("34.97%", "378/1081", "1 in 2.86", "1.86 to 1", "rule of 4 says 36%")
    )
    assert wo.chance(unseen=60, outs=4, draws=7).rule_of_thumb is None


@pytest.mark.parametrize(
    "typed",
    [
        "25%",
        "25 %",
        ".25",
        "0,25",
        "1/4",
        "1 in 4",
        "one in 4",
        "3 to 1",
        "3-to-1 against",
        "1:3 on",
        0.25,
    ],
)
def test_a_chance_in_any_form(typed):
    assert read_chance("it", typed) == Fraction(1, 4)


@pytest.mark.parametrize(
    "typed", ["25", "101%", "-1%", "1/0", "nan", float("inf"), "1e-999", "", True]
)
def test_what_is_no_chance(typed):
    with pytest.raises(wo.WildoddsError):
        read_chance("it", typed)


def test_long_runs():
    coin = wo.long_run(chance="1/2", tries=3, confidence="75%")
    assert (coin.probability, coin.mean_wait, coin.median_wait, coin.tries_needed) == (
        Fraction(7, 8),
        2,
        1,
        2,
    )
    rare = wo.long_run(one_in=10**30, tries=10**30)
    assert rare.probability == pytest.approx(1 - math.exp(-1), rel=1e-14)
    assert rare.median_wait == 693147180559945309417232121458  # ln 2, to 30 places
    assert wo.long_run(one_in="1e50", tries=7).probability == pytest.approx(7e-50, rel=1e-14, abs=0)
    assert wo.long_run(chance=0, tries=5).median_wait is None


@pytest.mark.parametrize(
    ("event", "chance"),
    [
        ("royal flush in seven cards", Fraction(4 * math.comb(47, 2), math.comb(52, 7))),
        ("Royal-Flush", Fraction(4, math.comb(52, 5))),
        ("quads or better", Fraction(664, math.comb(52, 5))),
        ("pocket aces", Fraction(1, 221)),
        ("pocket 2s", Fraction(1, 221)),
        ("Pocket 10s", Fraction(1, 221)),
        ("any pair", Fraction(1, 17)),
        ("ace-king", Fraction(16, 1326)),
        ("QQ+,AKs", Fraction(22, 1326)),
    ],
)
def test_named_events(event, chance):
    assert wo.long_run(event=event).chance == chance


def test_pot_odds():
    found = wo.pot(pot=60, call=20, equity="19%")
    assert (found.required_equity, found.ev, found.decision) == (
        Fraction(1, 4),
        Fraction(-24, 5),
        "fold",
    )
    assert wo.pot(pot=60, call=20, equity="19%", implied=found.implied_needed).ev == 0


def test_a_pot_without_the_bet_is_refused():
    with pytest.raises(wo.WildoddsError, match="before that bet, give 30"):
        wo.pot(pot=10, call=20)
    assert wo.pot(pot=20, call=20).required_equity == Fraction(1, 2)


@pytest.mark.parametrize(("seen", "ranks"), [("104", "10 4"), ("52", "5 2"), ("234", "2 3 4")])
def test_a_count_of_cards_seen_is_refused(seen, ranks):
    with pytest.raises(wo.WildoddsError, match=f"how many.*'{ranks}'"):
        wo.shoe(decks=6, seen=seen)
    assert wo.shoe(decks=6, seen=ranks).remaining == 312 - len(ranks.split())
    assert wo.shoe(decks=6, seen="10").remaining == 311


def test_a_shoe():
    found = wo.shoe(decks=6, seen="2 3h 4,5 6 6 k 9")
    assert (found.remaining, found.ten, found.true_count) == (
        304,
        Fraction(95, 304),
        Fraction(5 * 52, 304),
    )
    assert wo.shoe(decks=1, seen="23456789TJQKA" * 4).true_count is None


@pytest.mark.parametrize(
    ("function", "needed", "optional"),
    [
        (wo.chance, {"unseen": 47, "outs": 9, "draws": 2}, "seen_outs seen_blanks"),
        (wo.deck, {"size": 9, "draws": 2, "want": "1 > 0"}, "groups turns on_the_draw mulligans"),
        (wo.long_run, {"one_in": 5}, "confidence"),
        (wo.pot, {"pot": 5, "call": 1}, "implied"),
        (wo.shoe, {"decks": 1}, "seen"),
        (wo.video_poker, {"hand": "AsKs2c3d9h"}, "pay pay_table"),
        (wo.PayTable, {"pays": {"flush": 6}}, "wild jokers name"),
        (wo.frequencies, {}, "distinct list_values explain by_rank"),
        (wo.Game, {}, "jokers bugs board_size natural_wins name wild order"),
    ],
)
def test_none_is_as_good_as_leaving_it_out(function, needed, optional):
    assert function(**needed, **dict.fromkeys(optional.split())) == function(**needed)
