"""`shoe`: what is left of a blackjack shoe, and its Hi-Lo count."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from wildodds.cards.notation import NAMES, RANKS, plural, take
from wildodds.errors import WildoddsError, quote
from wildodds.limits import MOST_CARDS, MOST_DECKS
from wildodds.results.report import Headline, Report, four_ways
from wildodds.results.result import Result
from wildodds.text.values import tidy, whole_number
from wildodds.text.words import counted

_SEEN = re.compile(r"(10|[2-9tjqka])([cdhs]?)")
_VALUES = {"A": "A", **{rank: rank for rank in RANKS[:8]}, "10": "TJQK"}


@dataclass(frozen=True, kw_only=True)
class Value:
    remaining: int
    probability: Fraction | None


@dataclass(frozen=True, kw_only=True, repr=False)
class Shoe(Result):
    """`ten` is the chance that the next card is worth ten. An empty shoe has no chances."""

    _kind = "shoe"

    decks: int
    remaining: int
    ten: Fraction | None
    running_count: int
    true_count: Fraction | None
    ranks: dict[str, Value]

    def to_records(self) -> list[dict[str, Any]]:
        true_count = None if self.true_count is None else float(self.true_count)
        return [
            {
                "value": name,
                "remaining": value.remaining,
                "probability": float(value.probability or 0),
            }
            | {"running_count": self.running_count, "true_count": true_count}
            for name, value in self.ranks.items()
        ]

    def _report(self) -> Report:
        chances = (
            (f"{n:>2}: {v.remaining} left", v.probability or Fraction(0))
            for n, v in self.ranks.items()
        )
        count = f"Hi-Lo running count {self.running_count:+}"
        if self.true_count is not None:
            count += (
                f", true count {float(self.true_count):+.2f} ({self.remaining / 52:.2f} decks left)"
            )
        title = (
            f"A shoe of {counted(self.decks, 'deck')}, with {counted(self.remaining, 'card')} left"
        )
        return Report(title, [four_ways(*chances), Headline(count)])


def _read_seen(seen: str | Iterable[str | int], decks: int) -> Counter[str]:
    items = [seen] if isinstance(seen, str) else seen
    found: list[tuple[str, str]] = []
    for count, item in enumerate(items):
        text = item if isinstance(item, str) else str(whole_number("A rank in seen", item, 2, 10))
        for word in re.split(r"[\s,;]+", tidy(text)):
            if _SEEN.sub("", word.lower()):
                raise WildoddsError(
                    f"{quote(word)} in seen is not a rank (2-10, J, Q, K, A) or a card."
                )
            found += [
                (rank.replace("10", "T").upper(), suit)
                for rank, suit in _SEEN.findall(word.lower())
            ]
        if max(count, len(found)) > MOST_CARDS:
            raise WildoddsError(f"seen has more than {MOST_CARDS} cards.")
    take([decks] * 52, (NAMES.index(rank + suit) for rank, suit in found if suit))
    ranks = Counter(rank for rank, _ in found)
    for rank, times in ranks.items():
        if times > 4 * decks:
            raise WildoddsError(
                f"seen has {times} {plural(RANKS.index(rank))}, but the shoe holds {4 * decks}. "
                "Check decks, and write jacks, queens and kings as J, Q and K."
            )
    return ranks


def shoe(*, decks: int, seen: str | Iterable[str | int] = ()) -> Shoe:
    """What a shoe holds after the cards `seen`, for which ranks suffice.

    >>> shoe(decks=6, seen="2 3 4 5 6 6 K 9").running_count
    5
    """
    decks = whole_number("decks", decks, 1, MOST_DECKS)
    gone = _read_seen(seen, decks)
    left = {name: sum(4 * decks - gone[rank] for rank in ranks) for name, ranks in _VALUES.items()}
    remaining = sum(left.values())
    running = sum(gone[rank] for rank in "23456") - sum(gone[rank] for rank in "TJQKA")
    values = {
        name: Value(remaining=cards, probability=Fraction(cards, remaining) if remaining else None)
        for name, cards in left.items()
    }
    return Shoe(
        decks=decks,
        remaining=remaining,
        ten=values["10"].probability,
        running_count=running,
        true_count=Fraction(52 * running, remaining) if remaining else None,
        ranks=values,
    )
