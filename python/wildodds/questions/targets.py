"""What `to` asks for: a hand, or better."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from wildodds.cards.categories import label, read_category
from wildodds.cards.named import read_rank
from wildodds.cards.notation import plural
from wildodds.errors import WildoddsError, quote
from wildodds.game import cells
from wildodds.game.game import Game
from wildodds.questions.rank.hands import Hand
from wildodds.text.values import snake_case, whole_number


class Target(NamedTuple):
    """The cells that will do, in one half of the pot."""

    words: str
    half: int
    cells: frozenset[tuple[str, str]]

    @property
    def prize(self) -> Fraction:
        """The share of the pot that making it is taken to win: a split pot's low is only half."""
        return Fraction(1, 1 + self.half)

    def is_met_by(self, hand: Hand) -> bool:
        return (hand.category, hand.ranks[:1]) in self.cells

    def chance(self, counts: Sequence[int]) -> Fraction:
        met = sum(counts[cells.index(*cell, self.half)] for cell in self.cells)
        return Fraction(met, sum(counts[: cells.CELLS]))


def from_cell(game: Game, half: int, words: str, cell: tuple[str, str], skip: int = 0) -> Target:
    """This cell and every better one; with `skip=1`, only the better ones."""
    order = cells.worst_cells_first(game, half)
    return Target(words, half, frozenset(order[order.index(cell) + skip :]))


def read_target(game: Game, to: str | int) -> Target:
    """A category, `royal flush`, `jacks or better`, or in a game with lows, `8` or `eight low`."""
    text = to if isinstance(to, str) else str(whole_number("A rank for to", to, 2, 10))
    name = re.sub("^an?_|_or_better$", "", snake_case(text))
    if name in ("royal", "royal_flush"):
        return from_cell(game, 0, "a royal flush or better", ("straight_flush", "A"))
    try:
        rank = read_rank("to", name.removesuffix("_low"))
    except WildoddsError:
        try:
            category = read_category(name)
        except WildoddsError as error:
            raise WildoddsError(
                f"{error}{' For a low, give its top card: 8.' * (game.ranking != 'high')}"
            ) from None
        worst = category, cells.best_ranks_first(game)[-1]
        return from_cell(game, 0, f"{label(category).lower()} or better", worst)
    half = cells.halves(game)[-1]
    is_pair = name in map(plural, range(13)) or (game.ranking == "high" and rank in "TJQKA")
    if game.ranking == "high" and (name.endswith("_low") or not is_pair):
        raise WildoddsError(f"to={quote(to)} is a low, and this game has none. Name a category.")
    if half and not is_pair and rank not in "5678":
        raise WildoddsError(f"In high-low a low is from 5 to 8, not {quote(to)}.")
    half, cell = (0, ("one_pair", rank)) if is_pair else (half, ("high_card", rank))
    return from_cell(game, half, f"{cells.words(game, half, *cell)} or better", cell)
