"""Sampled runs: how many deals, from which seed, and how sure the answer is."""

import math
import os
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from wildodds.engine.running import Run
from wildodds.engine.sample import Sample
from wildodds.engine.spot import Deal
from wildodds.errors import WildoddsError, quote
from wildodds.text.quantities import Amount, read_amount, read_chance
from wildodds.text.values import whole_number

if TYPE_CHECKING:
    from concurrent.futures import Executor

DEFAULT_DEALS = 5_000_000
MOST_DEALS = 10**15
LARGEST_SEED = 2**64 - 1
_FIRST_LOOK = 100_000
# Where deals are slow, a run of no stated length is cut to about this many seconds on one thread.
_USUAL_SECONDS, _FEWEST_USUAL = 3, 10_000


def read_seed(seed: int | None) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(4))
    return whole_number("seed", seed, 0, LARGEST_SEED)


class Goal(NamedTuple):
    """When to stop: at whichever of these comes first."""

    deals: int | None
    precision: float | None
    seconds: float | None

    @classmethod
    def read(
        cls, deals: int | None, precision: Amount | None = None, seconds: Amount | None = None
    ) -> "Goal":
        goal = cls(
            None if deals is None else whole_number("deals", deals, 1, MOST_DEALS),
            None if precision is None else float(read_chance("precision", precision)),
            None if seconds is None else float(read_amount("seconds", seconds)),
        )
        if goal.precision is not None and not 1e-6 <= goal.precision < 0.5:
            raise WildoddsError(
                f"precision must be at least 0.0001% and under 50%, not {quote(precision)}. "
                "Write it as 0.1% or 0.001."
            )
        if goal.seconds == 0:
            raise WildoddsError("seconds must be more than 0.")
        return goal


def sample(
    deal: Deal,
    question: str,
    goal: Goal,
    seed: int,
    run: Run,
    worst_margin: Callable[[Sample], float] = lambda _: 0.0,
    executor: "Executor | None" = None,
) -> Sample:
    started = time.perf_counter()
    sampler = deal.spot().sampler(question, run)
    size = sampler.chunk_size
    usual = DEFAULT_DEALS
    if question != "win_table":  # which has 130 cells to fill
        affordable = max(int(_USUAL_SECONDS / sampler.chunk_seconds * size), _FEWEST_USUAL)
        usual = min(usual, round(affordable, 1 - len(str(affordable))))
    most = goal.deals or (MOST_DEALS if goal.precision or goal.seconds else usual)
    wanted = _FIRST_LOOK if goal.precision else most
    found = Sample(seed, run.backend)
    while True:
        first, last = found.chunks, -(-min(wanted, most) // size)

        def report(done: float, first: int = first, last: int = last) -> None:
            by_time = (time.perf_counter() - started) / (goal.seconds or math.inf)
            if run.progress:
                run.progress(min(max((first + done * (last - first)) / last, by_time), 1))

        stage = run._replace(progress=report, seconds=goal.seconds and goal.seconds - found.seconds)
        if executor is None:
            found.add(*sampler.run(seed, most, (first, last), stage))
        else:
            from wildodds.engine.cluster import share_out  # loads concurrent.futures

            share_out(executor, (deal, question, most), sampler, range(first, last), stage, found)
        found.deals = min(found.chunks * size, most)
        found.seconds = time.perf_counter() - started
        excess = worst_margin(found) / goal.precision if goal.precision else 0
        out_of_time = found.seconds >= (goal.seconds or math.inf)
        if found.interrupted or out_of_time or excess <= 1 or found.deals == most:
            unmet = excess > 1 if goal.precision else found.deals < (goal.deals or 0)
            found.cut_short = unmet or (found.interrupted and found.deals < most)
            return found
        wanted = math.ceil(found.deals * min(excess**2 * 1.05, 1000))
