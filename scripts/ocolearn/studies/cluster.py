"""Sends runs to a dask.distributed cluster, with which it shares no files."""

import socket
import sys
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from pathlib import Path

from .._library import PACKAGE
from ..errors import UserError
from .execution import RunFailed
from .identity import build_files, digest, files_under
from .plan import Job, Planner

try:
    import cloudpickle
    from distributed import Client, KilledWorker

    from . import worker
except ImportError as missing:
    raise UserError(f"--scheduler needs Dask: install python3-distributed ({missing})") from None

RUNS_IN_FLIGHT = 256
MAX_BUNDLE_BYTES = 2**30


class Disconnected(OSError):
    """No run's fault, so it stops the study."""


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


@contextmanager
def connect(
    address: str, planner: Planner, jobs: list[Job], out: Path
) -> Iterator[Callable[[Job, int, Path], None]]:
    cloudpickle.register_pickle_by_value(worker)
    # A study that resumes replaces the bundle that it left behind.
    name = "ocolearn-" + digest([socket.gethostname(), str(out.resolve())])
    bundle = worker.Bundle(name, _gather(planner, jobs), f"ocolearn_{uuid.uuid4().hex}")
    setting = planner.executor.scenario, planner.executor.timeout, planner.build

    def run_there(*arguments: object) -> dict[str, bytes] | str:
        """Local, so that Dask sends its code and not its name."""
        return worker.make_run(name, *setting, *arguments)

    def make_run(job: Job, number: int, folder: Path) -> None:
        options = job.options_of_run(number)
        inputs = {
            key: (prefix, f"{_place_of(path)}/{path.name}")
            for key, (prefix, path) in job.inputs.items()
        }
        try:
            task = client.submit(run_there, options, inputs, pure=False)
            outcome = task.result()
        except KilledWorker as error:
            raise RunFailed(str(error)) from None
        except (CancelledError, Exception) as error:
            raise Disconnected(
                f"the cluster at {address} failed: {error!r}; run the study again to resume"
            ) from None
        if isinstance(outcome, str):
            raise RunFailed(outcome)
        for file, content in outcome.items():
            (folder / Path(file).name).write_bytes(content)

    try:
        client = Client(address, timeout=20, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UserError(f"--scheduler: cannot reach {address}: {error}") from None
    with client:
        if not client.scheduler_info()["workers"]:
            print(f"Waiting for a worker to join {address}", file=sys.stderr)
        # Dask renamed it in 2023.
        (getattr(client, "register_plugin", None) or client.register_worker_plugin)(bundle, name)
        try:
            yield make_run
        finally:
            if client.status == "running":
                client.unregister_worker_plugin(name)
