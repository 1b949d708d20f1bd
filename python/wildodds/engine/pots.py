"""What a seat's claims on the pot come to, exactly."""

from collections.abc import Sequence
from fractions import Fraction

from wildodds.engine.records import Claim
from wildodds.game.rules import Share


def _deals(claims: Sequence[Claim]) -> int:
    return sum(claim.count for claim in claims if claim.share == 0)


def part_of_pot(claims: Sequence[Claim], shares: Sequence[Share]) -> Fraction:
    taken = sum(Fraction(c.parts * c.count, c.takers) for c in claims if c.takers)
    return Fraction(taken, _deals(claims) * sum(share.parts for share in shares))


def chance_to_win(claims: Sequence[Claim], share: Share) -> Fraction:
    won = sum(claim.count for claim in claims if (claim.share, claim.takers) == (share.number, 1))
    return Fraction(won, _deals(claims))
