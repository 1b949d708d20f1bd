"""How sure a sampled figure is."""

import math
from collections.abc import Sequence

from wildodds.engine.records import Outcomes

Z_95 = 1.959964


def wilson(hits: float, tries: float, z: float = Z_95) -> tuple[float, float]:
    """Wilson's score interval, which stays honest for rare outcomes and small samples."""
    centre = (hits + z * z / 2) / (tries + z * z)
    reach = z * math.sqrt(hits * (tries - hits) / tries + z * z / 4) / (tries + z * z)
    return centre - reach, centre + reach


def margin(rate: float, tries: float) -> float:
    """How far the 95% interval reaches from the rate, on its longer side."""
    low, high = wilson(rate * tries, tries)
    return max(rate - low, high - rate)


def hands_in(cell: Outcomes) -> int:
    return cell.lost + cell.won + cell.tied


def _clustering(cell: Outcomes, seats: int) -> float:
    """How many times as much a cell's rate varies as it would among independent hands."""
    sums, dealt, unbeaten = cell.scatter, hands_in(cell), cell.won + cell.tied
    if sums is None:
        return 1
    # At worst every seat falls in the cell and fares alike, as with four of a kind on the board.
    # That may not have been dealt yet, so it stands in until enough hands have gone each way.
    seen = min(unbeaten, cell.lost)
    if not seen:
        return seats
    scatter = (
        sums.unbeaten_squared * dealt**2
        - 2 * sums.product * unbeaten * dealt
        + sums.dealt_squared * unbeaten**2
    )
    measured, doubt = scatter / (dealt * unbeaten * cell.lost), seats / 2
    return max((measured * seen + seats * doubt) / (seen + doubt), 1)


def as_independent(cells: Sequence[Outcomes], seats: int) -> float:
    """How many independent hands would tell as much as these, at a table of so many seats."""
    spread = sum(hands_in(cell) * _clustering(cell, seats) for cell in cells)
    return sum(map(hands_in, cells)) ** 2 / spread
