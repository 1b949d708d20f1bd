"""`simulate`: deal a game many times, and turn the counts into its win table."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from wildodds.cards.categories import CATEGORIES
from wildodds.engine import pots
from wildodds.engine.margins import margin, wilson
from wildodds.engine.running import Progress, how_to_run, part_of
from wildodds.engine.sample import Sample
from wildodds.engine.sampling import Goal, read_seed, sample
from wildodds.engine.spot import Deal
from wildodds.errors import CutShort, WildoddsError, quote
from wildodds.game import cells
from wildodds.game.game import PLAIN, Game, game_or
from wildodds.game.readers import MOST_PLAYERS
from wildodds.questions.simulate.answer import (
    BreakHand,
    BreakHands,
    CategoryRate,
    LowRates,
    Rate,
    WinTable,
)
from wildodds.text.quantities import Amount
from wildodds.text.values import tidy, whole_number

if TYPE_CHECKING:
    from concurrent.futures import Executor

# A cell dealt this often is taken at its word. A rarer one must clear a half by three sigmas.
_PLENTY, _HANDFUL, _SIGMAS = 1000, 30, 3
_PRECISE_FROM = 1 / 10_000
_CHUNKS_TO_JUDGE = 30


def _clustering(found: Sample, cell: int) -> float:
    """How much more a cell's rate varies between chunks than independent hands would."""
    lost, won, tied = found.counts[3 * cell : 3 * cell + 3]
    if not found.squares or found.chunks < _CHUNKS_TO_JUDGE or not lost or not won + tied:
        return 1
    dealt, unbeaten = lost + won + tied, won + tied
    dd, du, uu = found.squares[3 * cell : 3 * cell + 3]
    scatter = uu * dealt**2 - 2 * du * unbeaten * dealt + dd * unbeaten**2
    return max(scatter / (dealt * unbeaten * lost), 1)


def _rate(found: Sample, indices: Sequence[int]) -> Rate:
    lost, wins, ties = (sum(found.counts[3 * cell + i] for cell in indices) for i in range(3))
    dealt = lost + wins + ties
    if not dealt:
        return Rate(dealt=0, wins=0, ties=0, unbeaten=None, margin=None)
    unbeaten = (wins + ties) / dealt
    spread = sum(sum(found.counts[3 * c : 3 * c + 3]) * _clustering(found, c) for c in indices)
    reach = margin(unbeaten, dealt * dealt / spread)
    return Rate(dealt=dealt, wins=wins, ties=ties, unbeaten=unbeaten, margin=reach)


def _categories(found: Sample, half: int) -> dict[str, CategoryRate]:
    rows = {}
    for category in CATEGORIES:
        indices = {rank: cells.index(category, rank, half) for rank in cells.ACE_FIRST}
        ranks = {rank: _rate(found, [cell]) for rank, cell in indices.items()}
        rows[category] = CategoryRate(**vars(_rate(found, list(indices.values()))), ranks=ranks)
    return rows


def _break_hand(game: Game, half: int, rows: dict[str, CategoryRate]) -> BreakHand | None:
    for category, rank in cells.worst_cells_first(game, half):
        rate = rows[category].ranks[rank]
        if rate.unbeaten is None or rate.margin is None or rate.dealt < _HANDFUL:
            continue
        least = wilson(rate.wins + rate.ties, rate.dealt, _SIGMAS)[0]
        if (rate.unbeaten if rate.dealt >= _PLENTY else least) > 0.5:
            text = cells.words(game, half, category, rank)
            return BreakHand(
                category=category, rank=rank, unbeaten=rate.unbeaten, margin=rate.margin, text=text
            )
    return None


def _low(game: Game, found: Sample) -> LowRates:
    rows = _categories(found, 1)
    splits = list(pots.splits(found.counts[6 * cells.CELLS :], game.players))
    return LowRates(
        break_hand=_break_hand(game, 1, rows),
        categories=rows,
        no_low=sum(count for split, count in splits if split.low is None) // game.players,
        scoops=sum(count for split, count in splits if split.share == 1),
        quarters=sum(count for split, count in splits if split.share * 4 == 1),
    )


