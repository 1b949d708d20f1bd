"""The chances and means of a hand that is dealt, perhaps redrawn, and then drawn to."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from wildodds.questions.formulas.group_counts import GroupCounter, Work
from wildodds.questions.formulas.wants import Want, groups_in, joined, spoilers


class Plan(NamedTuple):
    """Each opening hand meets `given`. It is redrawn unless it meets `keep`, or is the last."""

    size: int
    draws: int
    want: Want
    keep: Want
    given: Want
    mulligans: int

    def depends_on(self, group: int) -> bool:
        return group in groups_in(self.want, self.keep, self.given)

    def only_helped_by(self, group: int, more: int) -> bool:
        """Whether more copies are sure never to lower the chance after `more` later cards."""
        is_won_if_kept = self.keep == self.want and not (more and spoilers(self.want))
        chooses = groups_in(self.given, not is_won_if_kept and self.keep)
        return group not in spoilers(self.want) and group not in chooses


class Openings:
    """A plan with one deck, for up to `more` cards after the opening hand."""

    def __init__(self, plan: Plan, copies: Sequence[int], more: int, work: Work) -> None:
        self.plan, self.copies, self.more, self.work = plan, copies, more, work
        self._kept = joined(True, [plan.given, plan.keep])
        self._counted: dict[Want, list[int]] = {}

    def _ways(self, want: Want) -> list[int]:
        if want not in self._counted:
            size, draws = self.plan.size, self.plan.draws + self.more * (want == self.plan.want)
            self._counted[want] = GroupCounter(want, size, self.copies, draws, self.work).ways()
        return self._counted[want]

    def _hands(self, want: Want) -> int:
        size, draws = self.plan.size, self.plan.draws
        return math.comb(size, draws) if want is True else self._ways(want)[draws]

    def can_be_dealt(self) -> bool:
        return self._hands(self.plan.given) > 0

    def _endings(self) -> list[tuple[Want, Fraction]]:
        """The hand is one that was kept, or else the last. Each kind has a chance for each hand."""
        given, mulligans = self.plan.given, self.plan.mulligans
        hands = self._hands(given)
        if not mulligans:
            return [(given, Fraction(1, hands))]
        redrawn = 1 - Fraction(self._hands(self._kept), hands)
        early = sum((redrawn**n for n in range(mulligans)), Fraction(0))
        return [(self._kept, early / hands), (given, redrawn**mulligans / hands)]

    def _hits(self, opening: Want) -> list[Fraction]:
        """Of the hands that meet `opening`, how many meet the want on average, by later cards."""
        size, draws, want = self.plan[:3]
        later = range(self.more + 1)
        if opening is True and want is not True:
            ways, hands = self._ways(want), math.comb(size, draws)
            return [Fraction(hands * ways[draws + n], math.comb(size, draws + n)) for n in later]
        both = joined(True, [opening, want])
        if not self.more or (both == opening and not spoilers(want)):
            return [Fraction(self._hands(both))] * len(later)
        ways = GroupCounter(want, size, self.copies, self.more, self.work, opening, draws).ways()
        return [Fraction(ways[n], math.comb(size - draws, n)) for n in later]

    def chances(self) -> list[Fraction]:
        """Of the want, by cards drawn after the opening hand, from 0."""
        parts = [[each * n for n in self._hits(kind)] for kind, each in self._endings() if each]
        return [sum(column, Fraction(0)) for column in zip(*parts, strict=True)]

    def means(self) -> list[Fraction]:
        """Each group's cards in the opening hand that is played."""
        size, draws, parts = self.plan.size, self.plan.draws, []
        for kind, each in self._endings():
            # This count was afforded once already, so it must not be what refuses the question.
            held = GroupCounter(kind, size, self.copies, draws, Work()).cards_held()
            parts.append([each * cards for cards in held])
        return [sum(column, Fraction(0)) for column in zip(*parts, strict=True)]
