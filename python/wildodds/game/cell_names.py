"""Reading a cell from the words that the tables print for it."""

import re
from collections.abc import Sequence

from wildodds.cards.notation import RANK_WORDS, RANKS
from wildodds.game import cells
from wildodds.game.cells import Cell
from wildodds.game.rules import Share
from wildodds.text.values import snake_case

QUALIFYING_LOWS = "5678"
_SHORT = {"one": "1", "10": "t"} | dict(zip(RANK_WORDS, RANKS.lower(), strict=True))


def _spelling(name: str) -> str:
    """The same for `a flush, ace high` and `ace-high flush`, or `3 queens` and `three queens`."""
    name = re.sub("^(?:an?|the)_(?!high|low|of_)", "", snake_case(name.replace(",", " ")))
    name = re.sub("^([^_]+_high)_(.+)", r"\2_\1", name)
    return "_".join(_SHORT.get(word, word) for word in name.split("_"))


def printed_cell(shares: Sequence[Share], name: str) -> tuple[Share, Cell] | None:
    """A hand as the tables name it: `three queens`, `eight badugi`, `queen of spades`."""
    wanted = _spelling(name)
    for share in shares:
        for cell in cells.worst_cells_first(share):
            is_barred = share.is_eight_or_better and cell[1] not in QUALIFYING_LOWS
            if not is_barred and _spelling(cells.words(share, *cell)) == wanted:
                return share, cell
    return None
