"""Each printed figure is read back, and must be true of the number that it stands for."""

import dataclasses
import re
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import wildodds as wo
from wildodds.text.figures import duration, figure, odds, one_in, percent, ratio

SMALL = st.builds(
    lambda digits, power: Fraction(digits, 10 ** (4 + power)),
    st.integers(1, 9999),
    st.integers(0, 8) | st.integers(0, 400),
)
CHANCES = (
    SMALL
    | SMALL.map(lambda small: 1 - small)
    | SMALL.map(lambda small: (1 + small) / 2)
    | SMALL.map(lambda small: (1 - small) / 2)
    | st.floats(0, 1, exclude_min=True, exclude_max=True)
)


def check(text, true, *, only_if_so, within=Fraction(1, 20)):
    """A bound holds. A number is right to its last digit, and none of `only_if_so` by rounding."""
    typed = Decimal(text.lstrip("<>").replace(",", ""))
    read = Fraction(typed)
    if text[0] in "<>":
        assert true < read if text[0] == "<" else true > read
    else:
        half_a_digit = Fraction(10) ** typed.as_tuple().exponent * Fraction(5001, 10000)
        assert abs(read - true) <= min(half_a_digit, within * abs(true))
        assert read == true or read not in only_if_so


@settings(max_examples=500)
@given(CHANCES)
@example(Fraction(9962, 10000))
@example(0.995)
@example(0.005)
@example(5e-324)
def test_a_chance_is_true_in_each_form(chance):
    true = Fraction(repr(chance)) if isinstance(chance, float) else chance
    for places in (0, 1, 2):
        check(percent(chance, places)[:-1], 100 * true, only_if_so=(0, 100), within=1)
    check(one_in(chance).removeprefix("1 in "), 1 / true, only_if_so=(0, 1))
    check(odds(chance).removesuffix(" to 1"), 1 / true - 1, only_if_so=(0, 1))
    about, rest, top, bottom = re.fullmatch(r"(about )?(1 - )?(\d+)/(.+)", ratio(chance)).groups()
    read = int(top) / Fraction(Decimal(bottom.replace(",", "")))
    read, true = 1 - read if rest else read, Fraction(chance)
    assert abs(read - true) <= (min(true, 1 - true) / 100 if about else 0)


@given(st.fractions(-(10**6), 10**6) | SMALL | SMALL.map(lambda small: -1 - small))
def test_a_figure_is_true(number):
    check(figure(number), number, only_if_so=(-1, 0, 1))


@given(st.integers(0, 10**13), st.integers(0, 4))
def test_an_amount_prints_as_it_was_typed(digits, places):
    amount = Fraction(digits, 10**places)
    assert Fraction(figure(amount).replace(",", "")) == amount


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(0.2, "under a second"), (1.2, "about a second"), (3.156e10, "about 1,000 years")],
)
def test_durations(seconds, words):
    assert duration(seconds).startswith(words)


def test_answers_do_not_round_to_certainty():
    waiting = str(wo.long_run(chance="99.62%", confidence="99.999999999999%"))
    assert "1 in 1.004 " in waiting and "1.004 tries" in waiting and "100%" not in waiting
    assert "which is exact" in str(wo.chance(unseen=50, outs=9, draws=1))
    rows = str(wo.chance(unseen=10_000, outs=50, draws=9000)).splitlines()
    assert [row.split()[0] for row in rows if row.endswith(" 100%")] == ["0"]


@pytest.mark.parametrize(
    ("seconds", "said"), [(0, "under 0.01 s"), (0.004, "under 0.01 s"), (1.5, "1.50 s")]
)
def test_a_quick_run_does_not_take_no_time(seconds, said):
    table = dataclasses.replace(wo.simulate(deals=10), seconds=seconds)
    assert f"10 deals in {said} " in str(table)
