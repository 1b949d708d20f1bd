"""What `to` asks for: a hand, or better."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from wildodds import cells
from wildodds.card_names import read_rank
from wildodds.categories import label, read_category
from wildodds.errors import WildoddsError, snake_case
from wildodds.game import Game
from wildodds.hands import Hand


class Target(NamedTuple):
    """The cells that will do, in one half of the pot."""

    words: str
    half: int
    cells: frozenset[tuple[str, str]]

    def is_met_by(self, hand: Hand) -> bool:
        return (hand.category, hand.ranks[:1]) in self.cells

    def chance(self, counts: Sequence[int]) -> Fraction:
        met = sum(counts[cells.index(*cell, self.half)] for cell in self.cells)
        return Fraction(met, sum(counts[: cells.CELLS]))


def from_cell(game: Game, half: int, words: str, cell: tuple[str, str], skip: int = 0) -> Target:
    """This cell and every better one; with `skip=1`, only the better ones."""
    order = cells.worst_cells_first(game, half)
    return Target(words, half, frozenset(order[order.index(cell) + skip :]))


def read_target(game: Game, to: str) -> Target:
    """A category, `royal flush`, or in a game with lows a rank, as in `8` or `eight low`."""
    name = re.sub("^an?_|_or_better$", "", snake_case(str(to)))
    if game.ranking != "high":
        half = cells.halves(game)[-1]
        try:
            cell = "high_card", read_rank("to", name.removesuffix("_low"))
        except WildoddsError:
            pass
        else:
            return from_cell(game, half, f"{cells.words(game, half, *cell)} or better", cell)
    if name in ("royal", "royal_flush"):
        return from_cell(game, 0, "a royal flush or better", ("straight_flush", "A"))
    category = read_category(name)
    worst = category, cells.best_ranks_first(game)[-1]
    return from_cell(game, 0, f"{label(category).lower()} or better", worst)
