"""What a hold is worth: the chance of reaching a target, or an estimate of winning."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from wildodds.engine.exact import PATIENCE, exact_cells
from wildodds.engine.running import Run
from wildodds.engine.sampling import Goal, sample
from wildodds.engine.spot import Deal
from wildodds.game import cells
from wildodds.questions.targets import Target
from wildodds.text.words import counted

Spread = Sequence[tuple[int, int]]
"""Values from worst to best, each with its count. A value of 0 is no low."""

_QUICK = 1.0
_SAMPLE = Goal.read(200_000)


class HoldValuer:
    """`opponent` is the deal of one hand from the unseen cards."""

    def __init__(self, opponent: Deal, target: Target | None, run: Run) -> None:
        self.opponent, self.game, self.target, self.run = opponent, opponent.game, target, run
        self._sampled = False
        self._shares: list[dict[int, float]] = [{}, {}]

    @cached_property
    def by_cell(self) -> bool:
        """Whether hands are too large to compare kickers. Then a cell ties with itself."""
        return self.target is not None or self.opponent.spot().enumerator(_QUICK).seconds > _QUICK

    @property
    def means(self) -> str:
        if self.target:
            return f"the chance of {self.target.words}{', for half the pot' * self.target.half}"
        opponents = counted(self.game.players - 1, "opponent")
        return (
            f"an estimate of your share of the pot against {opponents}. It assumes that each "
            "opponent is dealt a random hand from the unseen cards, independently, and neither "
            f"draws nor folds{'; kickers are ignored' * self.by_cell}. Real opponents do better"
            + f". Theirs are sampled: {_SAMPLE.deals:,} deals, seed 0"
            * self._sampled
        )

    def _cell_spreads(self, counts: Sequence[int]) -> list[Spread]:
        spreads: list[Spread] = []
        for half in cells.halves(self.game):
            ordered = [
                counts[cells.index(*cell, half)]
                for cell in cells.worst_cells_first(self.game, half)
            ]
            spreads.append(list(enumerate([sum(counts[: cells.CELLS]) - sum(ordered), *ordered])))
        return spreads

    @cached_property
    def _theirs(self) -> list[tuple[list[int], list[float]]]:
        """For each half, an opponent's values, and the chance of being below each."""
        if self.by_cell:
            counts = exact_cells(self.opponent, self.run, _QUICK)
            if counts is None:
                self._sampled = True
                counts = sample(self.opponent, "cells", _SAMPLE, 0, self.run).counts
            spreads = self._cell_spreads(counts)
        else:
            spreads = list(self.opponent.spot().enumerator(_QUICK).scores(self.run))
        found = []
        for spread in spreads:
            below = list(accumulate((count for _, count in spread), initial=0))
            found.append(([value for value, _ in spread], [count / below[-1] for count in below]))
        return found

    def _share(self, half: int, value: int) -> float:
        """Of one half of the pot, with ties split."""
        if value not in self._shares[half]:
            values, below = self._theirs[half]
            worse, no_better = (below[bisect_left(values, edge)] for edge in (value, value + 1))
            seats = self.game.players
            self._shares[half][value] = (
                sum(worse**n * no_better ** (seats - 1 - n) for n in range(seats)) / seats
            )
        return self._shares[half][value]

    def value(self, deal: Deal, run: Run, counts: Sequence[int] | None = None) -> float:
        """`counts` are the deal's cells, if they are known already."""
        if self.by_cell:
            counts = counts or exact_cells(deal, run) or []
            if self.target:
                return float(self.target.chance(counts))
            spreads = self._cell_spreads(counts)
        else:
            spreads = list(deal.spot().enumerator(PATIENCE).scores(run))
        total = sum(count for _, count in spreads[0])
        shares = [
            sum(self._share(half, value) * count for value, count in spread if value) / total
            for half, spread in enumerate(spreads)
        ]
        if len(shares) == 1:
            return min(shares[0], 1.0)
        values, below = self._theirs[1]
        mine = sum(count for value, count in spreads[1] if not value) / total
        no_low = mine * below[bisect_left(values, 1)] ** (self.game.players - 1)
        return (shares[0] * (1 + no_low) + shares[1]) / 2
