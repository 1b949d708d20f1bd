"""Amounts and chances, read exactly in the forms that people type."""

import numbers
import re
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from wildodds.errors import WildoddsError, note, quote
from wildodds.limits import LARGEST_AMOUNT, LONGEST_NUMBER
from wildodds.text.numerals import SPACED, DoubtfulFloat, read_numeral
from wildodds.text.values import tidy

Amount: TypeAlias = int | float | str | Fraction | Decimal

_NO_MONEY = "It is no sum of money, so its currency sign was passed over."
_RATIOS = (
    r"(.+?)[ -]?(in(?!st)|out of|to)[ -]?(.+?) ?(against|on|for)?",
    r"(.+?)(:)(.+?) ?(against|on|for)?",
    r"(.+?)([/⁄])(.+)()",
)


def _plain(text: str) -> str:
    return " ".join(tidy(text).lower().split())


def _signs(text: str) -> list[str]:
    return re.findall("[$€£]", text)


def _number(value: object, doubts: list[str]) -> Fraction | None:
    """Adds to `doubts` whatever else the text may have meant."""
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        number = Fraction(int(value.numerator), int(value.denominator))
    elif isinstance(value, str | numbers.Real | Decimal):
        text = _plain(str(value)).strip("$€£ ")  # a float is read as it prints: 0.19 is 19/100
        found = read_numeral(text) if len(text) <= LONGEST_NUMBER else None
        if found is None:
            return None
        number = Fraction(found.top, found.bottom)
        if isinstance(value, str) and found.doubt:
            doubts.append(found.doubt)
    else:
        return None
    return number if max(abs(number.numerator), number.denominator) <= LARGEST_AMOUNT else None


def _note(name: str, value: Amount, number: Fraction, doubts: list[str]) -> None:
    if doubts:
        read = f"{float(number):,.15g}"
        note(f"{name} {quote(value)} was read as {read}. {' '.join(dict.fromkeys(doubts))}")


def read_amount(name: str, value: Amount, *, money: bool = True) -> Fraction:
    """A number that is not negative. Only `money` has a use for a currency sign."""
    value = value.typed if isinstance(value, DoubtfulFloat) else value
    doubts: list[str] = []
    number = _number(value, doubts)
    if number is None or number < 0:
        raise WildoddsError(
            f"{name} must be a number, 0 or more, of up to 100 digits, not {quote(value)}."
        )
    if isinstance(value, str) and len(_signs(tidy(value))) > money:
        doubts.append("It has more than one currency sign." if money else _NO_MONEY)
    _note(name, value, number, doubts)
    return number


def _ratio(match: re.Match[str], doubts: list[str]) -> Fraction | None:
    first = _number(1 if match[1] == "one" else match[1], doubts)
    second = _number(match[3], doubts)
    if first is None or second is None or min(first, second) < 0:
        return None
    if len(set(_signs(match[0]))) > 1:
        doubts.append("Its currencies were taken to be the same.")
    is_odds = match[2] in ("to", ":")
    is_split = first + second == 100 and min(first, second) >= 10
    if not match[4] and is_split and (match[2] == "/" or (is_odds and first != second)):
        doubts.append(f"If it is a split of 100, write {float(first):g}%.")
    elif not match[4] and is_odds and first == 1 < second:
        doubts.append(f"Odds are against. If so, add 'against'; if not, write 1 in {match[3]}.")
    if is_odds:
        first, second = (first if match[4] in ("on", "for") else second), first + second
    elif match[4]:
        return None
    return first / second if second else None


def _chance(value: Amount, doubts: list[str]) -> Fraction | None:
    if not isinstance(value, str):
        return _number(value, doubts)
    text = _plain(value)
    if len(text) > 2 * LONGEST_NUMBER + 20:
        return None
    percent = re.fullmatch(r"(.+?)(?:%|per ?cent)", text)
    number = _number(percent[1] if percent else text, doubts)
    if number is not None:
        # The other readings of 1.000 and 12,5% are no chances, so there is no doubt.
        doubts[:] = [SPACED] * (SPACED in doubts) + [_NO_MONEY] * bool(_signs(text))
        return number / 100 if percent else number
    match = next(filter(None, (re.fullmatch(form, text) for form in _RATIOS)), None)
    return _ratio(match, doubts) if match else None


def read_chance(name: str, value: Amount) -> Fraction:
    """A chance in any of its forms. Odds are against, unless followed by `on`.

    >>> {read_chance("equity", form) for form in ("20%", 0.2, "1/5", "1 in 5", "4 to 1", "4:1")}
    {Fraction(1, 5)}
    """
    doubts: list[str] = []
    chance = _chance(value, doubts)
    if chance is None or not 0 <= chance <= 1:
        raise WildoddsError(
            f"{name} must be a chance from 0 to 1, such as 20%, 0.2, 1/5, '1 in 5' or '4 to 1', "
            f"not {quote(value)}."
        )
    _note(name, value, chance, doubts)
    return chance


def sane(ways: int, total: int) -> float | Fraction:
    """Exact, unless that would run to more than a hundred digits."""
    return Fraction(ways, total) if total <= LARGEST_AMOUNT or ways in (0, total) else ways / total
