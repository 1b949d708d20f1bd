"""What a starting hand flops."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from wildodds.cards.categories import CATEGORIES
from wildodds.engine.arrays import evaluate_many
from wildodds.engine.exact import exact_cells
from wildodds.engine.known_cards import unseen
from wildodds.engine.options import Run
from wildodds.engine.scores import CELL_SHIFT
from wildodds.engine.spot import Deal, plan_of
from wildodds.game.rules import dealing_of, shares_of
from wildodds.questions.outs.answer import Flop
from wildodds.questions.outs.streets import FLOP

_FLUSHES, _STRAIGHTS = ("flush", "straight_flush"), ("straight", "straight_flush")
_BELOW_STRAIGHT = CATEGORIES[: CATEGORIES.index("straight")]


def _draws(deal: Deal, run: Run) -> dict[str, float]:
    """The flops that leave less than a straight, with a next card that makes one or a flush."""
    game, left = deal.game, np.array(unseen(deal))
    kinds = np.flatnonzero(left).astype(np.uint8)
    flops = np.array(list(combinations_with_replacement(kinds.tolist(), FLOP)), dtype=np.uint8)
    earlier = np.tril(flops[:, :, None] == flops[:, None, :], -1).sum(axis=2)
    ways = (np.maximum(left[flops] - earlier, 0) / (earlier + 1)).prod(axis=1)
    flops, ways = flops[ways > 0], ways[ways > 0]
    own = np.array(deal.seats[0].cards, dtype=np.uint8)
    hands = np.hstack([np.broadcast_to(own, (len(flops), len(own))), flops])
    readings = [plan_of(game).read(cell << CELL_SHIFT, 0) for cell in range(256)]

    def cells_of(categories: Sequence[str]) -> "np.ndarray[Any, Any]":
        return np.array([found is not None and found.category in categories for found in readings])

    flushes, straights = cells_of(_FLUSHES), cells_of(_STRAIGHTS)
    short = cells_of(_BELOW_STRAIGHT)[evaluate_many(hands, game, threads=run.threads) >> CELL_SHIFT]
    flush, straight_ranks = np.zeros(len(flops), bool), np.zeros((len(flops), 14), bool)
    for card in kinds:
        free = (flops == card).sum(axis=1) < left[card]
        turned = np.hstack([hands[free], np.full((free.sum(), 1), card)])
        makes = evaluate_many(turned, game, threads=run.threads) >> CELL_SHIFT
        if card not in dealing_of(game).wild and card < 52:
            flush[free] |= flushes[makes]
            straight_ranks[free, card // 4] |= straights[makes]
    ends = straight_ranks.sum(axis=1)
    found = {
        "flush_draw": flush,
        "two_way_straight_draw": ends > 1,
        "inside_straight_draw": ends == 1,
    }
    return {name: float(ways[has & short].sum() / ways.sum()) for name, has in found.items()}


def flop_table(deal: Deal, run: Run) -> Flop | None:
    """None unless the hand is known and a flop is still to come."""
    game, own = deal.game, deal.seats[0].cards
    if game.board_size < FLOP or None in own or any(card is not None for card in deal.board):
        return None
    seen = [card for seat in deal.seats[1:] for card in seat.cards if card is not None]
    alone = Deal(game, deal.seats[:1], (None,) * FLOP, (*deal.dead, *seen))
    counts = exact_cells(alone, run)
    if counts is None:
        return None
    share = shares_of(game)[0]
    has_draws = game.board_size > FLOP and share.is_high
    return Flop(
        categories={
            name: count / counts.total for name, count in counts.by_category(share).items()
        },
        draws=_draws(alone, run) if has_draws else {},
    )
