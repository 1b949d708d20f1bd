"""How a pot is split, read from the engine's counts."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple


class Split(NamedTuple):
    """How many seats share each half with this one; 0 if it lost, and None if nobody has a low."""

    high: int
    low: int | None

    @property
    def high_share(self) -> Fraction:
        return Fraction(1, self.high * (1 if self.low is None else 2)) if self.high else Fraction(0)

    @property
    def low_share(self) -> Fraction:
        return Fraction(1, 2 * self.low) if self.low else Fraction(0)

    @property
    def share(self) -> Fraction:
        return self.high_share + self.low_share


def splits(counts: Sequence[int], seats: int) -> Iterator[tuple[Split, int]]:
    for slot, count in enumerate(counts):
        if count:
            high, low = divmod(slot, seats + 2)
            yield Split(high, None if low > seats else low), count