def simulate(
    game: Game | None = None,
    *,
    deals: int | None = None,
    precision: Amount | None = None,
    seconds: Amount | None = None,
    seed: int | None = None,
    threads: int | None = None,
    backend: str = "auto",
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> WinTable:
    """The win table: how often each hand is unbeaten when everyone stays in.

    It stops at the first of `deals`, `seconds` and `precision`, the 95% margin of every cell that
    holds one hand in 10,000. With none of them it makes 5,000,000 deals. The same seed and number
    of deals give the same counts on any `threads`, `backend` and `executor`.

    >>> print(simulate(Game(players=8, decks=2, wild=5), seed=1).break_hand)
    three queens, 54%
    """
    game = game_or(game, PLAIN)

    def worst_margin(found: Sample) -> float:
        rates = (_rate(found, [cell]) for cell in range(cells.CELLS * len(cells.halves(game))))
        least = found.deals * game.players * _PRECISE_FROM
        return max((rate.margin or 0 for rate in rates if rate.dealt >= least), default=0)

    goal, run = Goal.read(deals, precision, seconds), how_to_run(threads, backend, progress)
    deal = Deal.at_random(game, game.players)
    found = sample(deal, "win_table", goal, read_seed(seed), run, worst_margin, executor)
    rows = _categories(found, 0)
    return found.deliver(
        WinTable(
            game=game,
            deals=found.deals,
            hands=found.deals * game.players,
            seed=found.seed,
            backend=found.backend,
            seconds=found.seconds,
            cut_short=found.cut_short,
            break_hand=_break_hand(game, 0, rows),
            categories=rows,
            low=_low(game, found) if game.ranking == "high-low" else None,
        )
    )


def _table_sizes(players: str | Iterable[int]) -> list[int]:
    sizes: list[object] = []
    if isinstance(players, str):
        for part in tidy(players).split(","):
            ends = re.split(r"(?<=\d)\s*(?:-|\.\.|to)", part, maxsplit=1)
            numbers = [whole_number("players", end, 1, MOST_PLAYERS) for end in ends]
            sizes += range(min(numbers), max(numbers) + 1)
    else:
        sizes += islice(players, 1000)
    if not sizes:
        raise WildoddsError(f"players must list table sizes, such as 2-9, not {quote(players)}.")
    return sorted({whole_number("players", size, 1, MOST_PLAYERS) for size in sizes})


def break_hands(
    game: Game | None = None,
    *,
    players: str | Iterable[int],
    deals: int | None = None,
    precision: Amount | None = None,
    seconds: Amount | None = None,
    seed: int | None = None,
    threads: int | None = None,
    backend: str = "auto",
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> BreakHands:
    """The break hand for each table size in `players`, such as `range(2, 10)` or `"2-9"`.

    `deals` and `precision` hold for each size, and `seconds` for all of them together.
    """
    games = [game_or(game, PLAIN).replace(players=size) for size in _table_sizes(players)]
    goal, seed = Goal.read(deals, precision, seconds), read_seed(seed)
    tables: list[WinTable] = []

    def so_far() -> BreakHands:
        cut_short = len(tables) < len(games) or any(table.cut_short for table in tables)
        return BreakHands(game=games[0], seed=seed, cut_short=cut_short, tables=tuple(tables))

    for done, one in enumerate(games):
        try:
            table = simulate(
                one,
                deals=goal.deals,
                precision=goal.precision,
                seconds=goal.seconds and goal.seconds / len(games),
                seed=seed,
                threads=threads,
                backend=backend,
                executor=executor,
                progress=part_of(progress, done / len(games), (done + 1) / len(games)),
            )
        except KeyboardInterrupt as stop:
            tables += [stop.partial] if isinstance(stop, CutShort) else []
            if not tables:
                raise
            raise CutShort(so_far()) from None
        tables.append(table)
    return so_far()
