"""A known number, written in many styles, reads back as itself, with a note only if in doubt."""

import re
import sys
import unicodedata
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wildodds as wo
from wildodds.text.quantities import read_amount, read_chance
from wildodds.text.values import whole_number

pytestmark = pytest.mark.filterwarnings("error::wildodds.WildoddsWarning")
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
WIDE = str.maketrans("0123456789", "０１２３４５６７８９")


def whole(text):
    return whole_number("it", text, 0, 10**60)


def amount(text):
    return read_amount("it", text)


def chance(text):
    return read_chance("it", text)


@given(st.integers(0, 10**7), st.integers(0, 12))
def test_whole_numbers_in_every_style(digits, power):
    number, raised = digits * 10**power, str(power).translate(RAISED)
    for text in (
        f" {number} ",
        f"{number:,}",
        f"{number:_}",
        f"{number:,}".replace(",", "'"),
        f"{number}.0",
        str(number).translate(WIDE),
        f"{digits}E{power}",
        f"{digits}×10{raised}",
        f"{digits} x 10^{power}",
        f"{digits}*10**{power}",
    ):
        assert whole(text) == amount(text) == number, text
    assert whole(f"10{raised}") == amount(f"10{raised}") == 10**power
    assert whole(f"{digits}k") == whole(f"{digits * 1000:,}".replace(",", " ")) == digits * 1000
    assert whole(f"{digits}.5 M") == digits * 10**6 + 500_000


@given(st.integers(1000, 10**7), st.integers(0, 99), st.sampled_from(["{}", "${}", "{} €", "£ {}"]))
def test_amounts_in_every_style(units, cents, sign):
    for text in (
        f"{units}.{cents:02}",
        f"{units:,}.{cents:02}",
        f"{units:_},{cents:02}".replace("_", "."),
        f"{units} {cents}/100",
        f"{units}{str(cents).translate(RAISED)}⁄{'100'.translate(LOWERED)}",
    ):
        assert amount(sign.format(text)) == units + Fraction(cents, 100), text


@given(st.integers(1, 998))  # "1 to 999" gets a note
def test_chances_in_every_style(ways):
    for text in (
        f"0.{ways:03}",
        f"0,{ways:03}",
        f"{ways // 10}.{ways % 10} %",
        f"{ways // 10},{ways % 10} percent",
        f"{ways}/1,000",
        f"{ways} in 10³",
        f"{ways}-in-1000",
        f"{ways} out of 1 000",
        f"{ways}×10⁻³",
        f"{1000 - ways} to {ways}",
        f"${1000 - ways} : ${ways} against",
        f"{ways}-to-{1000 - ways} on",
    ):
        assert chance(text) == Fraction(ways, 1000), text


def test_no_numeral_runs_into_the_digit_before_it():
    numerals = [c for c in map(chr, range(sys.maxunicode)) if unicodedata.category(c) == "No"]
    read = {}
    for numeral in numerals:
        try:
            read[numeral] = amount(f"7{numeral}")
        except wo.WildoddsError:
            continue
        value = Fraction(unicodedata.numeric(numeral)).limit_denominator(100)
        is_power = "SUPERSCRIPT" in unicodedata.name(numeral)
        assert read[numeral] == (7**value if is_power else 7 + value), numeral
    assert {"½", "⅞", "²", "⁹"} <= read.keys()


@pytest.mark.parametrize(
    ("text", "value"), [("½", "1/2"), ("33⅓%", "1/3"), ("1½ to 1", "2/5"), ("1 in 2½", "2/5")]
)
def test_fractions_in_a_chance(text, value):
    assert chance(text) == Fraction(value)


@pytest.mark.parametrize(
    ("read", "text", "value"),
    [
        (whole, "250 800", 250_800),
        (whole, "1.500k", 1500),
        (amount, "250 800", 250_800),
        (amount, "250\xa0800", 250_800),
        (amount, "1.000", 1),
        (amount, "$2.500", 2.5),
        (amount, "1,50", 1.5),
        (amount, "$5€", 5),
        (lambda text: read_amount("it", text, money=False), "$5", 5),
        (chance, "1 in 1.000", 1),
        (chance, "1/250 800", Fraction(1, 250_800)),
        (chance, "$25%", 0.25),
        (chance, "$3 to €1", 0.25),
    ],
)
def test_a_doubtful_number_is_kept_and_quoted(read, text, value):
    with pytest.warns(wo.WildoddsWarning, match=re.escape(repr(text))) as notes:
        assert read(text) == value
    assert len(notes) == 1


@pytest.mark.parametrize(
    ("read", "text"),
    [
        *((whole, text) for text in ("1.000", "5,00", "0,125", "0 125", "1½", "10⁻¹", "+-0", "k")),
        *((amount, text) for text in ("①②", "10₂", "9/6", "1.½", "1$5", "5m", "9^999", ".", "$")),
        *((chance, text) for text in ("1/-5", "4:-1", "1 in 5 on", "250 800", "1⁄0", "0^0")),
    ],
)
def test_what_is_no_number_is_quoted(read, text):
    with pytest.raises(wo.WildoddsError, match=re.escape(repr(text))):
        read(text)


def test_nothing_is_cut_off_a_long_chance():
    with pytest.raises(wo.WildoddsError):
        chance("1 in 5" + " " * 300 + "00")


def test_a_float_has_one_reading():
    assert amount(1.125) == Fraction(9, 8)


def test_a_file_s_floats_are_read_as_typed(tmp_path):
    path = tmp_path / "file.toml"
    path.write_text("[pays]\nroyal_flush = 1.000\nflush = 1.5\n")
    with pytest.warns(wo.WildoddsWarning, match=r"'1\.000'") as notes:
        assert [line.pays for line in wo.PayTable.load(path).lines] == [1, 1.5]
    assert len(notes) == 1
    path.write_text("players = 3.000\n")
    with pytest.warns(wo.WildoddsWarning, match=r"'3\.000'"):
        assert wo.Game.load(path).players == 3


@pytest.mark.parametrize("text", ["1-3", "1 to 3", "1..3", "1, 2 and 3", "①②③", ["1–3"]])
def test_places(text):
    assert wo.Game(up_cards=text).up_cards == (1, 2, 3)


@pytest.mark.parametrize("text", ["250 800", "1.000", "1½", "1 and"])
def test_what_is_no_place_is_quoted(text):
    with pytest.raises(wo.WildoddsError, match=re.escape(repr(text))):
        wo.Game(up_cards=text)


@pytest.mark.parametrize(
    ("typed", "top", "bottom"),
    [("50/50", 1, 1), ("40/60", 2, 3), ("60:40", 2, 5), ("1:100", 100, 101), ("1 to 4", 4, 5)],
)
def test_a_ratio_that_people_also_use_another_way_gets_a_note(typed, top, bottom):
    with pytest.warns(wo.WildoddsWarning, match="was read as"):
        assert chance(typed) == Fraction(top, bottom)


def test_plain_ratios_get_no_note():
    typed = ("50:50", "99 to 1", "1/99", "1 to 4 against", "1:4 on", "40 in 60")
    assert [1 / chance(text) for text in typed] == [2, 100, 99, 1.25, 5, 1.5]


def test_a_comma_after_other_marks_of_thousands_gets_a_note():
    with pytest.warns(wo.WildoddsWarning, match="decimal point"):
        assert read_amount("it", "1 000,500") == 1_000_500
