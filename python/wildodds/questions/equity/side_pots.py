"""Seats that are all in for different amounts, and the chips that each takes back."""

import re
from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise

from wildodds.engine.options import Run
from wildodds.engine.spot import Deal
from wildodds.errors import WildoddsError, quote
from wildodds.limits import LONGEST_TEXT, MOST_SEATS
from wildodds.questions.equity.solving import Solved, solve
from wildodds.text.quantities import Amount, read_amount
from wildodds.text.values import first_items, tidy
from wildodds.text.words import counted

Stacks = str | Iterable[Amount]


def _apart(text: str, seats: int) -> list[str]:
    """A comma within a word parts two stacks only if nothing else does: see `1,500 2,000`."""
    words = [word.strip(",") for word in re.split(r"[\s;/]+", tidy(text)) if word.strip(",")]
    parts = words if len(words) == seats else [part for word in words for part in word.split(",")]
    mixed = 1 < len(words) < len(parts)
    if mixed or any(re.match(r"0\d", part) for part in parts):
        raise WildoddsError(
            f"It is not clear where each stack ends in {quote(text)}. Put spaces between them, or "
            "leave out the commas within them."
        )
    return parts


def read_stacks(stacks: Stacks, seats: int) -> tuple[Fraction, ...]:
    if isinstance(stacks, str) and len(stacks) > LONGEST_TEXT:
        raise WildoddsError(f"stacks is longer than {LONGEST_TEXT:,} characters.")
    given = (
        _apart(stacks, seats)
        if isinstance(stacks, str)
        else first_items("stacks", stacks, MOST_SEATS)
    )
    if len(given) != seats:
        raise WildoddsError(
            f"stacks has {counted(len(given), 'amount')}, but there are {counted(seats, 'seat')}. "
            "Give one for each seat, in order."
        )
    amounts = tuple(read_amount("Each of stacks", one) for one in given)
    if not all(amounts):
        raise WildoddsError("Each of stacks must be more than 0. Leave out a seat that has folded.")
    return amounts


def chips(
    deal: Deal, stacks: tuple[Fraction, ...], main: Solved, exact: bool | None, run: Run
) -> list[tuple[float, float]]:
    """What each seat takes back on average, with its margin. `main` is the pot that all are in."""
    found, levels = [(0.0, 0.0)] * len(stacks), sorted({Fraction(0), *stacks})
    for below, level in pairwise(levels):
        out = tuple(seat for seat, stack in enumerate(stacks) if stack < level)
        pot = float((level - below) * (len(stacks) - len(out)))
        if len(out) == len(stacks) - 1:
            parts = [(float(stack >= level), 0.0) for stack in stacks]
        else:
            solved = solve(deal._replace(out=out), run, exact=exact).whole() if out else main
            parts = [
                (seat.pot.equity, seat.pot.margin * (at not in out))
                for at, seat in enumerate(solved.equities.seats)
            ]
        found = [
            (taken + pot * equity, doubt + pot * margin)
            for (taken, doubt), (equity, margin) in zip(found, parts, strict=True)
        ]
    return found
