"""What a range holds, as a result."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any

from wildodds.cards.categories import label
from wildodds.game import cells
from wildodds.game.compiling import shares_of
from wildodds.game.fields import describe
from wildodds.game.game import Game
from wildodds.questions.ranges.grid import weight_grid
from wildodds.questions.ranges.short_form import foldable
from wildodds.results.report import Block, Headline, Heat, Report, Table
from wildodds.results.result import Result, game_record
from wildodds.results.wording import table_words
from wildodds.text.figures import figure, percent
from wildodds.text.words import counted

_DRAWS = {"flush": "Flush draw", "open_ended": "Open-ended", "gutshot": "Gutshot"}
_BLOCKER_ROWS = 5


@dataclass(frozen=True, kw_only=True, repr=False)
class RangeDescription(Result):
    """`combos` counts the hands that the known cards leave, and `weight` adds up their weights.

    `made`, `pairs`, `draws`, `made_low` and `blockers` are parts of `weight`. Each is None where
    it means nothing. `share` is of all hands. `grid` is how much of each two-card class is held.
    """

    _kind = "range"

    game: Game
    board: tuple[str, ...]
    dead: tuple[str, ...]
    text: str
    order: str | None
    combos: int
    weight: float
    share: float
    grid: dict[str, float] | None
    made: dict[str, float] | None = None
    pairs: dict[str, float] | None = None
    draws: dict[str, float] | None = None
    made_low: float | None = None
    blockers: dict[str, float]

    def to_records(self) -> list[dict[str, Any]]:
        parts = {
            "range": {self.text: self.weight},
            "made": self.made,
            "pairs": self.pairs,
            "draws": self.draws,
            "made_low": None if self.made_low is None else {"eight_or_better": self.made_low},
            "blockers": self.blockers,
        }
        return [
            game_record(self.game)
            | {"part": part, "name": name, "weight": weight, "share": weight / self.weight}
            for part, weights in parts.items()
            for name, weight in (weights or {}).items()
        ]

    def _table(self, heading: str, weights: list[tuple[str, float]]) -> Table:
        rows: list[list[str | Heat]] = [
            [name, figure(weight), Heat(percent(share, 1), 0.5 + share / 2)]
            for name, weight in weights
            if (share := min(weight / self.weight, 1))
        ]
        return Table([heading, "Weight", "Share"], rows)

    def _made(self, made: dict[str, float]) -> Iterator[tuple[str, float]]:
        for category in reversed(cells.worst_first(shares_of(self.game)[0])):
            yield label(category), made[category]
            if category == "one_pair" and self.pairs:
                yield from ((f"- {label(kind)}", weight) for kind, weight in self.pairs.items())
        if self.made_low is not None:
            yield "A low, eight or better", self.made_low

    def _best_blockers(self) -> Iterator[tuple[str, float]]:
        alike = groupby(self.blockers.items(), lambda item: item[1])
        for weight, run in islice(alike, _BLOCKER_ROWS):
            cards = [card for card, _ in run]
            yield " ".join(cards[:8]) + f" and {len(cards) - 8} more" * (len(cards) > 8), weight

    def _blocks(self) -> Iterator[Block]:
        yield from table_words(self.game, self.board, self.dead)
        yield Headline(
            f"{counted(self.combos, 'combo')} with a weight of {figure(self.weight)}: "
            f"{percent(self.share)} of all hands"
        )
        if self.order and self.grid is None:
            yield foldable(self.text)
        yield foldable(self.order or self.text)
        if self.grid is not None:
            yield "Suited hands are above the pairs (~ is only in part):"
            yield weight_grid(self.grid)
        if self.made:
            yield self._table("Made hand", list(self._made(self.made)))
        if self.made and self.game.split:
            yield f"These are hands for the {shares_of(self.game)[0].name} half alone."
        if self.draws and any(self.draws.values()):
            yield self._table("Draw", [(_DRAWS[name], w) for name, w in self.draws.items()])
        yield self._table("Holding one of these blocks", list(self._best_blockers()))

    def _report(self) -> Report:
        return Report(
            f"A range in {describe(self.game, seats=False, drawn=False)}", list(self._blocks())
        )
