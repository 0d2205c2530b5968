"""What runs on a Dask worker. It travels by value, so it imports nothing of ocolearn."""

import importlib.util
import shutil
import sys
from pathlib import Path
from typing import Any

from distributed import WorkerPlugin, get_worker


class Bundle(WorkerPlugin):  # type: ignore[misc]
    """Brings the build and the input files to every worker, and to those that join later."""

    def __init__(self, name: str, files: dict[str, bytes], module: str) -> None:
        self.name, self.files, self.module = name, files, module
        self.trouble = ""

    def setup(self, worker: Any) -> None:
        self.root = Path(worker.local_directory, self.module)
        try:
            self._unpack()
        except ImportError as error:
            self.trouble = f"it lacks what scripts/setup.sh installs: {error}"
        except OSError as error:
            self.trouble = f"it cannot unpack or load the study's build: {error}"
        self.files = {}

    def _unpack(self) -> None:
        self.root.mkdir(0o700, exist_ok=True)
        for name, content in self.files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_bytes(content)
            (self.root / name).chmod(0o700)
        # Under a name of its own, since the worker may have another version installed.
        spec: Any = importlib.util.spec_from_file_location(
            self.module, self.root / "package" / "__init__.py"
        )
        package = sys.modules[self.module] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(package)
        self.remote = importlib.import_module(f"{self.module}.studies.remote")

    def teardown(self, worker: Any) -> None:
        shutil.rmtree(self.root, ignore_errors=True)


def make_run(bundle_name: str, *arguments: Any) -> tuple[str, dict[str, bytes] | str | OSError]:
    """This worker's address; and the run's files, why it failed, or why no run can be made here."""
    worker = get_worker()
    bundle = worker.plugins[bundle_name]
    try:
        if bundle.trouble:
            raise OSError(bundle.trouble)
        return worker.address, bundle.remote.make_run(bundle.root, *arguments)
    except OSError as fault:
        return worker.address, fault
