"""What a hold is worth: the chance of reaching a target, or an estimate of winning."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from wildodds.engine.exact import exact_cells
from wildodds.engine.records import CellCounts
from wildodds.engine.running import Run
from wildodds.engine.sampling import sample
from wildodds.engine.spot import Deal
from wildodds.game import cells
from wildodds.game.compiling import pot_parts, shares_of
from wildodds.limits import LONGEST_COUNT
from wildodds.questions.targets import Target
from wildodds.text.words import counted

Spread = Sequence[tuple[int, int]]
"""Values from worst to best, each with its count. A value of 0 is no low."""

_QUICK = 1.0
_SAMPLED_DEALS = 200_000


def _score_spreads(deal: Deal, run: Run, patience: float) -> list[Spread]:
    by_share = deal.spot().enumerator(patience).scores(run)
    return [[(found.score, found.hands) for found in scores] for scores in by_share]


class HoldValuer:
    """`opponent` is the deal of one hand from the unseen cards."""

    def __init__(self, opponent: Deal, target: Target | None, run: Run) -> None:
        self.opponent, self.game, self.target, self.run = opponent, opponent.game, target, run
        self._sampled = False
        self._parts: dict[tuple[int, int], float] = {}

    @cached_property
    def by_cell(self) -> bool:
        """Whether hands are too large to compare kickers. Then a cell ties with itself."""
        return self.target is not None or self.opponent.spot().enumerator(_QUICK).seconds > _QUICK

    @property
    def means(self) -> str:
        if self.target:
            part = self.target.prize(self.game)
            prize = {1: "", 2: ", for half the pot"}.get(
                part.denominator, f", for {part} of the pot"
            )
            return f"the chance of {self.target.words}{prize}"
        opponents = counted(self.game.players - 1, "opponent")
        kickers = "; kickers are ignored" if self.by_cell else ""
        sampled = f". Theirs are sampled: {_SAMPLED_DEALS:,} deals, seed 0" if self._sampled else ""
        return (
            f"an estimate of your share of the pot against {opponents}. It assumes that each "
            "opponent is dealt a random hand from the unseen cards, independently, and neither "
            f"draws nor folds{kickers}. Real opponents do better{sampled}"
        )

    def _cell_spreads(self, counts: CellCounts) -> list[Spread]:
        spreads: list[Spread] = []
        for share in shares_of(self.game):
            ordered = [counts.of(share)[cell] for cell in cells.worst_cells_first(share)]
            spreads.append(list(enumerate([counts.total - sum(ordered), *ordered])))
        return spreads

    @cached_property
    def _theirs(self) -> list[tuple[list[int], list[float]]]:
        """For each share, an opponent's values, and the chance of being below each."""
        if self.by_cell:
            counts = exact_cells(self.opponent, self.run, _QUICK)
            if counts is None:
                self._sampled, run = True, self.run._replace(deals=_SAMPLED_DEALS, seed=0)
                counts = CellCounts.read(sample(self.opponent, "cells", run).counts)
            spreads = self._cell_spreads(counts)
        else:
            spreads = _score_spreads(self.opponent, self.run, _QUICK)
        found = []
        for spread in spreads:
            below = list(accumulate((count for _, count in spread), initial=0))
            found.append(([value for value, _ in spread], [count / below[-1] for count in below]))
        return found

    def _part(self, share: int, value: int) -> float:
        """Of one share of the pot, with ties split."""
        if (share, value) not in self._parts:
            values, below = self._theirs[share]
            worse, no_better = (below[bisect_left(values, edge)] for edge in (value, value + 1))
            seats = self.game.players
            self._parts[share, value] = (
                sum(worse**n * no_better ** (seats - 1 - n) for n in range(seats)) / seats
            )
        return self._parts[share, value]

    def value(self, deal: Deal, run: Run, counts: CellCounts | None = None) -> float:
        """`counts` are the deal's cells, if they are known already."""
        if self.by_cell:
            counts = counts or exact_cells(deal, run)
            assert counts, "the caller has checked how long it takes"
            if self.target:
                return float(self.target.chance(counts))
            spreads = self._cell_spreads(counts)
        else:
            spreads = _score_spreads(deal, run, LONGEST_COUNT)
        total = sum(count for _, count in spreads[0])
        shares = [
            sum(self._part(share, value) * count for value, count in spread if value) / total
            for share, spread in enumerate(spreads)
        ]
        parts = [
            share.parts * shares[share.number] * (1 + self._unclaimed(share.inherits, spreads))
            for share in shares_of(self.game)
        ]
        return min(sum(parts) / pot_parts(self.game), 1.0)

    def _unclaimed(self, share: int | None, spreads: list[Spread]) -> float:
        """The chance that nobody qualifies."""
        if share is None:
            return 0
        (values, below), spread = self._theirs[share], spreads[share]
        mine = sum(count for value, count in spread if not value) / sum(
            count for _, count in spread
        )
        return mine * below[bisect_left(values, 1)] ** (self.game.players - 1)
