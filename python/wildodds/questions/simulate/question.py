"""`simulate`: deal a game many times, and turn the counts into its win table."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, Unpack

from wildodds.cards.notation import ACE_FIRST
from wildodds.engine.margins import as_independent, hands_in, margin, wilson
from wildodds.engine.options import LongSampling, takes
from wildodds.engine.records import Counts, Outcomes
from wildodds.engine.running import Run
from wildodds.engine.sampling import Sampled, sample
from wildodds.engine.spot import Deal
from wildodds.errors import CutShort, WildoddsError, WorkersFailed, quote
from wildodds.game import cells
from wildodds.game.cells import Cell
from wildodds.game.compiling import dealing_of, shares_of
from wildodds.game.game import PLAIN, Game, GameLike, game_or
from wildodds.game.rules import Share
from wildodds.limits import MOST_SEATS
from wildodds.questions.simulate.answer import (
    BreakHand,
    BreakHands,
    CategoryRate,
    LowRates,
    PotRates,
    Rate,
    WinTable,
)
from wildodds.results.result import low_share, pot_fields, pot_shares
from wildodds.text.values import tidy, whole_number

# A cell dealt this often is taken at its word. A rarer one must clear a half by three sigmas.
_PLENTY, _HANDFUL, _SIGMAS = 1000, 30, 3
_PRECISE_FROM = 1 / 10_000
_MOST_SIZES = 1000


def _rate(outcomes: Sequence[Outcomes], seats: int) -> Rate:
    """Of these cells together."""
    dealt = sum(map(hands_in, outcomes))
    if not dealt:
        return Rate(dealt=0, wins=0, ties=0, unbeaten=None, margin=None)
    wins, ties = sum(cell.won for cell in outcomes), sum(cell.tied for cell in outcomes)
    unbeaten = (wins + ties) / dealt
    reach = margin(unbeaten, as_independent(outcomes, seats))
    return Rate(dealt=dealt, wins=wins, ties=ties, unbeaten=unbeaten, margin=reach)


def _by_cell(counts: Counts, share: Share) -> dict[Cell, list[Outcomes]]:
    dealt: dict[Cell, list[Outcomes]] = defaultdict(list)
    for cell in counts.outcomes:
        if cell.share == share.number:
            dealt[cell.category, cell.rank].append(cell)
    return dealt


def _categories(
    share: Share, dealt: dict[Cell, list[Outcomes]], seats: int
) -> dict[str, CategoryRate]:
    rows = {}
    for category in share.ranking.categories:
        ranks = {rank: _rate(dealt[category, rank], seats) for rank in ACE_FIRST}
        whole = _rate([cell for rank in ACE_FIRST for cell in dealt[category, rank]], seats)
        rows[category] = CategoryRate(**vars(whole), ranks=ranks)
    return rows


def _break_hand(share: Share, dealt: dict[Cell, list[Outcomes]], seats: int) -> BreakHand | None:
    for category, rank in cells.worst_cells_first(share):
        rate = _rate(dealt[category, rank], seats)
        if rate.unbeaten is None or rate.margin is None or rate.dealt < _HANDFUL:
            continue
        tries = as_independent(dealt[category, rank], seats)
        least = wilson(rate.unbeaten * tries, tries, _SIGMAS)[0]
        if (rate.unbeaten if rate.dealt >= _PLENTY else least) > 0.5:
            text = cells.words(share, category, rank)
            return BreakHand(
                category=category, rank=rank, unbeaten=rate.unbeaten, margin=rate.margin, text=text
            )
    return None


def _rates(game: Game, counts: Counts, share: Share) -> dict[str, Any]:
    dealt = _by_cell(counts, share)
    return {
        "break_hand": _break_hand(share, dealt, game.players),
        "categories": _categories(share, dealt, game.players),
    }


def win_table(game: Game, run: Run) -> WinTable:
    def worst_margin(found: Sampled) -> float:
        least = found.deals * game.players * _PRECISE_FROM
        common = (cell for cell in found.counts.outcomes if hands_in(cell) >= least)
        return max((_rate([cell], game.players).margin or 0 for cell in common), default=0)

    found = sample(Deal.at_random(game, game.players), "win_table", run, worst_margin)
    counts, low = found.counts, low_share(game)
    rates = [_rates(game, counts, share) for share in shares_of(game)]
    hauls: dict[str, Any] = (
        {"scoops": counts.scoops, "quarters": counts.quarters} if rates[1:] else {}
    )
    pots = (
        PotRates(
            **pot_fields(game, share),
            **rates[share.number],
            unclaimed=counts.unclaimed[share.number],
        )
        for share in pot_shares(game)
    )
    return found.deliver(
        WinTable(
            game=game,
            deals=found.deals,
            hands=found.deals * game.players,
            seed=found.seed,
            backend=found.backend,
            seconds=found.seconds,
            cut_short=found.cut_short,
            low=low and LowRates(**rates[low.number], no_low=counts.unclaimed[low.number], **hauls),
            pots=tuple(pots),
            **rates[0],
            **hauls,
        )
    )


@takes(LongSampling)
def simulate(
    game: GameLike = None,
    *,
    players: int | None = None,
    **options: Unpack[LongSampling],
) -> WinTable:
    """The win table: how often each hand is unbeaten when everyone stays in.

    It stops at the first of `deals`, `seconds` and `precision`, the 95% margin of every cell that
    holds one hand in 10,000. With none of them it makes 5,000,000 deals. The same seed and number
    of deals give the same counts on any `threads`, `backend` and `executor`.

    >>> print(simulate(Game(players=8, decks=2, wild=5), seed=1).break_hand)
    three queens, 54%
    """
    return win_table(game_or(game, PLAIN, players), Run.read(options, LongSampling))


def _table_sizes(players: int | str | Iterable[int]) -> list[int]:
    sizes: list[object] = []
    if isinstance(players, str):
        for part in re.split(r",\s*and|,|and", tidy(players).lower()):
            ends = re.split(r"(?<=\d)\s*(?:-|\.\.|to|through|thru)", part, maxsplit=1)
            numbers = [whole_number("players", end, 1, MOST_SEATS) for end in ends]
            sizes += range(min(numbers), max(numbers) + 1)
    else:
        sizes += islice(players, _MOST_SIZES + 1) if isinstance(players, Iterable) else [players]
        if len(sizes) > _MOST_SIZES:
            raise WildoddsError(f"players lists too many sizes. Each is from 1 to {MOST_SEATS}.")
    if not sizes:
        raise WildoddsError(f"players must list table sizes, such as 2-9, not {quote(players)}.")
    return sorted({whole_number("players", size, 1, MOST_SEATS) for size in sizes})


@takes(LongSampling)
def break_hands(
    game: GameLike = None,
    *,
    players: int | str | Iterable[int],
    **options: Unpack[LongSampling],
) -> BreakHands:
    """The break hand for each table size in `players`, such as `range(2, 10)` or `"2-9"`.

    `deals` and `precision` hold for each size, and `seconds` for all of them together. Sizes for
    which the cards do not suffice are listed under `too_many`.
    """
    game, sizes = game_or(game, PLAIN), _table_sizes(players)
    dealing_of(game).check_seats(sizes[0])
    most = dealing_of(game).most_seats
    games = [game.replace(players=size) for size in sizes if size <= most]
    too_many = tuple(size for size in sizes if size > most)
    run = Run.read(options, LongSampling)
    run = run._replace(seconds=run.seconds and run.seconds / len(games))
    tables: list[WinTable] = []

    def so_far() -> BreakHands:
        cut_short = len(tables) < len(games) or any(table.cut_short for table in tables)
        return BreakHands(
            game=games[0],
            seed=run.seed,
            cut_short=cut_short,
            tables=tuple(tables),
            too_many=too_many,
        )

    for done, one in enumerate(games):
        try:
            table = win_table(one, run.stage(done / len(games), (done + 1) / len(games)))
        except KeyboardInterrupt as stop:
            tables += [stop.partial] if isinstance(stop, CutShort) else []
            if not tables:
                raise
            raise CutShort(so_far()) from None
        except WorkersFailed as failure:
            tables += [failure.partial] if failure.partial else []
            failure.partial = so_far() if tables else None
            raise
        tables.append(table)
    return so_far()
