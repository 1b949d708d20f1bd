"""How often a hand is played, in the forms that tools write it."""

import re
from decimal import Decimal
from numbers import Real

from wildodds.errors import WildoddsError, quote
from wildodds.limits import LARGEST_AMOUNT
from wildodds.text.quantities import read_chance

NUMBER = r"(?:[0-9]{1,120}(?:\.[0-9]{0,120})?|\.[0-9]{1,120})(?:[eE][+-]?[0-9]{1,3})?"
_PLAIN = re.compile(rf"({NUMBER}) ?(%?)")
ROUNDED_UP = 1.01
LEAST = 1 / LARGEST_AMOUNT


def _refusal(weight: object, part: object) -> WildoddsError:
    return WildoddsError(
        f"The weight in {quote(part)} must be from 0 to 1, such as 0.5, 50% or 1/2, "
        f"not {quote(weight)}."
    )


def _checked(number: Decimal, typed: object, part: object) -> float:
    if number and not LEAST <= float(number) <= ROUNDED_UP:
        raise _refusal(typed, part)
    return min(abs(float(number)), 1.0)


def read_weight(weight: object, part: object) -> float:
    """A share of 1, unless it has a percent sign: what follows a colon, or a mapping's value."""
    if type(weight) is float and LEAST <= weight <= 1:
        return weight
    if type(weight) is not str and isinstance(weight, Real | Decimal):
        try:
            return _checked(Decimal(float(weight)), weight, part)
        except (OverflowError, ValueError):
            raise _refusal(weight, part) from None
    if not isinstance(weight, str) or (":" in weight and "." in weight):  # two weights, not odds
        raise _refusal(weight, part)
    if match := _PLAIN.fullmatch(weight):
        if not match[2] and LEAST <= (number := float(weight)) <= 1:
            return number
        return _checked(Decimal(match[1]) / (100 if match[2] else 1), weight, part)
    try:
        chance = read_chance("A weight", weight)
    except WildoddsError:
        raise _refusal(weight, part) from None
    return max(float(chance), LEAST) if chance else 0.0


def _two_ways(weight: str, part: str) -> WildoddsError:
    return WildoddsError(
        f"The weight in {quote(part)} could be {weight}% or {float(weight) * 100:g}%. "
        "Write it with a percent sign."
    )


def read_loose_weight(weight: str, part: str) -> float:
    """After `@` or with round brackets, where some tools write a half as 0.5 and others as 50."""
    if ":" in weight:  # two weights, not odds
        raise _refusal(weight, part)
    match = _PLAIN.fullmatch(weight)
    if match and not match[2]:
        if weight.lstrip("0") == "1":
            raise _two_ways(weight, part)
        if float(weight) > ROUNDED_UP:
            return _checked(Decimal(weight) / 100, weight, part)
    return read_weight(weight, part)


def read_tag_weight(weight: str, part: str, largest_tag: float) -> float:
    """Tags are percentages. Where none is over 1, the writer may not have known that."""
    number = weight.rstrip(" %")
    if number == weight and float(number) and largest_tag <= ROUNDED_UP:
        raise _two_ways(weight, part)
    return _checked(Decimal(number) / 100, weight, part)
