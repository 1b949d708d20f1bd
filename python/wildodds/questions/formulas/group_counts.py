"""Counting the draws that meet a want: a pass over the groups, whose state is what is still wanted.

The ways to reach a state, by cards drawn, are the digits of one large integer. Adding a group is
then a single multiplication.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from operator import mul
from typing import TypeAlias

from wildodds.errors import WildoddsError
from wildodds.limits import MOST_DECK_WORK
from wildodds.questions.formulas.wants import AtLeast, Joined, Want, groups_in, joined

_NEVER, _MET = 0, 1
_UNNAMED = -1
"""The group of all the cards that no condition mentions."""

_States: TypeAlias = dict[tuple[int, int, int], int]
"""The ways, by what is still wanted of the opening hand and of the whole, and the cards dealt."""
_Rest: TypeAlias = Callable[[int, int], int]
"""From a want and the cards held of one group, to what is then left of the want."""
_Trail: TypeAlias = list[tuple[int, int, _States, _Rest]]
"""Each group in turn, with its size and the states before it."""


class Work:
    """One allowance, for however many counts a question takes."""

    def __init__(self) -> None:
        self.done = 0.0

    def spend(self, work: float) -> None:
        self.done += work
        if self.done > MOST_DECK_WORK:
            raise WildoddsError(
                "This question is too large to count in a few seconds. Use fewer draws or turns, "
                "or fewer comparisons that share groups."
            )

    def multiply(self, ways: int, step: int) -> int:
        self.spend(1 + ways.bit_length() * step.bit_length() ** 0.6 / 25_000)
        return ways * step


def _still_wanted(
    want: Want, group: int, held: int, most: Sequence[int], seen: dict[Want, Want], work: Work
) -> Want:
    """What is left once `held` of a group are drawn. `most` bounds the other groups."""
    if isinstance(want, bool):
        return want
    work.spend(1)
    if want not in seen:
        if isinstance(want, Joined):
            parts = (_still_wanted(part, group, held, most, seen, work) for part in want.parts)
            seen[want] = joined(want.every, parts)
        else:
            work.spend(4 + len(want.weights) / 2)
            rest = tuple(term for term in want.weights if term[0] != group)
            least = want.least - held * dict(want.weights).get(group, 0)
            lowest = sum(min(weight, 0) * most[other] for other, weight in rest)
            highest = sum(max(weight, 0) * most[other] for other, weight in rest)
            seen[want] = AtLeast(rest, least) if lowest < least <= highest else least <= lowest
    return seen[want]


@dataclass
class GroupCounter:
    """Counts the ways to meet `want` with up to `draws` cards."""

    want: Want
    size: int
    copies: Sequence[int]
    draws: int
    work: Work
    opening: Want = True
    dealt: int = 0
    """Cards before the draws, which count towards `want`, and must meet `opening` on their own."""

    def __post_init__(self) -> None:
        sizes = (min(n, self.size // 2) for n in (self.dealt, self.draws))
        self.digit = 8 * math.ceil(sum(math.comb(self.size, n).bit_length() for n in sizes) / 8)
        self.mask = (1 << (self.draws + 1) * self.digit) - 1
        # States hold wants by number, since a nested want is slow to hash.
        self.wants: list[Want] = [False, True]
        self.numbers: dict[Want, int] = {False: _NEVER, True: _MET}

    def _numbered(self, want: Want) -> int:
        if want not in self.numbers:
            self.numbers[want] = len(self.wants)
            self.wants.append(want)
        return self.numbers[want]

    def _rests(self, group: int, most: Sequence[int]) -> _Rest:
        seen: dict[int, dict[Want, Want]] = defaultdict(dict)

        @cache
        def rest(number: int, held: int) -> int:
            want = self.wants[number]
            return self._numbered(_still_wanted(want, group, held, most, seen[held], self.work))

        return (lambda number, _: rest(number, 0)) if group == _UNNAMED else rest

    def _digits(self, ways: int) -> list[int]:
        """Through bytes, since a shift costs as much as all that is above it."""
        width = self.digit // 8
        data = ways.to_bytes((self.draws + 1) * width, "little")
        return [
            int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)
        ]

    def _room(self, ways: int) -> int:
        """The most cards that are still to be drawn, after any of these ways."""
        return self.draws - ((ways & -ways).bit_length() - 1) // self.digit

    def _steps(self, rest: _Rest, want: int, held: int, cards: int, room: int) -> dict[int, int]:
        """The ways to each next want, from `held` of a group and up to `room` of `cards` more."""
        steps: dict[int, int] = defaultdict(int)
        ways = 1
        for drawn in range(min(cards, room) + 1):
            if (after := rest(want, held + drawn)) != _NEVER:
                steps[after] += ways << drawn * self.digit
            ways = ways * (cards - drawn) // (drawn + 1)
        return steps

    def _after(self, states: _States, cards: int, left: int, early: _Rest, late: _Rest) -> _States:
        """A group of so many cards, with so many `left` in the groups to come."""

        @cache
        def steps(want: int, held: int, room: int) -> list[tuple[int, int]]:
            self.work.spend((room + 1) * (1 + room * self.digit / 20_000))
            found = self._steps(late, want, held, cards - held, room)
            return [(rest, math.comb(cards, held) * step) for rest, step in found.items()]

        after: _States = defaultdict(int)
        for (opening, want, opened), ways in states.items():
            short, room = self.dealt - opened, self._room(ways)
            self.work.spend(0.5 * (min(cards, short) + 1))
            for held in range(max(short - left, 0), min(cards, short) + 1):
                if (first := early(opening, held)) != _NEVER:
                    for last, step in steps(want, held, min(room, cards - held)):
                        if more := self.work.multiply(ways, step) & self.mask:
                            after[first, last, opened + held] += more
        return after

    def ways(self, trail: _Trail | None = None) -> list[int]:
        """For each number of cards drawn, from 0. Each step of the pass is added to any `trail`."""
        named, dealt, left = groups_in(self.opening, self.want), self.dealt, self.size
        copies = [*self.copies, self.size - sum(self.copies[group] for group in named)]
        most = [[min(cards, hand) for cards in copies] for hand in (dealt, dealt + self.draws)]
        states = {(self._numbered(self.opening), self._numbered(self.want), 0): 1}
        # Where they come last, the unnamed cards can fill the opening hand in only one way.
        for group in [*named, _UNNAMED] if dealt else [_UNNAMED, *named]:
            early, late = (self._rests(group, bounds) for bounds in most)
            if trail is not None:
                trail.append((group, copies[group], states, late))
            left -= copies[group]
            states = self._after(states, copies[group], left, early, late)
        return self._digits(states.get((_MET, _MET, dealt), 0))

    def cards_held(self) -> list[int]:
        """For each group, its cards in all the hands of `draws` that meet the want.

        It walks the pass back, so that all the groups together cost about as much as one.
        """

        def to_end(steps: dict[int, int]) -> int:
            return sum(step * onward.get(after, 0) for after, step in steps.items()) & self.mask

        trail: _Trail = []
        self.ways(trail)
        # Hands that hold one given card of a group. Unlike a sum of cards, they fit a digit.
        with_one: dict[int, int] = defaultdict(int)
        onward = {_MET: 1}
        for group, cards, states, rest in reversed(trail):
            earlier = {}
            for (_, want, _), ways in states.items():
                room = self._room(ways)
                earlier[want] = to_end(self._steps(rest, want, 0, cards, room))
                others = self._digits(to_end(self._steps(rest, want, 1, cards - 1, room - 1)))
                with_one[group] += sum(map(mul, self._digits(ways), reversed(others[:-1])))
            onward = earlier
        return [n * with_one.get(group, with_one[_UNNAMED]) for group, n in enumerate(self.copies)]
