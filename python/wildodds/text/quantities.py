"""Amounts and chances, read exactly in the forms that people type."""

import numbers
import re
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from wildodds.errors import WildoddsError, quote
from wildodds.limits import LARGEST_AMOUNT
from wildodds.text.values import tidy

Amount: TypeAlias = int | float | str | Fraction | Decimal

_LONGEST = 120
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
    return number if max(abs(number.numerator), number.denominator) <= LARGEST_AMOUNT else None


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
    return Fraction(ways, total) if total <= LARGEST_AMOUNT or ways in (0, total) else ways / total
