"""Exact answers: by going through every deal, or by a fold where there are too many."""

from wildodds.engine.running import Run
from wildodds.engine.spot import Deal
from wildodds.errors import WildoddsError
from wildodds.game import cells
from wildodds.game.game import Game
from wildodds.text.figures import duration

# In estimated seconds on one thread: what to enumerate before trying the fold, what to enumerate
# rather than sample, and what to enumerate when sampling would not answer the question.
_QUICK, WORTH_WAITING, PATIENCE = 0.08, 8, 120


def _dealt(deal: Deal, counts: list[int]) -> list[int]:
    """Counts of cells, from the answer to whichever question suits this many seats."""
    if len(deal.seats) == 1:
        return counts
    return [
        sum(counts[3 * cell : 3 * cell + 3])
        for cell in range(cells.CELLS * len(cells.halves(deal.game)))
    ]


def _question(deal: Deal) -> str:
    return "cells" if len(deal.seats) == 1 else "win_table"


def exact_cells(deal: Deal, run: Run, patience: float = PATIENCE) -> list[int] | None:
    """The count of each cell over all seats, unless that would take longer than `patience`."""
    spot = deal.spot()
    enumerator = spot.enumerator(patience)
    # A high hand is folded once for each mix of wilds and bugs, so bugs make it slower.
    quick = _QUICK * (1 if cells.is_low(deal.game) else 1 + min(deal.game.bugs, 3))
    folded = spot.fold(run) if enumerator.seconds > min(quick, patience) else None
    if folded is None and enumerator.seconds <= patience:
        return _dealt(deal, enumerator.count(_question(deal), run)[1])
    return folded


def one_hand(game: Game) -> Deal:
    """The smallest random deal in which a hand comes as often as at the whole table."""
    return Deal.at_random(game, game.players if game._seats_interact else 1)


def too_large(what: str, seconds: float, fix: str) -> WildoddsError:
    return WildoddsError(f"{what} would take {duration(seconds)}. {fix}")
