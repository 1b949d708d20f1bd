"""The end of an answer that was given a `pot` and a `call`."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from wildodds.errors import WildoddsError
from wildodds.questions.verdict import WEIGHED, Chance, Outlook, Price, read_price, verdict
from wildodds.results.report import Block, Headline, Heat, Table
from wildodds.results.result import Record, Result
from wildodds.text.figures import percent, signed
from wildodds.text.quantities import Amount, read_amount
from wildodds.text.values import none_as_zero


class Strength(Record):
    """The call against a bettor who has the `best` share of the hands that they could hold."""

    best: float
    equity: float
    margin: float
    ev: float
    next_card_ev: float | None = None


class Priced(Result):
    """An answer that ends in a `decision`, if it was given a `pot` and a `call`.

    That is "call", "fold" or "depends", and `verdict` says it in a sentence. `ev` is for the hands
    as given. Where the bettor's is open, `break_even_best` is the smallest share of their hands
    against which a call does not lose.
    """

    pot: float | None = None
    call: float | None = None
    required_equity: float | None = None
    ev: float | None = None
    decision: str | None = None
    implied: float | None = None
    behind: int | None = None
    verdict: str | None = None
    strength: tuple[Strength, ...] = ()
    break_even_best: float | None = None

    def _price_record(self) -> dict[str, Any]:
        keys = ("required_equity", "ev", "decision") if self.decision else ()
        return {key: getattr(self, key) for key in keys}

    def _price_blocks(self, basis: str) -> Iterator[Block]:
        if self.pot is None or self.call is None or self.required_equity is None:
            return
        pot, call, implied = (Fraction(repr(n or 0)) for n in (self.pot, self.call, self.implied))
        price = Price(pot, call, implied, self.behind or 0)
        equity = float((Fraction(self.ev or 0) + call) / price.prize)
        yield Headline(self.verdict or verdict(price, {None: Chance(equity)})[1], overall=True)
        comma = "," * bool(implied or price.behind)
        yield f"{price.words()}{comma} needs {percent(self.required_equity)}; {basis}."
        rows: list[list[str | Heat]] = [
            [
                f"{row.best:.0%}",
                Heat(percent(row.equity, 1), row.equity),
                f"{row.margin:.1%}",
                *(signed(ev) for ev in (row.ev, row.next_card_ev) if ev is not None),
            ]
            for row in self.strength
        ]
        if rows:
            header = [
                "If the bettor has their best",
                "Your equity",
                "+/-",
                "A call gains",
                "For one card",
            ]
            yield Table(header[: len(rows[0])], rows)


def given_price(
    pot: Amount | None, call: Amount | None, implied: Amount | None, behind: object, seats: int
) -> Price | None:
    if pot is not None and call is not None:
        return read_price(pot, call, implied, behind, seats - 1)
    if pot is not None or call is not None:
        raise WildoddsError("pot and call go together. Give both.")
    if behind is not None or (implied != 0 and read_amount("implied", none_as_zero(implied))):
        name = "implied" if behind is None else "behind"
        raise WildoddsError(f"{name} is for call or fold. Give pot and call too.")
    return None


def as_given(outlook: Outlook) -> Chance:
    return outlook.get(None) or outlook[100]


def priced(
    price: Price, end: Outlook, first: Outlook | None = None, street: str = "", condition: str = ""
) -> dict[str, Any]:
    """The fields of `Priced`, from the arguments of `verdict` and what its sentence begins with."""
    gains = {best: float(price.gain(chance.equity)) for best, chance in end.items() if best}
    soon = {best: float(price.gain(chance.equity)) for best, chance in (first or {}).items()}
    strength = tuple(
        Strength(
            best=best / 100,
            equity=float(one.equity),
            margin=one.margin,
            ev=gains[best],
            next_card_ev=soon.get(best),
        )
        for best in (*WEIGHED, 10)
        if (one := end.get(best))
    )
    decision, sentence = verdict(price, end, first, street)
    return {
        **{key: float(getattr(price, key)) for key in ("pot", "call", "implied")},
        "behind": price.behind,
        "required_equity": float(price.call / price.prize),
        "ev": float(price.gain(as_given(end).equity)),
        "decision": decision,
        "verdict": f"{condition}, {sentence[0].lower()}{sentence[1:]}" if condition else sentence,
        "strength": strength,
        "break_even_best": min((best / 100 for best in gains if gains[best] >= 0), default=None),
    }
