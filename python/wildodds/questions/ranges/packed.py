"""A weight for every two-card hand, kept as floats, since solvers make such ranges in loops."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Any

from wildodds._core import pack_weights
from wildodds.cards.notation import JOKER, NAMES
from wildodds.questions.ranges.combos import HANDS, bit
from wildodds.questions.ranges.weights import LEAST, read_weight


@dataclass(frozen=True)
class PackedWeights:
    """`Groups`, from a float for each of `itertools.combinations(range(52), 2)`."""

    packed: bytes

    def __bool__(self) -> bool:
        return self.packed != bytes(len(self.packed))

    def __iter__(self) -> Iterator[tuple[float, int]]:
        masks, weights = defaultdict[float, int](int), memoryview(self.packed).cast("d")
        for combo, weight in zip(combinations(range(JOKER), 2), weights, strict=True):
            masks[weight] |= bit(*combo)
        return (group for group in masks.items() if group[0])


def from_plain_numbers(weights: list[Any]) -> PackedWeights | None:
    """None if any needs more reading, or an error."""
    packed = pack_weights(weights, LEAST)
    return None if packed is None else PackedWeights(packed)


def from_weights(weights: list[Any]) -> PackedWeights:
    each = (read_weight(weight, f"place {place}") for place, weight in enumerate(weights))
    return from_plain_numbers(weights) or PackedWeights(array("d", each).tobytes())


@cache
def _places() -> dict[str, int]:
    pairs = enumerate(combinations(NAMES[:JOKER], 2))
    return {name: place for place, (low, high) in pairs for name in (high + low, low + high)}


def from_named_combos(weights: dict[Any, Any]) -> PackedWeights | None:
    """None unless each key is a different hand, such as `AhKh`, and each value a plain number."""
    by_place = dict(zip(map(_places().get, weights), weights.values(), strict=True))
    if None in by_place or len(by_place) < len(weights):
        return None
    return from_plain_numbers([by_place.get(place, 0) for place in range(HANDS)])
