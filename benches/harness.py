"""Timing ours beside a rival: turn and turn about, with medians, so that drift hits both alike."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

Measure = Callable[[], float]
T = TypeVar("T")


@dataclass(frozen=True)
class Bench:
    """With a `rival`, `target` is how many times better ours should be; without, a ceiling.

    A unit that ends in `/s` is a rate, and any other is a cost. Each measure checks its answer.
    """

    name: str
    unit: str
    ours: Measure
    target: float | None = None
    rival: Measure | None = None
    rival_name: str = ""
    rounds: int = 11


def _digits(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


@dataclass(frozen=True)
class Figure:
    bench: Bench
    ours: float
    rival: float | None

    @property
    def ratio(self) -> float | None:
        if self.rival is None:
            return None
        return self.ours / self.rival if self.bench.unit.endswith("/s") else self.rival / self.ours

    @property
    def met(self) -> bool:
        if self.bench.target is None:
            return True
        return (
            self.ours <= self.bench.target
            if self.ratio is None
            else self.ratio >= self.bench.target
        )

    def row(self) -> str:
        bench, unit = self.bench, self.bench.unit
        beside = "" if self.rival is None else f"{bench.rival_name}: {_digits(self.rival)} {unit}"
        ratio = "" if self.ratio is None else f"{self.ratio:.2f}×"
        return f"| {' | '.join([bench.name, f'{_digits(self.ours)} {unit}', beside, ratio])} |"

    def miss(self) -> str:
        found, unit = (self.ratio, "×") if self.ratio else (self.ours, f" {self.bench.unit}")
        return (
            f"{self.bench.name}: {found:.3g}{unit}, for a target of {self.bench.target:.3g}{unit}"
        )


def run(bench: Bench) -> Figure:
    ours, rival = [], []
    for _ in range(bench.rounds):
        ours.append(bench.ours())
        if bench.rival:
            rival.append(bench.rival())
    return Figure(bench, statistics.median(ours), statistics.median(rival) if rival else None)


def timed(work: Callable[[], T]) -> tuple[T, float]:
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def expect(found: object, wanted: object, within: float = 0) -> None:
    near = isinstance(found, float) and isinstance(wanted, float) and abs(found - wanted) <= within
    if found != wanted and not near:
        raise SystemExit(f"Wrong answer while timing: {found!r}, not {wanted!r}")
