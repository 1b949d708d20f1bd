"""A range of three to six cards, in the form that the engine takes."""

from fractions import Fraction
from typing import NamedTuple, TypeAlias

from wildodds._core import Order as Order
from wildodds._core import Patterns as Patterns


class Pattern(NamedTuple):
    """Hands with at least these ranks and, besides them, these cards."""

    ranks: tuple[int, ...] = ()
    cards: tuple[int, ...] = ()
    suits: int | None = None
    """Just how many suits have two or more cards."""


class Band(NamedTuple):
    """The classes from `start` up to `end` in an order, and the top shares that asked for them."""

    order: Order
    start: int
    end: int
    shares: tuple[Fraction, Fraction]


class Weighed(NamedTuple):
    weight: float
    part: "Part"


class Listing(NamedTuple):
    """Each part with whether it leaves hands out. The last to name a hand counts."""

    parts: tuple[tuple["Part", bool], ...]


Part: TypeAlias = Pattern | Band | Weighed | Listing
