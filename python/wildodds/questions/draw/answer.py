"""The results of `draw`: one hold, every hold, or the classic table."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from wildodds.cards.categories import label
from wildodds.game.fields import describe
from wildodds.game.game import Game
from wildodds.questions.count.answer import Frequencies
from wildodds.questions.pricing import Priced
from wildodds.results.report import Block, Headline, Heat, Report, Table
from wildodds.results.result import Result, game_record
from wildodds.results.wording import keep_words, table_words
from wildodds.text.figures import odds, one_in, percent, ratio

_MOST_ROWS = 32


@dataclass(frozen=True, kw_only=True, repr=False)
class _Drawing(Priced):
    """`value_means` says what a value is the chance of, and what it assumes."""

    game: Game
    hand: tuple[str, ...]
    board: tuple[str, ...]
    dead: tuple[str, ...]
    value_means: str

    def _heading(self) -> list[Block]:
        return [f"Hand: {' '.join(self.hand)}", *table_words(self.board, self.dead)]


@dataclass(frozen=True, kw_only=True, repr=False)
class Draw(_Drawing, Frequencies):
    """Everything that one hold can become, with the fields of `Frequencies`."""

    _kind = "draw"

    keep: tuple[str, ...]
    value: float

    def to_records(self) -> list[dict[str, Any]]:
        hold = {"keep": " ".join(self.keep), "value": self.value} | self._price_record()
        return [record | hold for record in super().to_records()]

    def _blocks(self) -> Iterator[Block]:
        yield from self._heading()
        yield f"Keeping {keep_words(self.keep)}, and drawing {len(self.hand) - len(self.keep)}"
        yield from super()._blocks()
        yield Headline(f"Value: {percent(self.value)}")
        yield f"The value is {self.value_means}."
        yield from self._price_blocks("the value is taken as your chance to win")


@dataclass(frozen=True, kw_only=True)
class Hold:
    keep: tuple[str, ...]
    value: float


@dataclass(frozen=True, kw_only=True, repr=False)
class Holds(_Drawing):
    """Every hold, best first. Any `decision` is for the best."""

    _kind = "holds"

    holds: tuple[Hold, ...]

    def to_records(self) -> list[dict[str, Any]]:
        return [
            game_record(self.game)
            | {
                "keep": " ".join(hold.keep),
                "draws": len(self.hand) - len(hold.keep),
                "value": hold.value,
            }
            | {key: None if place else value for key, value in self._price_record().items()}
            for place, hold in enumerate(self.holds)
        ]

    def _report(self) -> Report:
        rows: list[list[str | Heat]] = [
            [keep_words(h.keep), str(len(self.hand) - len(h.keep)), Heat(percent(h.value), h.value)]
            for h in self.holds[:_MOST_ROWS]
        ]
        blocks = [*self._heading(), Table(["Keep", "Draw", "Value"], rows)]
        if len(self.holds) > _MOST_ROWS:
            blocks.append(f"These are the best of {len(self.holds):,}. JSON and CSV have them all.")
        best = self.holds[0]
        blocks += [
            Headline(f"Keep {keep_words(best.keep)}: {percent(best.value)}"),
            f"A value is {self.value_means}.",
            *self._price_blocks("the best value is taken as your chance to win"),
        ]
        return Report(describe(self.game), blocks)


@dataclass(frozen=True, kw_only=True)
class Improvement:
    """`hand` and `keep` are the cards that stood for this `situation`."""

    situation: str
    hand: tuple[str, ...]
    keep: tuple[str, ...]
    makes: str
    probability: Fraction


@dataclass(frozen=True, kw_only=True, repr=False)
class DrawOdds(Result):
    """The classic odds against improving, worked out for one game."""

    _kind = "draw_odds"

    game: Game
    rows: tuple[Improvement, ...]

    def to_records(self) -> list[dict[str, Any]]:
        return [
            game_record(self.game)
            | vars(row)
            | {
                "hand": " ".join(row.hand),
                "keep": " ".join(row.keep),
                "probability": float(row.probability),
            }
            for row in self.rows
        ]

    def _report(self) -> Report:
        rows, last = [], None
        for row in self.rows:
            if row.situation != last:
                drawn = len(row.hand) - len(row.keep)
                rows.append([f"{row.situation.capitalize()}, draw {drawn}", "", "", "", ""])
            chance, last = row.probability, row.situation
            rows.append(
                [
                    f"  {label(row.makes).lower()}",
                    percent(chance),
                    ratio(chance),
                    one_in(chance),
                    odds(chance),
                ]
            )
        header = ["Holding, and making", "Chance", "Fraction", "How often", "Odds against"]
        blocks: list[Block] = [
            Table(header, rows, gap=1),
            "The cards thrown away are ones that would not help.",
        ]
        return Report(describe(self.game, seats=False), blocks)
