"""What `to` asks for: a hand, or better."""

import re
from fractions import Fraction
from typing import NamedTuple

from wildodds.cards.categories import label, read_category
from wildodds.cards.named import read_rank
from wildodds.cards.notation import plural
from wildodds.engine.records import CellCounts
from wildodds.errors import WildoddsError, quote
from wildodds.game import cells
from wildodds.game.cells import Cell
from wildodds.game.compiling import shares_of
from wildodds.game.game import Game
from wildodds.game.rules import Share
from wildodds.questions.rank.hands import Hand
from wildodds.text.values import snake_case, whole_number


class Target(NamedTuple):
    """The cells that will do, for one share of the pot."""

    words: str
    share: Share
    cells: frozenset[Cell]

    @property
    def prize(self) -> Fraction:
        """The part of the pot that making it is taken to win: a split pot's low is only half."""
        return Fraction(1, 2 if self.share.qualified else 1)

    def is_met_by(self, hand: Hand) -> bool:
        return (hand.category, hand.ranks[:1]) in self.cells

    def chance(self, counts: CellCounts) -> Fraction:
        return Fraction(sum(counts.of(self.share)[cell] for cell in self.cells), counts.total)


def from_cell(share: Share, words: str, cell: Cell, skip: int = 0) -> Target:
    """This cell and every better one; with `skip=1`, only the better ones."""
    order = cells.worst_cells_first(share)
    return Target(words, share, frozenset(order[order.index(cell) + skip :]))


def read_target(game: Game, to: str | int) -> Target:
    """A category, `royal flush`, `jacks or better`, or in a game with lows, `8` or `eight low`."""
    text = to if isinstance(to, str) else str(whole_number("A rank for to", to, 2, 10))
    name = re.sub("^an?_|_or_better$", "", snake_case(text))
    first, last = shares_of(game)[0], shares_of(game)[-1]
    if name in ("royal", "royal_flush"):
        return from_cell(first, "a royal flush or better", ("straight_flush", "A"))
    try:
        rank = read_rank("to", name.removesuffix("_low"))
    except WildoddsError:
        try:
            category = read_category(name)
        except WildoddsError as error:
            hint = " For a low, give its top card: 8." if last.is_low else ""
            raise WildoddsError(f"{error}{hint}") from None
        worst = category, first.ranking.best_ranks_first[-1]
        return from_cell(first, f"{label(category).lower()} or better", worst)
    is_pair = name in map(plural, range(13)) or (not last.is_low and rank in "TJQKA")
    if not last.is_low and (name.endswith("_low") or not is_pair):
        raise WildoddsError(f"to={quote(to)} is a low, and this game has none. Name a category.")
    if last.qualified and not is_pair and rank not in "5678":
        raise WildoddsError(f"In high-low a low is from 5 to 8, not {quote(to)}.")
    share, cell = (first, ("one_pair", rank)) if is_pair else (last, ("high_card", rank))
    return from_cell(share, f"{cells.words(share, *cell)} or better", cell)
