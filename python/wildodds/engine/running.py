"""How the engine is asked to run: threads, back end and progress."""

import os
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from wildodds import _core
from wildodds.errors import WildoddsError, quote
from wildodds.text.values import whole_number

MOST_THREADS = 1024

Progress: TypeAlias = Callable[[float], object]
"""Called now and then with the share of the work that is done."""


class Run(NamedTuple):
    threads: int
    backend: str
    progress: Progress | None = None
    seconds: float | None = None


def read_backend(backend: str) -> str:
    available = _core.backends()
    name = backend.strip().lower() if isinstance(backend, str) else None
    if name == "auto":
        return available[0]
    if name not in available:
        raise WildoddsError(
            f"This processor has no backend {quote(backend)}. "
            f"Choose from: auto, {', '.join(available)}."
        )
    return name


def how_to_run(
    threads: int | None = None, backend: str = "auto", progress: Progress | None = None
) -> Run:
    if threads is None:
        allowed = getattr(os, "sched_getaffinity", None)
        threads = min(len(allowed(0)) if allowed else os.cpu_count() or 1, MOST_THREADS)
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function of one number, not {quote(progress)}.")
    return Run(whole_number("threads", threads, 1, MOST_THREADS), read_backend(backend), progress)


def part_of(progress: Progress | None, start: float, end: float) -> Progress | None:
    """A callback for one stage, which spans this part of the whole."""
    return progress and (lambda done: progress(start + done * (end - start)))
