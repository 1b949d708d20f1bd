"""Amounts and chances, read exactly in the forms that people type, and written in all of them."""

import math
import numbers
import re
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from wildodds.cards.notation import tidy
from wildodds.errors import WildoddsError, quote
from wildodds.results.report import Table, percent

Amount: TypeAlias = int | float | str | Fraction | Decimal

_LONGEST = 120
_WIDEST = 10**100
_DECIMAL = re.compile(r"-?(?:[1-9]\d{0,2}(?:[,_ ]\d{3})+|\d*)(?:\.\d*)?(?:e[+-]?\d{1,3})?")


def _number(value: object) -> Fraction | None:
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        number = Fraction(int(value.numerator), int(value.denominator))
    elif isinstance(value, str | numbers.Real | Decimal):
        text = (
            tidy(str(value)).lower().strip("$€£ ")
        )  # a float is read as it prints: 0.19 is 19/100
        if re.fullmatch(r"\d+,\d\d?", text):
            text = text.replace(",", ".")  # not thousands, so a decimal comma
        if len(text) > _LONGEST or not _DECIMAL.fullmatch(text):
            return None
        try:
            number = Fraction(re.sub("[,_ ]", "", text))
        except ValueError:
            return None
    else:
        return None
    return number if max(abs(number.numerator), number.denominator) <= _WIDEST else None


def read_amount(name: str, value: Amount) -> Fraction:
    """Chips, money or seconds: a number that is not negative."""
    number = _number(value)
    if number is None or number < 0:
        raise WildoddsError(
            f"{name} must be a number, 0 or more, of up to 100 digits, not {quote(value)}."
        )
    return number


def _chance(value: Amount) -> Fraction | None:
    if not isinstance(value, str):
        return _number(value)
    text = tidy(value).lower()[: 2 * _LONGEST + 20]
    if match := re.fullmatch(r"(.+?)(?:%|percent)", text):
        number = _number(match[1])
        return None if number is None else number / 100
    match = re.fullmatch(r"(.+?)[ -]?(/|⁄|in|out of|to|:)[ -]?(.+?)\s*(against|on|for)?", text)
    if not match:
        return _number(text)
    first, second = _number(1 if match[1] == "one" else match[1]), _number(match[3])
    if first is None or second is None or min(first, second) < 0:
        return None
    if match[2] in ("to", ":"):
        first, second = (first if match[4] in ("on", "for") else second), first + second
    elif match[4]:
        return None
    return first / second if second else None


def read_chance(name: str, value: Amount) -> Fraction:
    """A chance in any of its forms. Odds are against, unless followed by `on`.

    >>> {read_chance("equity", form) for form in ("20%", 0.2, "1/5", "1 in 5", "4 to 1", "4:1")}
    {Fraction(1, 5)}
    """
    chance = _chance(value)
    if chance is None or not 0 <= chance <= 1:
        raise WildoddsError(
            f"{name} must be a chance from 0 to 1, such as 20%, 0.2, 1/5, '1 in 5' or '4 to 1', "
            f"not {quote(value)}."
        )
    return chance


def sane(ways: int, total: int) -> float | Fraction:
    """Exact, unless that would run to more than a hundred digits."""
    return Fraction(ways, total) if total <= _WIDEST or ways in (0, total) else ways / total


def figure(number: Fraction | float) -> str:
    """A number to a sensible few digits.

    >>> figure(Fraction(703, 378)), figure(30940), figure(1e-7), figure(2.8)
    ('1.86', '30,940', '1e-07', '2.8')
    """
    size = max(number, -number)
    if size >= 1e15 or 0 < size < 0.01:
        if isinstance(number, Fraction) and not 1e-300 < size < 1e300:
            return f"{Decimal(number.numerator) / number.denominator:.3g}"
        return f"{float(number):.3g}"
    if size >= 10_000:
        return f"{math.floor(2 * number + 1) // 2:,}"
    return f"{float(number):,.2f}".rstrip("0").rstrip(".")


def one_in(chance: Fraction | float) -> str:
    return f"1 in {figure(1 / chance)}" if chance else "never"


def odds_against(chance: Fraction | float) -> float | None:
    """None where the odds are endless, or too long for a float."""
    return float((1 - chance) / chance) if chance > 1e-300 else None


def odds(chance: Fraction | float) -> str:
    if chance in (0, 1):
        return "certain" if chance else "never"
    return f"{figure((1 - chance) / chance)} to 1"


def ratio(chance: Fraction | float) -> str:
    """The exact fraction if it is short enough to read, or else a near one."""
    exact = Fraction(chance)
    if exact.denominator == 1 or (isinstance(chance, Fraction) and exact.denominator < 10**14):
        return f"{exact.numerator}/{exact.denominator}"
    small = min(exact, 1 - exact)
    if small < 1e-18:
        return f"about {'1 - ' * (small < exact)}1/{figure(1 / small)}"
    return f"about {exact.limit_denominator(math.ceil(1000 / small))}"


def four_ways(*chances: tuple[str, Fraction | float]) -> Table:
    """Each chance as a percentage, a fraction, "1 in N" and odds against."""
    rows = [[name, percent(p), ratio(p), one_in(p), odds(p)] for name, p in chances]
    return Table(["", "Chance", "Fraction", "How often", "Odds against"], rows)
