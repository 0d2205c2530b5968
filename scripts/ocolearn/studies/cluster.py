"""Sends runs to a dask.distributed cluster, with which it shares no files."""

import logging
import socket
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from .._library import PACKAGE
from ..errors import UserError
from .execution import RunFailed
from .identity import build_files, digest, files_under
from .plan import Job, Planner
from .pool import POLL_SECONDS, Disconnected, Pool

try:
    import cloudpickle
    from distributed import Client, KilledWorker

    from . import worker
except ImportError as missing:
    raise UserError(f"--scheduler needs Dask: install python3-distributed ({missing})") from None

RUNS_IN_FLIGHT = 256
MAX_BUNDLE_BYTES = 2**30
DELIVERIES = 3
PATIENCE_SECONDS = 30  # enough for Dask to restart a worker


def _place_of(path: Path) -> str:
    return f"inputs/{digest(str(path))}"


def _gather(planner: Planner, jobs: list[Job]) -> dict[str, bytes]:
    """Our own programs, libraries and modules travel; the system's do not."""
    files: dict[str, Path] = {}
    for entry in PACKAGE.iterdir():
        files |= {f"package/{name}": file for name, file in files_under(entry).items()}
    for name, file in build_files(planner.executor).items():
        if "ocolearn" in name or file == planner.executor.program:
            files[f"{'lib' if name.startswith('lib') else 'bin'}/{name}"] = file
    for path in {path for job in jobs for _, path in job.inputs.values()}:
        files |= {f"{_place_of(path)}/{name}": file for name, file in files_under(path).items()}
    if sum(file.stat().st_size for file in files.values()) > MAX_BUNDLE_BYTES:
        raise UserError("the study's input files are over 1 GiB, the most that goes to a cluster")
    return {name: file.read_bytes() for name, file in files.items() if file.suffix != ".pyc"}


def _deliver(client: Any, bundle: worker.Bundle) -> None:
    """One worker's death fails the whole delivery, so it is tried again."""
    # Dask renamed it in 2023.
    register = getattr(client, "register_plugin", None) or client.register_worker_plugin
    for _ in range(DELIVERIES):
        try:
            register(bundle, bundle.name)
            return
        except OSError as error:
            cause = repr(error)
            time.sleep(POLL_SECONDS)
    raise Disconnected(f"the cluster's workers keep dying or cannot be reached: {cause}")


def _send(client: Any, pool: Pool, *call: object) -> dict[str, bytes]:
    """To one worker after another, until one is fit to make the run."""
    while True:
        with pool.turn() as workers:
            task, ended = client.submit(*call, workers=workers, pure=False), threading.Event()
            task.add_done_callback(lambda _, event=ended: event.set())
            while not ended.wait(POLL_SECONDS):
                usable = pool.usable()  # raises once none is left
                if workers and not usable.keys() & workers:
                    break
            if not ended.is_set():
                task.cancel()
                continue
            address, outcome = task.result()
        if isinstance(outcome, dict):
            return outcome
        if isinstance(outcome, str):
            raise RunFailed(f"on {address}: {outcome}")
        pool.exclude(address, str(outcome))


@contextmanager
def connect(
    address: str, planner: Planner, jobs: list[Job], out: Path
) -> Iterator[Callable[[Job, int, Path], None]]:
    cloudpickle.register_pickle_by_value(worker)
    # A study that resumes replaces the bundle that it left behind.
    name = "ocolearn-" + digest([socket.gethostname(), str(out.resolve())])
    bundle = worker.Bundle(name, _gather(planner, jobs), f"ocolearn_{uuid.uuid4().hex}")
    executor, parts = planner.executor, planner.parts
    setting = executor.scenario, executor.timeout, executor.core_type

    def run_there(*arguments: object) -> object:
        """Local, so that Dask sends its code and not its name."""
        return worker.make_run(name, setting, parts, *arguments)

    def make_run(job: Job, number: int, folder: Path) -> None:
        inputs = {
            key: (prefix, f"{_place_of(path)}/{path.name}")
            for key, (prefix, path) in job.inputs.items()
        }
        try:
            files = _send(client, pool, run_there, job.options_of_run(number), inputs)
        except KilledWorker as error:
            raise RunFailed(str(error)) from None
        except (RunFailed, Disconnected):
            raise
        except (CancelledError, Exception) as error:
            raise Disconnected(
                f"the cluster at {address} failed: {error!r}; run the study again to resume"
            ) from None
        for file, content in files.items():
            (folder / Path(file).name).write_bytes(content)

    # Dask logs a traceback for each broken connection; the study reports those in a sentence.
    for logger in list(logging.root.manager.loggerDict):
        if logger.startswith(("distributed", "tornado", "asyncio")):
            logging.getLogger(logger).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=20, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UserError(f"--scheduler: cannot reach {address}: {error}") from None
    with client:
        pool = Pool(address, client.nthreads, min(PATIENCE_SECONDS, executor.timeout))
        _deliver(client, bundle)
        try:
            yield make_run
        finally:
            if client.status == "running":
                # Dask fails in many ways if the cluster dies now, which must not cost the report.
                with suppress(CancelledError, Exception):
                    client.unregister_worker_plugin(name)
