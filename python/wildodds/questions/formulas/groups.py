"""`deck`: odds for any deck of named groups, as in Magic or Pokémon."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from wildodds.errors import WildoddsError, quote
from wildodds.limits import LARGEST_DECK, MOST_GROUPS, MOST_MULLIGANS
from wildodds.questions.formulas.group_counts import GroupCounter
from wildodds.questions.formulas.wants import KEYWORDS, plain_name, read_want
from wildodds.results.report import Block, Headline, Report, four_ways
from wildodds.results.result import Result
from wildodds.text.figures import odds_against, percent
from wildodds.text.quantities import Amount, read_chance
from wildodds.text.values import named_numbers, whole_number, yes_or_no
from wildodds.text.words import counted


@dataclass(frozen=True, kw_only=True)
class Turn:
    turn: int
    draws: int
    probability: Fraction


@dataclass(frozen=True, kw_only=True, repr=False)
class DeckOdds(Result):
    """`probability` is for `draws` cards; after `solve`, with the fewest `copies` that do."""

    _kind = "deck_odds"

    size: int
    groups: dict[str, int]
    draws: int
    want: str
    probability: Fraction
    fraction: str
    odds_against: float | None
    mulligans: int
    on_the_draw: bool
    turns: tuple[Turn, ...]
    solve: str | None
    target: Fraction | None
    copies: int | None

    def to_records(self) -> list[dict[str, Any]]:
        """Turn 0 is the opening hand."""
        return [
            {
                "want": self.want,
                "size": self.size,
                "copies": self.copies,
                "mulligans": self.mulligans,
            }
            | {"turn": turn.turn, "draws": turn.draws, "probability": float(turn.probability)}
            for turn in (Turn(turn=0, draws=self.draws, probability=self.probability), *self.turns)
        ]

    def _report(self) -> Report:
        chances = [(f"In {counted(self.draws, 'card')}", self.probability)]
        chances += [
            (f"Turn {t.turn}, {counted(t.draws, 'card')}", t.probability) for t in self.turns
        ]
        blocks: list[Block] = [f"Wanted: {' '.join(self.want.split())}", four_ways(*chances)]
        if self.turns:
            first = "draw: a card" if self.on_the_draw else "play: no card"
            blocks.append(f"On the {first} on turn 1, then one each turn.")
        if self.mulligans:
            blocks.append(
                f"Mulligan rule: an opening hand that misses is shuffled back for {self.draws} new "
                f"cards, up to {counted(self.mulligans, 'time')}, and the last is kept. One kept "
                "earlier counts as a hit on every turn. Cards then put back are ignored."
            )
        if self.target is not None:
            reach = f"{percent(self.target)} in {counted(self.draws, 'card')}"
            blocks.append(
                Headline(f"{self.copies} {self.solve} are the fewest that reach {reach}.")
            )
        groups = ", ".join(f"{copies} {name}" for name, copies in self.groups.items())
        return Report(f"A deck of {self.size}: {groups}", blocks)


def _read_groups(pairs: list[tuple[str, Any]], size: int) -> dict[str, int]:
    if len(pairs) > MOST_GROUPS:
        raise WildoddsError(f"A deck has at most {MOST_GROUPS} groups.")
    groups: dict[str, int] = {}
    seen = set()
    for name, copies in pairs:
        plain = plain_name(name) if isinstance(name, str) else ""
        if not re.search(r"[^\W\d]", plain) or plain in KEYWORDS or len(plain) > 100:
            raise WildoddsError(f"{quote(name)} cannot name a group. Use a word, such as lands.")
        if plain in seen:
            raise WildoddsError(f"The group {quote(name)} is given twice.")
        seen.add(plain)
        groups[name] = whole_number(f"The size of group {quote(name)}", copies, 0, size)
    if sum(groups.values()) > size:
        raise WildoddsError(
            f"The groups hold {sum(groups.values())} cards, but the deck's size is {size}. "
            "Each card belongs to one group at most."
        )
    return groups


def deck(
    *,
    size: int,
    groups: Mapping[str, int] | Iterable[str] = (),
    draws: int,
    want: str,
    turns: int = 0,
    on_the_draw: bool = False,
    mulligans: int = 0,
    solve: str | None = None,
    target: Amount | None = None,
) -> DeckOdds:
    """The chance that `draws` cards meet `want`, and by each of the first `turns` after them.

    `solve` names a group, and finds the fewest copies of it that reach `target`. An opening hand
    that misses is redrawn up to `mulligans` times.

    >>> deck(size=60, draws=7, want="lands >= 3", solve="lands", target="80%").copies
    31
    """
    size = whole_number("size", size, 1, LARGEST_DECK)
    draws = whole_number("draws (from the deck)", draws, 0, size)
    on_the_draw = yes_or_no("on_the_draw", on_the_draw)
    turns = whole_number(
        "turns (until the deck runs out)", turns, 0, size - draws + (not on_the_draw)
    )
    mulligans = whole_number("mulligans", mulligans, 0, MOST_MULLIGANS)
    if (solve is None) != (target is None):
        raise WildoddsError("solve and target go together. Give both.")
    pairs = named_numbers("group", groups, MOST_GROUPS)
    if solve is not None:
        if not isinstance(solve, str):
            raise TypeError(f"solve must be the name of a group, not {quote(solve)}.")
        solve = next((n for n, _ in pairs if plain_name(str(n)) == plain_name(solve)), solve)
        pairs = [pair for pair in pairs if pair[0] != solve] + [(solve, 0)]
    copies = _read_groups(pairs, size)
    by_turn = [draws + turn - (not on_the_draw) for turn in range(1, turns + 1)]
    counter = GroupCounter(read_want(want, list(copies)), size, max([draws, *by_turn]))

    def chances(cards: list[int]) -> list[Fraction]:
        ways = counter.ways(list(copies.values()))
        all_missed = (1 - Fraction(ways[draws], math.comb(size, draws))) ** mulligans
        return [1 - all_missed * (1 - Fraction(ways[n], math.comb(size, n))) for n in cards]

    goal = None if target is None else read_chance("target", target)
    if solve is not None and goal is not None:
        if len(copies) - 1 not in counter.order:
            raise WildoddsError(f"want does not depend on {quote(solve)}, the group to solve for.")
        tried = [Fraction(0)]

        def reaches(number: int) -> bool:
            copies[solve] = number
            tried.extend(chances([draws]))
            return tried[-1] >= goal

        numbers = range(size - sum(copies.values()) + 1)
        if counter.only_helps(len(copies) - 1):
            fewest = bisect_left(numbers, True, key=reaches)
        else:
            fewest = next(filter(reaches, numbers), len(numbers))
        if fewest not in numbers:
            raise WildoddsError(
                f"No number of {quote(solve)} reaches the target of {percent(goal)}. "
                f"The best is {percent(max(tried))}."
            )
        copies[solve] = fewest
    probability, *later = chances([draws, *by_turn])
    return DeckOdds(
        size=size,
        groups=copies,
        draws=draws,
        want=want,
        probability=probability,
        fraction=f"{probability.numerator}/{probability.denominator}",
        odds_against=odds_against(probability),
        mulligans=mulligans,
        on_the_draw=on_the_draw,
        turns=tuple(Turn(turn=t + 1, draws=by_turn[t], probability=p) for t, p in enumerate(later)),
        solve=solve,
        target=goal,
        copies=None if solve is None else copies[solve],
    )
