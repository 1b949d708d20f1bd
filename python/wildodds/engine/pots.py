"""What a split of the pot is worth to a seat."""

from fractions import Fraction

from wildodds.engine.records import Split
from wildodds.game.rules import Share


def part_of_share(split: Split, share: Share) -> Fraction:
    takers = split.takers[share.number]
    return Fraction(1, takers) if takers else Fraction(0)


def part_of_pot(split: Split) -> Fraction:
    claimed = [takers for takers in split.takers if takers is not None]
    return sum((Fraction(1, takers * len(claimed)) for takers in claimed if takers), Fraction(0))


def is_unclaimed(split: Split, share: Share) -> bool:
    return split.takers[share.number] is None
