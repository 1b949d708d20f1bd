"""`frequencies`: how often each hand is dealt, counted exactly wherever that can be done."""

import dataclasses
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from wildodds.cards.categories import CATEGORIES
from wildodds.cards.notation import RANKS
from wildodds.engine.exact import (
    PATIENCE,
    WORTH_WAITING,
    _dealt,
    _question,
    exact_cells,
    one_hand,
    too_large,
)
from wildodds.engine.margins import margin
from wildodds.engine.running import Progress, Run, how_to_run
from wildodds.engine.sample import Sample
from wildodds.engine.sampling import Goal, read_seed, sample
from wildodds.engine.spot import Deal
from wildodds.game import cells
from wildodds.game.game import PLAIN, Game, game_or
from wildodds.questions.count.answer import (
    CategoryCount,
    Count,
    Frequencies,
    Inversion,
    LowCounts,
    ValueCount,
)
from wildodds.questions.count.five_cards import derivations
from wildodds.text.values import yes_or_no


class Counted(NamedTuple):
    """Each cell's count, by `cells.index`. `sample` is None if they are exact."""

    counts: Sequence[int]
    sample: Sample | None = None

    @property
    def total(self) -> int:
        return sum(self.counts[: cells.CELLS])


def categories(counted: Counted, half: int = 0) -> dict[str, CategoryCount]:
    total = counted.total

    def entry(count: int) -> Count:
        reach = margin(count / total, total) if counted.sample else 0.0
        return Count(count=count, probability=count / total, margin=reach)

    rows = {}
    for category in CATEGORIES:
        ranks = {
            rank: entry(counted.counts[cells.index(category, rank, half)])
            for rank in cells.ACE_FIRST
        }
        whole = entry(sum(cell.count for cell in ranks.values()))
        rows[category] = CategoryCount(**vars(whole), ranks=ranks)
    return rows


def _inversions(game: Game, rows: dict[str, CategoryCount]) -> tuple[Inversion, ...]:
    def is_rarer(a: Count, b: Count) -> bool:
        clearly = not a.margin or a.probability + a.margin < b.probability - b.margin
        return 0 < a.count < b.count and clearly

    pairs = () if cells.is_low(game) else combinations(cells.worst_first(game), 2)
    return tuple(Inversion(rarer=a, commoner=b) for a, b in pairs if is_rarer(rows[a], rows[b]))


def _values(deal: Deal, run: Run) -> list[tuple[ValueCount, ...]]:
    """For each half, the distinct values, best first."""
    enumerator = deal.spot().enumerator(PATIENCE)
    if enumerator.seconds > PATIENCE:
        raise too_large(
            "Finding this game's distinct hands", enumerator.seconds, "Try smaller hands."
        )
    halves = []
    for half, scores in enumerate(enumerator.scores(run)):
        total = sum(count for _, count in scores)
        halves.append(
            tuple(
                ValueCount(
                    category=CATEGORIES[reading[0]],
                    ranks="".join(RANKS[rank] for rank in reading[1]),
                    score=score,
                    count=count,
                    probability=count / total,
                )
                for score, count in reversed(scores)
                if (reading := deal.game._plan.read(score, half))
            )
        )
    return halves


def tabulate(
    game: Game,
    counted: Counted,
    values: Sequence[tuple[ValueCount, ...]] = (),
    *,
    listed: bool = False,
    by_rank: bool = False,
) -> Frequencies:
    rows, low = categories(counted), None
    if game.ranking == "high-low":
        low = LowCounts(
            distinct=len(values[1]) if values else None,
            categories=categories(counted, 1),
            values=values[1] if listed else None,
            no_low=counted.total - sum(counted.counts[cells.CELLS :]),
        )
    return Frequencies(
        game=game,
        exact=counted.sample is None,
        total=counted.total,
        deals=counted.sample.deals if counted.sample else None,
        seed=counted.sample.seed if counted.sample else None,
        backend=counted.sample.backend if counted.sample else None,
        cut_short=bool(counted.sample and counted.sample.cut_short),
        distinct=len(values[0]) if values else None,
        categories=rows,
        values=values[0] if listed else None,
        low=low,
        inversions=_inversions(game, rows),
        derivations=None,
        by_rank=by_rank,
    )


def frequencies(
    game: Game | None = None,
    *,
    distinct: bool = False,
    list_values: bool = False,
    explain: bool = False,
    by_rank: bool = False,
    deals: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    backend: str = "auto",
    progress: Progress | None = None,
) -> Frequencies:
    """How often each cell is dealt, from a player's own cards and the board together.

    The counts are exact, except in the few games with too many deals to count, such as Omaha.
    There it samples `deals` from `seed`, and `exact` is false.

    `distinct` counts the distinct hand values and `list_values` lists them. `explain` derives the
    five-card counts, and `by_rank` prints every cell.

    >>> frequencies(Game(jokers=1)).categories["five_of_a_kind"].count
    13
    """
    game, run = game_or(game, PLAIN), how_to_run(threads, backend, progress)
    goal, seed = Goal.read(deals), read_seed(seed)
    distinct, list_values = yes_or_no("distinct", distinct), yes_or_no("list_values", list_values)
    explain, by_rank = yes_or_no("explain", explain), yes_or_no("by_rank", by_rank)
    derived = derivations(game) if explain else None
    deal = one_hand(game)
    values = _values(deal, run) if distinct or list_values else ()
    counts = exact_cells(deal, run, PATIENCE if values else WORTH_WAITING)
    found = None if counts else sample(deal, _question(deal), goal, seed, run)
    counted = Counted(_dealt(deal, found.counts) if found else counts or [], found)
    table = tabulate(game, counted, values, listed=list_values, by_rank=by_rank)
    table = dataclasses.replace(table, derivations=derived)
    return found.deliver(table) if found else table
