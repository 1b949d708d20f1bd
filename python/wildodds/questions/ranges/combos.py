"""Two-card combinations, the classes that they fall in, and sets of them as bit masks."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from wildodds.cards.notation import JOKER, KINDS, NAMES, RANKS
from wildodds.engine.spot import Groups
from wildodds.game.fields import Fields
from wildodds.game.rules import dealing_of, once_per_game

Combo: TypeAlias = tuple[int, int]
"""Two cards, the lower number first. With several decks they may be the same."""

EVERY_COMBO: list[Combo] = [(low, high) for high in range(KINDS) for low in range(high + 1)]
"""In the order of their bits."""
EVERY_BIT = (1 << len(EVERY_COMBO)) - 1
HANDS = JOKER * (JOKER - 1) // 2


def bit(first: int, second: int) -> int:
    low, high = (first, second) if first <= second else (second, first)
    return 1 << high * (high + 1) // 2 + low


def combos_in(mask: int) -> Iterator[Combo]:
    """Highest first."""
    while mask:
        place = mask.bit_length() - 1
        mask ^= 1 << place
        yield EVERY_COMBO[place]


def weights_of(groups: Groups) -> dict[Combo, float]:
    return {combo: weight for weight, mask in groups for combo in combos_in(mask)}


def within(groups: Groups, allowed: int) -> Groups:
    """What is played at all, of the combinations in `allowed`."""
    return tuple([(weight, kept) for weight, mask in groups if weight and (kept := mask & allowed)])


def ways(combo: Combo, deck: Sequence[int]) -> int:
    first, second = deck[combo[0]], deck[combo[1]]
    return first * (first - 1) // 2 if combo[0] == combo[1] else first * second


@once_per_game
def dealable_in(game: Fields) -> int:
    """The combinations that the game's deck can deal."""
    mask = lower = 0
    for card, copies in enumerate(dealing_of(game).deck):
        if copies:
            mask |= (lower | (copies > 1) << card) << card * (card + 1) // 2
            lower |= 1 << card
    return mask


def name_of(combo: Combo) -> str:
    """Such as `AhQh`, with the higher card first."""
    return NAMES[combo[1]] + NAMES[combo[0]]


def class_of(combo: Combo) -> str | None:
    """Such as `QQ`, `AKs` or `T9o`: a square of the 13 by 13 grid. A joker has none."""
    if combo[1] >= JOKER:
        return None
    (low, low_suit), (high, high_suit) = divmod(combo[0], 4), divmod(combo[1], 4)
    return RANKS[high] + RANKS[low] + ("" if high == low else "s" if high_suit == low_suit else "o")


def _classes() -> dict[str, int]:
    masks: dict[str, int] = {}
    for place, combo in enumerate(EVERY_COMBO):
        if name := class_of(combo):
            masks[name] = masks.get(name, 0) | 1 << place
    return masks


CLASSES = _classes()
"""The mask of each of the 169 classes."""
