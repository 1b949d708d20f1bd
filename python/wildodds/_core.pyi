"""The Rust engine. Nothing here is public; rust/core documents what the lists of counts mean."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, Self, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from wildodds.cards.notation import Cards
from wildodds.game.game import Game

__all__ = ["Enumerator", "Machine", "Plan", "Sampler", "Spot", "__version__", "backends", "score"]
__version__: str

# Threads, back end, a progress callback, and a limit in seconds.
_Run: TypeAlias = tuple[int, str, Callable[[float], object] | None, float | None]
# A card or None for each place, and the weighted combos of a range, which replace them if any.
_Seat: TypeAlias = tuple[Sequence[int | None], Sequence[tuple[int, int, float]]]

def backends() -> list[str]: ...
def score(
    cards: Cards, game: Game | None = None, *, half: Literal["high", "low"] | None = None
) -> int: ...

@final
class Plan:
    def __new__(
        cls,
        *,
        deck: Sequence[int],
        wild: Sequence[bool],
        hand_size: int,
        board_size: int,
        use_hole: int | None,
        cards_played: int,
        ranking: str,
        order: Sequence[int],
        double_ace_flush: bool,
        natural_wins: bool,
        ace_below: int,
        face_up: Sequence[int],
        wild_lowest: str | None,
        wild_board: int | None,
        follow: int | None,
        extra_card: int | None,
    ) -> Self: ...
    def showdown(
        self,
        hands: Sequence[Sequence[int]],
        board: Sequence[int],
        pool: Sequence[int],
        backend: str,
    ) -> list[tuple[list[int], list[bool]]]:
        """For each seat: a score for each half, and which of its cards and the board's are wild."""
    def read(self, score: int, half: int) -> tuple[int, list[int]] | None:
        """The category, and the ranks as played."""
    def score_many(
        self, hands: NDArray[Any], half: int, run: _Run
    ) -> tuple[NDArray[np.uint32], int | None]:
        """The scores, and the first row that is no hand."""

@final
class Spot:
    def __new__(
        cls, plan: Plan, seats: Sequence[_Seat], board: Sequence[int | None], dead: Sequence[int]
    ) -> Self: ...
    def sampler(self, asked: str, run: _Run) -> Sampler: ...
    def enumerator(self, budget: float) -> Enumerator: ...
    def fold(self, run: _Run) -> list[int] | None:
        """The count of each cell, or None for a game that the fold does not cover."""

@final
class Enumerator:
    @property
    def seconds(self) -> float: ...
    def count(self, asked: str, run: _Run) -> tuple[int, list[int]]:
        """The number of deals, and the counts."""
    def scores(self, run: _Run) -> list[list[tuple[int, int]]]:
        """For each half, each score from worst to best, with its count."""

@final
class Machine:
    def __new__(
        cls,
        lines: Sequence[tuple[float, int | None, int, int, int]],
        wild: Sequence[bool],
        jokers: int,
    ) -> Self: ...
    def holds(self, hand: Sequence[int]) -> list[list[int]]: ...
    def perfect_play(self) -> list[list[int]]: ...

@final
class Sampler:
    @property
    def chunk_size(self) -> int: ...
    @property
    def chunk_seconds(self) -> float: ...
    def run(
        self, seed: int, deals: int, chunks: tuple[int, int], run: _Run
    ) -> tuple[int, list[int], list[int], bool]:
        """The chunks dealt, the counts, the sums of squares, and whether Ctrl-C stopped it."""
