"""The 13 by 13 grid of classes: pairs on the diagonal, and suited hands above it."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from wildodds.cards.notation import ACE_FIRST
from wildodds.engine.spot import Groups
from wildodds.questions.ranges.combos import CLASSES, class_of, combos_in, ways, weights_of
from wildodds.results.report import Heat, Table


def class_grid(square: Callable[[str], Heat]) -> Table:
    """`square` draws a class from its name, such as `AKs`."""

    def name(row: int, column: int) -> str:
        high, low = ACE_FIRST[min(row, column)], ACE_FIRST[max(row, column)]
        return high + low + ("" if row == column else "s" if column > row else "o")

    rows = [[square(name(row, column)) for column in range(13)] for row in range(13)]
    return Table([], rows, gap=1)


def class_weights(groups: Groups, deck: Sequence[int]) -> dict[str, float]:
    """How much of each class a range holds, from 0 to 1. Those with none are left out."""
    held = defaultdict(list)
    for combo, weight in weights_of(groups).items():
        if name := class_of(combo):
            held[name].append(weight * ways(combo, deck))
    return {
        name: math.fsum(held[name]) / sum(ways(combo, deck) for combo in combos_in(mask))
        for name, mask in reversed(CLASSES.items())
        if any(held[name])
    }


def weight_grid(weights: Mapping[str, float]) -> Table:
    """Of `class_weights`. A class that is held only in part has a `~`."""

    def square(name: str) -> Heat:
        weight = weights.get(name, 0)
        return Heat(f"{name + '~' * (weight < 1):4}", 0.5 + weight / 2) if weight else Heat(".   ")

    return class_grid(square)
