"""The chance that two of a hand's cards, however many it has, are in a range of two-card hands."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise

from wildodds.engine.spot import Groups
from wildodds.errors import WildoddsError
from wildodds.questions.formulas.group_counts import Work
from wildodds.questions.ranges.combos import Combo, combos_in, ways

# In the units of `Work`, for each set of cards that is counted.
_STEP = 40


def _hands_without(combos: Iterable[Combo], deck: Sequence[int], size: int, work: Work) -> int:
    """The hands that hold none of the combinations. A set of cards is a bit mask."""
    partners = [0] * len(deck)
    for low, high in combos:
        partners[low] |= 1 << high
        partners[high] |= 1 << low
    counted = {0: [1] + [0] * size}

    def next_card(cards: int) -> int:
        """The one with most partners, of those linked to the highest. So few sets are met."""
        linked = [cards.bit_length() - 1]
        left = cards ^ 1 << linked[0]
        for card in linked:
            while more := partners[card] & left:
                linked.append(more.bit_length() - 1)
                left ^= 1 << linked[-1]
        return max(linked, key=lambda card: (partners[card] & cards).bit_count())

    def by_size(cards: int) -> list[int]:
        if cards not in counted:
            work.spend(_STEP)
            card = next_card(cards)
            rest = cards ^ 1 << card
            found, apart = by_size(rest).copy(), by_size(rest & ~partners[card])
            for copies in range(1, 1 + (1 if partners[card] >> card & 1 else deck[card])):
                for held in range(copies, size + 1):
                    found[held] += math.comb(deck[card], copies) * apart[held - copies]
            counted[cards] = found
        return counted[cards]

    return by_size(sum(1 << card for card, copies in enumerate(deck) if copies))[size]


def chance_of_holding(groups: Groups, deck: Sequence[int], size: int) -> Fraction:
    """A hand that holds several of the combinations counts by the heaviest."""
    hands, work, mask, found = math.comb(sum(deck), size), Work(), 0, Fraction(0)
    if size == 2:
        each = (Fraction(str(w)) * ways(one, deck) for w, mask in groups for one in combos_in(mask))
        return sum(each, found) / hands
    for (weight, more), (lighter, _) in pairwise([*sorted(groups, reverse=True), (0.0, 0)]):
        mask |= more
        try:
            holding = hands - _hands_without(combos_in(mask), deck, size, work)
        except WildoddsError:
            raise WildoddsError(
                f"This range is too uneven to count in hands of {size} cards. Use fewer weights "
                "and single combinations, or set hand_size to 2."
            ) from None
        found += (Fraction(str(weight)) - Fraction(str(lighter))) * holding
    return found / hands
