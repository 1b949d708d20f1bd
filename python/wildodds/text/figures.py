"""Numbers and chances, written for people to read."""

import math
from decimal import Decimal
from fractions import Fraction
from typing import SupportsFloat


def percent(chance: SupportsFloat, places: int = 2) -> str:
    """A percentage that reads 0% only for never and 100% only for always.

    >>> percent(0.34968), percent(1.5e-6), percent(0.99999)
    ('34.97%', '0.000150%', '>99.99%')
    """
    value, step = float(chance) * 100, 10.0**-places
    if chance in (0, 1):
        return f"{value:.0f}%"
    if value > 100 - step / 2:
        return f">{100 - step:.{places}f}%"
    if value < 0.1 and places > 1:
        return f"{value:#.3g}%"
    return f"<{step:.{places}f}%" if value < step / 2 else f"{value:.{places}f}%"


def whole_percent(chance: float) -> int:
    """Rounded to nearest, but 0 only for never and 100 only for always."""
    return round(chance * 100) if chance in (0, 1) else min(max(int(chance * 100 + 0.5), 1), 99)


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


def duration(seconds: float) -> str:
    """An estimate in words.

    >>> duration(9000)
    'about 2 hours on one core'
    """
    if seconds > 3e10:
        return "thousands of years"
    units = (("years", 3.156e7), ("days", 86400), ("hours", 3600), ("minutes", 60), ("seconds", 1))
    unit, size = next((unit for unit in units if seconds >= 2 * unit[1]), units[-1])
    return f"about {seconds / size:.0f} {unit} on one core"
