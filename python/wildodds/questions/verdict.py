"""Call or fold: the one formula behind `pot`, `equity`, `outs` and `draw`, and its sentence."""

import math
from fractions import Fraction
from itertools import compress, dropwhile, takewhile
from typing import NamedTuple

from wildodds.errors import WildoddsError
from wildodds.text.figures import figure, roughly
from wildodds.text.quantities import Amount, read_amount
from wildodds.text.values import none_as_zero, whole_number

WEIGHED = (100, 75, 50, 25)
"""A decision must hold for a bettor who bets the best so many percent of their hands."""
# Relative: what rounding may do to an equity that is a float.
_ROUNDING = 1e-12
# Of the bet.
_CLOSE = Fraction(1, 100)


class Chance(NamedTuple):
    """A share of the pot, with the margin of any sample."""

    equity: Fraction | float
    margin: float = 0.0


Outlook = dict[int | None, Chance]
"""Under None, against the hands as given. Or, where the bettor's is open, under each whole percent
from 100 down: against the best so many of the hands that they could hold."""


class Price(NamedTuple):
    pot: Fraction
    call: Fraction
    implied: Fraction
    behind: int

    @property
    def prize(self) -> Fraction:
        """All that a winning call takes back."""
        return self.pot + self.implied + self.call * (1 + self.behind)

    def gain(self, equity: Fraction | float) -> Fraction:
        needed = self.call / self.prize
        if isinstance(equity, float) and math.isclose(equity, needed, rel_tol=_ROUNDING):
            return Fraction(0)
        return Fraction(equity) * self.prize - self.call

    def is_close(self, chance: Chance) -> bool:
        doubt = max(Fraction(chance.margin) * self.prize, _CLOSE * self.call)
        return abs(self.gain(chance.equity)) <= doubt

    def words(self) -> str:
        later = f", with {figure(self.implied)} more to win later" if self.implied else ""
        behind = f"{' and' if later else ', with'} {self.behind} more to call" * bool(self.behind)
        return f"Calling {figure(self.call)} for a pot of {figure(self.pot)}{later}{behind}"


def read_price(
    pot: Amount, call: Amount, implied: Amount | None, behind: object, opponents: int
) -> Price:
    """With no `behind`, as few of the `opponents` have yet to call as the pot allows."""
    prize, price = read_amount("pot", pot), read_amount("call", call)
    later = read_amount("implied", none_as_zero(implied))
    if not prize:
        raise WildoddsError("pot must be more than 0: it includes the bet that you face.")
    if prize < price:
        raise WildoddsError(
            f"The pot, {figure(prize)}, is smaller than the call, but it must include the bet that "
            f"you face. If it was {figure(prize)} before that bet, give {figure(prize + price)}."
        )
    if behind is None:
        return Price(prize, price, later, max(opponents - prize // price, 0) if price else 0)
    waiting = whole_number("behind", behind, 0, 10**6)
    if waiting > max(opponents - 1, 0):
        raise WildoddsError(
            f"behind is {waiting}, but with you and the bettor that takes {waiting + 2} players, "
            f"and there are {opponents + 1}. Lower behind, or set players."
        )
    return Price(prize, price, later, waiting)


def _weighed(outlook: Outlook) -> list[Chance]:
    return [outlook[best] for best in (None, *WEIGHED) if best in outlook]


def _settled(price: Price, chance: Chance, is_close: bool) -> str:
    gain = price.gain(chance.equity)
    size, close = (roughly if chance.margin else figure)(abs(gain)), "it is close, but " * is_close
    if not gain:
        return "Call or fold: it is so close that calling breaks even"
    said = f"Call: {close}it gains" if gain > 0 else f"Fold: {close}calling loses"
    return f"{said} {size} on average"


def _needs(price: Price, outlook: Outlook) -> str | None:
    """The hands that the bettor must bet for a call not to lose. Empty if any will do."""
    gains = [price.gain(chance.equity) >= 0 for chance in _weighed(outlook)]
    if all(gains) or not any(gains):
        return "" if all(gains) else None

    def loses(best: int) -> bool:
        return price.gain(outlook[best].equity) < 0

    shares = [*takewhile(lambda best: not loses(best), dropwhile(loses, range(100, 0, -1)))]
    most, least = shares[0], shares[-1]
    if most == 100:
        return f"{least}% of their hands or more" if least < 100 else "every hand, however weak"
    return f"{f'between {least}% and' if least > 1 else 'no more than'} {most}% of their hands"


def _depends(price: Price, end: Outlook, first: Outlook, street: str, behind: str) -> str:
    by_end, at_once, every = _needs(price, end), _needs(price, first), "this call sees every card"
    if at_once is None:
        also = f" and they would bet {by_end}" * bool(by_end) + f", and {behind}" * bool(behind)
        return f"Call if {every}{also}, but fold if it buys only {street}"
    said = f"Call if they would bet {at_once}"
    if by_end is None or by_end == at_once:
        return said + f", and {behind}" * bool(behind)
    fewer = by_end.partition(" of their")[0]
    return f"{said}, or {f'{fewer} ' * bool(fewer)}if {every}" + f", so long as {behind}" * bool(
        behind
    )


def verdict(
    price: Price, end: Outlook, first: Outlook | None = None, street: str = ""
) -> tuple[str, str]:
    """The decision and its sentence. `first`, never better, is for a call of one `street`."""
    many = f"the {price.behind} players behind you call too"
    behind = {0: "", 1: "the player behind you calls too"}.get(price.behind, many)
    worst, best = min(_weighed(first or end)), max(_weighed(end))
    if price.gain(worst.equity) >= 0:
        decision, nearest, shown = "call", worst, _weighed(first or end)[-1]
        even = [f"against the bettor's best {WEIGHED[-1]}%", f"for {street} alone"]
    elif price.gain(best.equity) < 0:
        decision, nearest, shown = "fold", best, _weighed(end)[0]
        even = ["against a random hand", "if this call sees every card"]
    else:
        close = ", though it is close" * price.is_close(_weighed(end)[0])
        return "depends", f"{_depends(price, end, first or end, street, behind)}{close}."
    said = _settled(price, shown, price.is_close(nearest)) + f" if {behind}" * bool(behind)
    open_points = " and ".join(compress(even, [None not in end, first]))
    return decision, f"{said}{f', even {open_points}' * bool(open_points)}."
