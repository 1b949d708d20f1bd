"""Numbers and chances, written for people to read."""

import math
from decimal import Decimal
from fractions import Fraction
from typing import SupportsFloat

_MOST_PLACES = 6


def _exact(number: SupportsFloat) -> Fraction:
    """A float is taken as it prints, so that 0.2 is a fifth."""
    return Fraction(number if isinstance(number, Fraction | int) else repr(float(number)))


def _fixed(size: Fraction, places: int) -> str:
    whole, part = divmod(math.floor(size * 10**places + Fraction(1, 2)), 10**places)
    return f"{whole:,}.{part:0{places}}" if places else f"{whole:,}"


def _three_digits(size: Fraction, form: str = ".3g") -> str:
    far = Decimal(size.numerator).adjusted() - Decimal(size.denominator).adjusted()
    if abs(far) <= 300:
        return format(float(size), form)
    # What is too small or large for a float is first brought near to 1.
    digits, power = f"{float(size / Fraction(10) ** far):.2e}".split("e")
    return f"{digits}e{int(power) + far:+}"


def percent(chance: SupportsFloat, places: int = 2) -> str:
    """A percentage that reads 0% only for never and 100% only for always.

    >>> percent(0.34968), percent(1.5e-6), percent(0.99999)
    ('34.97%', '0.000150%', '>99.99%')
    """
    value, step = float(chance) * 100, 10.0**-places
    if chance in (0, 1):
        return f"{value:.0f}%"
    if value < 0.1 and places > 1:
        return f"{_three_digits(_exact(chance) * 100, '#.3g')}%"
    text = f"{value:.{places}f}"
    if float(text) >= 100:
        return f">{100 - step:.{places}f}%"
    return f"{text}%" if float(text) > 0 else f"<{step:.{places}f}%"


def whole_percent(chance: float) -> int:
    """Rounded to nearest, but 0 only for never and 100 only for always."""
    return round(chance * 100) if chance in (0, 1) else min(max(int(chance * 100 + 0.5), 1), 99)


def figure(number: Fraction | float) -> str:
    """A number to a sensible few digits, which reads 0 only for zero and 1 only for one.

    A short decimal, as an amount is, stays whole. Below 10,000, what is rounded keeps its point.

    >>> figure(Fraction(703, 378)), figure(30940), figure(1e-7), figure(2.8)
    ('1.86', '30,940', '1e-07', '2.8')
    >>> figure(1.003814), figure(12345.5), figure(19.99999)
    ('1.004', '12,345.5', '20.00')
    """
    size = _exact(number)
    if size < 0:
        return f"-{figure(-size)}".replace("-<", ">-").replace("->", "<-")
    if size < 1e15 and (size * 10**4).denominator == 1:
        return _fixed(size, 4).rstrip("0").rstrip(".")
    if not 0.1 <= size < 1e15:
        return _three_digits(size)
    if size >= 10_000:
        return _fixed(size, 0)
    for places in range(2, _MOST_PLACES + 1):
        text = _fixed(size, places)
        if text.rstrip("0") != "1.":
            return text if text.endswith(".00") else text.rstrip("0")
    step = Fraction(1, 10**_MOST_PLACES)
    return f"<{_fixed(1 + step, places)}" if size > 1 else f">{_fixed(1 - step, places)}"


def roughly(number: Fraction | float) -> str:
    """For a sampled amount, whose short decimal is only luck.

    >>> roughly(1.0801), roughly(0.01234)
    ('1.08', '0.0123')
    """
    size = abs(float(number))
    return figure(
        math.copysign(math.floor(size * 100 + 0.5) / 100, number) if size >= 0.1 else number
    )


def signed(number: float) -> str:
    """A gain or a loss.

    >>> signed(2.45143), signed(-10.0), signed(0.0)
    ('+2.45', '-10', '0')
    """
    return "+" * (number > 0) + roughly(number)


def one_in(chance: Fraction | float) -> str:
    return f"1 in {figure(1 / _exact(chance))}" if chance else "never"


def odds_against(chance: Fraction | float) -> float | None:
    """None where the odds are endless, or too long for a float."""
    return float((1 - chance) / chance) if chance > 1e-300 else None


def odds(chance: Fraction | float) -> str:
    if chance in (0, 1):
        return "certain" if chance else "never"
    return f"{figure(1 / _exact(chance) - 1)} to 1"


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
    if seconds > 2000 * 3.156e7:
        return "thousands of years"
    if seconds < 1.5:
        return f"{'under' if seconds < 1 else 'about'} a second on one core"
    units = (("years", 3.156e7), ("days", 86400), ("hours", 3600), ("minutes", 60), ("seconds", 1))
    unit, size = next((unit for unit in units if seconds >= 2 * unit[1]), units[-1])
    return f"about {seconds / size:,.0f} {unit} on one core"
