"""Which of a cluster's workers can make this study's runs."""

import math
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

POLL_SECONDS = 1


class Disconnected(OSError):
    """No run's fault, so it stops the study."""


class Pool:
    """Shared by the threads that wait for runs. It waits for a first worker without limit, since a
    batch queue can take hours, and `patience` seconds for another once none is left."""

    def __init__(self, address: str, ask: Callable[[], dict[str, int]], patience: float) -> None:
        """`ask` gives each connected worker's number of threads."""
        self._address, self._ask, self._patience = address, ask, patience
        self._changed = threading.Condition()
        self._connected: dict[str, int] = {}
        self._excluded: set[str] = set()
        self._asked_at = -math.inf
        self._deadline: float | None = None  # while no worker is usable
        self._ever_joined = False
        self._sent = 0

    def exclude(self, worker: str, reason: str) -> None:
        with self._changed:
            if worker not in self._excluded:
                self._excluded.add(worker)
                _tell(f"Excluded the worker {worker}: {reason}. Its runs go to the others.")

    def usable(self) -> dict[str, int]:
        with self._changed:
            if time.monotonic() > self._asked_at + POLL_SECONDS:
                self._connected, self._asked_at = self._ask(), time.monotonic()
                self._excluded &= set(self._connected)  # a mended one may reuse the address
                self._ever_joined |= bool(self._connected)
            usable = {name: n for name, n in self._connected.items() if name not in self._excluded}
            if usable:
                self._deadline = None
            else:
                self._count_down()
            return usable

    def _count_down(self) -> None:
        if self._ever_joined and self._deadline in (None, math.inf):
            self._deadline = time.monotonic() + self._patience
            _tell(f"No usable worker is left. Waiting {self._patience:g} s for one to join.")
        elif self._deadline is None:
            self._deadline = math.inf
            _tell(f"Waiting for a worker to join {self._address}")
        elif time.monotonic() > self._deadline:
            raise Disconnected(
                f"no usable worker is left at {self._address} ({len(self._excluded)} excluded); "
                "start one, and run the study again to resume"
            )

    @contextmanager
    def turn(self) -> Iterator[list[str] | None]:
        """The workers that a run may go to, or None for any.

        Dask can name a task's workers but not bar one. So once one is excluded, few runs are
        sent ahead, and a worker that joins late still finds work.
        """
        with self._changed:
            while not (usable := self.usable()) or (
                self._excluded and self._sent >= 2 * sum(usable.values())
            ):
                self._changed.wait(POLL_SECONDS)
            self._sent += 1
            workers = list(usable) if self._excluded else None
        try:
            yield workers
        finally:
            with self._changed:
                self._sent -= 1
                self._changed.notify()


def _tell(message: str) -> None:
    tqdm.write(message, file=sys.stderr)
