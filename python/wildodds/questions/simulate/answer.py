"""The win table as a result: its cells, its break hand, and how it is drawn."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from wildodds.cards.categories import label
from wildodds.game import cells
from wildodds.game.game import Game
from wildodds.game.words import describe
from wildodds.results.report import Block, Headline, Heat, Report, Table
from wildodds.results.result import Result, game_record
from wildodds.results.wording import CUT_SHORT, run_words
from wildodds.text.figures import percent, whole_percent

TRUSTED_MARGIN = 0.05


@dataclass(frozen=True, kw_only=True)
class Rate:
    """How hands of one kind fared. `unbeaten` and its 95% `margin` are None if none was dealt."""

    dealt: int
    wins: int
    ties: int
    unbeaten: float | None
    margin: float | None


@dataclass(frozen=True, kw_only=True)
class CategoryRate(Rate):
    ranks: dict[str, Rate]


@dataclass(frozen=True, kw_only=True)
class BreakHand:
    """The weakest cell that is unbeaten more than half the time."""

    category: str
    rank: str
    unbeaten: float
    margin: float
    text: str

    def __str__(self) -> str:
        return f"{self.text}, {whole_percent(self.unbeaten)}%"


@dataclass(frozen=True, kw_only=True)
class LowRates:
    """The low half of high-low. `no_low` counts deals; `scoops` and `quarters` count hands."""

    break_hand: BreakHand | None
    categories: dict[str, CategoryRate]
    no_low: int
    scoops: int
    quarters: int


def break_words(found: BreakHand | None) -> str:
    return str(found) if found else "none, as no cell is clearly unbeaten over half the time"


def _entry(rate: Rate, marked: bool = False) -> Heat:
    if rate.unbeaten is None or rate.margin is None:
        return Heat("  - ")
    rare = rate.margin > TRUSTED_MARGIN
    number = percent(rate.unbeaten, 0).rstrip("%")
    return Heat(
        f"{number:>3}{'*' if marked else '?' if rare else ' '}", rate.unbeaten, marked, rare
    )


@dataclass(frozen=True, kw_only=True, repr=False)
class WinTable(Result):
    """How often each hand is unbeaten when everyone stays in."""

    _kind = "win_table"

    game: Game
    deals: int
    hands: int
    seed: int
    backend: str
    seconds: float
    cut_short: bool
    break_hand: BreakHand | None
    categories: dict[str, CategoryRate]
    low: LowRates | None

    def _halves(self) -> "list[WinTable | LowRates]":
        return [self, self.low] if self.low else [self]

    def to_records(self) -> list[dict[str, Any]]:
        return [
            game_record(self.game)
            | cells.half_record(self.game, half)
            | {"category": category, "rank": rank, **vars(rate)}
            | {"frequency": rate.dealt / self.hands, "seed": self.seed, "deals": self.deals}
            | {"cut_short": self.cut_short}
            for half, part in enumerate(self._halves())
            for category, row in part.categories.items()
            for rank, rate in row.ranks.items()
        ]

    def _table(self, half: int) -> Table:
        part, ranks = self._halves()[half], cells.best_ranks_first(self.game, half)
        marked = part.break_hand and (part.break_hand.category, part.break_hand.rank)
        rows: list[list[str | Heat]] = []
        for category in cells.worst_first(self.game, half):
            row = part.categories[category]
            entries = [_entry(row.ranks[rank], (category, rank) == marked) for rank in ranks]
            share = row.dealt / self.hands
            dealt = percent(share, 1) if share >= 0.01 else f"{share:.3%}"
            dealt = "-" if not share else "<0.001%" if share < 1e-5 else dealt
            name = "Eight or better" if half else label(category)
            rows.append([f"{name:16}", _entry(row), *entries, f"{dealt:>8}"])
        return Table(["% unbeaten", "All ", *(f"{rank} " for rank in ranks), "Dealt"], rows, gap=0)

    def _blocks(self) -> Iterator[Block]:
        yield run_words(self.deals, self.seed, self.backend, self.seconds, self.hands)
        if self.cut_short:
            yield Headline(CUT_SHORT)
        yield self._table(0)
        yield Headline(f"Break hand{' for high' * bool(self.low)}: {break_words(self.break_hand)}")
        if self.low:
            yield self._table(1)
            yield Headline(f"Break hand for low: {break_words(self.low.break_hand)}")
            yield (
                f"No low in {percent(self.low.no_low / self.deals, 1)} of deals. "
                f"{percent(self.low.scoops / self.hands, 1)} of hands scoop, and "
                f"{percent(self.low.quarters / self.hands, 1)} get a quarter."
            )
        margin = f" (+/-{self.break_hand.margin:.2%})" if self.break_hand else ""
        yield f"* the break hand: the weakest that mostly wins or ties{margin}"
        yield "- never dealt; 0 never wins; ? too rare to trust (95% margin over 5 points)"

    def _report(self) -> Report:
        return Report(describe(self.game), list(self._blocks()))


@dataclass(frozen=True, kw_only=True, repr=False)
class BreakHands(Result):
    """The break hand at each table size, with the win table behind it."""

    _kind = "break_hands"

    game: Game
    seed: int
    cut_short: bool
    tables: tuple[WinTable, ...]

    def to_records(self) -> list[dict[str, Any]]:
        keys = ("category", "rank", "unbeaten", "margin", "text")
        return [
            game_record(table.game)
            | {"players": table.game.players}
            | cells.half_record(self.game, half)
            | {key: getattr(part.break_hand, key, None) for key in keys}
            | {"seed": table.seed, "deals": table.deals, "cut_short": table.cut_short}
            for table in self.tables
            for half, part in enumerate(table._halves())
        ]

    def _report(self) -> Report:
        rows = []
        for table in self.tables:
            row = [str(table.game.players)]
            for found in (part.break_hand for part in table._halves()):
                row += (
                    [found.text, percent(found.unbeaten, 1), percent(found.margin, 1)]
                    if found
                    else ["none", "", ""]
                )
            rows.append([*row, f"{table.deals:,}"])
        names = ["High", "Low"] if self.game.ranking == "high-low" else ["Break hand"]
        header = ["Players", *(h for name in names for h in (name, "Unbeaten", "+/-")), "Deals"]
        blocks: list[Block] = [
            Table(header, rows, align=">" + "<>>" * len(names), gap=3 - len(names)),
            f"The weakest hand that mostly wins or ties, with 95% margins; seed {self.seed}.",
        ]
        return Report(
            describe(self.game, seats=False), blocks + [Headline(CUT_SHORT)] * self.cut_short
        )
