"""What a result has to say, in no medium yet. Renderers draw it as text, HTML or a picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import SupportsFloat


@dataclass(frozen=True)
class Heat:
    """A table entry on a colour scale from 0 to 1. Its text must make sense without the colour."""

    text: str
    level: float | None = None
    marked: bool = False
    faint: bool = False

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Table:
    """`align` has `<` or `>` for each column; by default only the first is set left.

    With `wrap`, the last column is prose, and folds to fit the page.
    """

    header: Sequence[str]
    rows: Sequence[Sequence[str | Heat]]
    align: str = ""
    gap: int = 2
    wrap: bool = False
    ruled: bool = False

    def sides(self) -> str:
        return (self.align or "<").ljust(max(map(len, [self.header, *self.rows])), ">")


@dataclass(frozen=True)
class Headline:
    """The answer itself, set apart from the notes around it."""

    text: str


Block = str | Headline | Table


@dataclass(frozen=True)
class Report:
    title: str
    blocks: Sequence[Block]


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
