"""Two-card combinations, and the classes that they fall in."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import TypeAlias

from wildodds.cards.notation import JOKER, KINDS, RANKS

Combo: TypeAlias = tuple[int, int]
"""Two cards, the lower number first. With several decks they may be the same."""
EVERY_COMBO: list[Combo] = list(combinations_with_replacement(range(KINDS), 2))


def ways(combo: Combo, deck: Sequence[int]) -> int:
    first, second = deck[combo[0]], deck[combo[1]]
    return first * (first - 1) // 2 if combo[0] == combo[1] else first * second


def class_of(combo: Combo) -> str | None:
    """Such as `QQ`, `AKs` or `T9o`: a square of the 13 by 13 grid. A joker has none."""
    if combo[1] >= JOKER:
        return None
    (low, low_suit), (high, high_suit) = divmod(combo[0], 4), divmod(combo[1], 4)
    return RANKS[high] + RANKS[low] + ("" if high == low else "s" if high_suit == low_suit else "o")
