"""Each seat's share of the pot, as a result."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from wildodds.cards.categories import label
from wildodds.game import cells
from wildodds.game.compiling import shares_of
from wildodds.game.draws import draw_words
from wildodds.game.fields import describe
from wildodds.game.game import Game
from wildodds.questions.equity import breakdown
from wildodds.questions.equity.breakdown import Slice
from wildodds.questions.pricing import Priced
from wildodds.questions.ranges.grid import weight_grid
from wildodds.questions.ranges.short_form import foldable
from wildodds.results.report import Block, Headline, Heat, Report, Table
from wildodds.results.result import game_record
from wildodds.results.wording import CUT_SHORT, keep_words, run_words, table_words
from wildodds.text.figures import figure, percent

_SEATS_ACROSS = 6


@dataclass(frozen=True, kw_only=True)
class Takings:
    """`win` takes all that is at stake and `tie` part of it. `margin` is of `equity`, at 95%."""

    win: float
    tie: float
    equity: float
    margin: float


@dataclass(frozen=True, kw_only=True)
class Player(Takings):
    """`combos` is how many hands the seat could hold, and `weight` the same by their weights.

    `grid` is a range's weight on each square. `order` spells out a range that used a top share.
    """

    hand: str
    combos: int
    quarter: float
    categories: dict[str, float]
    grid: dict[str, float] | None
    weight: float | None = None
    order: str | None = None


@dataclass(frozen=True, kw_only=True)
class LowShares:
    """Shares of the low half alone, in high-low."""

    players: tuple[Takings, ...]
    no_low_probability: float


@dataclass(frozen=True, kw_only=True, repr=False)
class Equity(Priced):
    """How the pot is shared if everyone stays in. Any `decision` is for the first seat."""

    _kind = "equity"

    game: Game
    board: tuple[str, ...]
    dead: tuple[str, ...]
    exact: bool
    deals: int
    seed: int | None
    backend: str
    seconds: float
    cut_short: bool
    players: tuple[Player, ...]
    low: LowShares | None
    by_combo: dict[str, Slice] | None = None
    by_class: dict[str, Slice] | None = None
    by_card: dict[str, Slice] | None = None
    keep: tuple[str, ...] | None = None

    def _breakdown(self) -> tuple[str, dict[str, Slice]] | None:
        kinds = {"combo": self.by_combo, "class": self.by_class, "card": self.by_card}
        return next(((by, found) for by, found in kinds.items() if found), None)

    def to_records(self) -> list[dict[str, Any]]:
        """A row for each seat; or, with `by`, for each combination, class or card."""
        run = {"exact": self.exact, "deals": self.deals, "seed": self.seed}
        if asked := self._breakdown():
            by, found = asked
            return [game_record(self.game) | {by: key} | vars(found[key]) | run for key in found]
        keys = ("hand", "win", "tie", "equity", "margin", "combos", "quarter")
        lows = [vars(share) for share in self.low.players] if self.low else [{}] * len(self.players)
        return [
            game_record(self.game)
            | {"seat": seat, **{key: getattr(player, key) for key in keys}, **player.categories}
            | {f"low_{key}": value for key, value in lows[seat].items()}
            | run
            | {key: None if seat else value for key, value in self._price_record().items()}
            | {"weight": player.weight}
            for seat, player in enumerate(self.players)
        ]

    def _shares(self) -> Table:
        header = ["", "Hand", "Equity", *["+/-"] * (not self.exact)]
        header += ["Scoop", "Split", "Quarter", "Low half"] if self.low else ["Win", "Tie"]
        rows: list[list[str | Heat]] = []
        weighted = any(p.weight not in (None, float(p.combos)) for p in self.players)
        for seat, player in enumerate(self.players):
            chances = [player.win, player.tie]
            chances += [player.quarter, self.low.players[seat].equity] if self.low else []
            hand = player.hand if len(player.hand) < 30 else player.hand[:26] + "..."
            rows.append(
                [
                    *(str(seat + 1), hand, Heat(percent(player.equity), player.equity)),
                    *[f"{player.margin:.2%}"] * (not self.exact),
                    *map(percent, chances),
                    f"{player.combos:,}",
                    *[figure(round(player.weight or 0, 2) or player.weight or 0)] * weighted,
                ]
            )
        return Table([*header, "Combos", *["Weight"] * weighted], rows, align="<<")

    def _blocks(self) -> Iterator[Block]:
        yield from table_words(self.board, self.dead)
        if self.seed is None:
            yield f"Exact: all {self.deals:,} deals"
        else:
            hands = self.deals * len(self.players)
            yield f"Sampled: {run_words(self.deals, self.seed, self.backend, self.seconds, hands)}"
        yield from draw_words(self.game)
        if self.keep is not None:
            yield f"In its first draw, though, seat 1 keeps {keep_words(self.keep)}."
        if self.cut_short:
            yield Headline(CUT_SHORT)
        yield self._shares()
        for seat, player in enumerate(self.players):
            if player.order:
                yield f"Seat {seat + 1}: {foldable(player.order)}"
        if self.low:
            yield f"No low in {percent(self.low.no_low_probability)} of deals."
        for first in range(0, len(self.players), _SEATS_ACROSS):
            some = self.players[first : first + _SEATS_ACROSS]
            rows = [
                [label(category), *(percent(player.categories[category], 1) for player in some)]
                for category in reversed(cells.worst_first(shares_of(self.game)[0]))
                if any(player.categories[category] for player in some)
            ]
            yield Table(["Ends with", *(f"Seat {first + n + 1}" for n in range(len(some)))], rows)
        for seat, player in enumerate(self.players):
            if player.grid is not None:
                yield f"Seat {seat + 1}, with suited hands above the pairs (~ is only in part):"
                yield weight_grid(player.grid)
        if asked := self._breakdown():
            yield from breakdown.blocks(*asked, self.players[0].equity)
        yield from self._price_blocks(f"seat 1 has {percent(self.players[0].equity)}")

    def _report(self) -> Report:
        return Report(describe(self.game), list(self._blocks()))
