"""How sure a sampled figure is."""

import math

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
