"""What a sampled run has dealt so far."""

from dataclasses import dataclass, field
from itertools import zip_longest
from typing import TypeVar

from wildodds.errors import CutShort

Answer = TypeVar("Answer")


@dataclass
class Sample:
    """A run so far. Chunks are dealt in order, so the same seed and `deals` repeat it."""

    seed: int
    backend: str
    deals: int = 0
    chunks: int = 0
    seconds: float = 0.0
    counts: list[int] = field(default_factory=list)
    squares: list[int] = field(default_factory=list)
    cut_short: bool = False
    interrupted: bool = False

    def add(self, chunks: int, counts: list[int], squares: list[int], interrupted: bool) -> None:
        self.counts, self.squares, self.chunks, self.interrupted = (
            [a + b for a, b in zip_longest(self.counts, counts, fillvalue=0)],
            [a + b for a, b in zip_longest(self.squares, squares, fillvalue=0)],
            self.chunks + chunks,
            interrupted,
        )

    def deliver(self, answer: Answer) -> Answer:
        """The answer, or the `KeyboardInterrupt` that carries it."""
        if self.interrupted:
            raise CutShort(answer)
        return answer
