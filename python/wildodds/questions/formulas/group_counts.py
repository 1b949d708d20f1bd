"""Counting the draws that meet a want: a fold over the groups, whose state is what is still wanted.

The ways to reach a state, by cards drawn, are the digits of one large integer. Adding a group is
then a single multiplication.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from wildodds.errors import WildoddsError
from wildodds.questions.formulas.wants import AtLeast, Joined, Want, joined

# In rough microseconds. It is counted, not timed, so a question is refused on all machines or none.
_MOST_WORK = 4e6


def _comparisons(want: Want) -> Iterator[AtLeast]:
    if isinstance(want, AtLeast):
        yield want
    elif isinstance(want, Joined):
        for part in want.parts:
            yield from _comparisons(part)


class GroupCounter:
    """Counts for one want, within one allowance of work however often it is asked."""

    def __init__(self, want: Want, size: int, draws: int) -> None:
        self.want, self.size, self.draws, self.work = want, size, draws, 0.0
        self.digit = math.comb(size, min(draws, size // 2)).bit_length()
        # Groups that are compared together go together, so that comparisons are soon settled.
        narrow_first = sorted(_comparisons(want), key=lambda part: len(part.weights) > 3)
        self.order = list(dict.fromkeys(g for part in narrow_first for g, _ in part.weights))

    def only_helps(self, group: int) -> bool:
        return all(dict(part.weights).get(group, 0) >= 0 for part in _comparisons(self.want))

    def _spend(self, work: float) -> None:
        self.work += work
        if self.work > _MOST_WORK:
            raise WildoddsError(
                "This question is too large to count in a few seconds. Use fewer draws, or fewer "
                "comparisons that share groups."
            )

    def _given(
        self, want: Want, group: int, held: int, most: Sequence[int], seen: dict[Want, Want]
    ) -> Want:
        """What is still wanted once `held` of a group are drawn. `most` bounds the other groups."""
        if isinstance(want, bool):
            return want
        self._spend(1)
        if want not in seen:
            if isinstance(want, Joined):
                parts = (self._given(part, group, held, most, seen) for part in want.parts)
                seen[want] = joined(want.every, parts)
            else:
                self._spend(4 + len(want.weights) / 2)
                rest = tuple(term for term in want.weights if term[0] != group)
                least = want.least - held * dict(want.weights).get(group, 0)
                lowest = sum(min(weight, 0) * most[other] for other, weight in rest)
                highest = sum(max(weight, 0) * most[other] for other, weight in rest)
                seen[want] = AtLeast(rest, least) if lowest < least <= highest else least <= lowest
        return seen[want]

    def _terms(self, copies: int) -> list[int]:
        """For each number drawn from a group, its ways, shifted to that digit."""
        terms, ways = [], 1
        for held in range(min(copies, self.draws) + 1):
            terms.append(ways << (held * self.digit))
            ways = ways * (copies - held) // (held + 1)
        self._spend(len(terms) * (1 + self.draws * self.digit / 50_000))
        return terms

    def ways(self, copies: Sequence[int]) -> list[int]:
        """For each number of cards drawn, from 0, the ways to meet the want."""
        mask = (1 << (self.draws + 1) * self.digit) - 1
        most = [min(cards, self.draws) for cards in copies]
        unnamed = self.size - sum(copies[group] for group in self.order)
        states = {self._given(self.want, -1, 0, most, {}): sum(self._terms(unnamed))}
        for group in self.order:
            terms = self._terms(copies[group])
            seen: list[dict[Want, Want]] = [{} for _ in terms]
            after: dict[Want, int] = defaultdict(int)
            for want, ways in states.items():
                room = self.draws - ((ways & -ways).bit_length() - 1) // self.digit
                steps: dict[Want, int] = defaultdict(int)
                for held, term in enumerate(terms[: room + 1]):
                    steps[self._given(want, group, held, most, seen[held])] += term
                self._spend(min(room, len(terms)) * (0.3 + self.draws * self.digit / 50_000))
                steps.pop(False, None)
                for rest, step in steps.items():
                    self._spend(1 + ways.bit_length() * step.bit_length() ** 0.6 / 25_000)
                    after[rest] += ways * step & mask
            states = {want: ways for want, ways in after.items() if ways}
        met = states.get(True, 0)
        return [
            met >> drawn * self.digit & (1 << self.digit) - 1 for drawn in range(self.draws + 1)
        ]
