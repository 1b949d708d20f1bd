"""Sampled runs: dealing until there are enough deals, or the answer is sure enough."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from wildodds._core import Counts, Equities, EveryCell, Sample, Sampler, StartTable
from wildodds.engine.exact import note_wait
from wildodds.engine.options import DEFAULT_DEALS, Run
from wildodds.engine.samplers import sampler_for
from wildodds.engine.spot import Breakdown, Deal, Question
from wildodds.errors import CutShort, WorkersFailed
from wildodds.limits import MOST_DEALS

_FIRST_LOOK = 100_000
# Where deals are slow, a run of no stated length is cut to about this many seconds on one thread.
_USUAL_SECONDS, _FEWEST_USUAL = 3, 10_000

Answer = TypeVar("Answer")


class Sampled(NamedTuple):
    """Chunks are dealt in order, so the same seed and `deals` repeat a run."""

    sampler: Sampler
    dealt: Sample
    seed: int
    backend: str
    seconds: float
    interrupted: bool
    cut_short: bool = False
    failure: WorkersFailed | None = None

    @property
    def deals(self) -> int:
        return self.dealt.deals

    @property
    def counts(self) -> Counts:
        return self.sampler.read(self.dealt)

    @property
    def equities(self) -> Equities:
        return self.sampler.equities(self.dealt)

    def then(self, more: EveryCell | StartTable) -> "Sampled":
        """After more was dealt for rare hands, which may have been stopped in its turn."""
        return self._replace(
            interrupted=self.interrupted or more.interrupted,
            cut_short=self.cut_short or more.cut_short,
        )

    def deliver(self, answer: Answer) -> Answer:
        """The answer, or the failure or `KeyboardInterrupt` that carries it."""
        if self.failure:
            self.failure.partial = answer
            raise self.failure
        if self.interrupted:
            raise CutShort(answer)
        return answer


def _most_deals(deal: Deal, question: Question, sampler: Sampler, run: Run) -> int:
    if run.asks_for_sample:
        return run.deals or MOST_DEALS
    if (question != "takings" and len(deal.seats) > 1) or question == "win_table":
        seconds = DEFAULT_DEALS / sampler.chunk_size * sampler.chunk_seconds
        note_wait(
            f"The usual {DEFAULT_DEALS:,} deals", seconds, "For fewer, give deals or seconds."
        )
        return DEFAULT_DEALS  # a whole table has 130 cells to fill
    affordable = max(
        int(_USUAL_SECONDS / sampler.chunk_seconds * sampler.chunk_size), _FEWEST_USUAL
    )
    return min(DEFAULT_DEALS, round(affordable, 1 - len(str(affordable))))


def usual_deals(deal: Deal, question: Question, run: Run) -> int:
    return _most_deals(deal, question, sampler_for(deal, question, None, run.stage(0, 0))[0], run)


def sample(
    deal: Deal,
    question: Question,
    run: Run,
    worst_margin: Callable[[Sampled], float] = lambda _: 0.0,
    by: Breakdown = None,
    patience: float = math.inf,
) -> Sampled:
    """It deals no more than would take `patience` seconds on one thread, by estimate."""
    started = time.perf_counter()
    sampler, run = sampler_for(deal, question, by, run)
    most, limit = _most_deals(deal, question, sampler, run), run.seconds or math.inf
    most = int(min(most, max(patience / sampler.chunk_seconds, 1) * sampler.chunk_size))
    wanted, dealt, failure = _FIRST_LOOK if run.precision else most, Sample(), None
    while True:
        chunks = range(dealt.chunks, -(-min(wanted, most) // sampler.chunk_size))

        def report(done: float, chunks: range = chunks) -> None:
            by_time = (time.perf_counter() - started) / limit
            if run.progress:
                run.progress(
                    min(max((chunks.start + done * len(chunks)) / chunks.stop, by_time), 1)
                )

        stage = run.since(started)._replace(progress=report)
        if run.executor is None:
            dealt = dealt.plus(sampler.run(run.seed, most, (chunks.start, chunks.stop), stage))
        else:
            from wildodds.engine.cluster import Job, share_out  # loads concurrent.futures

            dealt, failure = share_out(
                run.executor, Job(deal, question, by, most), sampler, chunks, stage, dealt
            )
        seconds = time.perf_counter() - started
        found = Sampled(sampler, dealt, run.seed, run.backend, seconds, dealt.interrupted)
        if failure:
            return found._replace(cut_short=True, failure=failure)
        excess = worst_margin(found) / run.precision if run.precision else 0
        if found.interrupted or seconds >= limit or excess <= 1 or found.deals == most:
            unmet = excess > 1 if run.precision else found.deals < (run.deals or 0)
            return found._replace(cut_short=unmet or (found.interrupted and found.deals < most))
        wanted = math.ceil(found.deals * min(excess**2 * 1.05, 1000))
