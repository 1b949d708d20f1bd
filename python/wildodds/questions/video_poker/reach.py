"""Which ranks, kickers and counts of wilds each pay line is ever paid for.

The engine counts hands by line alone, so this reads every kind of hand again, by the same rules.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple, TypeAlias

from wildodds.cards.notation import RANKS
from wildodds.questions.video_poker.pay_lines import PayLine

_Hand: TypeAlias = tuple[tuple[int, ...], bool]
"""Sorted ranks, and whether they share a suit."""

_Pay: TypeAlias = tuple[int, int, int]
"""A line's standing by its pay, 0 for none, and a bit for each rank and kicker that it pays."""


class Reach(NamedTuple):
    ranks: set[str]
    kickers: set[str]
    wilds: set[int]


def _hands(size: int) -> Iterator[_Hand]:
    for ranks in combinations_with_replacement(range(13), size):
        yield ranks, False
        if len(set(ranks)) == size:
            yield ranks, True


def _leads(ranks: tuple[int, ...], suited: bool) -> tuple[dict[str | None, int], int]:
    """For each category that five cards hold, the ranks that can lead it; and the kicker."""
    held = [0] * 5
    for place, rank in enumerate(ranks):
        held[place - ranks.index(rank)] |= 1 << rank
    every, pairs, trips, quads, five = held
    top, two_groups = 1 << ranks[4], pairs.bit_count() == 2
    straight = top if every == 0b11111 << ranks[0] else 0b1000 * (ranks == (0, 1, 2, 3, 12))
    leads = {
        None: every,
        "high_card": top,
        "one_pair": pairs,
        "two_pair": two_groups and 1 << pairs.bit_length() - 1,
        "three_of_a_kind": trips,
        "straight": straight,
        "flush": suited * top,
        "full_house": two_groups * trips,
        "four_of_a_kind": quads,
        "straight_flush": suited * straight,
        "five_of_a_kind": five,
    }
    return {category: led for category, led in leads.items() if led}, every & ~quads


@cache
def _kinds() -> list[tuple[_Hand, dict[str | None, int], int]]:
    return [(hand, *_leads(*hand)) for hand in _hands(5)]


@cache
def _one_more(size: int) -> dict[_Hand, list[_Hand]]:
    """What each hand of so many cards becomes with a wild, which may also leave the suit."""
    return {
        (ranks, suited): [
            (tuple(sorted((*ranks, rank))), suits)
            for rank in range(13)
            for suits in {False, suited and rank not in ranks}
        ]
        for ranks, suited in _hands(size)
    }


def _bits(ranks: str) -> int:
    return sum(1 << RANKS.index(rank) for rank in ranks)


def _best(pays: list[_Pay]) -> _Pay:
    standing, ranks, kickers = max(pays)
    for other in pays:
        if other[0] == standing:
            ranks, kickers = ranks | other[1], kickers | other[2]
    return standing, ranks, kickers


def _can_be_dealt(hand: _Hand, suits: Sequence[Collection[int]]) -> bool:
    """`suits` are those in which each rank is natural."""
    ranks, suited = hand
    if suited:
        return any(all(suit in suits[rank] for rank in ranks) for suit in range(4))
    mixed = len(ranks) > 1 and len({suit for rank in ranks for suit in suits[rank]}) > 1
    return mixed and all(len(suits[rank]) >= n for rank, n in Counter(ranks).items())


def reach(lines: Sequence[PayLine], wild: Collection[int], jokers: int) -> dict[str, Reach]:
    """By each line's name. `wild` holds the wild cards' numbers."""
    suits = [[suit for suit in range(4) if 4 * rank + suit not in wild] for rank in range(13)]
    tried = sorted(lines, key=PayLine._precedence)
    by_pay = sorted(tried, key=lambda line: -line.pays)[::-1]  # of equal pays, the first tried wins
    found = {line.name: Reach(set(), set(), set()) for line in lines}
    for wilds in range(min(sum(card < 52 for card in wild) + jokers, 5) + 1):
        open_lines = [
            (by_pay.index(line) + 1, line.category, _bits(line.ranks), _bits(line.kickers))
            for line in tried
            if wilds in line.wilds
        ]
        pays: dict[_Hand, _Pay] = {}
        for hand, leads, kicker in _kinds():
            pays[hand] = 0, 0, 0
            for standing, category, ranks, kickers in open_lines:
                led = leads.get(category, 0) & ranks
                if led and (kicker & kickers or kickers.bit_count() == 13):
                    pays[hand] = standing, led, kicker
                    break
        for size in range(4, 4 - wilds, -1):
            pays = {hand: _best([pays[h] for h in more]) for hand, more in _one_more(size).items()}
        paid: set[_Pay] = set()
        for hand, pay in pays.items():
            if pay[0] and pay not in paid and _can_be_dealt(hand, suits):
                paid.add(pay)
        for standing, ranks, kickers in paid:
            reached = found[by_pay[standing - 1].name]
            reached.ranks.update(r for at, r in enumerate(RANKS) if ranks >> at & 1)
            reached.kickers.update(r for at, r in enumerate(RANKS) if kickers >> at & 1)
            reached.wilds.add(wilds)
    return found
