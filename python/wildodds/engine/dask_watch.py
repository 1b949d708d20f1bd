"""Noticing that a Dask cluster has gone. Its futures never say so: they wait for it to return."""

import contextlib
import sys
import threading
import time
import weakref
from collections.abc import Callable
from typing import Any

from wildodds.errors import note

_ASK_EVERY = 1.0
_RECONNECT_SECONDS = 3
# Long enough for a busy scheduler to answer, and for a nanny to start its worker again.
PATIENCE = 10

# Executors that have had workers. Any other may still be waiting for its first, in a job queue.
STAFFED: "weakref.WeakSet[Any]" = weakref.WeakSet()


def client_of(executor: object) -> Any:
    """The Dask client that an executor is or belongs to, if any."""
    client = getattr(executor, "_client", executor)
    kind = getattr(sys.modules.get("distributed"), "Client", ())
    return client if isinstance(client, kind) else None


def briefly(call: Callable[[], object], seconds: float) -> None:
    """For tidying up. Any call to a scheduler that has gone may block, or fail in any way."""

    def attempt() -> None:
        with contextlib.suppress(Exception):
            call()

    thread = threading.Thread(target=attempt, daemon=True)
    thread.start()
    thread.join(seconds)


class Watch:
    """Counts the cluster's threads once a second, on a thread of its own."""

    def __init__(self, executor: object) -> None:
        self._executor, self._client = executor, client_of(executor)
        self._looked = time.monotonic()
        self._now = self._connected = self._heard = self._manned = 0.0
        self._answered, self._stopped, self._noted = threading.Event(), threading.Event(), False
        self._threads: int | None = None
        threading.Thread(target=self._ask, daemon=True).start()

    def threads(self) -> int | None:
        """As last heard. Only the first call waits for an answer."""
        self._answered.wait(_ASK_EVERY)
        self._answered.set()
        return self._threads

    def _ask(self) -> None:
        while not self._stopped.is_set():
            with contextlib.suppress(Exception):  # silence is what `trouble` looks for
                threads = sum(self._client.nthreads(callback_timeout=PATIENCE).values())
                self._heard = self._now
                if threads:
                    self._manned = self._heard
                    STAFFED.add(self._executor)
                self._threads = threads
            self._answered.set()
            self._stopped.wait(_ASK_EVERY)

    def stop(self) -> None:
        self._stopped.set()

    @property
    def connected(self) -> bool:
        return bool(self._client.status == "running")

    def trouble(self, *, patient: bool) -> str | None:
        """What is wrong. If `patient`, only what has had its time to mend."""
        looked, self._looked = self._looked, time.monotonic()
        # Time that this process spent suspended is not held against the cluster.
        now = self._now = self._now + min(self._looked - looked, 1)
        if self.connected:
            self._connected = now
        elif not patient or now - self._connected > _RECONNECT_SECONDS:
            return "The connection to the Dask scheduler was lost."
        if now - self._heard > (PATIENCE if patient else _ASK_EVERY + _RECONNECT_SECONDS):
            return "The Dask scheduler stopped answering."
        if self._threads != 0 or (patient and self._heard - self._manned <= PATIENCE):
            return None
        if self._executor in STAFFED and not getattr(self._client.cluster, "_adaptive", None):
            return "The Dask scheduler has no workers left."
        if patient and not self._noted:
            self._noted = True
            note("The Dask scheduler has no workers yet. Waiting for one.")
        return None
