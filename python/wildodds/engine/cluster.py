"""Dealing on other processes and machines. A task is a range of chunks, so counts never differ."""

import concurrent.futures as futures
import math
import pickle
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from wildodds._core import Sample, Sampler, __version__
from wildodds.engine.options import BACKENDS, Executor
from wildodds.engine.running import Run
from wildodds.engine.spot import Deal, Question
from wildodds.errors import WildoddsError, quote

_TASK_SECONDS = 3.0
_TRIES = 3
_USUAL_WORKERS = 16
_CONNECT_SECONDS = 3
_WORKER_SECONDS = 10


class Job(NamedTuple):
    deal: Deal
    question: Question
    deals: int


def _check_version(theirs: str, ours: str) -> None:
    if theirs != ours:
        raise WildoddsError(
            f"A worker has wildodds version {theirs}, and this program {ours}. Versions may deal "
            "differently, so install the same one everywhere."
        )


@lru_cache(maxsize=4)
def _sampler(job: bytes) -> Sampler:
    deal, question = pickle.loads(job)
    sampler: Sampler = deal.spot().sampler(question, Run(1, "auto"))
    return sampler


def deal_chunks(
    version: str, job: bytes, seed: int, deals: int, chunks: range, backend: str
) -> Sample:
    """What a worker runs. The job stays packed until its version is known to fit."""
    _check_version(__version__, version)
    return _sampler(job).run(seed, deals, (chunks.start, chunks.stop), Run(1, backend))


class _Task(NamedTuple):
    chunks: range
    future: "futures.Future[Sample]"
    tries: int


def share_out(
    executor: Executor,
    job: Job,
    sampler: Sampler,
    chunks: range,
    run: Run,
    found: Sample,
) -> Sample:
    """`found` with the chunks added in order, each once, so a stopped run is still a whole one."""
    deadline, packed = (
        time.monotonic() + (run.seconds or math.inf),
        pickle.dumps((job.deal, job.question)),
    )
    # A worker may have another processor, and all back ends agree.
    backend = "auto" if run.backend == BACKENDS[0] else run.backend
    waiting: deque[_Task] = deque()

    def workers() -> int:
        return getattr(executor, "_max_workers", None) or _USUAL_WORKERS

    def submit(part: range, tries: int) -> _Task:
        try:
            arguments = (__version__, packed, run.seed, job.deals, part, backend)
            return _Task(part, executor.submit(deal_chunks, *arguments), tries)
        except RuntimeError as error:
            raise WildoddsError(f"The executor takes no more work: {error}") from error

    length = min(_TASK_SECONDS, (run.seconds or math.inf) / 4) / sampler.chunk_seconds
    size = max(min(int(length), -(-len(chunks) // (4 * workers()))), 1)
    unsent = chunks
    try:
        while found.chunks < chunks.stop and not (found.chunks and time.monotonic() > deadline):
            while unsent and len(waiting) < 2 * workers():
                waiting.append(submit(unsent[:size], 1))
                unsent = unsent[size:]
            task = waiting[0]
            try:
                error = task.future.exception(timeout=0.05)
            except futures.CancelledError as cancelled:
                error = cancelled
            except TimeoutError:
                continue
            finally:
                if run.progress:
                    run.progress((found.chunks - chunks.start) / len(chunks))
            if isinstance(error, WildoddsError | KeyboardInterrupt):
                raise error
            if error is None:
                found = found.plus(waiting.popleft().future.result())
                if found.interrupted:
                    break
            elif task.tries < _TRIES:
                waiting[0] = submit(task.chunks, task.tries + 1)
            else:
                raise WildoddsError(f"A worker failed {_TRIES} times: {error!r}") from error
    except KeyboardInterrupt:
        if not found.chunks:
            raise
        found = found.plus(Sample(interrupted=True))
    finally:
        for task in waiting:
            task.future.cancel()
    return found


class _Dask(futures.Executor):
    def __init__(self, client: Any) -> None:
        self._client, self._executor = client, client.get_executor(pure=False)

    @property
    def _max_workers(self) -> int:
        return sum(self._client.nthreads().values())

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        return self._executor.submit(function, *args, **kwargs)


@contextmanager
def dask_executor(address: str) -> Iterator[futures.Executor]:
    """The workers of a running Dask scheduler."""
    import importlib.metadata

    try:
        distributed = importlib.import_module("distributed")
    except ImportError:
        raise WildoddsError(
            'scheduler needs Dask. In a clone of wildodds, run: pip install ".[cluster]"'
        ) from None
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError):
        raise WildoddsError(
            f"Cannot reach a Dask scheduler at {quote(address)}. Start one with 'dask scheduler', "
            "and give the address that it prints."
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise WildoddsError(
                f"The scheduler has no workers. Start some with 'dask worker {address}'."
            ) from None
        # Asked through the standard library, which even a worker without wildodds can answer.
        ours = importlib.metadata.version("wildodds")
        for theirs in client.run(
            importlib.metadata.version, "wildodds", on_error="return"
        ).values():
            _check_version(
                "none"
                if isinstance(theirs, ImportError)
                else theirs
                if isinstance(theirs, str)
                else ours,
                ours,
            )
        yield _Dask(client)
